/* SPDX-License-Identifier: MIT */
/* Taking the GPU from its driver, or its resets, and giving them back even if the test fails. */
#ifndef PMU_DEVICE_H
#define PMU_DEVICE_H

#include <stdbool.h>

bool write_file(const char *directory, const char *name, const char *value);

/* Undoes whichever of unloading, removing and unbinding was done. */
void bring_gpu_back(int signal);

void close_to_take_away(int i915);
void unbind_closed_gpu(void);
void close_and_unbind(int i915);
void close_and_remove(int i915);

enum reset { NO_RESET, FULL_RESET, ENGINE_RESET };

/* Sets the least drastic reset that the driver may use. */
void allow_reset(int i915, enum reset reset);

struct reset_counts {
	unsigned int engine, device;
};

/* The driver's own counts, from debugfs. The first is shared by the class of @engine. */
struct reset_counts driver_reset_counts(int i915, const char *engine);

#endif
