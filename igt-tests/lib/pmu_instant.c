// SPDX-License-Identifier: MIT
#include "pmu_instant.h"
#include "pmu_time.h"

/* The RC6 counters' step. */
#define RC6_STEP_NS 1280

void open_event_group(struct event_group *group, const struct monitor *monitor)
{
	group->monitor = monitor;
	for (unsigned int i = 0; i < monitor->list.count; i++) {
		struct perf_event_attr attr = monitor->attrs[i];

		attr.read_format = PERF_FORMAT_GROUP;
		group->fds[i] = open_attr(attr, i ? group->fds[0] : -1);
	}
}

void close_event_group(const struct event_group *group)
{
	close_events(&group->monitor->list, group->fds);
}

void read_instant(const struct event_group *group, struct instant *instant)
{
	const size_t size = sizeof(uint64_t) * (1 + group->monitor->list.count);

	instant->before_ns = now_ns();
	igt_assert(read(group->fds[0], &instant->events, size) == (ssize_t)size);
	instant->after_ns = now_ns();
}

static uint64_t rise_of(const struct event_group *group, const struct instant *from,
			const struct instant *to, uint64_t config)
{
	unsigned int i = 0;

	while (group->monitor->attrs[i].config != config)
		igt_assert(++i < group->monitor->list.count);

	return to->counts[i] - from->counts[i];
}

static uint64_t on_same_gt(uint64_t config, uint64_t counter)
{
	return config - config_counter(config) + counter;
}

static bool is_busyness(uint64_t config)
{
	return config < __I915_PMU_OTHER(0) && (config & I915_PMU_SAMPLE_MASK) == I915_SAMPLE_BUSY;
}

/* The event that one is a part of, or else itself. */
static uint64_t whole_of(uint64_t config, const struct gpu_traits *gpu)
{
	if (config < __I915_PMU_OTHER(0))
		return config & ~(uint64_t)I915_PMU_SAMPLE_MASK;

	switch (config_counter(config)) {
	case I915_PMU_RC6P_RESIDENCY:
	case I915_PMU_RC6PP_RESIDENCY:
		return on_same_gt(config, I915_PMU_RC6_RESIDENCY);
	case I915_PMU_THROTTLE_TIME:
		return on_same_gt(config, I915_PMU_SOFTWARE_GT_AWAKE_TIME);
	case I915_PMU_THROTTLE_PROCHOT_TIME ... I915_PMU_THROTTLE_PL2_TIME:
		return on_same_gt(config, I915_PMU_THROTTLE_TIME);
	case I915_PMU_UNIT_ACTIVE(0, 0)... I915_PMU_UNIT_ACTIVE(I915_PMU_INSTDONE_ROW, 31):
		return gpu->stamps_batches ? I915_PMU_ENGINE_BUSY(I915_ENGINE_CLASS_RENDER, 0) :
					     I915_PMU_SOFTWARE_GT_AWAKE_TIME;
	default:
		return config;
	}
}

/* The most that it can count in @ns, or -1 if it is neither a time nor a clock. */
static double most_in(uint64_t config, const struct gpu_traits *gpu, uint64_t ns)
{
	const struct probe_account nothing = { 0 };
	uint64_t unused;

	switch (config_counter(config)) {
	case I915_PMU_ACTUAL_FREQUENCY:
	case I915_PMU_REQUESTED_FREQUENCY:
		return ceil((double)ns / 1e9 * gpu->max_mhz[config >> __I915_PMU_GT_SHIFT]);
	case I915_PMU_RC6_RESIDENCY:
	case I915_PMU_RC6P_RESIDENCY:
	case I915_PMU_RC6PP_RESIDENCY:
		return (double)ns + 2 * RC6_STEP_NS;
	case I915_PMU_SOFTWARE_GT_AWAKE_TIME:
		return (double)ns;
	default:
		return true_state_time(config, &nothing, &unused) ? (double)ns : -1;
	}
}

void assert_possible_interval(const struct event_group *group, const struct instant *from,
			      const struct instant *to)
{
	const struct monitor *monitor = group->monitor;
	const uint64_t passed_ns = to->after_ns - from->before_ns;

	for (unsigned int i = 0; i < monitor->list.count; i++) {
		const uint64_t config = monitor->attrs[i].config;
		const uint64_t rise = to->counts[i] - from->counts[i];
		const uint64_t whole = rise_of(group, from, to, whole_of(config, &monitor->gpu));
		const double most = most_in(config, &monitor->gpu, passed_ns);

		igt_assert_f(most < 0 || (double)rise <= most,
			     "%s rose by %" PRIu64 " in %" PRIu64 " ns\n", monitor->list.names[i],
			     rise, passed_ns);
		igt_assert_f(rise <= whole,
			     "%s rose by %" PRIu64 ", and its whole by %" PRIu64 "\n",
			     monitor->list.names[i], rise, whole);
	}
}

unsigned int assert_steady_interval(const struct event_group *group, const struct instant *from,
				    const struct instant *to, const struct probe_account *truth)
{
	const struct monitor *monitor = group->monitor;
	unsigned int held = 0;

	for (unsigned int i = 0; i < monitor->list.count; i++) {
		const uint64_t config = monitor->attrs[i].config;
		const uint64_t rise = to->counts[i] - from->counts[i];
		uint64_t true_ns;
		bool exact;

		if (!true_state_time(config, truth, &true_ns) ||
		    (true_ns && true_ns != truth->time_ns))
			continue;

		/* The instants lie somewhere within the two calls. */
		if (!true_ns)
			exact = !rise;
		else if (is_busyness(config))
			exact = rise >= to->before_ns - from->after_ns;
		else
			exact = rise == rise_of(group, from, to, whole_of(config, &monitor->gpu));

		igt_assert_f(exact, "%s was steadily %s, but rose by %" PRIu64 "\n",
			     monitor->list.names[i], true_ns ? "on" : "off", rise);
		held += true_ns != 0;
	}

	return held;
}
