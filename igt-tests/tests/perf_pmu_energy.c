// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu energy
 * Description: Energy is exact across wraps and suspends, and wakes nothing
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "igt_hwmon.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("Energy is exact across wraps and suspends, and wakes nothing");

struct meter {
	int fd;
	struct probe_account start;
	uint64_t lost_nj; /* used after the counter's last step before a restart */
};

static struct meter start_meter(int i915)
{
	return (struct meter){ .fd = open_event(i915, "energy"), .start = account_now() };
}

static double joules(int fd)
{
	return read_as_double(fd) / 1e6;
}

static void assert_true_and_close(struct meter meter)
{
	double truth = (double)(account_since(meter.start).energy_nj - meter.lost_nj) / 1e9;

	/* Each end can be a step late, and every test lasts for thousands of steps. */
	assert_near(joules(meter.fd), truth, truth / 1000);
	close(meter.fd);
}

/* Only cards have hwmon. */
static bool is_card(int i915)
{
	int hwmon = igt_hwmon_open(i915);

	close(hwmon);
	return hwmon >= 0;
}

static void wait_until_suspended(void)
{
	igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
}

static int open_wakeup_counter(void)
{
	return open_tracepoint("timer/timer_expire_entry", "function.function == catch_wrap",
			       (struct perf_event_attr){ 0 });
}

/**
 * SUBTEST: listed
 * Description: There is one event for the device, in Joules, and none without a counter
 */
static void listed(int i915)
{
	struct perf_event_attr attr = event_attr(i915, "interrupts");
	int dir = igt_perf_events_dir(i915);
	char unit[8];
	double scale;

	attr.config = ___I915_PMU_OTHER(1, 18);
	igt_assert(try_open_attr(attr, -1) < 0 && errno == ENOENT);

	attr.config = I915_PMU_ENERGY;
	if (has_event(i915, "energy")) {
		igt_assert(event_attr(i915, "energy").config == I915_PMU_ENERGY);
		igt_assert(igt_sysfs_scanf(dir, "energy.unit", "%7s", unit) == 1);
		igt_assert(!strcmp(unit, "Joules"));
		igt_assert(igt_sysfs_scanf(dir, "energy.scale", "%lf", &scale) == 1);
		igt_assert(scale == 1e-6);
	} else {
		igt_assert(!is_card(i915));
		igt_assert(try_open_attr(attr, -1) < 0 && errno == ENODEV);
	}
	close(dir);
}

/**
 * SUBTEST: load
 * Description: A busy GPU uses more than an idle one, read in one group with its busyness
 */
static void follows_load(int i915)
{
	struct perf_event_attr attr = event_attr(i915, "rcs0-busy");
	struct {
		uint64_t members, busy_ns, microjoules;
	} idle, total;
	struct meter meter;
	int leader;

	attr.read_format = PERF_FORMAT_GROUP;
	leader = open_attr(attr, -1);
	park_gpu(i915);
	meter = (struct meter){ .fd = open_attr(event_attr(i915, "energy"), leader),
				.start = account_now() };

	sleep_for(SECS(2));
	igt_assert(read(leader, &idle, sizeof(idle)) == sizeof(idle));
	keep_busy(i915, SECS(2));
	igt_assert(read(leader, &total, sizeof(total)) == sizeof(total));

	assert_near(total.busy_ns, SECS(2), MSECS(200));
	igt_assert(total.microjoules - idle.microjoules > idle.microjoules);
	if (emulator())
		assert_true_and_close(meter);
	else
		close(meter.fd);
	close(leader);
}

/**
 * SUBTEST: wraps
 * Description: One read after ten wraps has them all, for a wake-up a minute while it is open
 */
static void wraps(int i915)
{
	/* The counter's range is 2^18 J at most. */
	const uint64_t watts = 500, duration_ns = SECS(10.5 * (1 << 18) / (double)watts);
	struct meter meter;
	int wakeups;

	require_emulator();
	if (igt_setup_runtime_pm(i915))
		igt_disable_runtime_pm();
	park_gpu(i915);

	meter = start_meter(i915);
	wakeups = open_wakeup_counter();
	emulator()->power_mw = 1000 * watts;
	/* Another reader comes and goes. */
	close(open_event(i915, "energy"));
	sleep_for(duration_ns);
	emulator()->power_mw = 0;
	assert_true_and_close(meter);

	igt_info("%" PRIu64 " wake-ups\n", read_event(wakeups));
	igt_assert(read_event(wakeups) && read_event(wakeups) <= duration_ns / SECS(60));
	igt_assert(!ioctl(wakeups, PERF_EVENT_IOC_RESET, 0));
	sleep_for(SECS(200));
	assert_near(read_event(wakeups), 0, 0);

	close(wakeups);
	igt_restore_runtime_pm();
}

/* Returns the energy that the counter was yet to show at the suspends before the resumes. */
static uint64_t work_and_suspend(int i915, unsigned int times)
{
	unsigned int seed = 5;
	uint64_t unstepped = 0;

	while (times--) {
		unstepped += unstepped_nj(account_now());
		keep_busy(i915, vary(MSECS(30), &seed));
		wait_until_suspended();
	}

	return unstepped;
}

/**
 * SUBTEST: suspends
 * Description: Nothing is lost over 100 runtime suspends
 *
 * SUBTEST: restarts
 * Description: Nor is anything invented if a card's counter restarts at each resume
 */
static void suspends(int i915, bool restarts)
{
	struct meter meter;
	uint64_t unstepped;

	require_emulator();
	igt_require(!restarts || is_card(i915));
	igt_require(igt_setup_runtime_pm(i915));
	wait_until_suspended();

	meter = start_meter(i915);
	emulator()->energy_restarts = restarts;
	unstepped = work_and_suspend(i915, 100);
	meter.lost_nj = restarts ? unstepped : 0;
	emulator()->energy_restarts = 0;

	assert_true_and_close(meter);
	igt_restore_runtime_pm();
}

/**
 * SUBTEST: asleep
 * Description: Reading leaves the GPU suspended, and what a card used asleep makes no spike
 */
static void asleep(int i915)
{
	const unsigned int seconds = 100, watts = emulator() ? 2 : 0;
	struct probe_account truth;
	struct meter meter;
	int wakeups;

	igt_require(igt_setup_runtime_pm(i915));
	igt_require(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
	meter = start_meter(i915);
	wakeups = open_wakeup_counter();
	if (emulator())
		emulator()->suspended_power_mw = 1000ULL * watts;

	for (unsigned int i = 0; i < (emulator() ? seconds : 5); i++) {
		sleep_for(SECS(1));
		read_event(meter.fd);
		igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);
	}

	truth = account_since(meter.start);
	igt_assert(truth.suspended_ns == truth.time_ns);
	if (is_card(i915)) {
		assert_near(joules(meter.fd), 0, 0);
		assert_near(read_event(wakeups), 0, 0);
	}

	if (emulator()) {
		emulator()->suspended_power_mw = 0;
		keep_busy(i915, MSECS(10));
		assert_near(joules(meter.fd),
			    (double)account_since(meter.start).energy_nj / 1e9 -
				    (is_card(i915) ? seconds * watts : 0),
			    1.1);
	}

	close(wakeups);
	close(meter.fd);
	igt_restore_runtime_pm();
}

static double hwmon_joules(int hwmon)
{
	uint64_t microjoules = 0;

	igt_assert(igt_sysfs_scanf(hwmon, "energy1_input", "%" SCNu64, &microjoules) == 1);
	return (double)microjoules / 1e6;
}

/**
 * SUBTEST: hwmon
 * Description: hwmon works beside the event, and agrees with it
 */
static void agrees_with_hwmon(int i915)
{
	int hwmon = igt_hwmon_open(i915), fd;
	double expected;

	igt_require(hwmon >= 0);
	keep_busy(i915, MSECS(10));
	fd = open_event(i915, "energy");
	expected = -hwmon_joules(hwmon);

	keep_busy(i915, SECS(3));
	/* A real card may count while it is suspended, which only hwmon would show. */
	if (emulator() && igt_setup_runtime_pm(i915)) {
		work_and_suspend(i915, 10);
		igt_restore_runtime_pm();
	}

	expected += hwmon_joules(hwmon);
	assert_near(joules(fd), expected, expected / (emulator() ? 1000 : 100));
	close(fd);
	close(hwmon);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("listed")
		listed(i915);
	igt_subtest("load")
		follows_load(i915);
	igt_subtest("wraps")
		wraps(i915);
	igt_subtest("suspends")
		suspends(i915, false);
	igt_subtest("restarts")
		suspends(i915, true);
	igt_subtest("asleep")
		asleep(i915);
	igt_subtest("hwmon")
		agrees_with_hwmon(i915);

	igt_fixture()
		drm_close_driver(i915);
}
