// SPDX-License-Identifier: MIT
#include "pmu_clock.h"

/* Unless this is set, SLPC raises the minimum to the efficient clock. */
#define IGNORE_EFFICIENT "slpc_ignore_eff_freq"

struct clock_range {
	uint32_t min, max, boost;
	bool ignore_efficient;
};

static struct {
	bool pinned;
	int dir;
	struct clock_range before;
} clocks[PROBE_GTS];

static struct clock_range get_clock_range(int dir)
{
	return (struct clock_range){
		.min = igt_sysfs_get_u32(dir, "rps_min_freq_mhz"),
		.max = igt_sysfs_get_u32(dir, "rps_max_freq_mhz"),
		.boost = igt_sysfs_get_u32(dir, "rps_boost_freq_mhz"),
		.ignore_efficient = igt_sysfs_has_attr(dir, IGNORE_EFFICIENT) &&
				    igt_sysfs_get_u32(dir, IGNORE_EFFICIENT),
	};
}

static void set_clock_range(int dir, struct clock_range range)
{
	/* First, since it changes the minimum. */
	if (igt_sysfs_has_attr(dir, IGNORE_EFFICIENT))
		igt_sysfs_set_u32(dir, IGNORE_EFFICIENT, range.ignore_efficient);

	/* The driver refuses a minimum above the maximum at each step. */
	igt_sysfs_set_u32(dir, "rps_min_freq_mhz", igt_sysfs_get_u32(dir, "rps_RPn_freq_mhz"));
	igt_sysfs_set_u32(dir, "rps_max_freq_mhz", range.max);
	igt_sysfs_set_u32(dir, "rps_min_freq_mhz", range.min);
	igt_sysfs_set_u32(dir, "rps_boost_freq_mhz", range.boost);
}

void restore_clock(int signal)
{
	if (emulator())
		emulator()->clock_limit_mhz = 0;
	for (unsigned int gt = 0; gt < PROBE_GTS; gt++)
		if (clocks[gt].pinned)
			set_clock_range(clocks[gt].dir, clocks[gt].before);
}

void pin_gt_clock(int i915, unsigned int gt, uint32_t mhz)
{
	if (!clocks[gt].pinned) {
		int dir = igt_sysfs_gt_open(i915, (int)gt);

		igt_require(dir >= 0 && igt_sysfs_has_attr(dir, "rps_min_freq_mhz"));
		clocks[gt].dir = dir;
		clocks[gt].before = get_clock_range(dir);
		clocks[gt].pinned = true;
		igt_install_exit_handler(restore_clock);
	}

	igt_require(mhz >= igt_sysfs_get_u32(clocks[gt].dir, "rps_RPn_freq_mhz") &&
		    mhz <= igt_sysfs_get_u32(clocks[gt].dir, "rps_RP0_freq_mhz"));
	set_clock_range(clocks[gt].dir, (struct clock_range){ mhz, mhz, mhz, true });
}

void pin_clock(int i915, uint32_t mhz)
{
	pin_gt_clock(i915, 0, mhz);
}

uint32_t high_clock(int i915)
{
	int dir = igt_sysfs_gt_open(i915, 0);
	uint32_t highest;

	igt_require(dir >= 0 && igt_sysfs_has_attr(dir, "rps_RP0_freq_mhz"));
	highest = igt_sysfs_get_u32(dir, "rps_RP0_freq_mhz");
	close(dir);

	return highest < 1100 ? highest : 1100;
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
