/* SPDX-License-Identifier: MIT */
/* Setting a GT's clock, the first's unless one is named, and measuring it with the PMU. */
#ifndef PMU_CLOCK_H
#define PMU_CLOCK_H

#include "pmu_emulator.h"
#include "pmu_event.h"

void restore_clock(int signal);
void pin_gt_clock(int i915, unsigned int gt, uint32_t mhz);
void pin_clock(int i915, uint32_t mhz);

/* 1100 MHz, or the GPU's highest clock if it cannot go so fast. */
uint32_t high_clock(int i915);

struct clock_events {
	int actual, requested, awake;
};

struct mean_clock {
	double actual_mhz, requested_mhz, awake_s;
};

struct clock_events open_clock_events(int i915);
struct mean_clock close_clock_events(struct clock_events events);

#endif
