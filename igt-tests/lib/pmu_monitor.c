// SPDX-License-Identifier: MIT
#include "pmu_monitor.h"

/* What the emulator says an event should have counted, and how closely. */
struct expectation {
	double count;
	double tolerance;
};

uint64_t config_counter(uint64_t config)
{
	return config & ((1ULL << __I915_PMU_GT_SHIFT) - 1);
}

static bool is_statistic(uint64_t config)
{
	return config >= I915_PMU_IA_VERTICES && config <= I915_PMU_STATISTICS_LOST;
}

/* Four standard errors of sampling, and the driver's delay in seeing a batch end. */
static struct expectation sampled_time(uint64_t true_ns, uint64_t awake_ns)
{
	return (struct expectation){ (double)true_ns, 2 * sqrt((double)awake_ns * 5e6) +
							      0.02 * (double)awake_ns + 10e6 };
}

static struct expectation expect_engine(uint64_t config, const struct probe_account *truth,
					uint64_t awake_ns)
{
	const struct probe_engine_account *engine = &truth->engine[PROBE_ENGINE(
		config >> I915_PMU_CLASS_SHIFT, config >> I915_PMU_SAMPLE_BITS & 0xff)];
	const uint64_t ns[] = { [I915_SAMPLE_BUSY] = engine->busy_ns,
				[I915_SAMPLE_WAIT] = engine->event_wait_ns,
				[I915_SAMPLE_SEMA] = engine->semaphore_ns };

	return sampled_time(ns[config & I915_PMU_SAMPLE_MASK], awake_ns);
}

static struct expectation within(double count, double share, double slack)
{
	return (struct expectation){ count, count * share + slack };
}

/*
 * The longest that a GT can have been unparked and yet asleep: while the CPU works, at an
 * instruction a nanosecond, and for the first GT while the second works.
 */
static double unparked_asleep_ns(const struct probe_gt_account *gt,
				 const struct probe_account *truth)
{
	uint64_t ns = truth->cpu_instructions;

	if (gt == truth->gt && truth->gt[1].actual_mhz_ns)
		ns += truth->time_ns - gt_sleep_ns(&truth->gt[1]);

	return (double)ns;
}

static struct expectation expect(uint64_t config, const struct probe_account *truth)
{
	const struct probe_gt_account *gt = &truth->gt[config >> __I915_PMU_GT_SHIFT];
	const uint64_t awake_ns = truth->time_ns - gt_sleep_ns(gt),
		       counter = config_counter(config);
	/* The driver and the hardware disagree on when a GT is awake by this much. */
	const double edges_ns = 0.1 * (double)awake_ns + 30e6;
	const double held_ns = unparked_asleep_ns(gt, truth);

	switch (counter) {
	case I915_PMU_ACTUAL_FREQUENCY:
		return within((double)gt->actual_mhz_ns / 1e9, 0.1, 30 + 1300 * held_ns / 1e9);
	case I915_PMU_REQUESTED_FREQUENCY:
		return within((double)gt->requested_mhz_ns / 1e9, 0.1, 30 + 1300 * held_ns / 1e9);
	case I915_PMU_INTERRUPTS:
		return within((double)truth->interrupts, 0.1, 5);
	case I915_PMU_SOFTWARE_GT_AWAKE_TIME:
		return within((double)awake_ns, 0, edges_ns + held_ns);
	case I915_PMU_RC6_RESIDENCY:
		return within((double)(truth->time_ns - awake_ns), 0, edges_ns);
	case I915_PMU_RC6P_RESIDENCY:
	case I915_PMU_RC6PP_RESIDENCY:
		return within((double)gt->sleep_ns[PROBE_RC6P + counter - I915_PMU_RC6P_RESIDENCY],
			      0, edges_ns);
	case I915_PMU_ENERGY:
		return within((double)truth->energy_nj / 1e3, 0.001, 0.3e6);
	case I915_PMU_THROTTLE_TIME:
		return sampled_time(gt->throttled_ns, awake_ns);
	case I915_PMU_THROTTLE_PROCHOT_TIME ... I915_PMU_THROTTLE_PL2_TIME:
		return sampled_time(
			gt->throttle_reason_ns
				[throttle_reasons[counter - I915_PMU_THROTTLE_PROCHOT_TIME].bit],
			awake_ns);
	case I915_PMU_IA_VERTICES ... I915_PMU_CS_INVOCATIONS:
		return within((double)truth->statistics[counter - I915_PMU_IA_VERTICES], 0, 0);
	case I915_PMU_STATISTICS_LOST:
		return within(0, 0, 0);
	case I915_PMU_UNIT_ACTIVE(0, 0)... I915_PMU_UNIT_ACTIVE(0, 31):
		return sampled_time(truth->unit_active_ns[0][counter - I915_PMU_UNIT_ACTIVE(0, 0)],
				    awake_ns);
	default:
		igt_assert_f(config < __I915_PMU_OTHER(0), "no account of %#" PRIx64 "\n", config);
		return expect_engine(config, truth, awake_ns);
	}
}

/* The most that an event can count in a second, on any GPU. */
static double top_rate(uint64_t config)
{
	switch (config_counter(config)) {
	case I915_PMU_ACTUAL_FREQUENCY:
	case I915_PMU_REQUESTED_FREQUENCY:
		return 3000;
	case I915_PMU_ENERGY:
		return 1000e6;
	default:
		return is_statistic(config) ? 1e13 : 1.01e9;
	}
}

void look_at(struct monitor *monitor, bool exact)
{
	const struct probe_account now = account_now(), truth = account_since(monitor->account);
	const uint64_t start_ns = now_ns();

	for (unsigned int i = 0; i < monitor->list.count; i++) {
		const uint64_t count = read_event(monitor->fds[i]),
			       config = monitor->attrs[i].config;
		const double seconds = (double)(now_ns() - monitor->time_ns + MSECS(20)) / 1e9;
		const double rise = (double)(count - monitor->counts[i]);
		const char *name = monitor->list.names[i];

		igt_assert_f(count >= monitor->counts[i], "%s stepped back\n", name);
		igt_assert_f(rise <= top_rate(config) * seconds, "%s rose by %.0f in %.3f s\n",
			     name, rise, seconds);
		if (exact && emulator()) {
			struct expectation expected = expect(config, &truth);

			igt_assert_f(fabs(rise - expected.count) <= expected.tolerance,
				     "%s rose by %.0f, not %.0f +- %.0f\n", name, rise,
				     expected.count, expected.tolerance);
		}
		monitor->counts[i] = count;
	}

	monitor->account = now;
	monitor->time_ns = start_ns;
}

void start_monitor(int i915, struct monitor *monitor)
{
	*monitor = (struct monitor){ .time_ns = now_ns() };
	list_events(i915, &monitor->list);
	for (unsigned int i = 0; i < monitor->list.count; i++) {
		monitor->attrs[i] = event_attr(i915, monitor->list.names[i]);
		monitor->fds[i] = open_attr(monitor->attrs[i], -1);
	}
	look_at(monitor, false);
}

void stop_monitor(const struct monitor *monitor)
{
	close_events(&monitor->list, monitor->fds);
}
