/* SPDX-License-Identifier: MIT */
/* Events with a filter, and cgroups for them to name. */
#ifndef PMU_FILTER_H
#define PMU_FILTER_H

#include <sys/types.h>

#include "pmu_event.h"

struct filter {
	pid_t pid;
	bool children;
	uint64_t cgroup;
};

struct cgroup {
	char path[160];
	uint64_t id;
};

bool has_filters(int i915);
struct perf_event_attr with_filter(struct perf_event_attr attr, struct filter filter);
int open_filtered(int i915, const char *name, struct filter filter);

/* Below @parent, or else the test's own cgroup. All are removed when the test exits. */
struct cgroup create_cgroup(const struct cgroup *parent, const char *name);

/* A @pid of 0 is the caller, and a NULL @cgroup the root. */
void move_to_cgroup(pid_t pid, const struct cgroup *cgroup);

/* Threads open, read and close filters at random, while the caller loads the GPU. */
void operate_on_filters(int i915, unsigned int seed, unsigned long operations);

#endif
