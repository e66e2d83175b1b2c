// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu scale
 * Description: A thousand readers, and a month of running
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <sys/resource.h>

#include "igt.h"
#include "pmu_exercise.h"
#include "pmu_monitor.h"

IGT_TEST_DESCRIPTION("A thousand readers, and a month of running");

#define READERS 1000
#define HOUR_NS SECS(3600)

static struct monitor monitor;

struct footprint {
	uint64_t ticks, register_reads, ring_commands;
	uint32_t module_references;
};

/* Of a batch that runs for a second. */
static struct footprint measure_footprint(int i915)
{
	int module = open("/sys/module/i915", O_RDONLY), ticks = open_tick_counter();
	struct footprint footprint;
	struct probe_account truth;

	keep_busy(i915, 0);
	park_gpu(i915);
	igt_assert(!ioctl(ticks, PERF_EVENT_IOC_RESET, 0));
	truth = account_now();
	keep_busy(i915, SECS(1));
	truth = account_since(truth);

	footprint = (struct footprint){ read_event(ticks), truth.register_reads,
					truth.ring_commands, igt_sysfs_get_u32(module, "refcnt") };
	close(ticks);
	close(module);

	return footprint;
}

/**
 * SUBTEST: readers
 * Description: 1000 readers count alike, make no more work than one of each, and leave nothing
 */
static void readers(int i915)
{
	const struct rlimit files = { 2UL * READERS, 2UL * READERS };
	struct footprint none, one, many, closed;
	static int fds[READERS];

	igt_assert(!setrlimit(RLIMIT_NOFILE, &files));
	none = measure_footprint(i915);
	start_monitor(i915, &monitor);
	one = measure_footprint(i915);

	park_gpu(i915);
	for (unsigned int i = 0; i < READERS; i++)
		fds[i] = open_attr(monitor.attrs[i % monitor.list.count], -1);
	look_at(&monitor, false);
	many = measure_footprint(i915);
	assert_near(many.ticks, one.ticks, 3);
	assert_near(many.register_reads, one.register_reads, one.register_reads / 20);

	park_gpu(i915);
	for (unsigned int i = 0; i < READERS; i++) {
		const unsigned int event = i % monitor.list.count;
		const uint64_t counter = config_counter(monitor.attrs[event].config);
		/* These also count on a parked GPU, from whenever they were opened. */
		bool runs_on = counter == I915_PMU_RC6_RESIDENCY ||
			       counter == I915_PMU_RC6P_RESIDENCY || counter == I915_PMU_ENERGY ||
			       counter == I915_PMU_FAN;
		uint64_t count = read_event(fds[i]),
			 expected = read_event(monitor.fds[event]) - monitor.counts[event];

		igt_assert_f(runs_on ? count > 0 : count == expected, "%s\n",
			     monitor.list.names[event]);
		close(fds[i]);
	}
	stop_monitor(&monitor);

	closed = measure_footprint(i915);
	assert_near(closed.ticks, 0, 0);
	assert_near(closed.module_references, none.module_references, 0);
	assert_near(closed.register_reads, none.register_reads, 20);
	assert_near(closed.ring_commands, none.ring_commands, 20);
}

/* So many pixels that the lower half of their register wraps. */
static void draw_across_wrap(int i915)
{
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);

	for (unsigned int batch = 0; batch < 2; batch++) {
		submit_commands(&load,
				emit_draw(&load, load.batch,
					  (struct draw){ .vertices = 100000000,
							 .tessellation = true,
							 .geometry = true }),
				-1);
		stop_load(&load);
	}

	destroy_load(&load);
}

/**
 * SUBTEST: age
 * Description: After PMU_DAYS days (or one hour), mostly idle and unread, every count is true
 */
static void age(int i915)
{
	const char *days = getenv("PMU_DAYS");
	const uint64_t end = now_ns() + (days ? 24 * strtoull(days, NULL, 10) : 1) * HOUR_NS;
	unsigned int seed = 30;

	require_emulator();
	settle_gpu(i915);
	start_monitor(i915, &monitor);

	/*
	 * Whenever it is not suspended, energy wraps in less than an hour. The 12 ms that a
	 * card takes to suspend and resume must cost less than the joule that the driver allows.
	 */
	emulator()->power_mw = 75000;
	for (unsigned int round = 0; now_ns() < end; round++) {
		uint64_t wake = now_ns() + vary(12 * HOUR_NS, &seed);

		/* By turns it may and may not suspend. */
		if (igt_setup_runtime_pm(i915) && round % 2 == 0)
			igt_disable_runtime_pm();

		exercise(i915, MSECS(100));
		if (round % 16 == 0)
			draw_across_wrap(i915);
		sleep_until(wake < end ? wake : end);
		igt_restore_runtime_pm();
	}

	exercise(i915, MSECS(100));
	igt_info("%.1f days, %.0f kJ\n",
		 (double)account_since(monitor.account).time_ns / (double)(24 * HOUR_NS),
		 (double)account_since(monitor.account).energy_nj / 1e12);
	look_at(&monitor, true);

	emulator()->power_mw = 0;
	stop_monitor(&monitor);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("readers")
		readers(i915);
	igt_subtest("age")
		age(i915);

	igt_fixture()
		drm_close_driver(i915);
}
