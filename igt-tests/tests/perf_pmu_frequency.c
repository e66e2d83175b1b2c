// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu frequency
 * Description: The PMU's frequencies over its awake time give the true mean clock
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_clock.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("The PMU's frequencies over its awake time give the true mean clock");

#define PINNED_MHZ 650

static const struct pattern frames[] = {
	{ "50Hz", MSECS(2), MSECS(20), 0 },
	{ "60Hz", MSECS(3.3), MSECS(16.7), 0 },
	{ "144Hz", MSECS(0.7), MSECS(6.9), 0 },
};

/**
 * SUBTEST: bursts
 * Description: Bursts shorter than the sampling period are counted, though the GT parks between
 */
static void bursts(int i915, const struct pattern *pattern)
{
	struct clock_events events;
	struct mean_clock mean;

	pin_clock(i915, PINNED_MHZ);
	park_gpu(i915);
	events = open_clock_events(i915);
	run_pattern(i915, LOAD_SPIN, *pattern, SECS(5));
	mean = close_clock_events(events);

	assert_near(mean.actual_mhz, PINNED_MHZ, PINNED_MHZ * 0.01);
	assert_near(mean.requested_mhz, PINNED_MHZ, PINNED_MHZ * 0.01);
}

/**
 * SUBTEST: short-intervals
 * Description: A steady clock is exact to one count, however little awake time two reads span
 */
static void short_intervals(int i915)
{
	unsigned int seed = 7;

	pin_clock(i915, PINNED_MHZ);
	park_gpu(i915);

	for (unsigned int round = 0; round < 20; round++) {
		struct clock_events events = open_clock_events(i915);
		struct mean_clock mean;

		keep_busy(i915, vary(MSECS(20), &seed));
		park_gpu(i915);
		mean = close_clock_events(events);
		assert_near(mean.actual_mhz, PINNED_MHZ, 1.01 / mean.awake_s);
	}
}

/**
 * SUBTEST: changing
 * Description: A clock that changes in step with the sampling period is counted without bias
 */
static void changing(int i915)
{
	struct probe_account truth;
	struct clock_events events;
	struct mean_clock mean;
	uint64_t next;
	int forcewake;

	require_emulator();
	pin_clock(i915, high_clock(i915));
	forcewake = igt_open_forcewake_handle(i915);
	events = open_clock_events(i915);
	truth = account_now();

	next = now_ns();
	for (unsigned int cycle = 0; cycle < 6000; cycle++, next += MSECS(5)) {
		sleep_until(next);
		emulator()->clock_limit_mhz = 400;
		sleep_until(next + MSECS(1.5));
		emulator()->clock_limit_mhz = 0;
	}

	truth = account_since(truth);
	mean = close_clock_events(events);
	close(forcewake);

	/* Four standard errors are 17 MHz. */
	assert_near(mean.actual_mhz, (double)truth.gt[0].actual_mhz_ns / (double)truth.time_ns, 17);
}

/**
 * SUBTEST: held
 * Description: A clock that is held below the request is reported so, also between batches
 *
 * SUBTEST: held-rescheduled
 * Description: The same when another event is opened between them
 */
static void held(int i915, bool parks, bool opens)
{
	struct clock_events events;
	struct mean_clock mean;

	require_emulator();
	pin_clock(i915, high_clock(i915));
	emulator()->clock_limit_mhz = 500;
	park_gpu(i915);
	events = open_clock_events(i915);

	for (unsigned int round = 0; round < 100; round++) {
		keep_busy(i915, MSECS(20));
		if (parks)
			sleep_for(MSECS(30));
		else
			idle_unparked(i915, MSECS(30));
		if (opens)
			close(open_event(i915, "interrupts"));
	}

	mean = close_clock_events(events);
	emulator()->clock_limit_mhz = 0;

	assert_near(mean.actual_mhz, 500, 5);
	assert_near(mean.requested_mhz, high_clock(i915), high_clock(i915) * 0.01);
}

/**
 * SUBTEST: requested-untimed
 * Description: The driver's own requests are counted exactly, with no timer
 */
static void requested_untimed(int i915)
{
	const uint32_t steps = (high_clock(i915) - 300) / 50;
	struct probe_account truth;
	int forcewake, requested, ticks;
	unsigned int seed = 11;

	require_emulator();
	igt_require_f(!i915_is_slpc_enabled(i915), "the GuC makes the requests\n");
	pin_clock(i915, PINNED_MHZ);
	forcewake = igt_open_forcewake_handle(i915);
	ticks = open_tick_counter();
	requested = open_event(i915, "requested-frequency");
	truth = account_now();

	for (unsigned int change = 0; change < 300; change++) {
		pin_clock(i915, 350 + 50 * ((uint32_t)rand_r(&seed) % steps));
		sleep_for(vary(MSECS(4), &seed));
	}

	truth = account_since(truth);
	assert_near(read_event(requested), (double)truth.gt[0].requested_mhz_ns / 1e9, 1.5);
	assert_near(read_event(ticks), 0, 0);

	close(requested);
	close(ticks);
	close(forcewake);
}

/**
 * SUBTEST: governed
 * Description: Both frequencies follow the driver's governor through parking and boosts, or SLPC
 */
static void governed(int i915)
{
	static const struct pattern load = { "random", MSECS(30), MSECS(60), 5 };
	struct probe_account truth;
	struct clock_events events;
	struct mean_clock mean;
	double awake_ns;
	int forcewake;

	require_emulator();
	restore_clock(0);
	park_gpu(i915);
	/* Under the GuC the GT sleeps while unparked, and then has no true clock to compare with. */
	forcewake = gem_using_guc_submission(i915) ? igt_open_forcewake_handle(i915) : -1;
	events = open_clock_events(i915);
	truth = account_now();
	run_pattern(i915, LOAD_SPIN, load, SECS(10));
	truth = account_since(truth);
	mean = close_clock_events(events);
	if (forcewake >= 0)
		close(forcewake);

	/* Parking takes forcewake for a millisecond, at the lowest clock and not in awake time. */
	awake_ns = (double)(truth.time_ns - account_sleep_ns(&truth));
	assert_near(mean.actual_mhz, (double)truth.gt[0].actual_mhz_ns / awake_ns,
		    mean.actual_mhz * 0.04);
	assert_near(mean.requested_mhz, mean.actual_mhz, mean.actual_mhz * 0.01);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest_with_dynamic("bursts") {
		for (const struct pattern *frame = frames; frame < frames + ARRAY_SIZE(frames);
		     frame++)
			igt_dynamic(frame->name)
				bursts(i915, frame);
	}
	igt_subtest("short-intervals")
		short_intervals(i915);
	igt_subtest("changing")
		changing(i915);
	igt_subtest_with_dynamic("held") {
		igt_dynamic("parking")
			held(i915, true, false);
		igt_dynamic("unparked")
			held(i915, false, false);
	}
	igt_subtest("held-rescheduled")
		held(i915, true, true);
	igt_subtest("requested-untimed")
		requested_untimed(i915);
	igt_subtest("governed")
		governed(i915);

	igt_fixture()
		drm_close_driver(i915);
}
