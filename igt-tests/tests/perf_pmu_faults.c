// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu faults
 * Description: No count is lost or invented, whatever happens to the GPU
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <pthread.h>
#include <sys/sysinfo.h>

#include "igt.h"
#include "igt_kmod.h"
#include "igt_thread.h"
#include "pmu_device.h"
#include "pmu_exercise.h"
#include "pmu_monitor.h"

IGT_TEST_DESCRIPTION("No count is lost or invented, whatever happens to the GPU");

#define BURST_NS MSECS(40)

static struct monitor monitor;

/* The same events again, which a clock reads from its interrupt all through the fault. */
static struct {
	int leader;
	int fds[MAX_EVENTS], level_fds[MAX_EVENTS];
	void *samples;
} recorder;

static void start_recorder(int i915)
{
	struct perf_event_attr clock = group_sampler(MSECS(20));

	clock.type = PERF_TYPE_SOFTWARE;
	clock.config = PERF_COUNT_SW_CPU_CLOCK;
	recorder.leader = open_attr(clock, -1);
	/* Read-only, so that the buffer is overwritten and never fills. */
	recorder.samples =
		mmap(NULL, SAMPLE_BUFFER_SIZE, PROT_READ, MAP_SHARED, recorder.leader, 0);
	igt_assert(recorder.samples != MAP_FAILED);
	for (unsigned int i = 0; i < monitor.list.count; i++)
		recorder.fds[i] = open_attr(monitor.attrs[i], recorder.leader);
	open_events(i915, &monitor.levels, recorder.leader, recorder.level_fds);
}

/* Returns the GPU, with every event open and a batch running. */
static int begin(void)
{
	int i915 = open_gpu();

	start_monitor(i915, &monitor);
	start_recorder(i915);
	keep_busy(i915, BURST_NS);
	look_at(&monitor, false);
	if (emulator())
		start_drawing(i915, MSECS(100));

	return i915;
}

static void close_all(void)
{
	munmap(recorder.samples, SAMPLE_BUFFER_SIZE);
	close_events(&monitor.list, recorder.fds);
	close_events(&monitor.levels, recorder.level_fds);
	close(recorder.leader);
	stop_monitor(&monitor);
}

static void assert_all_count(int i915)
{
	settle_gpu(i915);
	look_at(&monitor, false);
	exercise(i915, BURST_NS);
	look_at(&monitor, true);
}

static void end(int i915)
{
	look_at(&monitor, false);
	assert_all_count(i915);
	close_all();
	close(i915);
}

/* The old events stay open, frozen and harmless, while new ones count on the new device. */
static void end_without_device(void)
{
	uint64_t final[MAX_EVENTS], group[MAX_EVENTS + 2];
	static struct monitor old;
	int i915;

	look_at(&monitor, false);
	memcpy(final, monitor.counts, sizeof(final));
	igt_assert(read(recorder.leader, group, sizeof(group)) >= 0 || errno == ENODEV);
	for (unsigned int i = 0; i < monitor.list.count; i++) {
		igt_assert(ioctl(monitor.fds[i], PERF_EVENT_IOC_ENABLE, 0) && errno == ENODEV);
		igt_assert(try_open_attr(monitor.attrs[i], -1) < 0 && errno == ENOENT);
	}

	old = monitor;
	bring_gpu_back(0);
	i915 = open_gpu();
	start_monitor(i915, &monitor);
	assert_all_count(i915);

	look_at(&old, false);
	igt_assert(!memcmp(final, old.counts, sizeof(final)));
	stop_monitor(&old);
	close_all();
	close(i915);
}

/**
 * SUBTEST: unbind
 * Description: Events outlive an unbind, and the device can be bound again
 *
 * SUBTEST: pci-remove
 * Description: The same for removing the device and rescanning the bus
 *
 * SUBTEST: module-unload
 * Description: Events keep a bound driver loaded, and outlive an unbound one's unloading
 */
static void module_unload(void)
{
	int i915 = begin();

	close_to_take_away(i915);
	igt_assert(syscall(SYS_delete_module, "i915", O_NONBLOCK) && errno == EAGAIN);
	unbind_closed_gpu();
	igt_require_f(!igt_kmod_unload("i915"), "something else holds the module\n");
	end_without_device();
}

static void online_second_cpu(int signal)
{
	write_file("/sys/devices/system/cpu/cpu1", "online", "1");
}

/**
 * SUBTEST: cpu-hotplug
 * Description: The CPU that has events, and runs the PMU's timers, can go offline
 */
static void cpu_hotplug(void)
{
	int i915 = open_gpu(), fds[MAX_EVENTS], forcewake;
	struct probe_account truth;

	igt_require(!access("/sys/devices/system/cpu/cpu1/online", W_OK));
	list_counts(i915, &monitor.list);

	/* x86 cannot take CPU 0 offline, so have the events and their timers start on CPU 1. */
	move_to_cpu(1);
	forcewake = igt_open_forcewake_handle(i915);
	for (unsigned int i = 0; i < monitor.list.count; i++) {
		fds[i] = try_open_on_cpu(event_attr(i915, monitor.list.names[i]), 1, -1);
		igt_assert(fds[i] >= 0);
	}
	close(i915);

	i915 = begin();
	igt_install_exit_handler(online_second_cpu);
	igt_assert(write_file("/sys/devices/system/cpu/cpu1", "online", "0"));

	/* The GT has not parked, so nothing has restarted its timer. */
	keep_busy(i915, 0);
	look_at(&monitor, false);
	truth = account_now();
	keep_busy(i915, SECS(1));
	igt_assert(!emulator() || account_since(truth).engine[PROBE_RENDER].busy_ns);
	for (unsigned int i = 0; i < monitor.list.count; i++)
		if (monitor.attrs[i].config == I915_PMU_UNIT_ACTIVE(0, 21) ||
		    monitor.attrs[i].config == I915_PMU_ENGINE_BUSY(0, 0))
			igt_assert(read_event(monitor.fds[i]) - monitor.counts[i] > MSECS(900));

	online_second_cpu(0);
	for (unsigned int i = 0; i < monitor.list.count; i++)
		read_event(fds[i]);
	close_events(&monitor.list, fds);
	close(forcewake);
	end(i915);
}

static bool parking_done;

static void stop_parking(void *unused)
{
	__atomic_store_n(&parking_done, true, __ATOMIC_RELAXED);
}

static void *unpark_and_park(void *i915)
{
	unsigned int seed = 27;

	/* A failed assertion ends the thread. */
	pthread_cleanup_push(stop_parking, NULL);
	move_to_cpu(1);
	for (unsigned int round = 0; round < 200; round++) {
		int forcewake = igt_open_forcewake_handle(*(int *)i915);

		sleep_for(vary(USECS(50), &seed));
		close(forcewake);
		sleep_for(vary(USECS(50), &seed));
	}
	pthread_cleanup_pop(true);

	return NULL;
}

/**
 * SUBTEST: parking
 * Description: A read that races with parking is never left to park the GT, which takes locks
 */
static void parking(void)
{
	int i915, busy, left_to_reader;
	pthread_t thread;

	igt_require(get_nprocs() >= 2);
	i915 = begin();
	busy = open_event(i915, "rcs0-busy");
	settle_gpu(i915);
	left_to_reader = open_tracepoint("workqueue/workqueue_queue_work",
					 "function.function == __intel_wakeref_put_work",
					 (struct perf_event_attr){ 0 });

	parking_done = false;
	igt_assert(!pthread_create(&thread, NULL, unpark_and_park, &i915));
	for (unsigned int i = 0; !__atomic_load_n(&parking_done, __ATOMIC_RELAXED); i++) {
		read_event(monitor.fds[i % monitor.list.count]);
		read_event(busy);
	}
	pthread_join(thread, NULL);
	igt_thread_assert_no_failures();
	assert_near(read_event(left_to_reader), 0, 0);

	close(left_to_reader);
	close(busy);
	end(i915);
}

/**
 * SUBTEST: runtime-suspend
 * Description: Every count is true across runtime suspends, and reading them resumes nothing
 */
static void runtime_suspend(void)
{
	int i915 = open_gpu();

	igt_require(igt_setup_runtime_pm(i915));
	close(i915);

	i915 = begin();
	for (unsigned int round = 0; round < 5; round++) {
		keep_busy(i915, 5 * BURST_NS);
		retire_requests(i915);
		igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
		sleep_for(MSECS(300));
		look_at(&monitor, round > 0);
		igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);
	}

	igt_restore_runtime_pm();
	end(i915);
}

/**
 * SUBTEST: system-suspend
 * Description: No count leaps across suspend-to-idle, though the energy counter restarts
 */
static void system_suspend(void)
{
	int i915 = begin(), forcewake;

	/* The second time, the RC6 counter is no longer about to wrap. */
	for (unsigned int round = 0; round < 2; round++) {
		if (emulator()) {
			emulator()->energy_restarts = 1;
			start_drawing(i915, MSECS(10));
		}
		igt_system_suspend_autoresume(SUSPEND_STATE_FREEZE, SUSPEND_TEST_NONE);
		if (emulator())
			emulator()->energy_restarts = 0;

		/* So that the counts come from the hardware. */
		forcewake = igt_open_forcewake_handle(i915);
		look_at(&monitor, false);
		close(forcewake);
	}

	end(i915);
}

/**
 * SUBTEST: engine-reset
 * Description: A hung batch is reported lost, and everything counts again after its engine's reset
 *
 * SUBTEST: gpu-reset
 * Description: The same when the whole GPU is reset
 *
 * SUBTEST: wedged
 * Description: The same when it cannot be reset, and stays wedged until it is forced to be
 */
static void hang(enum reset reset)
{
	int i915 = begin(), lost = open_event(i915, "statistics-lost"),
	    debugfs = igt_debugfs_dir(i915);
	struct load guilty = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);

	keep_busy(i915, 0);
	allow_reset(i915, reset);
	guilty.context = gem_context_create(i915);
	start_load(&guilty);
	sleep_for(BURST_NS);
	igt_assert(igt_sysfs_set(debugfs, "i915_wedged", "1"));
	gem_sync(i915, guilty.object.handle);

	igt_assert(igt_sysfs_get_u32(debugfs, "i915_wedged") == (reset == NO_RESET));
	sleep_for(SECS(2));
	look_at(&monitor, false);
	assert_near(read_event(lost), 1, 0);

	allow_reset(i915, ENGINE_RESET);
	if (reset == NO_RESET)
		igt_force_gpu_reset(i915);

	gem_context_destroy(i915, guilty.context);
	destroy_load(&guilty);
	close(debugfs);
	close(lost);
	end(i915);
}

int igt_main()
{
	igt_subtest("unbind") {
		close_and_unbind(begin());
		end_without_device();
	}
	igt_subtest("pci-remove") {
		close_and_remove(begin());
		end_without_device();
	}
	igt_subtest("module-unload")
		module_unload();
	igt_subtest("cpu-hotplug")
		cpu_hotplug();
	igt_subtest("parking")
		parking();
	igt_subtest("runtime-suspend")
		runtime_suspend();
	igt_subtest("system-suspend")
		system_suspend();
	igt_subtest("engine-reset")
		hang(ENGINE_RESET);
	igt_subtest("gpu-reset")
		hang(FULL_RESET);
	igt_subtest("wedged")
		hang(NO_RESET);
}
