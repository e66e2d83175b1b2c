// SPDX-License-Identifier: MIT
/*
 * pmu-bench pmu|poller SECONDS: measures one way of watching the emulated GPU.
 * Prints a label, a tab and a number on each line. SECONDS is the length of
 * each load in the accuracy sweep.
 * pmu-bench accuracy SECONDS: only the sweeps of "pmu".
 * pmu-bench cost: only the rows of "pmu" that come before the sweeps.
 */
#include <err.h>

#include "bench.h"
#include "interval_errors.h"
#include "pmu_clock.h"
#include "pmu_draw.h"
#include "pmu_event.h"
#include "pmu_filter.h"
#include "pmu_load.h"
#include "register_poller.h"

#define PINNED_MHZ 650
#define MAX_READERS 1000

static int i915;
static bool polling;

/* The name of bit 1 of INSTDONE, if the kernel has it. */
static const char *vertex_fetch(void)
{
	if (has_event(i915, "unit-vf-active"))
		return "unit-vf-active";

	return has_event(i915, "unit-vfg-active") ? "unit-vfg-active" : NULL;
}

static double polled_busy_error(const struct pattern *pattern, uint64_t duration_ns)
{
	struct probe_account truth;
	struct poller *poller;

	park_gpu(i915);
	poller = start_poller(i915);
	truth = account_now();
	run_pattern(i915, LOAD_SPIN, *pattern, duration_ns);
	truth = account_since(truth);

	return stop_poller(poller) - percent(truth.engine[PROBE_RENDER].busy_ns, truth.time_ns);
}

static double busy_error(const struct pattern *pattern, uint64_t duration_ns)
{
	park_gpu(i915);
	begin_errors(i915, "rcs0-busy");
	run_pattern(i915, LOAD_SPIN, *pattern, duration_ns);

	return end_errors();
}

static double semaphore_error(const struct pattern *pattern, uint64_t duration_ns)
{
	park_gpu(i915);
	begin_errors(i915, "rcs0-sema");
	run_pattern(i915, LOAD_SEMAPHORE, *pattern, duration_ns);

	return end_errors();
}

static double mixed_error(const struct pattern *pattern, uint64_t duration_ns)
{
	park_gpu(i915);
	begin_errors(i915, "rcs0-sema");
	run_mixed_pattern(i915, *pattern, duration_ns);

	return end_errors();
}

static double unit_error(const struct pattern *pattern, uint64_t duration_ns)
{
	park_gpu(i915);
	begin_errors(i915, vertex_fetch());
	draw_pattern(i915, *pattern, PINNED_MHZ, duration_ns);

	return end_errors();
}

static double clock_error(const struct pattern *pattern, uint64_t duration_ns)
{
	struct clock_events events;

	park_gpu(i915);
	events = open_clock_events(i915);
	run_pattern(i915, LOAD_SPIN, *pattern, duration_ns);

	return 100 * (close_clock_events(events).actual_mhz / PINNED_MHZ - 1);
}

struct window {
	struct probe_account account;
	uint64_t wakeups;
};

/* Four seconds, so that the driver does not take a busy engine for hung. */
#define WINDOW_SECS 4

/* The events that both kernels have, so that they do the same work. */
static struct event_list list;

static void list_upstream_events(void)
{
	static struct event_list all;
	uint64_t config;

	list_events(i915, &all);
	for (unsigned int i = 0; i < all.count; i++)
		if (find_event(i915, all.names[i], &config) &&
		    config <= I915_PMU_SOFTWARE_GT_AWAKE_TIME)
			memcpy(list.names[list.count++], all.names[i], EVENT_NAME_SIZE);
}

static struct window watch_window(bool busy, unsigned int readers)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct poller *poller = NULL;
	struct window window;
	static int fds[MAX_READERS];

	park_gpu(i915);
	if (readers && polling)
		poller = start_poller(i915);
	for (unsigned int i = 0; i < readers && !poller; i++)
		fds[i] = open_event(i915, list.names[i % list.count]);
	if (busy)
		start_load(&load);

	/* The kernel's housekeeping repeats on whole seconds. */
	sleep_until((now_ns() / SECS(1) + 1) * SECS(1));
	window = (struct window){ .wakeups = timer_interrupts(), .account = account_now() };
	sleep_for(SECS(WINDOW_SECS));
	window.account = account_since(window.account);
	window.wakeups = timer_interrupts() - window.wakeups;

	if (busy)
		stop_load(&load);
	if (poller)
		stop_poller(poller);
	for (unsigned int i = 0; i < readers && !poller; i++)
		close(fds[i]);
	destroy_load(&load);

	return window;
}

static double extra_per_second(uint64_t watched, uint64_t unwatched)
{
	return ((double)watched - (double)unwatched) / WINDOW_SECS;
}

static void measure_disturbance(bool busy)
{
	const char *subject = busy ? "busy GPU" : "idle GPU";
	struct window off = watch_window(busy, 0), on = watch_window(busy, list.count);

	report(subject, "extra wake-ups a second", extra_per_second(on.wakeups, off.wakeups));
	report(subject, "extra register reads a second",
	       extra_per_second(on.account.register_reads, off.account.register_reads));
	report(subject, "forcewake, % of the time",
	       percent(on.account.gt[0].forcewake_ns, on.account.time_ns));
	report(subject, "RC6, % of the time",
	       percent(account_sleep_ns(&on.account), on.account.time_ns));
}

/* Under the GuC such a GT stays unparked for most of the time, but sleeps. */
static double rc6_under_light_load(void)
{
	static const struct pattern light = { "", MSECS(0.5), MSECS(16.7), 0 };
	struct probe_account truth;

	park_gpu(i915);
	truth = account_now();
	run_pattern(i915, LOAD_SPIN, light, SECS(WINDOW_SECS));
	truth = account_since(truth);

	return percent(account_sleep_ns(&truth), truth.time_ns);
}

static double wakeups_under_jobs(double hz)
{
	const struct pattern jobs = { "", MSECS(0.5), SECS(1 / hz), 0 };
	uint64_t wakeups;

	park_gpu(i915);
	sleep_until((now_ns() / SECS(1) + 1) * SECS(1));
	wakeups = timer_interrupts();
	run_pattern(i915, LOAD_SPIN, jobs, SECS(2 * WINDOW_SECS));

	return (double)(timer_interrupts() - wakeups) / (2 * WINDOW_SECS);
}

static void measure_wakeups(const char *subject, double hz)
{
	const double unwatched = wakeups_under_jobs(hz);
	int fds[MAX_EVENTS];

	open_events(i915, &list, -1, fds);
	report(subject, "extra wake-ups a second", wakeups_under_jobs(hz) - unwatched);
	close_events(&list, fds);
}

static void measure_light_load(void)
{
	struct clock_events events;

	report("light load", "RC6, % of the time", rc6_under_light_load());
	events = open_clock_events(i915);
	report("light load", "RC6 with the clocks watched, %", rc6_under_light_load());
	close_clock_events(events);

	measure_wakeups("jobs of 0.5 ms at 60 Hz", 60);
	measure_wakeups("jobs of 0.5 ms at 10 Hz", 10);
}

/* All that a tick adds, with the interrupt and leaving idle. */
static void measure_tick(const char *measure, unsigned int readers)
{
	const unsigned int rounds = 8;
	double extra = 0;

	for (unsigned int round = 0; round < rounds; round++) {
		uint64_t off = watch_window(true, 0).account.cpu_instructions;

		extra +=
			extra_per_second(watch_window(true, readers).account.cpu_instructions, off);
	}

	report("instructions", measure, extra / rounds / 200);
}

/* A batch of commands that do nothing, each for 2 ns, and then perhaps a draw. */
struct batch {
	unsigned int commands;
	unsigned int draw_us;
};

static void measure_batches(const char *measure, uint64_t gap_ns, unsigned int batches,
			    struct batch batch)
{
	const struct draw draw = { .vertices = batch.draw_us * PINNED_MHZ / CYCLES_PER_ITEM };
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	struct probe_account cost;
	uint32_t *cs = load.batch;
	unsigned int seed = 1;

	run_burst(&load, 0);
	park_gpu(i915);
	for (unsigned int i = 0; i < batch.commands; i++)
		*cs++ = LOAD_MI(0x05, 0); /* MI_ARB_CHECK */
	emit_load_at(&load, draw.vertices ? emit_draw(&load, cs, draw) : cs);
	cost = account_now();
	for (unsigned int i = 0; i < batches; i++) {
		execute_load(&load, -1);
		/* With even gaps, the kernel's tick can lock on to a cheap or a dear phase. */
		sleep_for(gap_ns * (800 + (unsigned int)rand_r(&seed) % 401) / 1000);
	}
	cost = account_since(cost);
	stop_load(&load);
	destroy_load(&load);

	report("instructions", measure, (double)cost.cpu_instructions / batches);
}

static void measure_submission(const char *measure, uint64_t gap_ns, unsigned int batches)
{
	measure_batches(measure, gap_ns, batches, (struct batch){ 0 });
}

/* Long enough to end after execbuf has returned. */
static void measure_draws(const char *measure)
{
	measure_batches(measure, USECS(100), 4000, (struct batch){ .draw_us = 20 });
}

/* These race with execbuf, so their length decides how many interrupts they cost. */
static void measure_short_batches(void)
{
	char measure[64];

	for (unsigned int commands = 0; commands <= 1000; commands += 200) {
		snprintf(measure, sizeof(measure), "a batch of %u commands, any statistics open",
			 commands);
		measure_batches(measure, USECS(100), 4000, (struct batch){ .commands = commands });
	}
}

/* A kernel without them runs the same batches, for the ratio. */
static void measure_statistics(void)
{
	const int vertices = has_event(i915, "ia-vertices") ? open_event(i915, "ia-vertices") : -1;

	measure_draws("a draw of 20 us, any statistics open");
	measure_short_batches();
	close(vertices);
}

/* The first filter matches, and the others are of idle cgroups. */
static void measure_filters(void)
{
	int fds[100];
	uint64_t cgroups[ARRAY_SIZE(fds)];
	char name[16];

	if (!has_filters(i915))
		return;

	fds[0] = open_filtered(i915, "rcs0-busy", (struct filter){ .pid = getpid() });
	measure_draws("a draw of 20 us, 1 filter open");

	for (size_t i = 1; i < ARRAY_SIZE(fds); i++) {
		snprintf(name, sizeof(name), "%zu", i);
		cgroups[i] = create_cgroup(NULL, name).id;
	}
	/* New cgroups leave the kernel work to do, which is no cost of a filter. */
	sleep_for(SECS(5));
	for (size_t i = 1; i < ARRAY_SIZE(fds); i++)
		fds[i] = open_filtered(i915, "rcs0-busy", (struct filter){ .cgroup = cgroups[i] });
	measure_draws("a draw of 20 us, 100 filters open");

	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		close(fds[i]);
}

/* Under the GuC, the GT parks only after a longer gap, and then the counted engines cost more. */
static void measure_parking(void)
{
	int busy;

	measure_submission("a batch, no event open, every 100 ms", MSECS(100), 1000);
	busy = open_event(i915, "rcs0-busy");
	measure_submission("a batch, busyness open, every 100 ms", MSECS(100), 1000);
	close(busy);
}

static double group_read_cost(int leader)
{
	const unsigned int reads = 1000;
	struct probe_account cost = account_now();
	uint64_t values[16];

	for (unsigned int i = 0; i < reads; i++)
		igt_assert(read(leader, values, sizeof(values)) > 0);

	return (double)account_since(cost).cpu_instructions / reads;
}

/* On real hardware these cost the most. The reads are as far apart as a monitor's. */
static void measure_register_reads(const char *subject, int leader)
{
	const unsigned int reads = 10;
	uint64_t values[16], registers = 0, forcewakes = 0;

	for (unsigned int i = 0; i < reads; i++) {
		struct probe_account truth;

		sleep_for(MSECS(100));
		truth = account_now();
		igt_assert(read(leader, values, sizeof(values)) > 0);
		truth = account_since(truth);
		registers += truth.register_reads;
		forcewakes += truth.register_writes && truth.gt[0].forcewake_ns;
	}

	report(subject, "register reads", (double)registers / reads);
	report(subject, "forcewakes", (double)forcewakes / reads);
}

/* With next to nothing for the driver to do, this is perf's share and the system call's. */
static void measure_floor(struct perf_event_attr attr)
{
	int fds[13];

	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		fds[i] = open_attr(attr, i ? fds[0] : -1);
	report("instructions", "reading interrupts 13 times", group_read_cost(fds[0]));
	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		close(fds[i]);
}

/* The group that intel_gpu_top reads on a GPU with three engines. */
static void measure_group_read(void)
{
	static const struct event_list members = {
		12,
		{ "requested-frequency", "actual-frequency", "rc6-residency", "rcs0-busy",
		  "rcs0-wait", "rcs0-sema", "bcs0-busy", "bcs0-wait", "bcs0-sema", "vcs0-busy",
		  "vcs0-wait", "vcs0-sema" },
	};
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct perf_event_attr attr = event_attr(i915, "interrupts");
	int fds[MAX_EVENTS], leader;

	attr.read_format = PERF_FORMAT_GROUP | PERF_FORMAT_TOTAL_TIME_ENABLED;
	measure_floor(attr);
	leader = open_attr(attr, -1);
	open_events(i915, &members, leader, fds);

	park_gpu(i915);
	report("instructions", "reading 13 events, idle", group_read_cost(leader));
	measure_register_reads("reading 13 events, idle", leader);
	start_load(&load);
	sleep_for(MSECS(10));
	report("instructions", "reading 13 events, busy", group_read_cost(leader));
	measure_register_reads("reading 13 events, busy", leader);
	stop_load(&load);

	close_events(&members, fds);
	close(leader);
	destroy_load(&load);
}

#define DEEP_QUEUE 4096
#define BATCHES_OF_A_CONTEXT 8

static void measure_statistics_read(void)
{
	/* A ring that all contexts share holds no more than one context's. */
	const unsigned int contexts = gen_of(i915) >= 8 ? DEEP_QUEUE / BATCHES_OF_A_CONTEXT : 1;
	uint32_t ids[DEEP_QUEUE / BATCHES_OF_A_CONTEXT];
	int fds[I915_PMU_STATISTICS_LOST - I915_PMU_IA_VERTICES + 1], timeline, fence;
	struct perf_event_attr attr;
	struct load load;

	if (!has_event(i915, "ia-vertices"))
		return;

	attr = event_attr(i915, "ia-vertices");
	attr.read_format = PERF_FORMAT_GROUP;
	for (size_t i = 0; i < ARRAY_SIZE(fds); i++, attr.config++)
		fds[i] = open_attr(attr, i ? fds[0] : -1);
	load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	run_burst(&load, 0);
	park_gpu(i915);
	report("instructions", "reading 13 statistics, nothing queued", group_read_cost(fds[0]));

	timeline = sw_sync_timeline_create();
	fence = sw_sync_timeline_create_fence(timeline, 1);
	for (unsigned int i = 0; i < contexts; i++) {
		load.context = ids[i] = gem_context_create(i915);
		for (unsigned int batch = 0; batch < BATCHES_OF_A_CONTEXT; batch++)
			execute_load(&load, fence);
	}
	report("instructions", "reading 13 statistics, 4096 batches queued (8 on a ring)",
	       group_read_cost(fds[0]));
	igt_assert(gem_bo_busy(i915, load.object.handle));

	sw_sync_timeline_inc(timeline, 1);
	stop_load(&load);
	for (unsigned int i = 0; i < contexts; i++)
		gem_context_destroy(i915, ids[i]);
	for (size_t i = 0; i < ARRAY_SIZE(fds); i++)
		close(fds[i]);
	close(fence);
	close(timeline);
	destroy_load(&load);
}

static void measure_instructions(void)
{
	measure_tick("a timer tick", list.count);
	measure_tick("a timer tick, 1000 readers", MAX_READERS);
	measure_submission("a batch, no event open, every 0.1 ms", USECS(100), 4000);
	measure_draws("a draw of 20 us, no event open");
	measure_submission("a batch, no event open, every 10 ms", MSECS(10), 4000);
	measure_parking();
	measure_statistics();
	measure_group_read();
	measure_statistics_read();
	measure_filters();
}

static void measure_accuracy(uint64_t duration_ns)
{
	run_sweep("busy error, points", busy_error, duration_ns);
	run_sweep("semaphore error, points", semaphore_error, duration_ns);
	run_sweep("semaphore in a third of each burst, error, points", mixed_error,
		  duration_ns / 2);
	if (vertex_fetch())
		run_sweep("unit error, points", unit_error, duration_ns);
	run_sweep("clock error, %", clock_error, duration_ns / 6);
}

int main(int argc, char **argv)
{
	const bool cost_only = argc == 2 && !strcmp(argv[1], "cost");
	unsigned long seconds = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
	const bool accuracy_only = seconds && !strcmp(argv[1], "accuracy");

	polling = seconds && !strcmp(argv[1], "poller");
	if (!cost_only && !accuracy_only && !polling && !(seconds && !strcmp(argv[1], "pmu")))
		errx(2, "usage: pmu-bench pmu|accuracy|poller SECONDS, or pmu-bench cost");
	if (!emulator())
		errx(1, "needs the emulated GPU");

	i915 = open_gpu();
	pin_clock(i915, PINNED_MHZ);
	list_upstream_events();

	/* Until the work that booting left behind is done. */
	sleep_for(SECS(30));

	if (accuracy_only) {
		measure_accuracy(SECS(seconds));
		return 0;
	}

	measure_disturbance(false);
	measure_disturbance(true);
	if (polling) {
		/* It takes 50 times as many samples, and each costs the host time. */
		run_sweep("busy error, points", polled_busy_error, SECS(seconds) / 50);
		return 0;
	}

	measure_light_load();
	measure_instructions();
	if (!cost_only)
		measure_accuracy(SECS(seconds));

	return 0;
}
