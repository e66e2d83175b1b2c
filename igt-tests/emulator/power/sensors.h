/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A card's temperature and fan. Its voltage goes with the clock, in rps.h. */
#ifndef EMULATOR_POWER_SENSORS_H
#define EMULATOR_POWER_SENSORS_H

#include "gt_power.h"

struct sensors {
	struct chip *chip;
	const struct gt_power *gt;
	uint64_t nanodegrees;
	__uint128_t fan_rpm_ns;
	uint32_t fan_offset; /* of the counter from the true number of pulses */
};

void sensors_init(struct sensors *sensors, struct chip *chip, const struct gt_power *gt);
void sensors_account(struct sensors *sensors, uint64_t elapsed);
struct probe_levels sensors_levels(const struct sensors *sensors);
void sensors_set_degrees(struct sensors *sensors, uint64_t degrees);
void sensors_set_fan_counter(struct sensors *sensors, uint32_t pulses);

#endif
