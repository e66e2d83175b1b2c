/* SPDX-License-Identifier: MIT */
/* The emulated GPU's ground truth, for the tests that can use it. */
#ifndef PMU_EMULATOR_H
#define PMU_EMULATOR_H

#include <stddef.h>

#include "emulator_probe.h"
#include "igt.h"
#include "igt_sysfs.h"

/* It is memory-mapped I/O. */
typedef volatile struct probe_registers emulator_t;

/* Of the GPU last opened with open_gpu(), or else of the first. NULL on real hardware. */
emulator_t *emulator(void);

struct pci_address {
	char text[32];
};

struct pci_address gpu_address(int i915);
void choose_emulator(int i915);
void require_emulator(void);

/* The ground truth's totals, and what has been added to them. All zeroes on real hardware. */
struct probe_account account_now(void);
struct probe_account account_between(struct probe_account before, struct probe_account after);
struct probe_account account_since(struct probe_account before);

#define PROBE_RENDER PROBE_ENGINE(I915_ENGINE_CLASS_RENDER, 0)

uint64_t unstepped_nj(struct probe_account account);
uint64_t gt_sleep_ns(const struct probe_gt_account *gt);
uint64_t account_sleep_ns(const struct probe_account *account);

#endif
