/* SPDX-License-Identifier: MIT */
/* What each event may have counted, given the emulator's ground truth. */
#ifndef PMU_TRUTH_H
#define PMU_TRUTH_H

#include <stdbool.h>
#include <stdint.h>

#include "emulator_probe.h"

/* The GPU's constants that the bounds depend on. */
struct gpu_traits {
	unsigned int gts;
	uint32_t min_mhz[PROBE_GTS], max_mhz[PROBE_GTS];
	bool stamps_batches; /* busyness is not sampled */
	bool skips_samples; /* while a GT has no work */
	uint64_t linger_ns;
};

/* From one reading of the events to the next, with the GPU parked at both. */
struct interval {
	struct probe_account truth;
	struct probe_account history; /* from when the events were opened */
	uint64_t unparked_ns[PROBE_GTS]; /* as counted by software-gt-awake-time */
	uint64_t parked_ns; /* at least, as seen by the test */
	uint64_t skew_ns; /* between reading the ground truth and the events, at both ends */
	uint64_t unstepped_nj[2]; /* energy that the counter was yet to show, at each end */
	uint64_t stalled_ns; /* for which the test itself held the driver up */
};

struct bounds {
	double least, most;
};

struct gpu_traits find_traits(int i915);
struct bounds true_bounds(uint64_t config, const struct gpu_traits *gpu,
			  const struct interval *interval);

/* For busyness and the sampled times, the time in that state. False for any other event. */
bool true_state_time(uint64_t config, const struct probe_account *truth, uint64_t *ns);

/* Of a busy event's engine. The driver's own requests have no batch. */
uint64_t true_batch_time(uint64_t config, const struct probe_account *truth);

/* Reads a level, such as the temperature, between two looks at the ground truth. */
void assert_true_level(const char *name, int fd);

/* The most that an event can count in a second, on any GPU. */
double top_rate(uint64_t config);

#endif
