/* SPDX-License-Identifier: MIT */
/* Every event at one instant, and what must hold from one such reading to another. */
#ifndef PMU_INSTANT_H
#define PMU_INSTANT_H

#include "pmu_monitor.h"

/* How long a sampled event may take to follow a change: two periods, and a late timer. */
#define SAMPLING_LAG_NS MSECS(10.5)

/* A second copy of a monitor's events, in one group. */
struct event_group {
	const struct monitor *monitor;
	int fds[MAX_EVENTS];
};

struct instant {
	uint64_t before_ns, after_ns;
	uint64_t events; /* from here on, as read() gives it */
	uint64_t counts[MAX_EVENTS];
};

void open_event_group(struct event_group *group, const struct monitor *monitor);
void close_event_group(const struct event_group *group);
void read_instant(const struct event_group *group, struct instant *instant);

/* No time exceeds the time that passed, and no part its whole. */
void assert_possible_interval(const struct event_group *group, const struct instant *from,
			      const struct instant *to);

/*
 * Each state that held for all of @truth, or for none of it, reads exactly so. That must begin
 * SAMPLING_LAG_NS before the interval, and end after it. Returns how many held throughout.
 */
unsigned int assert_steady_interval(const struct event_group *group, const struct instant *from,
				    const struct instant *to, const struct probe_account *truth);

#endif
