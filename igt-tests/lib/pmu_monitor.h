/* SPDX-License-Identifier: MIT */
/* A monitor with every event open, and the ground truth to hold it to. */
#ifndef PMU_MONITOR_H
#define PMU_MONITOR_H

#include "pmu_event.h"
#include "pmu_truth.h"

struct monitor {
	struct gpu_traits gpu;
	struct event_list list;
	struct perf_event_attr attrs[MAX_EVENTS];
	int fds[MAX_EVENTS];
	struct probe_account account_at_start;
	struct event_list levels; /* which @list leaves out */
	int level_fds[MAX_EVENTS];

	/* At the last look */
	uint64_t counts[MAX_EVENTS];
	uint64_t time_ns, reading_ns, parked_ns;
	struct probe_account account;

	/* For a test that has held the driver up since then, to say for how long. */
	uint64_t stalled_ns;
};

/*
 * Since the last look no count has stepped back or leapt. With @exact, all are true too; for
 * that the GPU must be parked at both looks.
 */
void look_at(struct monitor *monitor, bool exact);

void start_monitor(int i915, struct monitor *monitor);
void stop_monitor(const struct monitor *monitor);

#endif
