/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Power, and the 32-bit energy counter: a register on a card, and otherwise an MSR. */
#ifndef EMULATOR_POWER_ENERGY_H
#define EMULATOR_POWER_ENERGY_H

#include "gt_power.h"

struct energy {
	struct chip *chip;
	const struct gt_power *gts;
	unsigned int gt_count;

	unsigned __int128 total_pj;
	unsigned __int128 counter_pj; /* from when the counter was last 0 to its last step */
	unsigned __int128 pending_pj; /* since then */
	uint32_t fixed_mw;
	uint32_t suspended_mw;
	bool restarts;
};

void energy_init(struct energy *energy, struct chip *chip, const struct gt_power *gts,
		 unsigned int gt_count);
void energy_account(struct energy *energy, uint64_t elapsed);
void energy_resume(struct energy *energy);
uint64_t energy_read_msr(const struct energy *energy, uint32_t msr);

#endif
