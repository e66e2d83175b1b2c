// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu rc6
 * Description: The PMU's sleep counters agree with sysfs and with the emulated GPU
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_clock.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("The PMU's sleep counters agree with sysfs and with the emulated GPU");

/* More than 2^32 steps of 1.28 us */
#define BEYOND_WRAP SECS(5600)

#define PARKS 20

enum { SUM, DEEP, DEEPEST, EVENTS };

static const struct {
	const char *name;
	uint64_t config;
	const char *sysfs;
} events[EVENTS] = {
	[SUM] = { "rc6-residency", I915_PMU_RC6_RESIDENCY, "rc6_residency_ms" },
	[DEEP] = { "rc6p-residency", I915_PMU_RC6P_RESIDENCY, "rc6p_residency_ms" },
	[DEEPEST] = { "rc6pp-residency", I915_PMU_RC6PP_RESIDENCY, "rc6pp_residency_ms" },
};

/* The events that the GPU has, and the other two sources as they stood when those were opened. */
struct watch {
	int gt_dir;
	unsigned int count;
	int fds[EVENTS];
	uint32_t sysfs_ms[EVENTS];
	struct probe_account account;
	uint64_t skew_ns; /* how long it took to read them all */
};

static struct watch start_watch(int i915, bool need_deep)
{
	struct watch watch = { .gt_dir = igt_sysfs_gt_open(i915, 0) };
	uint64_t config;

	watch.count = need_deep || find_event(i915, events[DEEP].name, &config) ? EVENTS : 1;
	igt_require(!need_deep || igt_sysfs_has_attr(watch.gt_dir, events[DEEP].sysfs));
	igt_require(!need_deep || find_event(i915, events[DEEP].name, &config));

	park_gpu(i915);
	for (unsigned int i = 0; i < watch.count; i++)
		watch.fds[i] = open_event(i915, events[i].name);

	watch.skew_ns = now_ns();
	for (unsigned int i = 0; i < watch.count; i++) {
		watch.sysfs_ms[i] = igt_sysfs_get_u32(watch.gt_dir, events[i].sysfs);
		igt_assert(!ioctl(watch.fds[i], PERF_EVENT_IOC_RESET, 0));
	}
	watch.account = account_now();
	watch.skew_ns = now_ns() - watch.skew_ns;

	return watch;
}

/* Returns the counts in @ns. sysfs loses wraps, so it is no witness to a long run. */
static void end_watch(const struct watch *watch, bool with_sysfs, uint64_t *ns)
{
	uint64_t start = now_ns(), skew_ns;
	struct probe_account truth = account_since(watch->account);
	const uint64_t true_ns[EVENTS] = { account_sleep_ns(&truth),
					   truth.gt[0].sleep_ns[PROBE_RC6P],
					   truth.gt[0].sleep_ns[PROBE_RC6PP] };
	/* After a wrap the estimate stands, which took a parked GT for asleep under forcewake too. */
	const uint64_t unseen_ns = with_sysfs ? 0 : truth.gt[0].forcewake_ns;
	uint64_t sysfs_ns[EVENTS] = { 0 };

	for (unsigned int i = 0; i < watch->count; i++)
		ns[i] = read_event(watch->fds[i]);

	/* sysfs counts each state by itself. */
	for (unsigned int i = 0; i < watch->count; i++) {
		uint32_t ms =
			igt_sysfs_get_u32(watch->gt_dir, events[i].sysfs) - watch->sysfs_ms[i];

		sysfs_ns[i] = MSECS(ms);
		if (i != SUM)
			sysfs_ns[SUM] += MSECS(ms);
	}

	skew_ns = watch->skew_ns + now_ns() - start;
	for (unsigned int i = 0; i < watch->count; i++) {
		igt_info("%s\n", events[i].name);
		if (emulator())
			assert_near(ns[i], true_ns[i] + unseen_ns / 2,
				    skew_ns + MSECS(2) + unseen_ns / 2);
		if (with_sysfs)
			assert_near(ns[i], sysfs_ns[i], skew_ns + MSECS(emulator() ? 4 : 50));
		close(watch->fds[i]);
	}
	close(watch->gt_dir);
}

/**
 * SUBTEST: deep-listed
 * Description: The deep states have events, under their uapi configs, where sysfs has them
 */
static void deep_listed(int i915)
{
	int gt_dir = igt_sysfs_gt_open(i915, 0), events_dir = igt_perf_events_dir(i915);

	for (unsigned int i = DEEP; i < EVENTS; i++) {
		struct perf_event_attr attr = event_attr(i915, events[SUM].name);
		char unit_file[EVENT_NAME_SIZE], unit[8];
		uint64_t config;

		attr.config = events[i].config;
		if (!igt_sysfs_has_attr(gt_dir, events[i].sysfs)) {
			igt_assert(try_open_attr(attr, -1) < 0 && errno == ENODEV);
			igt_assert(!find_event(i915, events[i].name, &config));
			continue;
		}

		close(open_attr(attr, -1));
		igt_assert(find_event(i915, events[i].name, &config) && config == events[i].config);
		snprintf(unit_file, sizeof(unit_file), "%s.unit", events[i].name);
		igt_assert(igt_sysfs_scanf(events_dir, unit_file, "%7s", unit) == 1);
		igt_assert(!strcmp(unit, "ns"));
	}

	close(events_dir);
	close(gt_dir);
}

/**
 * SUBTEST: deep-parked
 * Description: A parked GT counts as in RC6p, and is not touched to find that out
 */
static void deep_parked(int i915)
{
	struct watch watch = start_watch(i915, true);
	uint64_t ns[EVENTS];

	sleep_for(SECS(4));
	for (unsigned int i = 0; i < EVENTS; i++)
		read_event(watch.fds[i]);
	igt_assert(!account_since(watch.account).register_reads);

	end_watch(&watch, true, ns);
	assert_near(ns[DEEP], SECS(4), MSECS(50));
}

/**
 * SUBTEST: deep-busy
 * Description: A busy GT counts in no sleep state
 */
static void deep_busy(int i915)
{
	struct watch watch = start_watch(i915, true);
	uint64_t ns[EVENTS];

	keep_busy(i915, SECS(1));
	end_watch(&watch, true, ns);
	assert_near(ns[SUM], 0, MSECS(100));
}

/**
 * SUBTEST: deep-unparked
 * Description: When the hardware chooses the state, time in plain RC6 is not counted as RC6p
 */
static void deep_unparked(int i915)
{
	struct watch watch = start_watch(i915, true);
	uint64_t ns[EVENTS];

	idle_unparked(i915, SECS(4));
	end_watch(&watch, true, ns);
	if (emulator())
		igt_assert(ns[DEEP] > SECS(1) && ns[SUM] > ns[DEEP] + MSECS(100));
}

/**
 * SUBTEST: deep-random
 * Description: Under a random load, no count steps back and the parts never outgrow the sum
 */
static void deep_random(int i915)
{
	struct watch watch = start_watch(i915, true);
	uint64_t sum = 0, deep = 0, ns[EVENTS];
	unsigned int seed = 2013;

	for (unsigned int round = 0; round < 200; round++) {
		/* The sum's interval encloses the part's. */
		uint64_t sum_before = read_event(watch.fds[SUM]);
		uint64_t deep_before = read_event(watch.fds[DEEP]);

		igt_assert(sum_before >= sum && deep_before >= deep);
		switch (rand_r(&seed) % 3) {
		case 0:
			keep_busy(i915, vary(MSECS(5), &seed));
			break;
		case 1:
			idle_unparked(i915, vary(MSECS(150), &seed));
			break;
		default:
			sleep_for(vary(MSECS(20), &seed));
		}
		deep = read_event(watch.fds[DEEP]);
		sum = read_event(watch.fds[SUM]);
		igt_assert(deep >= deep_before && sum >= sum_before);
		igt_assert(deep - deep_before <= sum - sum_before);
	}

	end_watch(&watch, true, ns);
}

/**
 * SUBTEST: read-while-parking
 * Description: A read in the middle of parking does not count the busy time before it as RC6
 */
static void read_while_parking(int i915)
{
	struct perf_event_mmap_page *samples;
	uint64_t start, count;
	int leader, rc6;

	/* Parking cancels the retire worker's timer after the last wakeref has gone. */
	park_gpu(i915);
	leader = open_tracepoint("timer/timer_cancel", NULL, group_sampler(1));
	samples = map_samples(leader);
	rc6 = open_attr(event_attr(i915, events[SUM].name), leader);

	start = now_ns();
	keep_busy(i915, MSECS(1500));
	park_gpu(i915);
	count = read_event(rc6);
	assert_near(count, now_ns() - start - MSECS(1500), MSECS(100));
	igt_assert(count_records(samples, PERF_RECORD_SAMPLE));

	munmap(samples, SAMPLE_BUFFER_SIZE);
	close(rc6);
	close(leader);
}

static uint64_t reads_of_parks(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct call_counter calls;
	uint64_t reads;

	park_gpu(i915);
	calls = count_calls("intel_rc6_residency_ns");
	for (unsigned int i = 0; i < PARKS; i++) {
		run_burst(&load, MSECS(1));
		park_gpu(i915);
	}
	reads = read_calls(calls);
	close_calls(calls);
	destroy_load(&load);

	return reads;
}

/**
 * SUBTEST: unwatched-parking
 * Description: Parking reads RC6 only for an event, and a later one gets no time from before
 */
static void unwatched_parking(int i915)
{
	uint64_t ns[EVENTS];
	struct watch watch;
	int rc6;

	require_emulator();
	pin_clock(i915, 650);
	reads_of_parks(i915);
	assert_near(reads_of_parks(i915), 0, 0);
	rc6 = open_event(i915, events[SUM].name);
	igt_assert(reads_of_parks(i915) >= PARKS);
	close(rc6);

	keep_busy(i915, SECS(1));
	sleep_for(SECS(2));
	watch = start_watch(i915, false);
	sleep_for(SECS(1));
	keep_busy(i915, MSECS(500));
	end_watch(&watch, true, ns);
}

/**
 * SUBTEST: wrap-parked
 * Description: Parking for longer than the registers take to wrap loses no time
 *
 * SUBTEST: wrap-parked-read
 * Description: Nor does the count stand still afterwards if it was read while parked
 */
static void wrap_parked(int i915, bool read_meanwhile)
{
	struct watch watch;
	uint64_t ns[EVENTS];
	int forcewake;

	require_emulator();
	watch = start_watch(i915, false);
	/* A park that began before the events were opened is always estimated. */
	keep_busy(i915, MSECS(10));
	sleep_for(BEYOND_WRAP);
	if (read_meanwhile)
		read_event(watch.fds[SUM]);
	keep_busy(i915, MSECS(10));
	sleep_for(SECS(10));

	/* So that the count comes from the hardware. */
	forcewake = igt_open_forcewake_handle(i915);
	end_watch(&watch, false, ns);
	close(forcewake);
}

/**
 * SUBTEST: wrap-awake
 * Description: Sleeping through a wrap without ever parking loses no time
 */
static void wrap_awake(int i915)
{
	struct watch watch;
	uint64_t ns[EVENTS];

	require_emulator();
	watch = start_watch(i915, false);
	idle_unparked(i915, SECS(1));
	igt_require_f(read_event(watch.fds[SUM]) > MSECS(500), "RC6 needs the GT to be parked\n");
	/* Longer, since the time is shared between two registers. */
	idle_unparked(i915, BEYOND_WRAP / 4 * 5);
	end_watch(&watch, false, ns);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("deep-listed")
		deep_listed(i915);
	igt_subtest("deep-parked")
		deep_parked(i915);
	igt_subtest("deep-busy")
		deep_busy(i915);
	igt_subtest("deep-unparked")
		deep_unparked(i915);
	igt_subtest("deep-random")
		deep_random(i915);
	igt_subtest("read-while-parking")
		read_while_parking(i915);
	igt_subtest("unwatched-parking")
		unwatched_parking(i915);
	igt_subtest("wrap-parked")
		wrap_parked(i915, false);
	igt_subtest("wrap-parked-read")
		wrap_parked(i915, true);
	igt_subtest("wrap-awake")
		wrap_awake(i915);

	igt_fixture()
		drm_close_driver(i915);
}
