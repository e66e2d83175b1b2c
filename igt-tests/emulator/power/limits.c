// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_gt_sysfs_pm.c and perf_limit_reasons_clear(); EDK II's SkylakeMsr.h. */
#include "limits.h"

#define MSR_GRAPHICS_PERF_LIMIT_REASONS 0x6b0
#define KNOWN_REASONS 0xde3u
#define LOG_SHIFT 16

static bool in_msr(const struct limits *limits)
{
	return limits->gt->chip->platform->limit_reasons_in_msr;
}

void limits_set(struct limits *limits, uint64_t reasons)
{
	if (reasons >> PROBE_THROTTLE_BITS ||
	    (reasons && !limits->gt->info->limit_reasons && !in_msr(limits)))
		chip_report(limits->gt->chip,
			    "probe: that GT cannot be throttled for those reasons");
	else
		limits->reasons = (uint32_t)reasons;
	limits->met_work = false;
}

void limits_account(struct limits *limits, uint64_t elapsed)
{
	const struct gt *gt = limits->gt;

	if (!limits->reasons)
		return;

	limits->met_work |= rc6_busy_engines(limits->rc6) != 0;
	limits->log |= limits->reasons << LOG_SHIFT;
	if (limits->reasons & KNOWN_REASONS) {
		gt_truth(gt)->throttled_ns += elapsed;
		if (!limits->met_work)
			gt_truth(gt)->throttled_idle_ns += elapsed;
	}
	for (uint32_t bits = limits->reasons; bits; bits &= bits - 1)
		gt_truth(gt)->throttle_reason_ns[__builtin_ctz(bits)] += elapsed;
}

static uint32_t flags_and_log(const struct limits *limits)
{
	return limits->log | (rc6_state(limits->rc6) == GT_AWAKE ? limits->reasons : 0);
}

uint64_t limits_read_msr(const struct limits *limits, uint32_t msr)
{
	if (msr != MSR_GRAPHICS_PERF_LIMIT_REASONS || !in_msr(limits))
		return 0;

	return flags_and_log(limits);
}

static uint32_t read_reasons(void *limits, uint32_t offset)
{
	return flags_and_log(limits);
}

/* Writing 0 clears a bit of the log. */
static void write_reasons(void *block, uint32_t offset, uint32_t value)
{
	struct limits *limits = block;

	limits->log &= value;
}

void limits_init(struct limits *limits, const struct rc6 *rc6)
{
	limits->gt = rc6->gt;
	limits->rc6 = rc6;

	if (rc6->gt->info->limit_reasons)
		gt_claim(rc6->gt, rc6->gt->info->limit_reasons, limits, read_reasons,
			 write_reasons);
}
