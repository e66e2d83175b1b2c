/* SPDX-License-Identifier: MIT */
/* Episodes of throttling, on the emulated GPU. */
#ifndef PMU_THROTTLE_H
#define PMU_THROTTLE_H

#include "pmu_load.h"

struct throttle_reason {
	const char *event;
	const char *sysfs;
	unsigned int bit;
};

/* In the order of their configs, with their bits in the hardware's register. */
extern const struct throttle_reason throttle_reasons[8];

#define THROTTLE_THERMAL_BIT 1
#define THROTTLE_PL1_BIT 10

/* Each episode is PL1 for its first two thirds, and thermal for its last two. */
void throttle_pattern(unsigned int gt, struct pattern pattern, uint64_t duration_ns);

#endif
