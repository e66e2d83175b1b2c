// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu sensors
 * Description: A card's temperature, voltage and fan agree with hwmon, and wake nothing
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include "igt.h"
#include "igt_hwmon.h"
#include "pmu_bpf.h"
#include "pmu_event.h"
#include "pmu_load.h"
#include "pmu_truth.h"

IGT_TEST_DESCRIPTION("A card's temperature, voltage and fan agree with hwmon, and wake nothing");

enum { TEMPERATURE, VOLTAGE, FAN, SENSORS };

static const struct {
	const char *name, *unit, *hwmon;
	uint64_t config;
} sensors[SENSORS] = {
	{ "temperature", "C", "temp1_input", I915_PMU_TEMPERATURE },
	{ "voltage", "mV", "in0_input", I915_PMU_VOLTAGE },
	{ "fan", "revolutions", "fan1_input", I915_PMU_FAN },
};

static int fds[SENSORS];

static void open_sensors(int i915)
{
	for (unsigned int i = 0; i < SENSORS; i++)
		fds[i] = open_event(i915, sensors[i].name);
}

static void close_sensors(void)
{
	for (unsigned int i = 0; i < SENSORS; i++)
		close(fds[i]);
}

static void wait_until_suspended(void)
{
	igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
}

static bool says(int dir, const char *name, const char *suffix, const char *expected)
{
	char file[EVENT_NAME_SIZE], text[16] = "";

	snprintf(file, sizeof(file), "%s.%s", name, suffix);
	igt_sysfs_scanf(dir, file, "%15s", text);
	return !strcmp(text, expected);
}

/**
 * SUBTEST: listed
 * Description: A GPU whose hwmon has a temperature has the events, with their units
 */
static void listed(int i915)
{
	const int hwmon = igt_hwmon_open(i915), dir = igt_perf_events_dir(i915);
	const bool expected = hwmon >= 0 && igt_sysfs_has_attr(hwmon, "temp1_input");

	for (unsigned int i = 0; i < SENSORS; i++) {
		const char *name = sensors[i].name;

		igt_assert_f(has_event(i915, name) == expected, "%s\n", name);
		if (!expected)
			continue;

		igt_assert(event_attr(i915, name).config == sensors[i].config);
		igt_assert(says(dir, name, "unit", sensors[i].unit));
		igt_assert(says(dir, name, "scale", i == FAN ? "0.5" : ""));
		igt_assert(says(dir, name, "snapshot", i == FAN ? "" : "1"));
	}
	close(dir);
	close(hwmon);
}

/*
 * hwmon's fan is the mean since its last reading, in whole turns and whole ticks. Over 12 s a
 * turn is 5 rpm, a pulse between the two readings 2.5, and a tick and its rounding under 2.
 */
static void compare_with_hwmon(int hwmon, double *readings)
{
	const double minutes = 0.2;
	uint64_t pulses;

	/* It refuses a second reading in one tick. */
	sleep_for(MSECS(20));
	igt_sysfs_get_u32(hwmon, sensors[FAN].hwmon);
	pulses = read_event(fds[FAN]);
	sleep_for(SECS(60 * minutes));

	for (unsigned int i = 0; i < SENSORS; i++) {
		const double real_error[] = { 1, 50, 30 }, emulated_error[] = { 0, 0, 10 };
		const double expected =
			igt_sysfs_get_u32(hwmon, sensors[i].hwmon) / (i == TEMPERATURE ? 1e3 : 1);

		readings[i] = read_as_double(fds[i]);
		if (i == FAN)
			readings[i] = (readings[i] - (double)pulses) / 2 / minutes;
		igt_info("%s: %.0f\n", sensors[i].name, readings[i]);
		assert_near(readings[i], expected, emulator() ? emulated_error[i] : real_error[i]);
	}
}

/**
 * SUBTEST: hwmon
 * Description: Each agrees with hwmon, on an idle card and on a busy one
 */
static void agrees_with_hwmon(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	const int hwmon = igt_hwmon_open(i915);
	double idle[SENSORS], busy[SENSORS];

	igt_require(hwmon >= 0);
	open_sensors(i915);
	if (igt_setup_runtime_pm(i915))
		igt_disable_runtime_pm();
	park_gpu(i915);
	if (emulator())
		emulator()->degrees = 55;
	compare_with_hwmon(hwmon, idle);

	start_load(&load);
	compare_with_hwmon(hwmon, busy);
	stop_load(&load);

	/* A real fan may stand still, and a real card warm up slowly. */
	igt_assert(idle[TEMPERATURE] > 0 && busy[VOLTAGE] > 0);
	for (unsigned int i = 0; i < SENSORS && emulator(); i++)
		igt_assert(idle[i] > 0 && busy[i] > idle[i]);

	igt_restore_runtime_pm();
	destroy_load(&load);
	close_sensors();
	close(hwmon);
}

/* It starts to cool at once, and the register rounds down. */
static void set_degrees(unsigned int degrees)
{
	emulator()->degrees = degrees + 1;
	sleep_for(MSECS(1));
}

/**
 * SUBTEST: level
 * Description: A level is the present value for each reader, falls too, and stays when disabled
 */
static void level(int i915)
{
	struct perf_event_attr attr = event_attr(i915, "rcs0-busy");
	const int first = open_event(i915, "temperature");
	struct {
		uint64_t members, busy_ns, degrees;
	} group;
	int leader, second;

	require_emulator();
	park_gpu(i915);
	set_degrees(200);
	assert_near(read_event(first), 200, 0);

	attr.read_format = PERF_FORMAT_GROUP;
	leader = open_attr(attr, -1);
	second = open_attr(event_attr(i915, "temperature"), leader);
	assert_near(read_event(second), 200, 0);

	set_degrees(90);
	igt_assert(!ioctl(second, PERF_EVENT_IOC_RESET, 0));
	igt_assert(read(leader, &group, sizeof(group)) == sizeof(group));
	assert_near(group.degrees, 90, 0);
	assert_near(read_event(first), 90, 0);

	set_degrees(80);
	igt_assert(!ioctl(first, PERF_EVENT_IOC_DISABLE, 0));
	set_degrees(70);
	assert_near(read_event(first), 80, 0);
	igt_assert(!ioctl(first, PERF_EVENT_IOC_RESET, 0));
	assert_near(read_event(first), 0, 0);
	assert_near(read_event(second), 70, 0);

	igt_assert(!ioctl(first, PERF_EVENT_IOC_ENABLE, 0));
	assert_near(read_event(first), 70, 0);

	close(second);
	close(leader);
	close(first);
}

/**
 * SUBTEST: nmi
 * Description: A BPF program in an NMI gets the levels as read() would
 */
static void from_nmi(int i915)
{
	struct bpf_reader reader;

	require_emulator();
	open_sensors(i915);
	park_gpu(i915);
	reader = create_bpf_reader(BPF_ON_BREAKPOINT, fds, SENSORS, false);
	igt_require(attach_to_function(&reader, "__x64_sys_getppid"));

	for (unsigned int degrees = 100; degrees > 70; degrees -= 10) {
		set_degrees(degrees);
		getppid();
		assert_near(reader.findings[0].last[TEMPERATURE], degrees, 0);
		assert_near(reader.findings[0].last[VOLTAGE], read_event(fds[VOLTAGE]), 0);
	}
	igt_assert(!reader.findings[0].failed_reads);

	detach_bpf_reader(&reader);
	destroy_bpf_reader(&reader);
	close_sensors();
}

/**
 * SUBTEST: fan-wrap
 * Description: The fan's count is exact across a wrap, with no timer and one read
 */
static void fan_wrap(int i915)
{
	struct probe_account truth;

	require_emulator();
	park_gpu(i915);
	emulator()->fan_counter = UINT32_MAX - 1000;
	open_sensors(i915);

	truth = account_now();
	sleep_for(SECS(100));
	assert_near(account_since(truth).register_reads, 0, 0);
	assert_near(read_event(fds[FAN]), account_since(truth).fan_pulses, 1);
	igt_assert(read_event(fds[FAN]) > 1000);
	close_sensors();
}

/**
 * SUBTEST: asleep
 * Description: A suspended card stays so, and has no reading until something else resumes it
 */
static void asleep(int i915)
{
	struct probe_account truth;
	int forcewake;

	igt_require(igt_setup_runtime_pm(i915));
	igt_require(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
	truth = account_now();
	open_sensors(i915);

	for (unsigned int second = 0; second < 5; second++) {
		sleep_for(SECS(1));
		for (unsigned int i = 0; i < SENSORS; i++)
			assert_near(read_event(fds[i]), 0, 0);
		igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);
	}
	assert_near(account_since(truth).resumes, 0, 0);

	forcewake = igt_open_forcewake_handle(i915);
	sleep_for(SECS(1));
	igt_assert(read_event(fds[TEMPERATURE]) && read_event(fds[VOLTAGE]));
	if (emulator()) {
		assert_true_level("temperature", fds[TEMPERATURE]);
		assert_true_level("voltage", fds[VOLTAGE]);
		assert_near(read_event(fds[FAN]), account_since(truth).fan_pulses, 1);
	}
	close(forcewake);

	wait_until_suspended();
	assert_near(read_event(fds[TEMPERATURE]) + read_event(fds[VOLTAGE]), 0, 0);
	close_sensors();
	igt_restore_runtime_pm();
}

/**
 * SUBTEST: suspends
 * Description: Over 20 suspends no turn is invented, whatever the fan's counter does in them
 */
static void suspends(int i915)
{
	const unsigned int rounds = 20;
	struct probe_account truth;
	unsigned int seed = 55;

	require_emulator();
	igt_require(igt_setup_runtime_pm(i915));
	wait_until_suspended();
	truth = account_now();
	open_sensors(i915);
	/* Another reader comes and goes. */
	close(open_event(i915, "fan"));
	igt_assert(!account_since(truth).resumes);

	for (unsigned int round = 0; round < rounds; round++) {
		emulator()->fan_counter = round % 2 ? 0 : (uint32_t)rand_r(&seed);
		keep_busy(i915, vary(MSECS(300), &seed));
		wait_until_suspended();
	}

	/* One pulse can come between the card's waking and the driver's noticing. */
	truth = account_since(truth);
	igt_assert(truth.resumes >= rounds && truth.fan_pulses > 10UL * rounds);
	assert_near(read_event(fds[FAN]), (double)truth.fan_pulses - (double)truth.resumes / 2,
		    (double)truth.resumes / 2);
	close_sensors();
	igt_restore_runtime_pm();
}

static uint64_t reads_to_resume_and_suspend(int i915)
{
	const struct probe_account truth = account_now();

	close(igt_open_forcewake_handle(i915));
	wait_until_suspended();
	return account_since(truth).register_reads;
}

/**
 * SUBTEST: closed
 * Description: The fan is read at each suspend and resume only while its event is open
 */
static void closed(int i915)
{
	uint64_t unwatched;

	require_emulator();
	igt_require(igt_setup_runtime_pm(i915));
	park_gpu(i915);
	wait_until_suspended();
	reads_to_resume_and_suspend(i915);
	unwatched = reads_to_resume_and_suspend(i915);

	open_sensors(i915);
	assert_near(reads_to_resume_and_suspend(i915), unwatched + 2, 0);
	close_sensors();
	assert_near(reads_to_resume_and_suspend(i915), unwatched, 0);
	igt_restore_runtime_pm();
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("listed")
		listed(i915);

	igt_fixture()
		igt_require(has_event(i915, "temperature"));

	igt_subtest("hwmon")
		agrees_with_hwmon(i915);
	igt_subtest("level")
		level(i915);
	igt_subtest("nmi")
		from_nmi(i915);
	igt_subtest("fan-wrap")
		fan_wrap(i915);
	igt_subtest("asleep")
		asleep(i915);
	igt_subtest("suspends")
		suspends(i915);
	igt_subtest("closed")
		closed(i915);

	igt_fixture()
		drm_close_driver(i915);
}
