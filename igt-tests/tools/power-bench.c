// SPDX-License-Identifier: MIT
/*
 * power-bench SECONDS: measures energy and throttle time on the emulated GPU.
 * SECONDS is the length of each pattern in the throttling sweep.
 */
#include <err.h>

#include "bench.h"
#include "interval_errors.h"
#include "igt_hwmon.h"
#include "pmu_throttle.h"

static int i915;

static void report_energy_error(const char *measure, int energy, struct probe_account start)
{
	double truth = (double)account_since(start).energy_nj / 1e3;

	report("energy error, parts in a million", measure,
	       1e6 * (read_as_double(energy) / truth - 1));
	close(energy);
}

static void measure_wraps(void)
{
	const uint64_t watts = 500, minutes = 92;
	int energy = open_event(i915, "energy");
	struct probe_account start = account_now();

	emulator()->power_mw = 1000 * watts;
	sleep_for(SECS(60) * minutes);
	emulator()->power_mw = 0;
	report_energy_error("10 wraps, one read", energy, start);
}

static void measure_suspends(void)
{
	int energy = open_event(i915, "energy");
	struct probe_account start = account_now();
	unsigned int seed = 5;

	for (unsigned int i = 0; i < 100; i++) {
		keep_busy(i915, vary(MSECS(30), &seed));
		igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
	}
	report_energy_error("100 runtime suspends", energy, start);
}

/* Reads the event, or with @hwmon that, once a second. */
static void measure_monitor(const char *subject, int hwmon)
{
	int energy = open_event(i915, "energy");
	struct probe_account truth;
	uint64_t microjoules;

	sleep_for(SECS(30));
	truth = account_now();
	for (unsigned int second = 0; second < 60; second++) {
		if (hwmon < 0)
			read_event(energy);
		else
			igt_assert(igt_sysfs_scanf(hwmon, "energy1_input", "%" SCNu64,
						   &microjoules) == 1);
		sleep_for(SECS(1));
	}
	truth = account_since(truth);

	report(subject, "suspended, % of the time", percent(truth.suspended_ns, truth.time_ns));
	close(energy);
}

static void measure_energy(void)
{
	int hwmon = igt_hwmon_open(i915), power = igt_sysfs_open(i915);
	bool suspends = igt_setup_runtime_pm(i915);

	if (suspends)
		igt_disable_runtime_pm();
	measure_wraps();
	igt_restore_runtime_pm();

	if (suspends) {
		igt_setup_runtime_pm(i915);
		measure_suspends();
		igt_restore_runtime_pm();

		/* With the driver's own delay before it suspends. */
		igt_assert(igt_sysfs_set(power, "device/power/control", "auto"));
		measure_monitor("idle GPU, the event read each second", -1);
		if (hwmon >= 0)
			measure_monitor("idle GPU, hwmon read each second", hwmon);
	}

	close(power);
	close(hwmon);
}

/* The largest error, in points, of the two overlapping reasons and of their union. */
static double throttle_error(const struct pattern *pattern, uint64_t duration_ns)
{
	static const struct event_list events = {
		3, { "throttle-time", "throttle-pl1-time", "throttle-thermal-time" }
	};
	int forcewake = igt_open_forcewake_handle(i915), fds[MAX_EVENTS];
	struct probe_account truth;
	double worst = 0;

	open_events(i915, &events, -1, fds);
	truth = account_now();
	begin_errors(i915, "throttle-time");
	throttle_pattern(0, *pattern, duration_ns);
	end_errors();
	truth = account_since(truth);

	for (unsigned int i = 0; i < events.count; i++) {
		const uint64_t true_ns[] = { truth.gt[0].throttled_ns,
					     truth.gt[0].throttle_reason_ns[THROTTLE_PL1_BIT],
					     truth.gt[0].throttle_reason_ns[THROTTLE_THERMAL_BIT] };
		double error = percent(read_event(fds[i]), truth.time_ns) -
			       percent(true_ns[i], truth.time_ns);

		if (fabs(error) > fabs(worst))
			worst = error;
	}

	close_events(&events, fds);
	close(forcewake);
	return worst;
}

int main(int argc, char **argv)
{
	unsigned long seconds = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;

	if (!seconds)
		errx(2, "usage: power-bench SECONDS");
	if (!emulator())
		errx(1, "needs the emulated GPU");

	i915 = open_gpu();
	if (has_event(i915, "energy"))
		measure_energy();
	if (has_event(i915, "throttle-time"))
		run_sweep("throttle error, points", throttle_error, SECS(seconds));

	return 0;
}
