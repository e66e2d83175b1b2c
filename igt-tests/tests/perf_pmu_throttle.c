// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu throttle
 * Description: Throttle time is right for each reason, and for any
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_event.h"
#include "pmu_throttle.h"

IGT_TEST_DESCRIPTION("Throttle time is right for each reason, and for any");

#define REASONS ARRAY_SIZE(throttle_reasons)
#define ANY REASONS

/* Each reason's event, and then that of any reason. */
static int fds[REASONS + 1];

static void open_throttle(int i915, unsigned int gt)
{
	require_emulator();
	fds[ANY] = open_event(i915, on_gt("throttle-time", gt).text);
	for (size_t i = 0; i < REASONS; i++)
		fds[i] = open_event(i915, on_gt(throttle_reasons[i].event, gt).text);
}

static void close_throttle(void)
{
	for (size_t i = 0; i <= ANY; i++)
		close(fds[i]);
}

/* Gen9 has them there, and not in sysfs. */
static bool reasons_are_in_msr(int i915)
{
	return gen_of(i915) == 9 && has_event(i915, "throttle-time");
}

/**
 * SUBTEST: listed
 * Description: There is an event, under its uapi config, for each reason that sysfs or the MSR has
 */
static void listed(int i915, unsigned int gt)
{
	int dir = igt_sysfs_gt_open(i915, (int)gt);
	const bool in_msr = reasons_are_in_msr(i915);
	uint64_t config;

	/* A real Atom, or a guest, may lack the MSR. */
	igt_assert(in_msr || gen_of(i915) != 9 || !emulator());

	for (size_t i = 0; i < REASONS; i++) {
		bool found = find_event(i915, on_gt(throttle_reasons[i].event, gt).text, &config);

		igt_assert(found == (in_msr || igt_sysfs_has_attr(dir, throttle_reasons[i].sysfs)));
		igt_assert(!found || config == __I915_PMU_THROTTLE_PROCHOT_TIME(gt) + i);
	}

	if (in_msr || igt_sysfs_has_attr(dir, "throttle_reason_status"))
		igt_assert(find_event(i915, on_gt("throttle-time", gt).text, &config) &&
			   config == __I915_PMU_THROTTLE_TIME(gt));
	else
		igt_assert(!has_event(i915, "throttle-time"));
	close(dir);
}

/**
 * SUBTEST: each-bit
 * Description: A bit of the register moves the event that sysfs names for it, and no other
 */
static void each_bit(int i915, unsigned int gt)
{
	int dir = igt_sysfs_gt_open(i915, (int)gt), forcewake = igt_open_forcewake_handle(i915);
	const bool in_msr = reasons_are_in_msr(i915);

	for (unsigned int bit = 0; bit < PROBE_THROTTLE_BITS; bit++) {
		bool any = false;

		open_throttle(i915, gt);
		emulator()->throttle_reasons[gt] = 1U << bit;
		sleep_for(MSECS(100));

		for (size_t i = 0; i <= ANY; i++) {
			bool set = any;

			if (i != ANY)
				set = in_msr ? bit == throttle_reasons[i].bit :
					       igt_sysfs_get_u32(dir, throttle_reasons[i].sysfs);

			assert_near(read_event(fds[i]), set ? MSECS(100) : 0, set ? MSECS(15) : 0);
			any |= set;
		}
		emulator()->throttle_reasons[gt] = 0;
		close_throttle();
	}

	close(forcewake);
	close(dir);
}

static void assert_unbiased_and_close(unsigned int gt, struct probe_account truth)
{
	igt_assert(truth.gt[gt].throttled_ns > truth.time_ns / 10);

	for (size_t i = 0; i <= ANY; i++) {
		uint64_t true_ns = i == ANY ?
					   truth.gt[gt].throttled_ns :
					   truth.gt[gt].throttle_reason_ns[throttle_reasons[i].bit];

		/* As for sampled busyness: 2.5 points. */
		assert_near(read_event(fds[i]), true_ns, true_ns ? truth.time_ns / 40 : 0);
	}
	close_throttle();
}

/**
 * SUBTEST: periodic
 * Description: Overlapping episodes that repeat with the timer are counted without bias
 *
 * SUBTEST: random
 * Description: So are random ones
 */
static void unbiased(int i915, unsigned int gt, struct pattern pattern)
{
	struct probe_account truth;
	int forcewake;

	open_throttle(i915, gt);
	forcewake = igt_open_forcewake_handle(i915);
	truth = account_now();
	throttle_pattern(gt, pattern, SECS(20));
	assert_unbiased_and_close(gt, account_since(truth));
	close(forcewake);
}

static void periodic(int i915, unsigned int gt)
{
	unbiased(i915, gt, (struct pattern){ "", MSECS(1.5), MSECS(5), 0 });
}

static void randomly(int i915, unsigned int gt)
{
	unbiased(i915, gt, (struct pattern){ "", MSECS(4), MSECS(12), 42 });
}

/**
 * SUBTEST: bursts
 * Description: A limit that stays counts while the GT is unparked and out of RC6, in short bursts
 */
static void bursts(int i915)
{
	const int unparked = open_event(i915, on_gt("software-gt-awake-time", 0).text);
	struct probe_account truth;
	uint64_t unparked_ns;

	open_throttle(i915, 0);
	park_gpu(i915);
	emulator()->throttle_reasons[0] = 1 << THROTTLE_PL1_BIT;

	truth = account_now();
	unparked_ns = read_event(unparked);
	sleep_for(SECS(1));
	assert_near(read_event(fds[ANY]), 0, 0);
	/* With the GuC all of it is sampled, and this makes the tolerance four deviations. */
	run_pattern(i915, LOAD_SPIN, (struct pattern){ "", MSECS(3), MSECS(10), 0 }, SECS(30));
	truth = account_since(truth);
	unparked_ns = read_event(unparked) - unparked_ns;
	emulator()->throttle_reasons[0] = 0;

	/*
	 * Most GTs enter RC6 before they are parked. Gen9 does so only afterwards, once the
	 * driver has let go of forcewake.
	 */
	assert_near(read_event(fds[ANY]),
		    fmin((double)truth.gt[0].throttled_ns, (double)unparked_ns),
		    truth.time_ns / 40);
	close_throttle();
	close(unparked);
}

/**
 * SUBTEST: gentle
 * Description: Sampling takes no forcewake, one read a tick, and leaves the sticky log alone
 */
static void gentle(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct probe_account unwatched, watched;
	int debugfs = igt_debugfs_gt_dir(i915, 0);
	const bool in_msr = reasons_are_in_msr(i915);
	unsigned int logged = 0;

	require_emulator();
	igt_require(has_event(i915, "throttle-time"));
	/* Or the GuC's answers about earlier contexts are read while this runs. */
	park_gpu(i915);
	start_load(&load);
	emulator()->throttle_reasons[0] = 1 << THROTTLE_THERMAL_BIT;
	/* Until the governor has found its clock. */
	sleep_for(SECS(1));

	unwatched = account_now();
	sleep_for(SECS(1));
	unwatched = account_since(unwatched);

	emulator()->throttle_reasons[0] = 0;
	open_throttle(i915, 0);
	watched = account_now();
	sleep_for(SECS(1));
	watched = account_since(watched);

	assert_near(watched.register_reads, unwatched.register_reads + (in_msr ? 0 : 200), 20);
	assert_near(watched.gt[0].forcewake_ns, 0, MSECS(10));
	assert_near(read_event(fds[ANY]), 0, 0);
	if (!in_msr) {
		igt_assert(igt_sysfs_scanf(debugfs, "perf_limit_reasons", "%x", &logged) == 1);
		igt_assert(logged & 1U << (16 + THROTTLE_THERMAL_BIT));
	}

	close_throttle();
	close(debugfs);
	stop_load(&load);
	destroy_load(&load);
}

static void on_each_gt(int i915, void (*test)(int i915, unsigned int gt))
{
	igt_dynamic("gt0")
		test(i915, 0);
	if (count_gts(i915) > 1)
		igt_dynamic("gt1")
			test(i915, 1);
}

/**
 * SUBTEST: rescheduled
 * Description: Short throttled jobs are counted, though another event is opened after each
 */
static void rescheduled(int i915)
{
	const unsigned int jobs = 500;
	struct probe_account truth;
	double least_ns;

	park_gpu(i915);
	open_throttle(i915, 0);
	truth = account_now();
	emulator()->throttle_reasons[0] = 1U << throttle_reasons[0].bit;
	for (unsigned int job = 0; job < jobs; job++) {
		keep_busy(i915, MSECS(2));
		park_gpu(i915);
		close(open_event(i915, "interrupts"));
	}
	emulator()->throttle_reasons[0] = 0;

	/* Less four standard errors. */
	least_ns = (double)account_since(truth).engine[PROBE_RENDER].busy_ns -
		   4 * MSECS(2.5) * sqrt(2 * jobs);
	igt_assert_f(read_as_double(fds[ANY]) >= least_ns, "%.0f ns, not at least %.0f\n",
		     read_as_double(fds[ANY]), least_ns);
	close_throttle();
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest_with_dynamic("listed")
		on_each_gt(i915, listed);
	igt_subtest_with_dynamic("each-bit")
		on_each_gt(i915, each_bit);
	igt_subtest_with_dynamic("periodic")
		on_each_gt(i915, periodic);
	igt_subtest_with_dynamic("random")
		on_each_gt(i915, randomly);
	igt_subtest("bursts")
		bursts(i915);
	igt_subtest("rescheduled")
		rescheduled(i915);
	igt_subtest("gentle")
		gentle(i915);

	igt_fixture()
		drm_close_driver(i915);
}
