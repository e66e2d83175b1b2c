// SPDX-License-Identifier: GPL-2.0-or-later
#include "gt_power.h"

void gt_power_init(struct gt_power *power, const struct gt *gt, struct irq *irq)
{
	forcewake_init(&power->forcewake, gt);
	rc6_init(&power->rc6, &power->forcewake);
	limits_init(&power->limits, &power->rc6);
	rps_init(&power->rps, &power->limits, irq);
}

void gt_power_account(struct gt_power *power, uint64_t elapsed)
{
	struct probe_gt_account *truth = gt_truth(power->rc6.gt);

	if (rc6_state(&power->rc6) == GT_AWAKE) {
		truth->actual_mhz_ns += elapsed * rps_actual_mhz(&power->rps);
		truth->requested_mhz_ns += elapsed * rps_requested_mhz(&power->rps);
		limits_account(&power->limits, elapsed);
	}
	if (power->forcewake.wells)
		truth->forcewake_ns += elapsed;
	if (rc6_busy_engines(&power->rc6))
		power->rps.any_engine_busy_ns += elapsed;

	rc6_account(&power->rc6, elapsed);
}
