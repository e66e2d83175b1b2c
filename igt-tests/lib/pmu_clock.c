// SPDX-License-Identifier: MIT
#include "pmu_clock.h"

static struct {
	int dir;
	uint32_t min, max, boost;
} saved_clock = { .dir = -1 };

static void set_clock_range(uint32_t min, uint32_t max, uint32_t boost)
{
	/* The driver refuses a minimum above the maximum at each step. */
	igt_sysfs_set_u32(saved_clock.dir, "rps_min_freq_mhz",
			  igt_sysfs_get_u32(saved_clock.dir, "rps_RPn_freq_mhz"));
	igt_sysfs_set_u32(saved_clock.dir, "rps_max_freq_mhz", max);
	igt_sysfs_set_u32(saved_clock.dir, "rps_min_freq_mhz", min);
	igt_sysfs_set_u32(saved_clock.dir, "rps_boost_freq_mhz", boost);
}

void restore_clock(int signal)
{
	if (emulator())
		emulator()->clock_limit_mhz = 0;
	if (saved_clock.dir >= 0)
		set_clock_range(saved_clock.min, saved_clock.max, saved_clock.boost);
}

void pin_clock(int i915, uint32_t mhz)
{
	if (saved_clock.dir < 0) {
		int dir = igt_sysfs_gt_open(i915, 0);

		igt_require(dir >= 0 && igt_sysfs_has_attr(dir, "rps_min_freq_mhz"));
		saved_clock.min = igt_sysfs_get_u32(dir, "rps_min_freq_mhz");
		saved_clock.max = igt_sysfs_get_u32(dir, "rps_max_freq_mhz");
		saved_clock.boost = igt_sysfs_get_u32(dir, "rps_boost_freq_mhz");
		saved_clock.dir = dir;
		igt_install_exit_handler(restore_clock);
	}

	igt_require(mhz >= igt_sysfs_get_u32(saved_clock.dir, "rps_RPn_freq_mhz") &&
		    mhz <= igt_sysfs_get_u32(saved_clock.dir, "rps_RP0_freq_mhz"));
	set_clock_range(mhz, mhz, mhz);
}

struct clock_events open_clock_events(int i915)
{
	return (struct clock_events){
		.actual = open_event(i915, "actual-frequency"),
		.requested = open_event(i915, "requested-frequency"),
		.awake = open_event(i915, "software-gt-awake-time"),
	};
}

struct mean_clock close_clock_events(struct clock_events events)
{
	struct mean_clock mean = { .awake_s = read_as_double(events.awake) / 1e9 };

	mean.actual_mhz = read_as_double(events.actual) / mean.awake_s;
	mean.requested_mhz = read_as_double(events.requested) / mean.awake_s;
	close(events.actual);
	close(events.requested);
	close(events.awake);

	return mean;
}
