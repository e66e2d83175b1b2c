// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_rps.c and selftest_rps.c, and for the voltage i915_hwmon.c. */
#include "rps.h"

/* The lowest is that of a real, idle A380, and the highest is made up. */
#define MICROVOLTS_PER_STEP 2500
#define LOWEST_VOLTAGE_STEPS 241
#define HIGHEST_VOLTAGE_STEPS 420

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

static const struct clock_info *clock_of(const struct rps *rps)
{
	return &rps->gt->chip->platform->clock;
}

void rps_request(struct rps *rps, uint32_t mhz)
{
	const struct clock_info *clock = clock_of(rps);

	*gt_reg(rps->gt, RPNSWREQ) = mhz_to_steps(clock, mhz) << clock->request_shift;
}

uint32_t rps_requested_mhz(const struct rps *rps)
{
	const struct clock_info *clock = clock_of(rps);

	return steps_to_mhz(clock, *gt_reg(rps->gt, RPNSWREQ) >> clock->request_shift);
}

uint32_t rps_actual_mhz(const struct rps *rps)
{
	const struct clock_info *clock = clock_of(rps);
	uint64_t mhz = min_u64(rps_requested_mhz(rps), clock->max_mhz);

	if (rps->limits->reasons)
		mhz /= 2;
	if (rps->limits->clock_mhz)
		mhz = min_u64(mhz, rps->limits->clock_mhz);

	return steps_to_mhz(clock, mhz_to_steps(clock, (uint32_t)max_u64(mhz, clock->min_mhz)));
}

/* Only a card reports it. */
static uint32_t voltage_steps(const struct rps *rps)
{
	const struct clock_info *clock = clock_of(rps);

	if (rps->gt->chip->platform->local_memory != LOCAL_DISCRETE)
		return 0;
	if (rc6_state(rps->rc6) != GT_AWAKE)
		return LOWEST_VOLTAGE_STEPS;

	return LOWEST_VOLTAGE_STEPS + (HIGHEST_VOLTAGE_STEPS - LOWEST_VOLTAGE_STEPS) *
					      (rps_actual_mhz(rps) - clock->min_mhz) /
					      (clock->max_mhz - clock->min_mhz);
}

uint32_t rps_microvolts(const struct rps *rps)
{
	return voltage_steps(rps) * MICROVOLTS_PER_STEP;
}

static uint32_t read_status(void *block, uint32_t offset)
{
	const struct rps *rps = block;
	const struct clock_info *clock = clock_of(rps);

	if (rc6_state(rps->rc6) != GT_AWAKE)
		return clock->status_asleep | voltage_steps(rps);

	return mhz_to_steps(clock, rps_actual_mhz(rps)) << clock->status_shift | voltage_steps(rps);
}

static uint32_t read_capabilities(void *rps, uint32_t offset)
{
	const struct clock_info *clock = clock_of(rps);

	return clock->max_mhz / 50 | (clock->efficient_mhz / 50) << 8 | (clock->min_mhz / 50) << 16;
}

/* In units of 16 timestamp ticks, as intel_gt_pm_interval_to_ns() has it. */
static uint64_t duration_in(const struct gt *gt, uint32_t offset)
{
	return (*gt_reg(gt, offset) & 0xffffff) * (16 * MILLISECOND) /
	       gt->chip->platform->timestamp_khz;
}

/* An interval runs only while its interrupt could be seen. From gen12 the driver uses none. */
static bool interval_runs(const struct gt *gt, size_t i)
{
	return gt->chip->platform->irq.banks && (*gt_reg(gt, RP_CONTROL) & RP_ENABLE) &&
	       !(*gt_reg(gt, PMINTRMSK) & intervals[i].interrupt) &&
	       duration_in(gt, intervals[i].length_register);
}

static void restart_interval(struct rps *rps, size_t i)
{
	uint64_t end = rps->gt->chip->now + duration_in(rps->gt, intervals[i].length_register);

	rps->intervals[i].end = interval_runs(rps->gt, i) ? end : GPU_NEVER;
	rps->intervals[i].busy_at_start = rps->any_engine_busy_ns;
}

static void write_control(void *block, uint32_t offset, uint32_t value)
{
	struct rps *rps = block;

	*reg(rps->gt->chip, offset) = value;

	for (size_t i = 0; i < COUNT_OF(intervals); i++)
		if (!interval_runs(rps->gt, i) || rps->intervals[i].end == GPU_NEVER)
			restart_interval(rps, i);
}

uint64_t rps_next_event(const struct rps *rps)
{
	return min_u64(rps->intervals[0].end, rps->intervals[1].end);
}

void rps_evaluate(struct rps *rps)
{
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		uint64_t busy = rps->any_engine_busy_ns - rps->intervals[i].busy_at_start;
		bool busier = busy > duration_in(rps->gt, intervals[i].threshold_register);

		if (rps->intervals[i].end > rps->gt->chip->now)
			continue;

		if (busier == intervals[i].fires_when_busier)
			irq_raise(rps->irq, &rps->irq_source, intervals[i].interrupt);
		restart_interval(rps, i);
	}
}

void rps_init(struct rps *rps, const struct limits *limits, struct irq *irq)
{
	const struct gt *gt = limits->gt;

	*rps = (struct rps){ .gt = gt, .rc6 = limits->rc6, .limits = limits, .irq = irq };
	rps->irq_source.bank = gt->chip->platform->irq.pm_bank;

	if (!gt->index)
		gt_claim(gt, RP_STATE_CAP, rps, read_capabilities, NULL);
	gt_claim_stored(gt, RPNSWREQ, 1);
	gt_claim(gt, clock_of(rps)->status_register, rps, read_status, NULL);
	gt_claim(gt, RP_CONTROL, rps, NULL, write_control);
	gt_claim(gt, PMINTRMSK, rps, NULL, write_control);

	*gt_reg(gt, PMINTRMSK) = UINT32_MAX;
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		gt_claim(gt, intervals[i].length_register, rps, NULL, write_control);
		gt_claim_stored(gt, intervals[i].threshold_register, 1);
		restart_interval(rps, i);
	}
}
