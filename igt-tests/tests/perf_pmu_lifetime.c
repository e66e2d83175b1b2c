// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu lifetime
 * Description: Events survive sampling leaders, and the device's coming and going
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "pmu_device.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("Events survive sampling leaders, and the device's coming and going");

#define MAX_SAMPLE_RATE "perf_event_max_sample_rate"

static int sysctl_dir;
static uint32_t saved_sample_rate;

static void restore_sample_rate(int signal)
{
	igt_sysfs_set_u32(sysctl_dir, MAX_SAMPLE_RATE, saved_sample_rate);
}

/**
 * SUBTEST: throttled-group
 * Description: Closing a group while perf has it throttled does not stop another reader
 */
static void throttled_group(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	int other = open_event(i915, "actual-frequency");
	bool closed_throttled = false;
	uint64_t before;
	int ticks;

	sysctl_dir = open("/proc/sys/kernel", O_RDONLY);
	saved_sample_rate = igt_sysfs_get_u32(sysctl_dir, MAX_SAMPLE_RATE);
	igt_install_exit_handler(restore_sample_rate);
	igt_sysfs_set_u32(sysctl_dir, MAX_SAMPLE_RATE, 2000);

	/* The scheduler's tick lifts the throttle, so closing can come too late. */
	for (unsigned int try = 0; try < 100 && !closed_throttled; try++) {
		struct perf_event_attr clock = group_sampler(USECS(20));
		struct perf_event_mmap_page *samples;
		uint64_t give_up = now_ns() + MSECS(100);
		int leader, member;

		clock.type = PERF_TYPE_SOFTWARE;
		clock.config = PERF_COUNT_SW_CPU_CLOCK;
		clock.disabled = 1;
		leader = open_attr(clock, -1);
		member = open_attr(event_attr(i915, "actual-frequency"), leader);
		samples = map_samples(leader);
		igt_assert(!ioctl(leader, PERF_EVENT_IOC_ENABLE, 0));

		while (!count_records(samples, PERF_RECORD_THROTTLE) && now_ns() < give_up)
			;
		close(member);
		closed_throttled = count_records(samples, PERF_RECORD_THROTTLE) >
				   count_records(samples, PERF_RECORD_UNTHROTTLE);
		munmap(samples, SAMPLE_BUFFER_SIZE);
		close(leader);
	}
	igt_require(closed_throttled);

	ticks = open_tick_counter();
	before = read_event(other);
	run_burst(&load, MSECS(500));
	/* No GPU runs below 100 MHz. */
	igt_assert_f(read_event(other) - before >= 50, "the other reader has stopped\n");
	/* With no samples, a frequency would go on at its last rate. */
	igt_assert_f(read_event(ticks) >= 50, "the timer has stopped\n");

	close(ticks);
	close(other);
	destroy_load(&load);
}

/* Ring submission takes no forcewake by itself, but reading the clock or the timestamp does. */
static void read_with_forcewake(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	int gt_dir = igt_sysfs_gt_open(i915, 0);
	struct drm_i915_reg_read timestamp = { .offset = 0x2358 };

	start_load(&load);
	igt_sysfs_get_u32(gt_dir, "rps_act_freq_mhz");
	stop_load(&load);
	/* A busy engine may hold its forcewake already. */
	park_gpu(i915);
	igt_assert(!ioctl(i915, DRM_IOCTL_I915_REG_READ, &timestamp));

	close(gt_dir);
	destroy_load(&load);
}

/**
 * SUBTEST: tracepoint-sampler
 * Description: Every event can be read from the tracepoint of the PMU's own timer starting
 *
 * SUBTEST: tracepoint-forcewake
 * Description: Every event can be read from the tracepoint of forcewake's timer starting
 *
 * SUBTEST: tracepoint-registers
 * Description: Every event can be read from the tracepoint of a register access
 */
static void under_tracepoint(int i915, const char *tracepoint, const char *filter)
{
	static const struct pattern load = { "bursts", MSECS(7), MSECS(20), 0 };
	static struct event_list list;
	struct perf_event_mmap_page *samples;
	int fds[MAX_EVENTS], leader, timed;

	list_events(i915, &list);
	park_gpu(i915);
	timed = open_event(i915, "actual-frequency");
	leader = open_tracepoint(tracepoint, filter, group_sampler(1));
	samples = map_samples(leader);
	open_events(i915, &list, leader, fds);

	run_pattern(i915, LOAD_SPIN, load, MSECS(200));
	read_with_forcewake(i915);
	igt_require_f(count_records(samples, PERF_RECORD_SAMPLE), "the tracepoint did not fire\n");
	igt_assert(read_event(timed));

	munmap(samples, SAMPLE_BUFFER_SIZE);
	close_events(&list, fds);
	close(leader);
	close(timed);
}

/**
 * SUBTEST: unbind-final-count
 * Description: What an event counted before the device went away is not lost
 */
static void unbind_final_count(void)
{
	int i915 = open_gpu(), awake;

	park_gpu(i915);
	awake = open_event(i915, "software-gt-awake-time");
	keep_busy(i915, MSECS(500));
	close_and_unbind(i915);

	assert_near(read_event(awake), MSECS(500), MSECS(100));
	close(awake);
	bring_gpu_back(0);
}

/**
 * SUBTEST: straight-after-bind
 * Description: Work that starts as soon as the driver has bound is sampled
 */
static void straight_after_bind(void)
{
	struct load load;
	int i915, frequency;

	close_and_unbind(open_gpu());
	bring_gpu_back(0);

	/* Not open_gpu(), which waits for the GT to park. */
	i915 = __drm_open_driver(DRIVER_INTEL);
	load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	frequency = open_event(i915, "actual-frequency");
	run_burst(&load, MSECS(500));
	igt_assert_f(read_event(frequency) >= 50, "the GT was not sampled\n");

	close(frequency);
	destroy_load(&load);
	drm_close_driver(i915);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("throttled-group")
		throttled_group(i915);
	igt_subtest("tracepoint-sampler")
		under_tracepoint(i915, "timer/hrtimer_start", "function.function == i915_sample");
	igt_subtest("tracepoint-forcewake")
		under_tracepoint(i915, "timer/hrtimer_start",
				 "function.function == intel_uncore_fw_release_timer");
	igt_subtest("tracepoint-registers")
		under_tracepoint(i915, "i915/i915_reg_rw", NULL);

	igt_fixture()
		drm_close_driver(i915);

	igt_subtest("unbind-final-count")
		unbind_final_count();
	igt_subtest("straight-after-bind")
		straight_after_bind();
}
