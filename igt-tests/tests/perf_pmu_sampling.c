// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu sampling
 * Description: Sampled engine time has no bias, and sampling is free when idle
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_bpf.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("Sampled engine time has no bias, and sampling is free when idle");

static const struct pattern patterns[] = {
	{ "1-of-5", MSECS(1), MSECS(5), 0 },
	{ "3-of-10", MSECS(3), MSECS(10), 0 },
	{ "random", MSECS(4), MSECS(12), 42 },
};

/* A job that fills one period of the timer and only a part of the next, at each phase. */
static const struct pattern uneven[] = {
	{ "8-of-10", MSECS(8), MSECS(10.003), 0 },
	{ "4-of-17", MSECS(4), MSECS(16.7), 0 },
};

/**
 * SUBTEST: busy
 * Description: Busyness is right for loads that repeat with the timer, and for random ones
 *
 * SUBTEST: busy-unparked
 * Description: The same when the GT does not park between the bursts
 *
 * SUBTEST: semaphore
 * Description: The same for time in semaphores
 *
 * SUBTEST: wait
 * Description: The same for time waiting for the display
 */
static void unbiased(int i915, enum load_kind kind, bool parks, const struct pattern *pattern)
{
	static const char *const names[] = { "rcs0-busy", "rcs0-sema", "rcs0-wait" };
	const struct probe_engine_account *engine;
	int fds[ARRAY_SIZE(names)], forcewake;
	uint64_t true_ns[ARRAY_SIZE(names)];
	struct probe_account truth;

	require_emulator();
	park_gpu(i915);
	forcewake = parks ? -1 : igt_open_forcewake_handle(i915);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		fds[i] = open_event(i915, names[i]);

	truth = account_now();
	run_pattern(i915, kind, *pattern, SECS(20));
	truth = account_since(truth);
	engine = &truth.engine[PROBE_RENDER];
	if (!parks)
		close(forcewake);

	true_ns[0] = engine->busy_ns;
	true_ns[1] = engine->semaphore_ns;
	true_ns[2] = engine->event_wait_ns;
	igt_assert(true_ns[kind - LOAD_SPIN] > truth.time_ns / 10);
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		double percent = 100.0 * read_as_double(fds[i]) / (double)truth.time_ns;

		/* At least three standard errors, and near four for these duties. */
		igt_info("%s\n", names[i]);
		assert_near(percent, 100.0 * (double)true_ns[i] / (double)truth.time_ns, 2.5);
		close(fds[i]);
	}
}

static void each_pattern(int i915, enum load_kind kind, bool parks)
{
	for (volatile size_t i = 0; i < ARRAY_SIZE(patterns); i++)
		igt_dynamic(patterns[i].name)
			unbiased(i915, kind, parks, &patterns[i]);
}

/* On a card, each of these is a register. */
static bool changes_while_parked(const char *name)
{
	return !strcmp(name, "energy") || !strcmp(name, "temperature") ||
	       !strcmp(name, "voltage") || !strcmp(name, "fan");
}

/**
 * SUBTEST: semaphore-in-part
 * Description: Time in semaphores is right when it is only the start of each burst
 */
static void semaphore_in_part(int i915, const struct pattern *pattern)
{
	const uint64_t duration_ns = SECS(60);
	struct probe_account truth;
	int sema, forcewake;
	double share;

	require_emulator();
	forcewake = igt_open_forcewake_handle(i915);
	sema = open_event(i915, "rcs0-sema");
	truth = account_now();
	run_mixed_pattern(i915, *pattern, duration_ns);
	truth = account_since(truth);

	/* Four standard errors of one sample in each 5 ms. */
	share = (double)truth.engine[PROBE_RENDER].semaphore_ns / (double)duration_ns;
	assert_near(read_event(sema), truth.engine[PROBE_RENDER].semaphore_ns,
		    4 * sqrt(share * (1 - share) * (double)duration_ns * MSECS(5)));
	close(sema);
	close(forcewake);
}

/**
 * SUBTEST: enabled-late
 * Description: What an engine did while an event was disabled takes nothing from its count
 */
static void enabled_late(int i915)
{
	enum { ROUNDS = 4, BURSTS = 40 };
	const struct pattern pattern = { "", MSECS(60), MSECS(60), 0 };
	struct load load = create_load(i915, LOAD_SEMAPHORE, I915_EXEC_RENDER);
	const int sema = open_event(i915, "rcs0-sema");
	uint64_t counted_ns = 0, true_ns = 0;

	require_emulator();
	for (unsigned int round = 0; round < ROUNDS; round++) {
		struct probe_account truth;

		start_load(&load);
		sleep_for(MSECS(20));
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_DISABLE, 0));
		sleep_for(MSECS(500));
		stop_load(&load);

		counted_ns -= read_event(sema);
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_ENABLE, 0));
		truth = account_now();
		run_mixed_pattern(i915, pattern, BURSTS * pattern.period_ns);
		true_ns += account_since(truth).engine[PROBE_RENDER].semaphore_ns;
		counted_ns += read_event(sema);
	}

	/* Four standard errors, where each edge has a sixth of a period squared. */
	assert_near(counted_ns, true_ns, 4 * MSECS(5) * sqrt(2.0 * ROUNDS * BURSTS / 6));
	close(sema);
	destroy_load(&load);
}

/**
 * SUBTEST: after-a-pause
 * Description: A job is sampled though it starts while an unparked GT's samples are skipped
 */
static void after_a_pause(int i915)
{
	enum { ROUNDS = 20 };
	struct load spin = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct load wait = create_load(i915, LOAD_SEMAPHORE, I915_EXEC_RENDER);
	struct probe_account truth;
	int sema;

	require_emulator();
	park_gpu(i915);
	sema = open_event(i915, "rcs0-sema");
	truth = account_now();
	for (unsigned int round = 0; round < ROUNDS; round++) {
		run_burst(&spin, MSECS(20));
		/* Long enough for a sample to find no work; too short for a GuC's GT to park. */
		sleep_for(MSECS(15));
		run_burst(&wait, MSECS(40));
		park_gpu(i915);
	}

	/* Four standard errors, where each edge has a sixth of a period squared. */
	assert_near(read_event(sema), account_since(truth).engine[PROBE_RENDER].semaphore_ns,
		    4 * MSECS(5) * sqrt(2.0 * ROUNDS / 6));
	close(sema);
	destroy_load(&wait);
	destroy_load(&spin);
}

/**
 * SUBTEST: saturated
 * Description: From its first interval on, an engine that never stops waiting reads 100%
 */
static void saturated(int i915)
{
	static const char *const names[] = { "rcs0-busy", "rcs0-sema" };
	struct load load = create_load(i915, LOAD_SEMAPHORE, I915_EXEC_RENDER);

	park_gpu(i915);
	start_load(&load);
	sleep_for(MSECS(10));
	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		const int fd = open_event(i915, names[i]);

		for (unsigned int interval = 0; interval < 50; interval++) {
			uint64_t outer_ns = now_ns(), rise = read_event(fd), inner_ns = now_ns();

			sleep_for(MSECS(1 + interval % 8));
			inner_ns = now_ns() - inner_ns;
			rise = read_event(fd) - rise;
			outer_ns = now_ns() - outer_ns;
			assert_near(rise, (double)(inner_ns + outer_ns) / 2,
				    (double)(outer_ns - inner_ns) / 2);
		}
		close(fd);
	}
	stop_load(&load);
	destroy_load(&load);
}

/**
 * SUBTEST: light-load
 * Description: With the GuC, short jobs cost about a tick each, though the GT stays unparked
 */
static void light_load(int i915)
{
	static const struct {
		double hz, most_ticks;
	} rates[] = { { 60, 70 }, { 10, 13 } };
	/* One job in eight costs a second tick. Over this long, that deviates by 0.5 a second. */
	const unsigned int seconds = 30;
	static struct event_list list;
	int fds[MAX_EVENTS];

	igt_require(gem_using_guc_submission(i915));
	list_events(i915, &list);
	open_events(i915, &list, -1, fds);
	for (size_t i = 0; i < ARRAY_SIZE(rates); i++) {
		const struct pattern jobs = { "", MSECS(0.5), SECS(1 / rates[i].hz), 0 };
		double per_second;
		int ticks;

		park_gpu(i915);
		ticks = open_tick_counter();
		run_pattern(i915, LOAD_SPIN, jobs, SECS(seconds));
		per_second = read_as_double(ticks) / seconds;
		igt_info("%.0f Hz: %.1f ticks a second\n", rates[i].hz, per_second);
		igt_assert(per_second > 0 && per_second <= rates[i].most_ticks);
		close(ticks);
	}
	close_events(&list, fds);
}

/**
 * SUBTEST: idle-wakeups
 * Description: With every event open on a parked GPU, no timer runs and no register is read
 */
static void idle_wakeups(int i915)
{
	static struct event_list list;
	struct probe_account truth;
	unsigned int registers = 0;
	int fds[MAX_EVENTS], ticks;

	list_events(i915, &list);
	for (unsigned int i = 0; i < list.count; i++)
		registers += changes_while_parked(list.names[i]);
	park_gpu(i915);
	/* The timer of events that have been closed expires once more, up to 21 periods later. */
	sleep_for(MSECS(110));
	ticks = open_tick_counter();
	open_events(i915, &list, -1, fds);

	/* Opened on a parked GPU, and then again once it has worked and parked. */
	for (unsigned int round = 0; round < 2; round++) {
		truth = account_now();
		sleep_for(SECS(1));
		for (unsigned int i = 0; i < list.count; i++)
			if (!changes_while_parked(list.names[i]))
				read_event(fds[i]);
		assert_near(account_since(truth).register_reads, 0, 0);

		for (unsigned int i = 0; i < list.count; i++)
			read_event(fds[i]);
		truth = account_since(truth);
		igt_assert(truth.register_reads <= registers);
		assert_near(read_event(ticks), 0, 0);
		for (unsigned int gt = 0; gt < PROBE_GTS; gt++)
			assert_near(truth.gt[gt].forcewake_ns, 0, 0);

		keep_busy(i915, MSECS(50));
		gem_quiescent_gpu(i915);
		igt_assert(read_event(ticks));
		igt_assert(!ioctl(ticks, PERF_EVENT_IOC_RESET, 0));
		park_gpu(i915);
	}

	close_events(&list, fds);
	close(ticks);
}

/**
 * SUBTEST: rate
 * Description: The timer ticks 200 times for each second awake, however parking breaks that up
 */
static void rate(int i915)
{
	static const struct pattern load = { "short", MSECS(0.5), MSECS(2), 3 };
	int ticks, sema, awake, forcewake;

	park_gpu(i915);
	/* Under the GuC it would not park between the jobs, but be skipped for having none. */
	forcewake = gem_using_guc_submission(i915) ? igt_open_forcewake_handle(i915) : -1;
	ticks = open_tick_counter();
	sema = open_event(i915, "rcs0-sema");
	awake = open_event(i915, "software-gt-awake-time");
	/* With forcewake held, the timer has been ticking since before "awake" was open. */
	igt_assert(!ioctl(ticks, PERF_EVENT_IOC_RESET, 0));
	igt_assert(!ioctl(awake, PERF_EVENT_IOC_RESET, 0));

	run_pattern(i915, LOAD_SPIN, load, SECS(2));
	keep_busy(i915, SECS(1));
	if (forcewake < 0)
		park_gpu(i915);
	assert_near(read_event(ticks), read_as_double(awake) / MSECS(5), 2);

	close(forcewake);
	close(awake);
	close(sema);
	close(ticks);
}

/**
 * SUBTEST: rescheduled
 * Description: There is still one tick in each period while perf stops the events to add others
 */
static void rescheduled(int i915)
{
	const struct perf_event_attr other = event_attr(i915, "interrupts");
	int forcewake = igt_open_forcewake_handle(i915), ticks = open_tick_counter();
	int sema = open_event(i915, "rcs0-sema");

	/* Were each a fresh start, the count of a round would deviate by 6. */
	for (unsigned int round = 0; round < 5; round++) {
		const uint64_t start_ns = now_ns(), before = read_event(ticks);

		while (now_ns() < start_ns + MSECS(200)) {
			close(open_attr(other, -1));
			sleep_for(MSECS(1));
		}
		assert_near(read_event(ticks) - before, (double)(now_ns() - start_ns) / MSECS(5),
			    2);
	}

	close(sema);
	close(ticks);
	close(forcewake);
}

/**
 * SUBTEST: rescheduled-slowly
 * Description: A sample is still taken if its whole period ends while perf has the events stopped
 */
static void rescheduled_slowly(int i915)
{
	struct bpf_reader delay = create_bpf_delay(BPF_ON_BREAKPOINT, 0, MSECS(2));
	const struct perf_event_attr other = event_attr(i915, "interrupts");
	const int forcewake = igt_open_forcewake_handle(i915), sema = open_event(i915, "rcs0-sema");
	const struct call_counter samples = count_calls("engines_sample");
	uint64_t start_ns, before;

	igt_require(attach_to_function(&delay, "i915_pmu_timer_get"));
	start_ns = now_ns();
	before = read_calls(samples);
	for (unsigned int round = 0; round < 200; round++) {
		close(open_attr(other, -1));
		sleep_for(MSECS(5));
	}
	igt_assert(now_ns() - start_ns >= 200 * MSECS(7));
	assert_near(read_calls(samples) - before, (double)(now_ns() - start_ns) / MSECS(5), 2);

	destroy_bpf_reader(&delay);
	close_calls(samples);
	close(sema);
	close(forcewake);
}

/**
 * SUBTEST: restarted-in-state
 * Description: A state is counted in full, though its event is restarted just before each end
 */
static void restarted_in_state(int i915)
{
	const unsigned int jobs = 300;
	struct probe_account truth;
	unsigned int seed = 42;
	struct load waiting;
	int sema;

	require_emulator();
	waiting = create_load(i915, LOAD_SEMAPHORE, I915_EXEC_RENDER);
	park_gpu(i915);
	sema = open_event(i915, "rcs0-sema");
	truth = account_now();

	for (unsigned int job = 0; job < jobs; job++) {
		start_load(&waiting);
		sleep_for(MSECS(12) + USECS(rand_r(&seed) % 5000));
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_DISABLE, 0));
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_ENABLE, 0));
		stop_load(&waiting);
		keep_busy(i915, MSECS(12));
	}

	/* Four standard errors: a job's start and its end are each off by half a period at most. */
	assert_near(read_event(sema), account_since(truth).engine[PROBE_RENDER].semaphore_ns,
		    4 * MSECS(2.5) * sqrt(2 * jobs));

	close(sema);
	destroy_load(&waiting);
}

static void unpark_for(int i915, uint64_t ns)
{
	const int forcewake = igt_open_forcewake_handle(i915);

	sleep_for(ns);
	close(forcewake);
	sleep_for(MSECS(1));
}

/**
 * SUBTEST: overdue
 * Description: A sample that is already due at an unpark is taken, however soon the GT parks
 */
static void overdue(int i915)
{
	const int awake = open_event(i915, "software-gt-awake-time");
	const int sema = open_event(i915, "rcs0-sema");
	const struct call_counter samples = count_calls("engines_sample");

	park_gpu(i915);
	for (unsigned int round = 0; round < 20; round++) {
		uint64_t start_ns, awake_ns, before;

		/* In about one round of three, the sample falls due meanwhile. */
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_DISABLE, 0));
		unpark_for(i915, MSECS(2));
		igt_assert(!ioctl(sema, PERF_EVENT_IOC_ENABLE, 0));

		start_ns = now_ns();
		awake_ns = read_event(awake);
		before = read_calls(samples);
		for (unsigned int spell = 0; spell < 50; spell++)
			unpark_for(i915, MSECS(0.3));
		awake_ns = read_event(awake) - awake_ns;

		/* It has been parked for most of each gap, however slowly the kernel unparks it. */
		igt_assert(now_ns() - start_ns - awake_ns > MSECS(40));

		/* One for each end of the round. Ticks would not do: those in a park come twice. */
		assert_near(read_calls(samples) - before, (double)awake_ns / MSECS(5), 2);
	}

	close_calls(samples);
	close(sema);
	close(awake);
}

/**
 * SUBTEST: slow-unpark
 * Description: After a sample that was overdue by whole periods, each period has its tick again
 */
static void slow_unpark(int i915)
{
	struct bpf_reader delay = create_bpf_delay(BPF_ON_BREAKPOINT, 0, MSECS(25));
	const int sema = open_event(i915, "rcs0-sema"), ticks = open_tick_counter();
	uint64_t start_ns, before;
	int forcewake;

	park_gpu(i915);
	igt_require(attach_to_function(&delay, "i915_pmu_gt_unparked"));
	start_ns = now_ns();
	forcewake = igt_open_forcewake_handle(i915);
	igt_assert(now_ns() - start_ns >= MSECS(25));
	destroy_bpf_reader(&delay);

	start_ns = now_ns();
	before = read_event(ticks);
	sleep_for(MSECS(500));
	assert_near(read_event(ticks) - before, (double)(now_ns() - start_ns) / MSECS(5), 2);

	close(forcewake);
	close(ticks);
	close(sema);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest_with_dynamic("busy")
		each_pattern(i915, LOAD_SPIN, true);
	igt_subtest_with_dynamic("busy-unparked")
		each_pattern(i915, LOAD_SPIN, false);
	igt_subtest_with_dynamic("semaphore")
		each_pattern(i915, LOAD_SEMAPHORE, true);
	igt_subtest_with_dynamic("wait")
		each_pattern(i915, LOAD_DISPLAY_WAIT, true);
	igt_subtest_with_dynamic("semaphore-in-part")
		for (volatile size_t i = 0; i < ARRAY_SIZE(uneven); i++)
			igt_dynamic(uneven[i].name)
				semaphore_in_part(i915, &uneven[i]);
	igt_subtest("enabled-late")
		enabled_late(i915);
	igt_subtest("after-a-pause")
		after_a_pause(i915);
	igt_subtest("saturated")
		saturated(i915);
	igt_subtest("light-load")
		light_load(i915);
	igt_subtest("idle-wakeups")
		idle_wakeups(i915);
	igt_subtest("rate")
		rate(i915);
	igt_subtest("rescheduled")
		rescheduled(i915);
	igt_subtest("rescheduled-slowly")
		rescheduled_slowly(i915);
	igt_subtest("restarted-in-state")
		restarted_in_state(i915);
	igt_subtest("overdue")
		overdue(i915);
	igt_subtest("slow-unpark")
		slow_unpark(i915);

	igt_fixture()
		drm_close_driver(i915);
}
