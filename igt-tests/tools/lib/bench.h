/* SPDX-License-Identifier: MIT */
/* What the benchmarks share. They print a label, a tab and a number on each line. */
#ifndef BENCH_H
#define BENCH_H

#include "pmu_event.h"
#include "pmu_load.h"

void report(const char *subject, const char *measure, double value);
double percent(uint64_t part, uint64_t whole);
void run_sweep(const char *subject, double (*measure)(const struct pattern *, uint64_t),
	       uint64_t duration_ns);
uint64_t timer_interrupts(void);

#endif
