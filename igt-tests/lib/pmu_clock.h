/* SPDX-License-Identifier: MIT */
/* Setting the first GT's clock, and measuring it with the PMU. */
#ifndef PMU_CLOCK_H
#define PMU_CLOCK_H

#include "pmu_emulator.h"
#include "pmu_event.h"

void restore_clock(int signal);
void pin_clock(int i915, uint32_t mhz);

struct clock_events {
	int actual, requested, awake;
};

struct mean_clock {
	double actual_mhz, requested_mhz, awake_s;
};

struct clock_events open_clock_events(int i915);
struct mean_clock close_clock_events(struct clock_events events);

#endif
