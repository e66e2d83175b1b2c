// SPDX-License-Identifier: MIT
#include "pmu_load.h"
#include "pmu_monitor.h"

/* Energy and the clocks rise in steps, each of which is worth no more than this at top rate. */
#define STEP_NS MSECS(1)

static void assert_possible(const struct monitor *monitor, const uint64_t *counts)
{
	const double seconds = (double)(now_ns() - monitor->time_ns + STEP_NS) / 1e9;

	for (unsigned int i = 0; i < monitor->list.count; i++) {
		const double rise = (double)(counts[i] - monitor->counts[i]);
		const char *name = monitor->list.names[i];

		igt_assert_f(counts[i] >= monitor->counts[i], "%s stepped back\n", name);
		igt_assert_f(rise <= top_rate(monitor->attrs[i].config) * seconds,
			     "%s rose by %.0f in %.3f s\n", name, rise, seconds);
	}
}

static void assert_true(const struct monitor *monitor, const uint64_t *counts,
			struct interval *interval)
{
	unsigned int wrong = 0;

	for (unsigned int i = 0; i < monitor->list.count; i++)
		for (unsigned int gt = 0; gt < PROBE_GTS; gt++)
			if (monitor->attrs[i].config == __I915_PMU_SOFTWARE_GT_AWAKE_TIME(gt))
				interval->unparked_ns[gt] = counts[i] - monitor->counts[i];

	for (unsigned int i = 0; i < monitor->list.count; i++) {
		const struct bounds bounds =
			true_bounds(monitor->attrs[i].config, &monitor->gpu, interval);
		const double rise = (double)(counts[i] - monitor->counts[i]);
		const bool right = bounds.least <= rise && rise <= bounds.most;

		igt_log(NULL, right ? IGT_LOG_DEBUG : IGT_LOG_CRITICAL,
			"%s rose by %.0f; the bounds are %.0f and %.0f\n", monitor->list.names[i],
			rise, bounds.least, bounds.most);
		wrong += !right;
	}
	igt_assert_f(!wrong, "%u events disagree with the ground truth\n", wrong);
}

static void look_at_levels(const struct monitor *monitor, bool exact)
{
	for (unsigned int i = 0; i < monitor->levels.count; i++) {
		if (exact)
			assert_true_level(monitor->levels.names[i], monitor->level_fds[i]);
		else
			read_event(monitor->level_fds[i]);
	}
}

void look_at(struct monitor *monitor, bool exact)
{
	const uint64_t start_ns = now_ns(), parked_ns = time_seen_parked_ns();
	const struct probe_account now = account_now();
	uint64_t counts[MAX_EVENTS], reading_ns;

	for (unsigned int i = 0; i < monitor->list.count; i++)
		counts[i] = read_event(monitor->fds[i]);
	reading_ns = now_ns() - start_ns;

	assert_possible(monitor, counts);
	if (exact && emulator()) {
		struct interval interval = {
			.truth = account_between(monitor->account, now),
			.history = account_between(monitor->account_at_start, now),
			.parked_ns = parked_ns - monitor->parked_ns,
			.skew_ns = monitor->reading_ns + reading_ns,
			.unstepped_nj = { unstepped_nj(monitor->account), unstepped_nj(now) },
			.stalled_ns = monitor->stalled_ns,
		};

		/* On the host's time, the host can hold a CPU up for all of the interval. */
		if (!now.cpu_instructions) {
			interval.truth.cpu_instructions = interval.truth.time_ns;
			interval.stalled_ns = interval.truth.time_ns;
		}

		assert_true(monitor, counts, &interval);
	}

	look_at_levels(monitor, exact && emulator());

	memcpy(monitor->counts, counts, monitor->list.count * sizeof(*counts));
	monitor->account = now;
	monitor->time_ns = start_ns;
	monitor->reading_ns = reading_ns;
	monitor->parked_ns = parked_ns;
	monitor->stalled_ns = 0;
}

void start_monitor(int i915, struct monitor *monitor)
{
	*monitor = (struct monitor){ .gpu = find_traits(i915), .time_ns = now_ns() };
	monitor->account_at_start = account_now();
	list_levels(i915, &monitor->levels);
	open_events(i915, &monitor->levels, -1, monitor->level_fds);
	list_counts(i915, &monitor->list);
	for (unsigned int i = 0; i < monitor->list.count; i++) {
		monitor->attrs[i] = event_attr(i915, monitor->list.names[i]);
		monitor->fds[i] = open_attr(monitor->attrs[i], -1);
	}
	look_at(monitor, false);
}

void stop_monitor(const struct monitor *monitor)
{
	close_events(&monitor->list, monitor->fds);
	close_events(&monitor->levels, monitor->level_fds);
}
