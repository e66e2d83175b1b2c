// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The GT's clock, and the interrupts that ask the driver to change it.
 * Evidence: i915's intel_rps.c and selftest_rps.c.
 */
#include "state.h"

static const struct {
	uint32_t interrupt;
	uint32_t length_register;
	uint32_t threshold_register;
	bool fires_when_busier;
} intervals[] = {
	{ PM_UP_THRESHOLD, RP_UP_EI, RP_UP_THRESHOLD, true },
	{ PM_DOWN_THRESHOLD, RP_DOWN_EI, RP_DOWN_THRESHOLD, false },
};

static uint32_t steps_to_mhz(const struct clock_info *clock, uint32_t steps)
{
	return (steps * clock->mhz_per_3_steps + 1) / 3;
}

static uint32_t mhz_to_steps(const struct clock_info *clock, uint32_t mhz)
{
	return (mhz * 3 + 1) / clock->mhz_per_3_steps;
}

uint32_t rps_requested_mhz(const struct gt *gt)
{
	const struct clock_info *clock = &gt->gpu->platform->clock;

	return steps_to_mhz(clock, *gt_reg(gt, RPNSWREQ) >> clock->request_shift);
}

uint32_t rps_actual_mhz(const struct gt *gt)
{
	const struct clock_info *clock = &gt->gpu->platform->clock;
	uint64_t mhz = min_u64(rps_requested_mhz(gt), clock->max_mhz);

	if (gt->throttle_reasons)
		mhz /= 2;
	if (gt->gpu->clock_limit_mhz)
		mhz = min_u64(mhz, gt->gpu->clock_limit_mhz);

	return steps_to_mhz(clock, mhz_to_steps(clock, (uint32_t)max_u64(mhz, clock->min_mhz)));
}

static uint32_t read_status(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct clock_info *clock = &gpu->platform->clock;

	if (rc6_state(&gpu->gts[index]) != GT_AWAKE)
		return clock->status_asleep;

	return mhz_to_steps(clock, rps_actual_mhz(&gpu->gts[index])) << clock->status_shift;
}

static uint32_t read_capabilities(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct clock_info *clock = &gpu->platform->clock;

	return clock->max_mhz / 50 | (clock->efficient_mhz / 50) << 8 | (clock->min_mhz / 50) << 16;
}

/* In units of 16 timestamp ticks, as intel_gt_pm_interval_to_ns() has it. */
static uint64_t duration_in(const struct gt *gt, uint32_t offset)
{
	return (*gt_reg(gt, offset) & 0xffffff) * (16 * MILLISECOND) /
	       gt->gpu->platform->timestamp_khz;
}

/* An interval runs only while its interrupt could be seen. From gen12 the driver uses none. */
static bool interval_runs(const struct gt *gt, size_t i)
{
	return gt->gpu->platform->irq.banks && (*gt_reg(gt, RP_CONTROL) & RP_ENABLE) &&
	       !(*gt_reg(gt, PMINTRMSK) & intervals[i].interrupt) &&
	       duration_in(gt, intervals[i].length_register);
}

static void restart_interval(struct gt *gt, size_t i)
{
	uint64_t end = gt->gpu->now + duration_in(gt, intervals[i].length_register);

	gt->rps_intervals[i].end = interval_runs(gt, i) ? end : GPU_NEVER;
	gt->rps_intervals[i].busy_at_start = gt->any_engine_busy_ns;
}

static void write_control(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	struct gt *gt = &gpu->gts[index];

	*reg(gpu, offset) = value;

	for (size_t i = 0; i < COUNT_OF(intervals); i++)
		if (!interval_runs(gt, i) || gt->rps_intervals[i].end == GPU_NEVER)
			restart_interval(gt, i);
}

uint64_t rps_next_event(const struct gt *gt)
{
	return min_u64(gt->rps_intervals[0].end, gt->rps_intervals[1].end);
}

void rps_evaluate(struct gt *gt)
{
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		uint64_t busy = gt->any_engine_busy_ns - gt->rps_intervals[i].busy_at_start;
		bool busier = busy > duration_in(gt, intervals[i].threshold_register);

		if (gt->rps_intervals[i].end > gt->gpu->now)
			continue;

		if (busier == intervals[i].fires_when_busier)
			irq_raise(gt->gpu, gt->gpu->platform->irq.pm_bank, intervals[i].interrupt);
		restart_interval(gt, i);
	}
}

void rps_init(struct gt *gt)
{
	if (gt == gt->gpu->gts)
		mmio_hook_gt(gt, RP_STATE_CAP, read_capabilities, NULL);
	mmio_hook_gt(gt, gt->gpu->platform->clock.status_register, read_status, NULL);
	mmio_hook_gt(gt, RP_CONTROL, NULL, write_control);
	mmio_hook_gt(gt, PMINTRMSK, NULL, write_control);

	*gt_reg(gt, PMINTRMSK) = UINT32_MAX;
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		mmio_hook_gt(gt, intervals[i].length_register, NULL, write_control);
		restart_interval(gt, i);
	}
}
