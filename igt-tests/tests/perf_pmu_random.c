// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu random
 * Description: Random operations from several threads agree with a simple model
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_exercise.h"
#include "pmu_filter.h"
#include "pmu_instant.h"
#include "pmu_worker.h"

IGT_TEST_DESCRIPTION("Random operations from several threads agree with a simple model");

#define THREADS 4
#define GROUPS 3
#define MEMBERS 4

/*
 * The model: a reader counts what the monitor's copy of its event counts, while it and its
 * leader are enabled. Reading that copy before and after each change bounds it from both sides.
 */
struct reader {
	int fd; /* 0 if it is not open */
	unsigned int event;
	bool enabled;
	bool counting;
	uint64_t least, most; /* from the intervals that are over */
	uint64_t before_start, after_start; /* the monitor's count around this one's start */
};

struct group {
	int leader; /* 0 if there is none; it is members[0] unless it has samples */
	void *samples;
	bool enabled;
	struct reader members[MEMBERS];
};

static struct monitor monitor;
static unsigned int seed;
static unsigned long steady_states;

/* Each fires where the PMU, the driver or perf holds a lock. */
static const char *const tracepoints[] = { "timer/hrtimer_start", "timer/timer_start",
					   "timer/timer_cancel", "i915/i915_request_add",
					   "sched/sched_wakeup" };

static uint64_t witness(const struct reader *reader)
{
	return read_event(monitor.fds[reader->event]);
}

static void witness_group(const struct group *group, uint64_t *counts)
{
	for (unsigned int i = 0; i < MEMBERS; i++)
		counts[i] = group->members[i].fd ? witness(&group->members[i]) : 0;
}

/* Brings the model up to date with a change since @before, which zeroed the members in @reset. */
static void follow(struct group *group, const uint64_t *before, unsigned int reset)
{
	for (unsigned int i = 0; i < MEMBERS; i++) {
		struct reader *reader = &group->members[i];
		bool counts = group->enabled && reader->enabled, zeroed = reset >> i & 1;
		uint64_t after;

		if (!reader->fd || (counts == reader->counting && !zeroed))
			continue;

		after = witness(reader);
		if (zeroed) {
			reader->least = 0;
			reader->most = 0;
		} else if (!counts) {
			reader->least += before[i] - reader->after_start;
			reader->most += after - reader->before_start;
		}
		reader->counting = counts;
		reader->before_start = before[i];
		reader->after_start = after;
	}
}

static void check(const struct reader *reader)
{
	uint64_t least =
		reader->least + (reader->counting ? witness(reader) - reader->after_start : 0);
	uint64_t count = read_event(reader->fd);
	uint64_t most =
		reader->most + (reader->counting ? witness(reader) - reader->before_start : 0);

	igt_assert_f(least <= count && count <= most,
		     "%s: %" PRIu64 " is not from %" PRIu64 " to %" PRIu64
		     "; replay with PMU_SEED=%u\n",
		     monitor.list.names[reader->event], count, least, most, seed);
}

static void open_sampling_leader(struct worker *worker, struct group *group)
{
	struct perf_event_attr attr = group_sampler(1 + pick(worker, 20));

	attr.disabled = !group->enabled;
	if (pick(worker, 2)) {
		group->leader = open_tracepoint(tracepoints[pick(worker, ARRAY_SIZE(tracepoints))],
						NULL, attr);
	} else {
		attr.type = PERF_TYPE_SOFTWARE;
		attr.config = PERF_COUNT_SW_CPU_CLOCK;
		attr.sample_period *= MSECS(2);
		group->leader = open_attr(attr, -1);
	}

	/* Read-only, so that the buffer is overwritten and never fills. */
	group->samples = mmap(NULL, 2UL * LOAD_PAGE, PROT_READ, MAP_SHARED, group->leader, 0);
	igt_assert(group->samples != MAP_FAILED);
}

static void open_member(struct worker *worker, struct group *group, unsigned int member)
{
	struct reader *reader = &group->members[member];
	struct perf_event_attr attr;
	uint64_t before[MEMBERS];

	*reader = (struct reader){ .event = pick(worker, monitor.list.count),
				   .enabled = pick(worker, 4) };
	attr = monitor.attrs[reader->event];
	attr.disabled = !reader->enabled;

	witness_group(group, before);
	before[member] = witness(reader);
	reader->fd = open_attr(attr, group->leader ? group->leader : -1);
	if (!group->leader) {
		group->leader = reader->fd;
		group->enabled = reader->enabled;
	}
	follow(group, before, 0);
}

static void close_member(struct reader *reader)
{
	check(reader);
	close(reader->fd);
	reader->fd = 0;
}

static void close_group(struct group *group, bool leader_first)
{
	for (unsigned int i = 0; i < MEMBERS; i++)
		if (group->members[i].fd)
			check(&group->members[i]);

	if (group->samples)
		munmap(group->samples, 2UL * LOAD_PAGE);
	if (leader_first)
		close(group->leader);
	for (unsigned int i = 0; i < MEMBERS; i++)
		if (group->members[i].fd && group->members[i].fd != group->leader)
			close(group->members[i].fd);
	if (!leader_first)
		close(group->leader);

	*group = (struct group){ 0 };
}

/* One ioctl on @fd, which is the leader or a member, with or without the group flag. */
static void control(struct worker *worker, struct group *group, int fd)
{
	static const unsigned long requests[] = { PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_DISABLE,
						  PERF_EVENT_IOC_ENABLE, PERF_EVENT_IOC_RESET };
	const unsigned long request = requests[pick(worker, ARRAY_SIZE(requests))];
	const bool whole = pick(worker, 2), resets = request == PERF_EVENT_IOC_RESET;
	uint64_t before[MEMBERS];
	unsigned int reset = 0;

	witness_group(group, before);
	igt_assert(!ioctl(fd, request, whole ? PERF_IOC_FLAG_GROUP : 0));

	if (!resets && (whole || fd == group->leader))
		group->enabled = request == PERF_EVENT_IOC_ENABLE;
	for (unsigned int i = 0; i < MEMBERS; i++) {
		if (!whole && fd != group->members[i].fd)
			continue;
		if (resets)
			reset |= 1U << i;
		else
			group->members[i].enabled = request == PERF_EVENT_IOC_ENABLE;
	}
	follow(group, before, reset);
}

static void operate(struct worker *worker)
{
	struct group *group = (struct group *)worker->state + pick(worker, GROUPS);
	const unsigned int member = pick(worker, MEMBERS), choice = pick(worker, 20);
	struct reader *reader = &group->members[member];

	if (!group->leader && choice < 10) {
		group->enabled = pick(worker, 4);
		open_sampling_leader(worker, group);
	} else if (!reader->fd) {
		open_member(worker, group, member);
	} else if (choice == 0) {
		close_group(group, pick(worker, 2));
	} else if (choice < 3 && reader->fd != group->leader) {
		close_member(reader);
	} else if (choice < 10) {
		control(worker, group, choice < 5 ? group->leader : reader->fd);
	} else {
		check(reader);
	}
}

static void close_groups(struct worker *worker)
{
	struct group *groups = worker->state;

	for (unsigned int i = 0; i < GROUPS; i++)
		if (groups[i].leader)
			close_group(&groups[i], false);
}

static unsigned long setting(const char *name, unsigned long usual)
{
	const char *text = getenv(name);
	unsigned long value;
	char *end;

	if (!text)
		return usual;

	value = strtoul(text, &end, 10);
	igt_assert_f(*text && !*end, "%s is not a number\n", name);
	return value;
}

/* Reads the group a few times, from 1 to 5 ms apart. */
static void look_closely(const struct event_group *group, struct instant *instants, size_t count,
			 unsigned int *load_seed)
{
	for (size_t i = 1; i < count; i++) {
		sleep_for(MSECS(1) + USECS(rand_r(load_seed) % 4000));
		read_instant(group, &instants[i]);
		assert_possible_interval(group, &instants[i - 1], &instants[i]);
	}
}

/* A random load on a random engine, under random limits: as it starts, lasts and ends. */
static void hold_a_state(int i915, const struct event_group *group, unsigned int *load_seed)
{
	static const unsigned int rings[] = { I915_EXEC_RENDER, I915_EXEC_BLT, I915_EXEC_BSD };
	static struct instant changing[8], steady[4];
	const enum load_kind kind = LOAD_SPIN + rand_r(load_seed) % 3;
	const unsigned int ring = rings[(size_t)rand_r(load_seed) % ARRAY_SIZE(rings)];
	const uint64_t reasons = (uint64_t)rand_r(load_seed) & (uint64_t)rand_r(load_seed);
	struct probe_account truth;
	struct load load;

	if (!can_load(i915, kind))
		return;

	load = create_load(i915, kind, ring);
	read_instant(group, &changing[0]);
	set_throttle_reasons(i915, reasons);
	start_load(&load);
	look_closely(group, changing, 2, load_seed);

	truth = account_now();
	look_closely(group, &changing[1], 3, load_seed);
	sleep_until(changing[1].after_ns + SAMPLING_LAG_NS);
	read_instant(group, &steady[0]);
	look_closely(group, steady, ARRAY_SIZE(steady), load_seed);
	truth = account_since(truth);

	/* On the host's time, nothing says how soon a sample comes. */
	for (size_t i = 1; i < ARRAY_SIZE(steady) && truth.cpu_instructions; i++)
		steady_states += assert_steady_interval(group, &steady[i - 1], &steady[i], &truth);

	stop_load(&load);
	set_throttle_reasons(i915, 0);
	look_closely(group, &changing[3], 5, load_seed);
	destroy_load(&load);
}

/**
 * SUBTEST: operations
 * Description: Opening, grouping, enabling, resetting and closing, as the GPU parks and wakes.
 *	Meanwhile no interval reads what is impossible, and a steady state reads exactly.
 */
static void operations(int i915)
{
	const unsigned long total = setting("PMU_OPERATIONS", 10000);
	static struct instant before, after;
	static struct event_group group;
	static struct group groups[THREADS][GROUPS];
	static struct worker workers[THREADS];
	unsigned int load_seed;

	seed = (unsigned int)setting("PMU_SEED", 2013);
	load_seed = seed + 1;
	igt_info("PMU_SEED=%u PMU_OPERATIONS=%lu\n", seed, total);

	settle_gpu(i915);
	start_monitor(i915, &monitor);
	open_event_group(&group, &monitor);
	for (unsigned int i = 0; i < THREADS; i++) {
		workers[i] = (struct worker){ .operate = operate,
					      .clean_up = close_groups,
					      .state = groups[i],
					      .seed = seed * THREADS + i,
					      .operations = total / THREADS,
					      .pause_one_in = 8 };
		start_worker(&workers[i]);
	}

	while (any_worker_runs()) {
		read_instant(&group, &before);
		for (unsigned int i = 0; i < 6; i++)
			hold_a_state(i915, &group, &load_seed);
		exercise(i915, vary(MSECS(15), &load_seed));
		read_instant(&group, &after);
		assert_possible_interval(&group, &before, &after);
		sleep_for(vary(MSECS(20), &load_seed));
	}
	join_workers(workers, THREADS);
	igt_assert(steady_states || !account_now().cpu_instructions);
	close_event_group(&group);

	/* The monitor has not noticed any of it, and nothing has been left switched off. */
	look_at(&monitor, true);
	exercise(i915, MSECS(40));
	look_at(&monitor, true);
	stop_monitor(&monitor);
}

/**
 * SUBTEST: filters
 * Description: Filters come and go, and the client moves between cgroups, under load
 */
int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("operations")
		operations(i915);

	igt_subtest("filters")
		operate_on_filters(i915, (unsigned int)setting("PMU_SEED", 2013),
				   setting("PMU_OPERATIONS", 10000));

	igt_fixture()
		drm_close_driver(i915);
}
