// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu recovery
 * Description: Each reset that recovers from a hang is counted once, for its own GT
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_device.h"
#include "pmu_draw.h"
#include "pmu_event.h"

IGT_TEST_DESCRIPTION("Each reset that recovers from a hang is counted once, for its own GT");

enum kind { OF_GT, OF_ENGINE, KINDS };

static const char *const names[KINDS] = { "resets", "engine-resets" };

static struct {
	unsigned int gts;
	int fds[PROBE_GTS][KINDS];
	struct probe_account start;
} watch;

static void start_watching(int i915)
{
	park_gpu(i915);
	watch.gts = count_gts(i915);
	for (unsigned int gt = 0; gt < watch.gts; gt++)
		for (enum kind kind = 0; kind < KINDS; kind++)
			watch.fds[gt][kind] = open_event(i915, on_gt(names[kind], gt).text);
	watch.start = account_now();
}

/* One event has counted @count, and the others nothing. */
static void assert_only_and_stop(unsigned int reset_gt, enum kind reset_kind, unsigned int count)
{
	const struct probe_gt_account truth = account_since(watch.start).gt[reset_gt];

	for (unsigned int gt = 0; gt < watch.gts; gt++) {
		for (enum kind kind = 0; kind < KINDS; kind++) {
			const uint64_t counted = read_event(watch.fds[gt][kind]);

			igt_assert_f(counted == (gt == reset_gt && kind == reset_kind ? count : 0),
				     "%s of GT %u is %" PRIu64 "\n", names[kind], gt, counted);
			close(watch.fds[gt][kind]);
		}
	}

	if (emulator())
		igt_assert((reset_kind == OF_GT ? truth.full_resets : truth.engine_resets) >=
			   count);
}

/**
 * SUBTEST: listed
 * Description: Each GT has the events, under their uapi configs
 */
static void listed(int i915)
{
	for (unsigned int gt = 0; gt < count_gts(i915); gt++) {
		uint64_t config;

		igt_assert(find_event(i915, on_gt("resets", gt).text, &config) &&
			   config == __I915_PMU_RESETS(gt));
		if (gen_of(i915) >= 7)
			igt_assert(find_event(i915, on_gt("engine-resets", gt).text, &config) &&
				   config == __I915_PMU_ENGINE_RESETS(gt));
	}
}

/**
 * SUBTEST: gt
 * Description: Resets of a GT count as the driver counts them, and not as its engines'
 */
static void whole_gt(int i915, unsigned int gt)
{
	const unsigned int times = 3, before = driver_reset_counts(i915, "rcs0").device;
	const int debugfs = igt_debugfs_gt_dir(i915, gt);

	/* With the GuC, this file resets the whole GT anyway. */
	if (!gem_using_guc_submission(i915))
		allow_reset(i915, FULL_RESET);
	start_watching(i915);
	for (unsigned int i = 0; i < times; i++)
		igt_assert(igt_sysfs_set(debugfs, "reset", "0xffffffff"));
	allow_reset(i915, ENGINE_RESET);

	assert_only_and_stop(gt, OF_GT, times);
	assert_near(driver_reset_counts(i915, "rcs0").device, before + times, 0);
	close(debugfs);
}

/* Without its first command, a loop cannot be preempted. */
static void start_hang(struct load *load)
{
	emit_load_at(load, load->batch);
	load->batch[0] = 0;
	execute_load(load, -1);
}

static void hang_until_reset(struct load load)
{
	start_hang(&load);
	gem_sync(load.i915, load.object.handle);
	gem_context_destroy(load.i915, load.context);
	destroy_load(&load);
}

/**
 * SUBTEST: engine
 * Description: A hang that the heartbeat finds is one reset of an engine
 */
static void engine(struct load load, unsigned int gt)
{
	start_watching(load.i915);
	hang_until_reset(load);
	assert_only_and_stop(gt, OF_ENGINE, 1);
}

/**
 * SUBTEST: exited
 * Description: So is the hang of a client that has gone, which is ended at once
 */
static void exited(int i915)
{
	struct load load;

	igt_require(gen_of(i915) >= 8);
	load = create_own_load(i915, I915_EXEC_RENDER);
	set_context_parameter(&load, I915_CONTEXT_PARAM_PERSISTENCE, false, 0);
	start_watching(i915);

	start_hang(&load);
	sleep_for(MSECS(50));
	gem_context_destroy(i915, load.context);
	gem_sync(i915, load.object.handle);
	destroy_load(&load);
	/* The request can be cancelled before the engine is reset. */
	park_gpu(i915);

	assert_only_and_stop(0, OF_ENGINE, 1);
}

/**
 * SUBTEST: suspend
 * Description: The resets that go with a suspend are not counted
 */
static void suspend(int i915)
{
	start_watching(i915);
	igt_system_suspend_autoresume(SUSPEND_STATE_FREEZE, SUSPEND_TEST_NONE);
	keep_busy(i915, MSECS(10));
	igt_assert(!emulator() || account_since(watch.start).gt[0].full_resets);
	assert_only_and_stop(0, OF_GT, 0);
}

static unsigned int suspend_count(int i915)
{
	const int debugfs = igt_debugfs_dir(i915);
	FILE *info = fdopen(openat(debugfs, "i915_gpu_info", O_RDONLY), "r");
	unsigned int count;
	bool found = false;
	char line[256];

	igt_require(info);
	while (!found && fgets(line, sizeof(line), info))
		found = sscanf(line, "Suspend count: %u", &count) == 1;
	fclose(info);
	close(debugfs);
	igt_assert(found);

	return count;
}

/**
 * SUBTEST: compute-class
 * Description: The driver's own count of a compute engine's resets overwrites nothing
 */
static void compute_class(int i915)
{
	unsigned int resets, suspends;

	igt_require(has_event(i915, "ccs0-busy"));
	resets = driver_reset_counts(i915, "ccs0").engine;
	suspends = suspend_count(i915);

	hang_until_reset(create_compute_load(i915, LOAD_SPIN));
	assert_near(driver_reset_counts(i915, "ccs0").engine, resets + 1, 0);
	assert_near(suspend_count(i915), suspends, 0);
}

int igt_main()
{
	static unsigned int media_gt;
	static int i915;

	igt_fixture() {
		i915 = open_gpu();
		media_gt = count_gts(i915) - 1;
	}

	igt_subtest("listed")
		listed(i915);
	igt_subtest_with_dynamic("gt") {
		igt_dynamic("gt0")
			whole_gt(i915, 0);
		if (media_gt)
			igt_dynamic("gt1")
				whole_gt(i915, media_gt);
	}
	igt_subtest_with_dynamic("engine") {
		igt_dynamic("render")
			engine(create_own_load(i915, I915_EXEC_RENDER), 0);
		igt_dynamic("video")
			engine(create_own_load(i915, I915_EXEC_BSD), media_gt);
		if (has_event(i915, "vcs1-busy"))
			igt_dynamic("balanced")
				engine(create_balanced_load(i915), media_gt);
		if (has_event(i915, "ccs0-busy"))
			igt_dynamic("compute")
				engine(create_compute_load(i915, LOAD_SPIN), 0);
	}
	igt_subtest("exited")
		exited(i915);
	igt_subtest("suspend")
		suspend(i915);
	igt_subtest("compute-class")
		compute_class(i915);

	igt_fixture()
		drm_close_driver(i915);
}
