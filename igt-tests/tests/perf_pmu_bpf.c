// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu bpf
 * Description: BPF programs can read every event, from any context
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <pthread.h>
#include <sys/sysinfo.h>

#include "igt.h"
#include "igt_thread.h"
#include "pmu_bpf.h"
#include "pmu_device.h"
#include "pmu_exercise.h"
#include "pmu_monitor.h"

IGT_TEST_DESCRIPTION("BPF programs can read every event, from any context");

/* The programs read the monitor's events. The witnesses are the same events, which they do not. */
static struct monitor monitor;
static int witnesses[MAX_EVENTS];

/* Each witness's lead over the monitor's event is between these. */
static uint64_t least_lead[MAX_EVENTS], most_lead[MAX_EVENTS];

static void begin(int i915)
{
	static struct event_list list;

	settle_gpu(i915);
	list_counts(i915, &list);
	open_events(i915, &list, -1, witnesses);
	start_monitor(i915, &monitor);

	for (unsigned int i = 0; i < list.count; i++) {
		const uint64_t before = read_event(witnesses[i]);
		const uint64_t count = read_event(monitor.fds[i]);

		least_lead[i] = before - count;
		most_lead[i] = read_event(witnesses[i]) - count;
	}
}

/* For an event that stands still on a parked GPU, this allows no difference at all. */
static void assert_same_as_witness(unsigned int event)
{
	const int64_t least = (int64_t)(read_event(witnesses[event]) - most_lead[event]);
	const int64_t count = (int64_t)read_event(monitor.fds[event]);
	const int64_t most = (int64_t)(read_event(witnesses[event]) - least_lead[event]);

	igt_assert_f(least <= count && count <= most,
		     "%s: %" PRId64 " is not from %" PRId64 " to %" PRId64 "\n",
		     monitor.list.names[event], count, least, most);
}

static void end(int i915)
{
	park_gpu(i915);
	for (unsigned int i = 0; i < monitor.list.count; i++)
		assert_same_as_witness(i);
	look_at(&monitor, true);

	stop_monitor(&monitor);
	close_events(&monitor.list, witnesses);
}

/* What the program saw, in its @slot, of the monitor's @event. */
static void assert_sound(const struct bpf_reader *reader, unsigned int slot, unsigned int event)
{
	const uint64_t count = read_event(monitor.fds[event]);
	const char *name = monitor.list.names[event];

	for (unsigned int cpu = 0; cpu < reader->cpus; cpu++) {
		const struct bpf_findings *found = &reader->findings[cpu];

		igt_assert(!found->failed_reads);
		igt_assert_f(!found->steps_back[slot], "%s stepped back %" PRIu64 " times\n", name,
			     found->steps_back[slot]);
		igt_assert_f(found->last[slot] <= count, "%s stepped back after the program\n",
			     name);
	}
}

static uint64_t count_runs(const struct bpf_reader *reader)
{
	uint64_t runs = 0;

	for (unsigned int cpu = 0; cpu < reader->cpus; cpu++)
		runs += reader->findings[cpu].runs;

	return runs;
}

static void finish_reader(struct bpf_reader *reader)
{
	detach_bpf_reader(reader);
	igt_info("%" PRIu64 " runs, of %u events each\n", count_runs(reader), monitor.list.count);
	igt_assert(count_runs(reader));

	for (unsigned int i = 0; i < monitor.list.count; i++)
		assert_sound(reader, i, i);
	for (unsigned int cpu = 0; cpu < reader->cpus; cpu++)
		monitor.stalled_ns += reader->findings[cpu].spent_ns;
	destroy_bpf_reader(reader);
}

static struct bpf_reader read_everything(enum bpf_trigger trigger, bool only_in_i915)
{
	return create_bpf_reader(trigger, monitor.fds, monitor.list.count, only_in_i915);
}

/* Has the driver write each kind of event's state, and take each of its locks. */
static void stir(int i915)
{
	int gt_dir = igt_sysfs_gt_open(i915, 0);
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);

	exercise(i915, MSECS(12));

	start_load(&load);
	for (unsigned int i = 0; i < monitor.list.count; i++) {
		read_event(witnesses[i]);
		read_event(monitor.fds[i]);
	}
	/* perf stops and starts the other events for this. */
	close(open_event(i915, "actual-frequency"));
	igt_sysfs_get_u32(gt_dir, "rc6_residency_ms");
	igt_sysfs_get_u32(gt_dir, "rps_cur_freq_mhz");
	stop_load(&load);
	destroy_load(&load);
	close(gt_dir);

	retire_requests(i915);
	if (igt_setup_runtime_pm(i915)) {
		igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED);
		igt_restore_runtime_pm();
	}
	settle_gpu(i915);
}

/**
 * SUBTEST: timer
 * Description: Every event can be read from a timer's interrupt, on each CPU
 */
static void timer(int i915)
{
	struct bpf_reader reader;

	begin(i915);
	reader = read_everything(BPF_ON_TIMER, false);
	for (int cpu = 0; cpu < get_nprocs() && cpu < 2; cpu++)
		attach_to_timer(&reader, cpu, MSECS(2));

	stir(i915);
	for (unsigned int cpu = 0; cpu < reader.attachments; cpu++)
		igt_assert(reader.findings[cpu].runs);
	finish_reader(&reader);
	end(i915);
}

/* Long-lived functions that the PMU and the driver call from their critical sections. */
static const char *const locks[] = { "_raw_spin_lock", "_raw_spin_lock_irq",
				     "_raw_spin_lock_irqsave", "_raw_spin_trylock", NULL };
static const char *const unlocks[] = { "_raw_spin_unlock", "_raw_spin_unlock_irq",
				       "_raw_spin_unlock_irqrestore", NULL };
static const char *const clocks[] = { "ktime_get",
				      "ktime_get_with_offset",
				      "ktime_get_raw",
				      "ktime_get_mono_fast_ns",
				      "ktime_get_raw_fast_ns",
				      "hrtimer_start_range_ns",
				      NULL };
static const char *const registers[] = { "intel_rc6_residency_ns",
					 "intel_rps_read_actual_frequency_fw",
					 "intel_guc_engine_usage_record_map",
					 "intel_uncore_forcewake_get__locked",
					 "intel_uncore_forcewake_put__locked",
					 "fwtable_read32",
					 NULL };

/**
 * SUBTEST: nmi-in-locks
 * Description: Every event can be read from a breakpoint just before i915 drops any spinlock
 *
 * SUBTEST: nmi-in-clocks
 * Description: The same where i915 reads the time, as it does while it writes a sequence count
 *
 * SUBTEST: nmi-in-registers
 * Description: The same where i915 reads the hardware
 *
 * SUBTEST: call-in-locks
 * Description: Every event can be read, not as an NMI, just after i915 has taken any spinlock
 *
 * SUBTEST: call-in-clocks
 * Description: The same where i915 reads the time
 *
 * SUBTEST: call-in-registers
 * Description: The same where i915 reads the hardware
 */
static void in_driver(int i915, enum bpf_trigger trigger, const char *const *functions)
{
	struct bpf_reader reader;

	begin(i915);
	reader = read_everything(trigger, true);
	for (; *functions; functions++)
		if (!attach_to_function(&reader, *functions))
			igt_info("%s cannot be probed\n", *functions);
	igt_require(reader.attachments);

	stir(i915);
	finish_reader(&reader);
	end(i915);
}

/**
 * SUBTEST: no-lead
 * Description: Reads just after i915 has stamped a job's end take nothing from later jobs
 */
static void no_lead(int i915)
{
	in_driver(i915, BPF_ON_RETURN, clocks);

	begin(i915);
	exercise(i915, MSECS(12));
	end(i915);
}

/* These go on rising while the GPU is parked. */
static bool runs_on(uint64_t config)
{
	const uint64_t counter = config_counter(config);

	return counter == I915_PMU_RC6_RESIDENCY || counter == I915_PMU_RC6P_RESIDENCY ||
	       counter == I915_PMU_RC6PP_RESIDENCY || counter == I915_PMU_ENERGY ||
	       counter == I915_PMU_FAN;
}

/**
 * SUBTEST: nmi-up-to-date
 * Description: An NMI that interrupts nothing of i915's gets each count as read() would
 */
static void up_to_date(int i915)
{
	struct bpf_reader reader;
	unsigned int stale = 0;
	uint64_t start_ns;

	begin(i915);
	reader = read_everything(BPF_ON_BREAKPOINT, false);
	igt_require(attach_to_function(&reader, "__x64_sys_getppid"));
	exercise(i915, MSECS(12));
	sleep_for(SECS(1));

	start_ns = now_ns();
	getppid();
	detach_bpf_reader(&reader);

	for (unsigned int i = 0; i < monitor.list.count; i++) {
		const uint64_t config = monitor.attrs[i].config;
		const uint64_t behind = read_event(monitor.fds[i]) - reader.findings[0].last[i];
		const double seconds = runs_on(config) ? (double)(now_ns() - start_ns) / 1e9 : 0;

		if ((double)behind > ceil(top_rate(config) * seconds)) {
			igt_info("%s was behind by %" PRIu64 "\n", monitor.list.names[i], behind);
			stale++;
		}
	}
	igt_assert(!stale);

	finish_reader(&reader);
	end(i915);
}

#define READS_IN_A_RUN 32
#define RUNS_OF_AN_EVENT 64

static pthread_barrier_t both_ready;

static void run_in_step(const struct bpf_reader *reader)
{
	pthread_barrier_wait(&both_ready);
	for (unsigned int run = 0; run < RUNS_OF_AN_EVENT; run++)
		run_bpf_reader(reader);
}

static void *run_on_second_cpu(void *reader)
{
	move_to_cpu(1);
	run_in_step(reader);
	return NULL;
}

static void race_for(unsigned int event)
{
	struct bpf_reader reader;
	int fds[READS_IN_A_RUN];
	pthread_t thread;

	for (unsigned int slot = 0; slot < READS_IN_A_RUN; slot++)
		fds[slot] = monitor.fds[event];
	reader = create_bpf_reader(BPF_ON_REQUEST, fds, READS_IN_A_RUN, false);

	igt_assert(!pthread_create(&thread, NULL, run_on_second_cpu, &reader));
	run_in_step(&reader);
	pthread_join(thread, NULL);
	igt_thread_assert_no_failures();

	igt_assert(reader.findings[0].runs == RUNS_OF_AN_EVENT &&
		   reader.findings[1].runs == RUNS_OF_AN_EVENT);
	for (unsigned int slot = 0; slot < READS_IN_A_RUN; slot++)
		assert_sound(&reader, slot, event);
	monitor.stalled_ns += reader.findings[0].spent_ns / RUNS_OF_AN_EVENT;
	destroy_bpf_reader(&reader);
}

/**
 * SUBTEST: two-cpus
 * Description: When two CPUs read one event at once, what it has counted is added only once
 */
static void two_cpus(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);

	igt_require(get_nprocs() >= 2);
	igt_assert(!pthread_barrier_init(&both_ready, NULL, 2));
	begin(i915);

	for (unsigned int event = 0; event < monitor.list.count; event++) {
		/* So that the count moves, and there is something to add twice. */
		const bool needs_load = !runs_on(monitor.attrs[event].config);

		if (needs_load)
			start_load(&load);
		else
			park_gpu(i915);
		race_for(event);
		if (needs_load)
			stop_load(&load);
	}

	destroy_load(&load);
	end(i915);
	pthread_barrier_destroy(&both_ready);
}

static void *run_job_on_second_cpu(void *load)
{
	move_to_cpu(1);
	run_burst(load, MSECS(30));
	return NULL;
}

/**
 * SUBTEST: slow-start
 * Description: If i915 is held up as a job starts, busy time still rises no faster than time
 */
static void slow_start(int i915)
{
	struct bpf_reader delay = create_bpf_delay(BPF_ON_RETURN, 1, MSECS(5));
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	uint64_t last_ns, last_busy_ns = 0;
	int64_t most_gained_ns = 0;
	pthread_t thread;
	int busy;

	igt_require(get_nprocs() >= 2);
	park_gpu(i915);
	igt_require(attach_to_function(&delay, "ktime_get") &&
		    attach_to_function(&delay, "ktime_get_mono_fast_ns"));
	last_ns = now_ns();
	busy = open_event(i915, "rcs0-busy");

	igt_assert(!pthread_create(&thread, NULL, run_job_on_second_cpu, &load));
	while (pthread_tryjoin_np(thread, NULL)) {
		const uint64_t start_ns = now_ns(), busy_ns = read_event(busy);
		const int64_t gained_ns = (int64_t)(busy_ns - last_busy_ns - (now_ns() - last_ns));

		if (gained_ns > most_gained_ns)
			most_gained_ns = gained_ns;
		last_ns = start_ns;
		last_busy_ns = busy_ns;
		sleep_for(USECS(200));
	}
	destroy_bpf_reader(&delay);
	igt_thread_assert_no_failures();

	igt_assert(last_busy_ns);
	/* The GuC's clock ticks in steps, and a real one may write its record late. */
	assert_near(most_gained_ns, 0,
		    gem_using_guc_submission(i915) && !emulator() ? USECS(500) : USECS(10));

	close(busy);
	destroy_load(&load);
}

/**
 * SUBTEST: slow-reader
 * Description: A read of busy time that is held up does not leave another CPU's read behind
 */
static void slow_reader(int i915)
{
	struct bpf_reader delay = create_bpf_delay(BPF_ON_BREAKPOINT, 1, MSECS(3));
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	uint64_t start_ns, before_ns, held_ns, busy_ns, passed_ns;
	int busy;

	igt_require(get_nprocs() >= 2);
	busy = open_event(i915, "rcs0-busy");
	start_load(&load);
	igt_require(attach_to_function(&delay, "ktime_get_mono_fast_ns"));
	sleep_for(MSECS(20));

	move_to_cpu(1);
	held_ns = now_ns();
	read_event(busy);
	held_ns = now_ns() - held_ns;
	move_to_cpu(0);

	start_ns = now_ns();
	before_ns = read_event(busy);
	sleep_for(MSECS(20));
	busy_ns = read_event(busy) - before_ns;
	passed_ns = now_ns() - start_ns;

	destroy_bpf_reader(&delay);
	stop_load(&load);
	igt_assert(held_ns >= MSECS(3));
	assert_near(busy_ns, passed_ns, MSECS(1));

	close(busy);
	destroy_load(&load);
}

/**
 * SUBTEST: unbind
 * Description: A program whose event has lost its GPU gets an error
 */
static void unbind(int *i915)
{
	const int event = open_event(*i915, "interrupts");
	struct bpf_reader reader = create_bpf_reader(BPF_ON_REQUEST, &event, 1, false);

	run_bpf_reader(&reader);
	igt_assert(!reader.findings[0].failed_reads);

	close_and_unbind(*i915);
	run_bpf_reader(&reader);
	bring_gpu_back(0);
	*i915 = open_gpu();
	igt_assert(reader.findings[0].failed_reads == 1);

	destroy_bpf_reader(&reader);
	close(event);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("timer")
		timer(i915);
	igt_subtest("two-cpus")
		two_cpus(i915);
	igt_subtest("nmi-up-to-date")
		up_to_date(i915);
	igt_subtest("nmi-in-locks")
		in_driver(i915, BPF_ON_BREAKPOINT, unlocks);
	igt_subtest("nmi-in-clocks")
		in_driver(i915, BPF_ON_BREAKPOINT, clocks);
	igt_subtest("nmi-in-registers")
		in_driver(i915, BPF_ON_BREAKPOINT, registers);
	igt_subtest("call-in-locks")
		in_driver(i915, BPF_ON_RETURN, locks);
	igt_subtest("call-in-clocks")
		in_driver(i915, BPF_ON_RETURN, clocks);
	igt_subtest("call-in-registers")
		in_driver(i915, BPF_ON_RETURN, registers);
	igt_subtest("no-lead")
		no_lead(i915);
	igt_subtest("slow-start")
		slow_start(i915);
	igt_subtest("slow-reader")
		slow_reader(i915);
	igt_subtest("unbind")
		unbind(&i915);

	igt_fixture()
		drm_close_driver(i915);
}
