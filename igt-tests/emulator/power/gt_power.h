/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One GT's power management, put together. */
#ifndef EMULATOR_POWER_GT_POWER_H
#define EMULATOR_POWER_GT_POWER_H

#include "rps.h"

struct gt_power {
	struct forcewake forcewake;
	struct rc6 rc6;
	struct limits limits;
	struct rps rps;
};

void gt_power_init(struct gt_power *power, const struct gt *gt, struct irq *irq);
void gt_power_account(struct gt_power *power, uint64_t elapsed);

#endif
