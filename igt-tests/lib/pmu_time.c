// SPDX-License-Identifier: MIT
#include <errno.h>
#include <stdlib.h>
#include <time.h>

#include "pmu_time.h"

uint64_t now_ns(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return SECS(1) * (uint64_t)now.tv_sec + (uint64_t)now.tv_nsec;
}

void sleep_until(uint64_t ns)
{
	const struct timespec until = { (time_t)(ns / SECS(1)), (long)(ns % SECS(1)) };

	while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL) == EINTR)
		;
}

void sleep_for(uint64_t ns)
{
	sleep_until(now_ns() + ns);
}

uint64_t vary(uint64_t ns, unsigned int *seed)
{
	return *seed ? ns / 1000 * (100 + (uint64_t)rand_r(seed) % 1801) : ns;
}
