/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The tests' way to the ground truth, and the conditions that they can set. */
#ifndef EMULATOR_GPU_PROBE_H
#define EMULATOR_GPU_PROBE_H

#include "../engine/engine.h"
#include "../power/energy.h"
#include "../power/sensors.h"

struct probe {
	struct chip *chip;
	struct engines *engines;
	struct gt_power *gts;
	unsigned int gt_count;
	struct energy *energy;
	struct sensors *sensors;
	struct probe_account latched;
};

/* Offsets are into struct probe_registers. */
uint64_t probe_load(const struct probe *probe, uint32_t offset);
void probe_store(struct probe *probe, uint32_t offset, uint64_t value);

#endif
