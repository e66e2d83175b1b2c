// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu reset
 * Description: PERF_EVENT_IOC_RESET zeroes one reader of any event, and no other
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_event.h"
#include "pmu_exercise.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("PERF_EVENT_IOC_RESET zeroes one reader of any event, and no other");

enum state { BUSY, IDLE, DISABLED, SUSPENDED };

/* Whatever counts sysfs lists, so that a new event is covered without a change here. */
static struct event_list list;

/* The reader that is reset, and one of the same events that must not notice. */
static int subjects[MAX_EVENTS], witnesses[MAX_EVENTS];

static void read_all(const int *fds, uint64_t *counts)
{
	for (unsigned int i = 0; i < list.count; i++)
		counts[i] = read_event(fds[i]);
}

static void ioctl_each(const int *fds, unsigned long request)
{
	for (unsigned int i = 0; i < list.count; i++)
		igt_assert(!ioctl(fds[i], request, 0));
}

static void open_readers(int i915, bool grouped)
{
	unsigned int moved = 0;

	list_counts(i915, &list);
	open_events(i915, &list, -1, witnesses);
	for (unsigned int i = 0; i < list.count; i++)
		subjects[i] =
			open_attr(event_attr(i915, list.names[i]), grouped && i ? subjects[0] : -1);

	/* A reset of a count that is already 0 would prove nothing. */
	exercise(i915, MSECS(20));
	for (unsigned int i = 0; i < list.count; i++) {
		if (read_event(subjects[i]))
			moved++;
		else
			igt_info("%s did not move\n", list.names[i]);
	}
	igt_assert(moved > (emulator() ? list.count / 2 : 0));
}

static void close_readers(void)
{
	close_events(&list, subjects);
	close_events(&list, witnesses);
}

/*
 * The subjects were zeroed between the witnesses' readings @before and @after. As both
 * follow the same totals, that bounds each count from both sides, with no tolerance.
 */
static void check_counts_since(const uint64_t *before, const uint64_t *after)
{
	for (unsigned int i = 0; i < list.count; i++) {
		uint64_t least = read_event(witnesses[i]) - after[i];
		uint64_t count = read_event(subjects[i]);
		uint64_t most = read_event(witnesses[i]) - before[i];

		igt_assert_f(after[i] >= before[i], "%s: the other reader was reset\n",
			     list.names[i]);
		igt_assert_f(least <= count && count <= most,
			     "%s: %" PRIu64 " is not from %" PRIu64 " to %" PRIu64 "\n",
			     list.names[i], count, least, most);
	}
}

/**
 * SUBTEST: busy
 * Description: Counts restart from zero while a batch runs
 *
 * SUBTEST: idle
 * Description: Counts restart from zero while the GT is parked
 *
 * SUBTEST: disabled
 * Description: Disabled counts go to zero, stay there, and restart from it
 *
 * SUBTEST: suspended
 * Description: Counts restart from zero without waking a runtime-suspended device
 */
static void reset_in(int i915, enum state state, bool grouped)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	uint64_t before[MAX_EVENTS], after[MAX_EVENTS];
	struct probe_account truth;

	igt_require(state != SUSPENDED || igt_setup_runtime_pm(i915));
	open_readers(i915, grouped);

	if (state == BUSY)
		start_load(&load);
	if (state == DISABLED)
		ioctl_each(subjects, PERF_EVENT_IOC_DISABLE);
	if (state == SUSPENDED)
		igt_require(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));

	/* So that there is something which the subjects have not read yet. */
	sleep_for(MSECS(30));

	truth = account_now();
	read_all(witnesses, before);
	if (grouped)
		igt_assert(!ioctl(subjects[list.count / 2], PERF_EVENT_IOC_RESET,
				  PERF_IOC_FLAG_GROUP));
	else
		ioctl_each(subjects, PERF_EVENT_IOC_RESET);

	if (state == DISABLED) {
		exercise(i915, MSECS(20));
		read_all(subjects, after);
		for (unsigned int i = 0; i < list.count; i++)
			igt_assert_f(!after[i], "%s is not zero\n", list.names[i]);
		read_all(witnesses, before);
		ioctl_each(subjects, PERF_EVENT_IOC_ENABLE);
	}
	read_all(witnesses, after);
	check_counts_since(before, after);

	if (state == SUSPENDED) {
		truth = account_since(truth);
		igt_assert(truth.suspended_ns == truth.time_ns);
		igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);
		igt_restore_runtime_pm();
	}
	if (state == BUSY)
		stop_load(&load);

	exercise(i915, MSECS(20));
	check_counts_since(before, after);

	close_readers();
	destroy_load(&load);
}

static void alone_and_grouped(int i915, enum state state)
{
	igt_dynamic("alone")
		reset_in(i915, state, false);
	igt_dynamic("group")
		reset_in(i915, state, true);
}

/**
 * SUBTEST: one-member
 * Description: Without the group flag, a reset leaves the other members of a group alone
 */
static void one_member(int i915)
{
	uint64_t expected[MAX_EVENTS], counts[MAX_EVENTS];

	open_readers(i915, true);
	ioctl_each(subjects, PERF_EVENT_IOC_DISABLE);
	read_all(subjects, expected);

	for (unsigned int i = 0; i < list.count; i++) {
		igt_assert(!ioctl(subjects[i], PERF_EVENT_IOC_RESET, 0));
		expected[i] = 0;
		read_all(subjects, counts);
		igt_assert_f(!memcmp(counts, expected, list.count * sizeof(*counts)),
			     "after resetting %s\n", list.names[i]);
	}

	close_readers();
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest_with_dynamic("busy")
		alone_and_grouped(i915, BUSY);
	igt_subtest_with_dynamic("idle")
		alone_and_grouped(i915, IDLE);
	igt_subtest_with_dynamic("disabled")
		alone_and_grouped(i915, DISABLED);
	igt_subtest_with_dynamic("suspended")
		alone_and_grouped(i915, SUSPENDED);
	igt_subtest("one-member")
		one_member(i915);

	igt_fixture()
		drm_close_driver(i915);
}
