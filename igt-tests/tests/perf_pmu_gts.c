// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu gts
 * Description: With two GTs, each has events of its own
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_clock.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("With two GTs, each has events of its own");

/* They differ, so that one GT's clock cannot pass for the other's. */
static const uint32_t pinned_mhz[] = { 800, 500 };

/**
 * SUBTEST: separate
 * Description: Work on one GT shows in its awake time, clock and RC6, and not in the other's
 */
static void separate(int i915, unsigned int loaded, unsigned int ring)
{
	struct load load = create_load(i915, LOAD_SPIN, ring);
	const uint64_t busy_ns = SECS(2);
	int awake[2], clock[2], rc6[2];
	uint64_t start_ns;

	for (unsigned int gt = 0; gt < 2; gt++)
		pin_gt_clock(i915, gt, pinned_mhz[gt]);
	run_burst(&load, 0);
	park_gpu(i915);
	start_ns = now_ns();
	for (unsigned int gt = 0; gt < 2; gt++) {
		awake[gt] = open_event(i915, on_gt("software-gt-awake-time", gt).text);
		clock[gt] = open_event(i915, on_gt("actual-frequency", gt).text);
		rc6[gt] = open_event(i915, on_gt("rc6-residency", gt).text);
	}

	run_burst(&load, busy_ns);

	for (unsigned int gt = 0; gt < 2; gt++) {
		/* Buffers that are in use keep the first GT unparked, if asleep, whichever runs them. */
		const bool unparked = gt == loaded || !gt;
		const uint64_t rc6_ns = read_event(rc6[gt]), awake_ns = read_event(awake[gt]);
		const double mean_mhz = read_as_double(clock[gt]) / ((double)busy_ns / 1e9);
		/* In the time around the batch, either GT may be in either state. */
		const uint64_t edges_ns = now_ns() - start_ns - busy_ns + FORCEWAKE_TAIL_NS;

		assert_near(rc6_ns, gt == loaded ? 0 : busy_ns, edges_ns);
		assert_near(awake_ns, unparked ? busy_ns : 0, unparked ? edges_ns : 0);
		assert_near(mean_mhz, unparked ? pinned_mhz[gt] : 0,
			    unparked ? 1 + (double)(pinned_mhz[gt] * edges_ns) / (double)busy_ns :
				       0);
		close(awake[gt]);
		close(clock[gt]);
		close(rc6[gt]);
	}
	destroy_load(&load);
}

/**
 * SUBTEST: rc6-listed
 * Description: A GT has an RC6 event if and only if its RC6 counter runs
 */
static void rc6_listed(int i915)
{
	for (unsigned int gt = 0; gt < 2; gt++) {
		struct perf_event_attr attr = event_attr(i915, "interrupts");
		int dir = igt_sysfs_gt_open(i915, (int)gt), fd;
		uint32_t before = igt_sysfs_get_u32(dir, "rc6_residency_ms");
		bool runs;

		park_gpu(i915);
		sleep_for(MSECS(200));
		runs = igt_sysfs_get_u32(dir, "rc6_residency_ms") != before;

		attr.config = __I915_PMU_RC6_RESIDENCY(gt);
		fd = try_open_attr(attr, -1);
		igt_assert(runs ? fd >= 0 : fd < 0 && errno == ENODEV);
		igt_assert(has_event(i915, on_gt("rc6-residency", gt).text) == runs);
		close(fd);
		close(dir);
	}
}

/**
 * SUBTEST: format
 * Description: The formats cover every bit that a listed config uses
 */
static void fields_cover_configs(int i915)
{
	static const char *const files[] = { "../format/i915_eventid", "../format/gt" };
	static struct event_list list;
	int dir = igt_perf_events_dir(i915);
	unsigned int low, high;
	uint64_t covered = 0;

	for (size_t i = 0; i < ARRAY_SIZE(files); i++)
		if (igt_sysfs_scanf(dir, files[i], "config:%u-%u", &low, &high) == 2)
			covered |= UINT64_MAX >> (63 - high) & UINT64_MAX << low;

	list_events(i915, &list);
	for (unsigned int i = 0; i < list.count; i++)
		igt_assert_f(!(event_attr(i915, list.names[i]).config & ~covered), "%s\n",
			     list.names[i]);
	close(dir);
}

int igt_main()
{
	static int i915;

	igt_fixture() {
		i915 = open_gpu();
		igt_require(count_gts(i915) == 2);
	}

	igt_subtest_with_dynamic("separate") {
		igt_dynamic("render")
			separate(i915, 0, I915_EXEC_RENDER);
		igt_dynamic("media")
			separate(i915, 1, I915_EXEC_BSD);
	}
	igt_subtest("rc6-listed")
		rc6_listed(i915);
	igt_subtest("format")
		fields_cover_configs(i915);

	igt_fixture()
		drm_close_driver(i915);
}
