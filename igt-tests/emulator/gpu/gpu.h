/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * An Intel GPU as the i915 driver sees it. The core has no clock or thread of
 * its own: the host calls gpu_run_until() before anything else, and again no
 * later than gpu_next_event().
 */
#ifndef EMULATOR_GPU_H
#define EMULATOR_GPU_H

#include "../chip/host.h"
#include "../platforms/platform.h"

struct gpu;

/* Returns NULL if memory is short. */
struct gpu *gpu_create(const struct gpu_platform *platform, const struct gpu_host *host);
void gpu_destroy(struct gpu *gpu);

/* Times are nanoseconds since gpu_create(). */
void gpu_run_until(struct gpu *gpu, uint64_t time);
uint64_t gpu_next_event(const struct gpu *gpu);

/* For a host that is late: time passes, but what was due waits for gpu_run_until(). */
void gpu_stall_until(struct gpu *gpu, uint64_t time);

/* PCI power state: anything but D0 is suspended. */
void gpu_set_suspended(struct gpu *gpu, bool suspended);

/* Accesses of 1, 2, 4 or 8 bytes, naturally aligned. */
uint64_t gpu_mmio_read(struct gpu *gpu, uint32_t offset, unsigned int size);
void gpu_mmio_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size);
uint64_t gpu_aperture_read(struct gpu *gpu, uint32_t offset, unsigned int size);
void gpu_aperture_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size);

/* The processor's registers that report on an integrated GPU. Any other reads 0. */
uint64_t gpu_msr_read(const struct gpu *gpu, uint32_t msr);

/* Offsets into struct probe_registers. */
uint64_t gpu_probe_read(const struct gpu *gpu, uint32_t offset);
void gpu_probe_write(struct gpu *gpu, uint32_t offset, uint64_t value);

#endif
