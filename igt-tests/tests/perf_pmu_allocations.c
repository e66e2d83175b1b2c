// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu allocations
 * Description: Each allocation that the PMU makes can fail
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_device.h"
#include "pmu_emulator.h"
#include "pmu_exercise.h"
#include "pmu_filter.h"
#include "pmu_monitor.h"

IGT_TEST_DESCRIPTION("Each allocation that the PMU makes can fail");

#define FAILSLAB "/sys/kernel/debug/failslab"

/* Only allocations below @function in i915 can fail from now on. */
static void aim_failures_at(const char *function)
{
	FILE *symbols = fopen("/proc/kallsyms", "r");
	unsigned long start = 0, end = -1UL;
	char line[512], number[32];

	igt_require(symbols && write_file(FAILSLAB, "verbose", "0"));
	for (unsigned int pass = 0; pass < 2; pass++, rewind(symbols)) {
		while (fgets(line, sizeof(line), symbols)) {
			char *rest;
			unsigned long address = strtoul(line, &rest, 16);
			const char *name = rest + strlen(" t ");

			if (!strncmp(name, function, strlen(function)) &&
			    strchr(".\t", name[strlen(function)]) && strstr(name, "[i915]") &&
			    !strstr(name, ".cold"))
				start = address;
			else if (pass && address > start && address < end)
				end = address;
		}
	}
	igt_assert(!fclose(symbols) && start);

	snprintf(number, sizeof(number), "%#lx", start);
	igt_require(write_file(FAILSLAB, "require-start", number));
	snprintf(number, sizeof(number), "%#lx", end);
	igt_assert(write_file(FAILSLAB, "require-end", number));
	igt_assert(write_file(FAILSLAB, "stacktrace-depth", "32"));
	igt_assert(write_file(FAILSLAB, "ignore-gfp-wait", "N"));
}

/* Makes this thread's @nth allocation fail. Returns whether the one asked for before did. */
static bool fail_allocation(unsigned int nth)
{
	int dir = open("/proc/thread-self", O_RDONLY);
	bool failed = !igt_sysfs_get_u32(dir, "fail-nth");

	igt_sysfs_set_u32(dir, "fail-nth", nth);
	close(dir);

	return failed;
}

/**
 * SUBTEST: records
 * Description: A batch whose record cannot be made still runs, and is reported lost
 */
static void records(void)
{
	static struct monitor monitor;
	int i915 = open_gpu(), vertices, lost;
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	unsigned int batches = 0;

	require_emulator();
	aim_failures_at("create_chunk");
	start_monitor(i915, &monitor);
	vertices = open_event(i915, "ia-vertices");
	lost = open_event(i915, "statistics-lost");

	do {
		/* Until the last chunk of records has been freed. */
		park_gpu(i915);
		sleep_for(SECS(1.2));
		fail_allocation(++batches);
		submit_commands(&load, emit_draw(&load, load.batch, (struct draw){ .vertices = 3 }),
				-1);
		stop_load(&load);
	} while (fail_allocation(0));

	igt_info("%u allocations failed, and lost %" PRIu64 " batches\n", batches - 1,
		 read_event(lost));
	igt_assert(account_since(monitor.account).statistics[PROBE_IA_VERTICES] == 3ULL * batches);
	igt_assert(read_event(lost) >= 3);
	assert_near(read_event(vertices), 3 * (batches - read_event(lost)), 0);

	look_at(&monitor, false);
	exercise(i915, MSECS(40));
	look_at(&monitor, true);

	close(lost);
	close(vertices);
	stop_monitor(&monitor);
	destroy_load(&load);
	close(i915);
}

/**
 * SUBTEST: filters
 * Description: Without memory a filter does not open, and a batch runs but may go uncharged
 */
static void filters(void)
{
	const int i915 = open_gpu();
	const struct filter self = { .pid = getpid() };
	const struct perf_event_attr attr = with_filter(event_attr(i915, "ia-vertices"), self);
	struct load spinner = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	const struct cgroup cgroups[] = { create_cgroup(NULL, "a"), create_cgroup(NULL, "b") };
	const struct probe_account start = account_now();
	unsigned int nth = 0;
	int vertices;

	require_emulator();
	igt_require(has_filters(i915));
	aim_failures_at("i915_pmu_filter_open");
	fail_allocation(1);
	igt_assert(try_open_attr(attr, -1) < 0 && errno == ENOMEM);
	vertices = open_attr(attr, -1);

	/* A move behind a running batch needs a new submitter. */
	aim_failures_at("__i915_pmu_filter_submit");
	do {
		move_to_cgroup(0, &cgroups[0]);
		start_load(&spinner);
		move_to_cgroup(0, &cgroups[1]);
		fail_allocation(++nth);
		submit_commands(&load, emit_draw(&load, load.batch, (struct draw){ .vertices = 3 }),
				-1);
		stop_load(&spinner);
		stop_load(&load);
	} while (fail_allocation(0));

	igt_assert(nth == 2 && account_since(start).statistics[PROBE_IA_VERTICES] == 6);
	assert_near(read_event(vertices), 3, 0);

	move_to_cgroup(0, NULL);
	close(vertices);
	destroy_load(&load);
	destroy_load(&spinner);
	close(i915);
}

/* The driver makes fewer than 24. Then perf makes a sysfs node for each file, all alike. */
static unsigned int next_to_fail(unsigned int nth)
{
	return nth < 24 ? nth + 1 : nth + 29;
}

/**
 * SUBTEST: registration
 * Description: A GPU whose PMU cannot be registered works without one
 */
static void registration(void)
{
	int i915 = open_gpu();
	unsigned int without_pmu = 0;
	bool failed = true;

	aim_failures_at("i915_pmu_register");
	for (unsigned int nth = 1; failed; nth = next_to_fail(nth)) {
		close_and_unbind(i915);
		fail_allocation(nth);
		bring_gpu_back(0);
		failed = fail_allocation(0);

		i915 = open_gpu();
		keep_busy(i915, MSECS(10));
		igt_info("allocation %u: %s\n", nth, i915_perf_type_id(i915) ? "a PMU" : "no PMU");
		without_pmu += !i915_perf_type_id(i915);
		igt_assert(failed || i915_perf_type_id(i915));
	}

	igt_assert(without_pmu >= 8);
	close(i915);
}

int igt_main()
{
	igt_subtest("records")
		records();
	igt_subtest("filters")
		filters();
	igt_subtest("registration")
		registration();
}
