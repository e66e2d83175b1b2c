// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu slpc
 * Description: The frequencies are right when the GuC chooses the clock, and leave the GT asleep
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_clock.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION(
	"The frequencies are right when the GuC chooses the clock, and leave the GT asleep");

#define LOW_MHZ 400

/* The GT stays unparked after each job, but asleep, so nearly every sample finds it in RC6. */
static const struct pattern sparse = { "sparse", USECS(100), MSECS(250), 0 };

/* Long enough for one count of MHz times seconds to be under 0.5%. */
#define WINDOW_NS SECS(4)

/* Either event must be right by itself, with no help from the other's samples. */
struct reader {
	int frequency, awake;
};

static struct reader open_reader(int i915, const char *event)
{
	return (struct reader){ open_event(i915, event),
				open_event(i915, "software-gt-awake-time") };
}

static void close_reader(struct reader reader)
{
	close(reader.frequency);
	close(reader.awake);
}

static void assert_reads(int i915, struct reader reader, uint32_t mhz)
{
	const double count = read_as_double(reader.frequency), ns = read_as_double(reader.awake);
	double mean_mhz;

	run_pattern(i915, LOAD_SPIN, sparse, WINDOW_NS);
	mean_mhz = 1e9 * (read_as_double(reader.frequency) - count) /
		   (read_as_double(reader.awake) - ns);
	assert_near(mean_mhz, mhz, 0.02 * mhz);
}

/**
 * SUBTEST: old-reader
 * Description: Under sparse short jobs, a reader follows the clock as its limits fall and rise
 */
static void old_reader(int i915, const char *event)
{
	const uint32_t clocks[] = { high_clock(i915), LOW_MHZ, high_clock(i915) };
	struct reader reader;

	pin_clock(i915, high_clock(i915));
	park_gpu(i915);
	reader = open_reader(i915, event);

	for (size_t i = 0; i < ARRAY_SIZE(clocks); i++) {
		pin_clock(i915, clocks[i]);
		assert_reads(i915, reader, clocks[i]);
		assert_reads(i915, reader, clocks[i]);
	}
	close_reader(reader);
}

/**
 * SUBTEST: new-reader
 * Description: A new reader does not get the clock that an earlier one saw
 */
static void new_reader(int i915, const char *event)
{
	struct reader reader;

	pin_clock(i915, high_clock(i915));
	reader = open_reader(i915, event);
	keep_busy(i915, MSECS(100));
	park_gpu(i915);
	close_reader(reader);

	pin_clock(i915, LOW_MHZ);
	sleep_for(SECS(5));
	reader = open_reader(i915, event);
	assert_reads(i915, reader, LOW_MHZ);
	close_reader(reader);
}

/**
 * SUBTEST: first-job
 * Description: The very first job after the limits fall is counted at the new clock
 */
static void first_job(int i915, const char *event)
{
	const struct reader reader = open_reader(i915, event);
	double count = 0, ns = 0;

	/* Enough rounds for the rounding of each count to add up to under 1%. */
	for (unsigned int round = 0; round < 100; round++) {
		pin_clock(i915, high_clock(i915));
		run_pattern(i915, LOAD_SPIN, sparse, sparse.period_ns);
		park_gpu(i915);

		pin_clock(i915, LOW_MHZ);
		count -= read_as_double(reader.frequency);
		ns -= read_as_double(reader.awake);
		run_pattern(i915, LOAD_SPIN, sparse, sparse.period_ns);
		park_gpu(i915);
		count += read_as_double(reader.frequency);
		ns += read_as_double(reader.awake);
	}

	assert_near(1e9 * count / ns, LOW_MHZ, 0.02 * LOW_MHZ);
	close_reader(reader);
}

static double percent_asleep(int i915)
{
	int dir = igt_sysfs_gt_open(i915, 0);
	uint32_t ms = igt_sysfs_get_u32(dir, "rc6_residency_ms");
	const uint64_t start_ns = now_ns();

	run_pattern(i915, LOAD_SPIN, sparse, WINDOW_NS);
	ms = igt_sysfs_get_u32(dir, "rc6_residency_ms") - ms;
	close(dir);

	return 100 * 1e6 * ms / (double)(now_ns() - start_ns);
}

/**
 * SUBTEST: rc6
 * Description: Watching both frequencies costs less than a point of RC6
 */
static void rc6(int i915)
{
	struct clock_events events;
	double unwatched, watched;

	pin_clock(i915, high_clock(i915));
	park_gpu(i915);
	unwatched = percent_asleep(i915);
	igt_require_f(unwatched > 90, "the GT does not sleep\n");

	events = open_clock_events(i915);
	watched = percent_asleep(i915);
	assert_near(watched, unwatched, 1);

	/* Nothing else wakes an emulated GT, so there a forcewake for each job must show. */
	igt_assert(!emulator() || watched > unwatched - 0.25);
	igt_assert(close_clock_events(events).requested_mhz > 0);
}

static void on_each_frequency(int i915, void (*test)(int i915, const char *event))
{
	igt_dynamic("requested")
		test(i915, "requested-frequency");
	igt_dynamic("actual")
		test(i915, "actual-frequency");
}

int igt_main()
{
	static int i915;

	igt_fixture() {
		i915 = open_gpu();
		igt_require(i915_is_slpc_enabled(i915));
	}

	igt_subtest_with_dynamic("old-reader")
		on_each_frequency(i915, old_reader);
	igt_subtest_with_dynamic("new-reader")
		on_each_frequency(i915, new_reader);
	igt_subtest_with_dynamic("first-job")
		on_each_frequency(i915, first_job);
	igt_subtest("rc6")
		rc6(i915);

	igt_fixture()
		drm_close_driver(i915);
}
