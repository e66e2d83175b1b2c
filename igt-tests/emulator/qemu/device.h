/* SPDX-License-Identifier: GPL-2.0-or-later */
#ifndef EMULATOR_DEVICE_H
#define EMULATOR_DEVICE_H

#include "hw/pci/pci_device.h"
#include "qemu/timer.h"

#include "../gpu/gpu.h"

#define TYPE_I915_GPU "i915-gpu"
OBJECT_DECLARE_SIMPLE_TYPE(I915Gpu, I915_GPU)

struct I915Gpu {
	PCIDevice parent;
	char *platform_name;
	bool bios_locks_wopcm;

	const struct gpu_platform *platform;
	struct gpu *gpu;
	int64_t power_on_time;
	QEMUTimer *timer;
	uint64_t timer_deadline;
	unsigned int reports;

	MemoryRegion registers;
	MemoryRegion ggtt;
	MemoryRegion aperture;
	MemoryRegion local_memory;
};

extern I915Gpu *i915_integrated_gpu;

/* Every call into the core goes between these two. */
struct gpu *i915_gpu_enter(I915Gpu *device);
void i915_gpu_leave(I915Gpu *device);

#endif
