// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Power, and the 32-bit energy counter: a register on a card, and otherwise an MSR.
 * Evidence: i915's i915_hwmon.c, and Linux's arch/x86/events/rapl.c.
 */
#include "state.h"

#define PACKAGE_POWER_SKU_UNIT 0x145938
#define PACKAGE_ENERGY_STATUS 0x14593c
#define MSR_RAPL_POWER_UNIT 0x606
#define MSR_PP1_ENERGY_STATUS 0x641

#define PJ_PER_JOULE UINT64_C(1000000000000)
#define JOULES_TO_FIRST_WRAP 20

static uint64_t power_mw(const struct gpu *gpu)
{
	const struct power_info *power = &gpu->platform->power;
	uint64_t mw = power->asleep_mw;

	if (gpu->suspended)
		return gpu->energy.suspended_mw;
	if (gpu->energy.fixed_mw)
		return gpu->energy.fixed_mw;

	for (unsigned int i = 0; i < gpu->gt_count; i++)
		if (rc6_state(&gpu->gts[i]) == GT_AWAKE)
			mw += power->awake_mw;
	for (unsigned int i = 0; i < gpu->engine_count; i++)
		if (engine_is_busy(&gpu->engines[i]))
			mw += (uint64_t)power->busy_mw * rps_actual_mhz(gpu->engines[i].gt) /
			      gpu->platform->clock.max_mhz;

	return mw;
}

void energy_account(struct gpu *gpu, uint64_t elapsed)
{
	unsigned __int128 pj = (unsigned __int128)power_mw(gpu) * elapsed;

	gpu->energy.counter_pj += pj;
	gpu->energy.total_pj += pj;
	gpu->account.energy_nj = (uint64_t)(gpu->energy.total_pj / 1000);
}

void energy_resume(struct gpu *gpu)
{
	if (gpu->energy.restarts)
		gpu->energy.counter_pj = 0;
}

/* Beside the energy unit are those of time and power. */
static uint32_t units(const struct gpu *gpu)
{
	return 10 << 16 | (uint32_t)gpu->platform->power.energy_shift << 8 | 3;
}

static uint32_t counter(const struct gpu *gpu)
{
	return (uint32_t)((gpu->energy.counter_pj << gpu->platform->power.energy_shift) /
			  PJ_PER_JOULE);
}

static uint32_t read_register(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	return offset == PACKAGE_ENERGY_STATUS ? counter(gpu) : units(gpu);
}

uint64_t gpu_msr_read(const struct gpu *gpu, uint32_t msr)
{
	if (gpu->platform->local_memory == LOCAL_DISCRETE || !gpu->platform->power.energy_shift)
		return 0;

	switch (msr) {
	case MSR_RAPL_POWER_UNIT:
		return units(gpu);
	case MSR_PP1_ENERGY_STATUS:
		return counter(gpu);
	default:
		return 0;
	}
}

void energy_init(struct gpu *gpu)
{
	uint64_t wrap_joules = UINT64_C(1) << (32 - gpu->platform->power.energy_shift);

	gpu->energy.counter_pj =
		(unsigned __int128)(wrap_joules - JOULES_TO_FIRST_WRAP) * PJ_PER_JOULE;

	if (gpu->platform->local_memory == LOCAL_DISCRETE) {
		mmio_hook(gpu, PACKAGE_POWER_SKU_UNIT, read_register, NULL, 0);
		mmio_hook(gpu, PACKAGE_ENERGY_STATUS, read_register, NULL, 0);
	}
}
