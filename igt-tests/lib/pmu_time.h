/* SPDX-License-Identifier: MIT */
/* Time, in nanoseconds of CLOCK_MONOTONIC. */
#ifndef PMU_TIME_H
#define PMU_TIME_H

#include <stdint.h>

#define USECS(n) ((uint64_t)((n)*1e3))
#define MSECS(n) ((uint64_t)((n)*1e6))
#define SECS(n) ((uint64_t)((n)*1e9))

uint64_t now_ns(void);
void sleep_until(uint64_t ns);
void sleep_for(uint64_t ns);

/* @ns, or with a seed anything from 10% to 190% of it. */
uint64_t vary(uint64_t ns, unsigned int *seed);

#endif
