/* SPDX-License-Identifier: MIT */
/* A load that moves every count that this GPU can be made to move. */
#ifndef PMU_EXERCISE_H
#define PMU_EXERCISE_H

#include "pmu_draw.h"
#include "pmu_event.h"
#include "pmu_throttle.h"

/* On every GT, if they are emulated. @chosen has a bit for each of throttle_reasons[]. */
void set_throttle_reasons(int i915, uint64_t chosen);

/* Needs the emulator. It takes @ns at 1000 MHz, and is not waited for. */
void start_drawing(int i915, uint64_t ns);

/* Wakes every GT and parks it again, so that no count is an estimate from long ago. */
void settle_gpu(int i915);

/* Each kind of load runs on each engine for @burst_ns. */
void exercise(int i915, uint64_t burst_ns);

#endif
