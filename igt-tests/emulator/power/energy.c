// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Evidence: i915's i915_hwmon.c, and Linux's arch/x86/events/rapl.c. Intel's Software
 * Developer's Manual has RAPL's counters updated about once a millisecond.
 */
#include "energy.h"

#define PACKAGE_POWER_SKU_UNIT 0x145938
#define PACKAGE_ENERGY_STATUS 0x14593c
#define MSR_RAPL_POWER_UNIT 0x606
#define MSR_PP1_ENERGY_STATUS 0x641

#define PJ_PER_JOULE UINT64_C(1000000000000)
#define JOULES_TO_FIRST_WRAP 20

static uint64_t power_mw(const struct energy *energy)
{
	const struct power_info *power = &energy->chip->platform->power;
	uint64_t mw = power->asleep_mw;

	if (energy->chip->suspended)
		return energy->suspended_mw;
	if (energy->fixed_mw)
		return energy->fixed_mw;

	for (const struct gt_power *gt = energy->gts; gt < energy->gts + energy->gt_count; gt++) {
		uint64_t engine_mw = (uint64_t)power->busy_mw * rps_actual_mhz(&gt->rps) /
				     energy->chip->platform->clock.max_mhz;

		if (rc6_state(&gt->rc6) == GT_AWAKE)
			mw += power->awake_mw;
		mw += rc6_busy_engines(&gt->rc6) * engine_mw;
	}

	return mw;
}

static void use(struct energy *energy, uint64_t elapsed)
{
	unsigned __int128 pj = (unsigned __int128)power_mw(energy) * elapsed;

	energy->pending_pj += pj;
	energy->total_pj += pj;
	energy->chip->truth.energy_nj = (uint64_t)(energy->total_pj / 1000);
}

static void step(struct energy *energy)
{
	energy->counter_pj += energy->pending_pj;
	energy->pending_pj = 0;
	energy->chip->truth.energy_stepped_nj = energy->chip->truth.energy_nj;
}

void energy_account(struct energy *energy, uint64_t elapsed)
{
	const struct chip *chip = energy->chip;
	uint64_t since_step = (chip->now + elapsed) % PROBE_ENERGY_STEP_NS;
	bool off = chip->suspended && chip->platform->local_memory == LOCAL_DISCRETE;

	if (since_step < elapsed && !off) {
		use(energy, elapsed - since_step);
		step(energy);
		elapsed = since_step;
	}
	use(energy, elapsed);
}

void energy_resume(struct energy *energy)
{
	step(energy);
	if (energy->restarts)
		energy->counter_pj = 0;
}

/* Beside the energy unit are those of time and power. */
static uint32_t units(const struct energy *energy)
{
	return 10 << 16 | (uint32_t)energy->chip->platform->power.energy_shift << 8 | 3;
}

static uint32_t counter(const struct energy *energy)
{
	return (uint32_t)((energy->counter_pj << energy->chip->platform->power.energy_shift) /
			  PJ_PER_JOULE);
}

static uint32_t read_register(void *energy, uint32_t offset)
{
	return offset == PACKAGE_ENERGY_STATUS ? counter(energy) : units(energy);
}

uint64_t energy_read_msr(const struct energy *energy, uint32_t msr)
{
	if (energy->chip->platform->local_memory == LOCAL_DISCRETE ||
	    !energy->chip->platform->power.energy_shift)
		return 0;

	switch (msr) {
	case MSR_RAPL_POWER_UNIT:
		return units(energy);
	case MSR_PP1_ENERGY_STATUS:
		return counter(energy);
	default:
		return 0;
	}
}

void energy_init(struct energy *energy, struct chip *chip, const struct gt_power *gts,
		 unsigned int gt_count)
{
	uint64_t wrap_joules = UINT64_C(1) << (32 - chip->platform->power.energy_shift);

	*energy = (struct energy){ .chip = chip, .gts = gts, .gt_count = gt_count };
	energy->counter_pj = (unsigned __int128)(wrap_joules - JOULES_TO_FIRST_WRAP) * PJ_PER_JOULE;

	if (energy->chip->platform->local_memory == LOCAL_DISCRETE) {
		chip_claim(chip, PACKAGE_POWER_SKU_UNIT, energy, read_register, NULL);
		chip_claim(chip, PACKAGE_ENERGY_STATUS, energy, read_register, NULL);
	}
}
