// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_gt_sysfs_pm.c and perf_limit_reasons_clear(). */
#include "limits.h"

#define KNOWN_REASONS 0xde3u
#define LOG_SHIFT 16

void limits_set(struct limits *limits, uint64_t reasons)
{
	if (reasons >> PROBE_THROTTLE_BITS || (reasons && !limits->gt->info->limit_reasons))
		chip_report(limits->gt->chip,
			    "probe: that GT cannot be throttled for those reasons");
	else
		limits->reasons = (uint32_t)reasons;
}

void limits_account(struct limits *limits, uint64_t elapsed)
{
	const struct gt *gt = limits->gt;

	if (!limits->reasons)
		return;

	*gt_reg(gt, gt->info->limit_reasons) |= limits->reasons << LOG_SHIFT;
	if (limits->reasons & KNOWN_REASONS)
		gt_truth(gt)->throttled_ns += elapsed;
	for (uint32_t bits = limits->reasons; bits; bits &= bits - 1)
		gt_truth(gt)->throttle_reason_ns[__builtin_ctz(bits)] += elapsed;
}

static uint32_t read_reasons(void *block, uint32_t offset)
{
	const struct limits *limits = block;

	return *reg(limits->gt->chip, offset) |
	       (rc6_state(limits->rc6) == GT_AWAKE ? limits->reasons : 0);
}

/* Writing 0 clears a bit of the log. */
static void write_reasons(void *block, uint32_t offset, uint32_t value)
{
	const struct limits *limits = block;

	*reg(limits->gt->chip, offset) &= value;
}

void limits_init(struct limits *limits, const struct rc6 *rc6)
{
	limits->gt = rc6->gt;
	limits->rc6 = rc6;

	if (rc6->gt->info->limit_reasons)
		gt_claim(rc6->gt, rc6->gt->info->limit_reasons, limits, read_reasons,
			 write_reasons);
}
