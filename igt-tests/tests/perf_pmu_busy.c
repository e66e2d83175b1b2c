// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu busy
 * Description: Busyness that the driver or the GuC keeps is current, cheap and safe to read
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_bpf.h"
#include "pmu_device.h"
#include "pmu_event.h"
#include "pmu_exercise.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION(
	"Busyness that the driver or the GuC keeps is current, cheap and safe to read");

/* The GuC's clock has 32 bits, and runs at 19.2 MHz or faster. */
#define USAGE_WRAP_SECS 224

/* Without an event, the driver reads the GuC's records on parking at most this often. */
#define UNWATCHED_UPDATE_NS SECS(USAGE_WRAP_SECS / 16.0)

/* A job is known by the test's own clock, which also sees it being submitted and waited for. */
struct job {
	uint64_t least_ns, most_ns;
};

/* Starting a batch can take this long, with a resume; the driver's own requests take far less. */
#define START_NS MSECS(5)

static struct job run_job(struct load *load, uint64_t ns)
{
	const uint64_t start_ns = now_ns();

	run_burst(load, ns);
	return (struct job){ ns - START_NS, now_ns() - start_ns + START_NS };
}

static void assert_counted(uint64_t busy_ns, struct job job)
{
	assert_near(busy_ns, (job.least_ns + job.most_ns) / 2, (job.most_ns - job.least_ns) / 2);
}

/* Runs a job, and reads its time from a new event once the GT has parked. */
static void count_a_job(struct load *load, uint64_t ns)
{
	int busy = open_event(load->i915, "rcs0-busy");
	struct job job = run_job(load, ns);

	park_gpu(load->i915);
	assert_counted(read_event(busy), job);
	close(busy);
}

/**
 * SUBTEST: parked
 * Description: A job is counted at once, though the GT has parked before the event is read
 */
static void parked(struct load *load)
{
	int busy = open_event(load->i915, "rcs0-busy");
	uint64_t next = now_ns(), before = 0;

	for (unsigned int second = 0; second < 30; second++) {
		uint64_t count;

		run_burst(load, MSECS(200));
		next += SECS(1);
		sleep_until(next);
		count = read_event(busy);
		assert_near(100 * (double)(count - before) / 1e9, 20, 1);
		before = count;
	}

	close(busy);
}

/**
 * SUBTEST: new-reader
 * Description: An event is not charged with work from before it was opened or enabled
 */
static void after_a_reader(struct load *load)
{
	count_a_job(load, SECS(5));
	count_a_job(load, MSECS(100));
}

/* The first parking after a while brings the counts up to date, and the second does not. */
static void work_unwatched(struct load *load)
{
	for (unsigned int job = 0; job < 2; job++) {
		run_burst(load, SECS(1));
		park_gpu(load->i915);
	}
}

static void after_no_reader(struct load *load)
{
	work_unwatched(load);
	count_a_job(load, MSECS(100));
}

/* What was reported of a running job must not be set against the next reader's. */
static void after_half_a_job(struct load *load)
{
	int busy;

	/* So that the parking after the job is not one that looks. */
	sleep_for(UNWATCHED_UPDATE_NS + SECS(1));
	run_burst(load, 0);
	park_gpu(load->i915);

	busy = open_event(load->i915, "rcs0-busy");
	start_load(load);
	sleep_for(SECS(2));
	igt_assert(read_event(busy) > SECS(1));
	close(busy);
	stop_load(load);
	park_gpu(load->i915);

	count_a_job(load, MSECS(100));
}

static void while_suspended(struct load *load)
{
	struct job job;
	int busy;

	igt_require(igt_setup_runtime_pm(load->i915));
	work_unwatched(load);
	igt_require(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
	busy = open_event(load->i915, "rcs0-busy");
	assert_near(read_event(busy), 0, 0);

	job = run_job(load, MSECS(100));
	igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
	assert_counted(read_event(busy), job);
	igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);

	close(busy);
	igt_restore_runtime_pm();
}

static void enabled_later(struct load *load)
{
	struct perf_event_attr attr = event_attr(load->i915, "rcs0-busy");
	struct job job;
	int busy;

	attr.disabled = 1;
	busy = open_attr(attr, -1);
	work_unwatched(load);
	igt_assert(!ioctl(busy, PERF_EVENT_IOC_ENABLE, 0));
	job = run_job(load, MSECS(100));
	park_gpu(load->i915);
	assert_counted(read_event(busy), job);
	close(busy);
}

/* With forcewake held the GT is unparked, so that the count cannot be a stale one. */
static uint64_t read_unparked(int i915, int busy)
{
	int forcewake = igt_open_forcewake_handle(i915);
	uint64_t count = read_event(busy);

	close(forcewake);
	return count;
}

/**
 * SUBTEST: system-suspend
 * Description: A job of one second after a system suspend counts as one second
 */
static void system_suspend(struct load *load)
{
	int busy = open_event(load->i915, "rcs0-busy");
	uint64_t before;
	struct job job;

	run_burst(load, SECS(2));
	before = read_unparked(load->i915, busy);
	igt_system_suspend_autoresume(SUSPEND_STATE_FREEZE, SUSPEND_TEST_NONE);

	job = run_job(load, SECS(1));
	assert_counted(read_unparked(load->i915, busy) - before, job);
	close(busy);
}

/**
 * SUBTEST: reset
 * Description: A job that a reset ends is counted once, as are those before and after it
 */
static void reset(struct load *load, enum reset kind)
{
	const int i915 = load->i915, busy = open_event(i915, "rcs0-busy");
	struct load guilty = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	int debugfs = igt_debugfs_dir(i915);
	uint64_t before, start_ns, unrecovered_ns;
	struct job job;

	run_burst(load, SECS(2));
	before = read_unparked(i915, busy);
	allow_reset(i915, kind);
	guilty.context = gem_context_create(i915);

	start_ns = now_ns();
	start_load(&guilty);
	sleep_for(MSECS(500));
	igt_assert(igt_sysfs_set(debugfs, "i915_wedged", "1"));
	gem_sync(i915, guilty.object.handle);
	job = (struct job){ MSECS(500) - START_NS, now_ns() - start_ns + START_NS };

	/* A wedged GPU's records are left as they were, with the job still running. */
	sleep_for(SECS(1));
	unrecovered_ns = read_unparked(i915, busy) - before;

	allow_reset(i915, ENGINE_RESET);
	if (kind == NO_RESET)
		igt_force_gpu_reset(i915);
	assert_counted(unrecovered_ns, job);
	assert_counted(read_unparked(i915, busy) - before, job);

	before = read_unparked(i915, busy);
	job = run_job(load, SECS(1));
	assert_counted(read_unparked(i915, busy) - before, job);

	gem_context_destroy(i915, guilty.context);
	destroy_load(&guilty);
	close(debugfs);
	close(busy);
}

/* The ground truth lacks what the driver adds to a batch: the time to hear that it has ended. */
static void assert_true_since(int busy, struct probe_account start, unsigned int jobs)
{
	const uint64_t true_ns = account_since(start).engine[PROBE_RENDER].busy_ns;

	assert_near(read_event(busy), true_ns, (jobs + 1) * MSECS(1));
}

/**
 * SUBTEST: wrap
 * Description: No time is lost or gained when the GuC's clock, or an engine's total, wraps
 */
static void wrap(struct load *load, bool read_meanwhile, uint64_t gap_ns)
{
	const unsigned int jobs = gap_ns > SECS(1) ? 8 : USAGE_WRAP_SECS / 4 + 2;
	struct probe_account start;
	int busy;

	require_emulator();
	park_gpu(load->i915);
	busy = open_event(load->i915, "rcs0-busy");
	start = account_now();

	for (unsigned int job = 0; job < jobs; job++) {
		start_load(load);
		for (unsigned int second = 0; second < 4; second++) {
			sleep_for(SECS(1));
			if (read_meanwhile)
				assert_true_since(busy, start, job);
		}
		stop_load(load);
		sleep_for(gap_ns);
	}

	park_gpu(load->i915);
	assert_true_since(busy, start, jobs);
	close(busy);
}

/* The emulated GuC stamps its records with the clock that the render engine's timestamp shows. */
static double secs_to_wrap(int i915)
{
	struct drm_i915_reg_read timestamp = { .offset = 0x2358 | I915_REG_READ_8B_WA };
	int hz = 0;
	struct drm_i915_getparam frequency = { I915_PARAM_CS_TIMESTAMP_FREQUENCY, &hz };

	igt_assert(!ioctl(i915, DRM_IOCTL_I915_GETPARAM, &frequency) && hz);
	igt_assert(!ioctl(i915, DRM_IOCTL_I915_REG_READ, &timestamp));

	return (double)(UINT32_MAX - (uint32_t)timestamp.val) / hz;
}

#define HEARTBEAT "engine/rcs0/heartbeat_interval_ms"

static int card_dir;
static uint32_t saved_heartbeat;

static void restore_heartbeat(int signal)
{
	igt_sysfs_set_u32(card_dir, HEARTBEAT, saved_heartbeat);
}

/* As for long compute jobs. Each beat would switch the context out, and stamp it anew. */
static void stop_heartbeat(int i915)
{
	card_dir = igt_sysfs_open(i915);
	saved_heartbeat = igt_sysfs_get_u32(card_dir, HEARTBEAT);
	igt_install_exit_handler(restore_heartbeat);
	igt_sysfs_set_u32(card_dir, HEARTBEAT, 0);
}

/**
 * SUBTEST: wrap-long-job
 * Description: Nor when the clock wraps early in a job that the driver first sees much later
 */
static void wrap_long_job(struct load *load)
{
	/* Longer than the driver takes to look by itself, an eighth of a wrap and a little. */
	const unsigned int batch_secs = 5, batches = 7;
	const int i915 = load->i915;
	struct load second = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct load *turns[] = { load, &second };
	struct probe_account start;
	uint64_t busy_ns, true_ns;
	int busy;

	require_emulator();
	stop_heartbeat(i915);
	park_gpu(i915);
	if (secs_to_wrap(i915) < batch_secs + 1)
		sleep_for(SECS(batch_secs + 2));
	sleep_for(SECS(secs_to_wrap(i915) - batch_secs));
	busy = open_event(i915, "rcs0-busy");
	start = account_now();

	/* One batch would time out, so each is queued behind the last and the context stays. */
	start_load(turns[0]);
	for (unsigned int batch = 1; batch < batches; batch++) {
		sleep_for(SECS(batch_secs));
		start_load(turns[batch % 2]);
		stop_load(turns[(batch - 1) % 2]);
	}
	sleep_for(SECS(batch_secs));
	true_ns = account_since(start).engine[PROBE_RENDER].busy_ns;
	busy_ns = read_event(busy);
	stop_load(turns[(batches - 1) % 2]);
	restore_heartbeat(0);

	igt_assert(secs_to_wrap(i915) > batch_secs * batches);
	assert_near(busy_ns, true_ns, MSECS(1));

	close(busy);
	destroy_load(&second);
}

/* Opens the busyness of each of the first GT's engines. */
static void open_engines(int i915, int leader, struct event_list *engines, int *fds)
{
	static struct event_list all;

	list_events(i915, &all);
	engines->count = 0;
	for (unsigned int i = 0; i < all.count; i++)
		if (strstr(all.names[i], "-busy") &&
		    (all.names[i][0] != 'v' || count_gts(i915) == 1))
			memcpy(engines->names[engines->count++], all.names[i], EVENT_NAME_SIZE);
	open_events(i915, engines, leader, fds);
}

/* Taking forcewake is a write. */
struct cost {
	uint64_t register_reads, register_writes;
};

#define COSTED_READS 20

/* Of that many reads of @fd, which are too far apart to share any of it. */
static struct cost cost_of_reads(int fd)
{
	uint64_t values[MAX_EVENTS];
	struct cost cost = { 0 };

	for (unsigned int i = 0; i < COSTED_READS; i++) {
		struct probe_account truth;

		sleep_for(MSECS(47));
		truth = account_now();
		igt_assert(read(fd, values, sizeof(values)) > 0);
		truth = account_since(truth);
		cost.register_reads += truth.register_reads;
		cost.register_writes += truth.register_writes;
	}

	return cost;
}

/**
 * SUBTEST: idle-engine
 * Description: Reading an idle engine takes no forcewake and no register, on an unparked GT too
 */
static void idle_engine(struct load *load)
{
	int busy = open_event(load->i915, "rcs0-busy"), awake;
	struct load other = create_load(load->i915, LOAD_SPIN, I915_EXEC_BLT);
	struct cost cost;

	require_emulator();
	run_burst(load, MSECS(10));
	start_load(&other);

	awake = open_event(load->i915, "software-gt-awake-time");
	cost = cost_of_reads(busy);
	igt_assert(read_event(awake) >= MSECS(900));
	stop_load(&other);
	assert_near(cost.register_reads, 0, 0);
	assert_near(cost.register_writes, 0, 0);

	close(awake);
	close(busy);
	destroy_load(&other);
}

/**
 * SUBTEST: running-engine
 * Description: Reading a running engine takes no forcewake, and no register but the timestamp
 */
static void running_engine(struct load *load)
{
	int busy = open_event(load->i915, "rcs0-busy");
	struct cost cost;

	require_emulator();
	start_load(load);
	cost = cost_of_reads(busy);
	igt_assert(read_event(busy) >= MSECS(900));
	stop_load(load);
	assert_near(cost.register_writes, 0, 0);
	/* Its upper half is read on both sides of the lower. */
	igt_assert(cost.register_reads <= 3 * COSTED_READS);

	close(busy);
}

/**
 * SUBTEST: group
 * Description: A group of busy engines costs the GPU no more to read than one of them
 */
static void group(struct load *load)
{
	static const unsigned int rings[] = { I915_EXEC_BLT, I915_EXEC_BSD, I915_EXEC_VEBOX };
	const int i915 = load->i915;
	const unsigned int others = count_gts(i915) == 1 ? ARRAY_SIZE(rings) : 1;
	struct perf_event_attr attr = event_attr(i915, "interrupts");
	struct load loads[ARRAY_SIZE(rings)];
	int fds[MAX_EVENTS], leader, alone;
	static struct event_list engines;
	struct cost one, all;

	require_emulator();
	attr.read_format = PERF_FORMAT_GROUP;
	leader = open_attr(attr, -1);
	open_engines(i915, leader, &engines, fds);
	alone = open_event(i915, "rcs0-busy");

	start_load(load);
	for (unsigned int i = 0; i < others; i++) {
		loads[i] = create_load(i915, LOAD_SPIN, rings[i]);
		start_load(&loads[i]);
	}
	one = cost_of_reads(alone);
	all = cost_of_reads(leader);
	for (unsigned int i = 0; i < others; i++) {
		stop_load(&loads[i]);
		destroy_load(&loads[i]);
	}
	stop_load(load);

	igt_info("%" PRIu64 " register reads for one engine, %" PRIu64 " for %u\n",
		 one.register_reads, all.register_reads, engines.count);
	igt_assert(read_event(alone) > SECS(1));
	igt_assert(all.register_reads <= one.register_reads);
	igt_assert(all.register_writes <= one.register_writes);

	close(alone);
	close_events(&engines, fds);
	close(leader);
}

/* Each of these takes the lock of the GuC's timestamp, or that of the registers. */
static void take_locks(struct load *load)
{
	int gt_dir = igt_sysfs_gt_open(load->i915, 0), busy = open_event(load->i915, "rcs0-busy");
	int fdinfo = open("/proc/self/fdinfo", O_RDONLY);
	char name[16], word[16];

	snprintf(name, sizeof(name), "%d", load->i915);
	for (unsigned int round = 0; round < 5; round++) {
		start_load(load);
		sleep_for(FORCEWAKE_TAIL_NS);
		igt_sysfs_get_u32(gt_dir, "rps_cur_freq_mhz");
		sleep_for(FORCEWAKE_TAIL_NS);
		read_event(busy);
		igt_assert(igt_sysfs_scanf(fdinfo, name, "%15s", word) == 1);
		stop_load(load);
		igt_sysfs_get_u32(gt_dir, "rps_cur_freq_mhz");
		read_event(busy);
		park_gpu(load->i915);
	}

	close(fdinfo);
	close(busy);
	close(gt_dir);
}

/**
 * SUBTEST: tracepoint-hrtimer
 * Description: Busyness can be read from the tracepoint of any hrtimer starting, as forcewake's
 *
 * SUBTEST: tracepoint-others
 * Description: The same for register accesses, timers, work and wake-ups
 */
static void under_tracepoint(struct load *load, const char *tracepoint)
{
	int leader = open_tracepoint(tracepoint, NULL, group_sampler(1)), fds[MAX_EVENTS];
	struct perf_event_mmap_page *samples = map_samples(leader);
	static struct event_list engines;
	uint64_t total_ns = 0;

	/* Meanwhile the console shows which subtest this is, in case it locks up. */
	park_gpu(load->i915);
	open_engines(load->i915, leader, &engines, fds);
	take_locks(load);
	igt_require_f(count_records(samples, PERF_RECORD_SAMPLE), "the tracepoint did not fire\n");
	for (unsigned int i = 0; i < engines.count; i++)
		total_ns += read_event(fds[i]);
	igt_assert(total_ns >= 5 * FORCEWAKE_TAIL_NS);

	munmap(samples, SAMPLE_BUFFER_SIZE);
	close_events(&engines, fds);
	close(leader);
}

struct parking_cost {
	uint64_t parkings, records;
};

static struct parking_cost park_after_jobs(struct load *load, unsigned int jobs)
{
	struct call_counter parkings = count_calls("intel_guc_busyness_park");
	struct call_counter records = count_calls("intel_guc_engine_usage_record_map");
	struct parking_cost cost;

	while (jobs--) {
		run_burst(load, MSECS(1));
		park_gpu(load->i915);
	}

	cost = (struct parking_cost){ read_calls(parkings), read_calls(records) };
	close_calls(records);
	close_calls(parkings);

	return cost;
}

/* How many of the GuC's records the driver reads at each parking, between its own updates. */
static double records_a_parking(struct load *load, const char *event)
{
	int fd = event ? open_event(load->i915, event) : -1;
	struct parking_cost cost;

	igt_require(gem_using_guc_submission(load->i915));

	/* A reader that has come and gone makes no difference. */
	close(open_event(load->i915, "bcs0-busy"));
	sleep_for(UNWATCHED_UPDATE_NS + SECS(1));
	igt_assert(park_after_jobs(load, 1).records);

	cost = park_after_jobs(load, 50);
	igt_assert(cost.parkings >= 50);
	if (event)
		close(fd);

	return (double)cost.records / (double)cost.parkings;
}

/**
 * SUBTEST: unwatched-parking
 * Description: While no engine is watched, parking seldom reads the GuC's records
 */
static void unwatched_parking(struct load *load, const char *event)
{
	assert_near(records_a_parking(load, event), 0, 0);
}

/**
 * SUBTEST: watched-parking
 * Description: While one engine's busyness is counted, parking reads its record and no other
 */
static void watched_parking(struct load *load)
{
	const double records = records_a_parking(load, "rcs0-busy");

	/* The second GT parks too, with nothing to read. */
	igt_assert_f(records > 0 && records <= 1, "%.2f records a parking\n", records);
}

/**
 * SUBTEST: ends-in-a-read
 * Description: A job that ends while a read is held up is counted exactly, also if RC6 follows
 */
static void ends_in_a_read(int i915, bool stay_awake)
{
	struct bpf_reader delay;
	struct probe_account truth;
	uint64_t start_ns, busy_ns;
	int busy, forcewake;

	require_emulator();
	igt_require(gem_using_guc_submission(i915));
	forcewake = stay_awake ? igt_open_forcewake_handle(i915) : -1;
	delay = create_bpf_delay(BPF_ON_BREAKPOINT, 0, MSECS(200));
	busy = open_event(i915, "rcs0-busy");

	truth = account_now();
	start_drawing(i915, MSECS(40));
	sleep_for(MSECS(1));
	igt_require(attach_to_function(&delay, "ktime_get_mono_fast_ns"));
	start_ns = now_ns();
	busy_ns = read_event(busy);
	igt_assert(now_ns() - start_ns >= MSECS(200));
	assert_near(busy_ns, account_since(truth).engine[PROBE_RENDER].busy_ns, USECS(10));

	destroy_bpf_reader(&delay);
	close(busy);
	close(forcewake);
}

/**
 * SUBTEST: slow-group
 * Description: A group's read that is held up does not put the next read ahead of the job
 */
static void slow_group(struct load *load)
{
	static const struct event_list members = { .count = 2,
						   .names = { "rc6-residency", "rcs0-busy" } };
	struct perf_event_attr attr = event_attr(load->i915, "software-gt-awake-time");
	struct bpf_reader delay = create_bpf_delay(BPF_ON_BREAKPOINT, 0, MSECS(3));
	uint64_t values[MAX_EVENTS], start_ns, before_ns, group_ns, busy_ns, passed_ns;
	int fds[MAX_EVENTS], leader, busy;

	attr.read_format = PERF_FORMAT_GROUP;
	leader = open_attr(attr, -1);
	open_events(load->i915, &members, leader, fds);
	busy = open_event(load->i915, "rcs0-busy");
	start_load(load);
	igt_require(attach_to_function(&delay, "intel_rc6_residency_ns"));
	sleep_for(MSECS(20));

	start_ns = now_ns();
	before_ns = read_event(busy);
	sleep_for(MSECS(20));
	group_ns = now_ns();
	igt_assert(read(leader, values, sizeof(values)) > 0);
	group_ns = now_ns() - group_ns;
	busy_ns = read_event(busy) - before_ns;
	passed_ns = now_ns() - start_ns;

	destroy_bpf_reader(&delay);
	stop_load(load);
	igt_assert(group_ns >= MSECS(3));
	assert_near(busy_ns, passed_ns, MSECS(1));

	close(busy);
	close_events(&members, fds);
	close(leader);
}

int igt_main()
{
	static struct load load;

	igt_fixture() {
		int i915 = open_gpu();

		igt_require_f(gen_of(i915) >= 8, "busyness is sampled\n");
		load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
		run_burst(&load, 0);
		park_gpu(i915);
	}

	igt_subtest("parked")
		parked(&load);
	igt_subtest_with_dynamic("new-reader") {
		igt_dynamic("after-a-reader")
			after_a_reader(&load);
		igt_dynamic("after-no-reader")
			after_no_reader(&load);
		igt_dynamic("after-half-a-job")
			after_half_a_job(&load);
		igt_dynamic("enabled-later")
			enabled_later(&load);
		igt_dynamic("while-suspended")
			while_suspended(&load);
	}
	igt_subtest("system-suspend")
		system_suspend(&load);
	igt_subtest_with_dynamic("reset") {
		igt_dynamic("engine")
			reset(&load, ENGINE_RESET);
		igt_dynamic("gpu")
			reset(&load, FULL_RESET);
		igt_dynamic("wedged")
			reset(&load, NO_RESET);
	}
	igt_subtest_with_dynamic("wrap") {
		igt_dynamic("running")
			wrap(&load, true, 0);
		igt_dynamic("unread")
			wrap(&load, false, MSECS(100));
		igt_dynamic("parked")
			wrap(&load, true, SECS(0.6 * USAGE_WRAP_SECS));
	}
	igt_subtest("wrap-long-job")
		wrap_long_job(&load);
	igt_subtest("idle-engine")
		idle_engine(&load);
	igt_subtest("running-engine")
		running_engine(&load);
	igt_subtest("ends-in-a-read") {
		ends_in_a_read(load.i915, true);
		ends_in_a_read(load.i915, false);
	}
	igt_subtest("slow-group")
		slow_group(&load);
	igt_subtest("group")
		group(&load);
	igt_subtest("tracepoint-hrtimer")
		under_tracepoint(&load, "timer/hrtimer_start");
	igt_subtest_with_dynamic("tracepoint-others") {
		igt_dynamic("registers")
			under_tracepoint(&load, "i915/i915_reg_rw");
		igt_dynamic("timers")
			under_tracepoint(&load, "timer/timer_start");
		igt_dynamic("work")
			under_tracepoint(&load, "workqueue/workqueue_queue_work");
		igt_dynamic("wake-ups")
			under_tracepoint(&load, "sched/sched_wakeup");
	}
	igt_subtest_with_dynamic("unwatched-parking") {
		igt_dynamic("no-event")
			unwatched_parking(&load, NULL);
		igt_dynamic("other-event")
			unwatched_parking(&load, "rc6-residency");
	}
	igt_subtest("watched-parking")
		watched_parking(&load);

	igt_fixture() {
		destroy_load(&load);
		drm_close_driver(load.i915);
	}
}
