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

uint32_t rps_requested_mhz(const struct gpu *gpu)
{
	const struct clock_info *clock = &gpu->platform->clock;

	return steps_to_mhz(clock, *reg(gpu, RPNSWREQ) >> clock->request_shift);
}

uint32_t rps_actual_mhz(const struct gpu *gpu)
{
	const struct clock_info *clock = &gpu->platform->clock;
	uint64_t mhz = min_u64(rps_requested_mhz(gpu), clock->max_mhz);

	if (gpu->clock_limit_mhz)
		mhz = min_u64(mhz, gpu->clock_limit_mhz);

	return steps_to_mhz(clock, mhz_to_steps(clock, (uint32_t)max_u64(mhz, clock->min_mhz)));
}

static uint32_t read_status(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct clock_info *clock = &gpu->platform->clock;

	return mhz_to_steps(clock, rps_actual_mhz(gpu)) << clock->status_shift;
}

static uint32_t read_capabilities(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct clock_info *clock = &gpu->platform->clock;

	return clock->max_mhz / 50 | (clock->efficient_mhz / 50) << 8 | (clock->min_mhz / 50) << 16;
}

/* In units of 16 timestamp ticks, as intel_gt_pm_interval_to_ns() has it. */
static uint64_t duration_in(const struct gpu *gpu, uint32_t offset)
{
	return (*reg(gpu, offset) & 0xffffff) * (16 * MILLISECOND) / gpu->platform->timestamp_khz;
}

/* An interval runs only while its interrupt could be seen. */
static bool interval_runs(const struct gpu *gpu, size_t i)
{
	return (*reg(gpu, RP_CONTROL) & RP_ENABLE) &&
	       !(*reg(gpu, PMINTRMSK) & intervals[i].interrupt) &&
	       duration_in(gpu, intervals[i].length_register);
}

static void restart_interval(struct gpu *gpu, size_t i)
{
	uint64_t end = gpu->now + duration_in(gpu, intervals[i].length_register);

	gpu->rps_intervals[i].end = interval_runs(gpu, i) ? end : GPU_NEVER;
	gpu->rps_intervals[i].busy_at_start = gpu->any_engine_busy_ns;
}

static void write_control(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) = value;

	for (size_t i = 0; i < COUNT_OF(intervals); i++)
		if (!interval_runs(gpu, i) || gpu->rps_intervals[i].end == GPU_NEVER)
			restart_interval(gpu, i);
}

uint64_t rps_next_event(const struct gpu *gpu)
{
	return min_u64(gpu->rps_intervals[0].end, gpu->rps_intervals[1].end);
}

void rps_evaluate(struct gpu *gpu)
{
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		uint64_t busy = gpu->any_engine_busy_ns - gpu->rps_intervals[i].busy_at_start;
		bool busier = busy > duration_in(gpu, intervals[i].threshold_register);

		if (gpu->rps_intervals[i].end > gpu->now)
			continue;

		if (busier == intervals[i].fires_when_busier)
			irq_raise(gpu, gpu->platform->irq.pm_bank, intervals[i].interrupt);
		restart_interval(gpu, i);
	}
}

void rps_init(struct gpu *gpu)
{
	mmio_hook(gpu, gpu->platform->clock.status_register, read_status, NULL, 0);
	mmio_hook(gpu, RP_STATE_CAP, read_capabilities, NULL, 0);
	mmio_hook(gpu, RP_CONTROL, NULL, write_control, 0);
	mmio_hook(gpu, PMINTRMSK, NULL, write_control, 0);

	*reg(gpu, PMINTRMSK) = UINT32_MAX;
	for (size_t i = 0; i < COUNT_OF(intervals); i++) {
		mmio_hook(gpu, intervals[i].length_register, NULL, write_control, 0);
		restart_interval(gpu, i);
	}
}
