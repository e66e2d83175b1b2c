// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Why a GT's clock is limited: flags for the present, and a log of them in the upper half.
 * Evidence: i915's intel_gt_sysfs_pm.c and perf_limit_reasons_clear().
 */
#include "state.h"

#define KNOWN_REASONS 0xde3u
#define LOG_SHIFT 16

void limits_set(struct gt *gt, uint64_t reasons)
{
	if (reasons >> PROBE_THROTTLE_BITS || (reasons && !gt->info->limit_reasons))
		gpu_report(gt->gpu, "probe: that GT cannot be throttled for those reasons");
	else
		gt->throttle_reasons = (uint32_t)reasons;
}

/* For time that the GT is out of RC6. */
void limits_account(struct gt *gt, uint64_t elapsed)
{
	if (!gt->throttle_reasons)
		return;

	*gt_reg(gt, gt->info->limit_reasons) |= gt->throttle_reasons << LOG_SHIFT;
	if (gt->throttle_reasons & KNOWN_REASONS)
		gt->account->throttled_ns += elapsed;
	for (uint32_t bits = gt->throttle_reasons; bits; bits &= bits - 1)
		gt->account->throttle_reason_ns[__builtin_ctz(bits)] += elapsed;
}

static uint32_t read_reasons(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct gt *gt = &gpu->gts[index];

	return *reg(gpu, offset) | (rc6_state(gt) == GT_AWAKE ? gt->throttle_reasons : 0);
}

/* Writing 0 clears a bit of the log. */
static void write_reasons(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) &= value;
}

void limits_init(struct gt *gt)
{
	if (gt->info->limit_reasons)
		mmio_hook_gt(gt, gt->info->limit_reasons, read_reasons, write_reasons);
}
