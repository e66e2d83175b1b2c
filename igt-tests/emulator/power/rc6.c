// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_rc6.c, and IGT's i915_pm_rc6_residency. */
#include "rc6.h"

/* RC_STATE bits 18:16 name the state that software asks for. */
#define TARGET_RC6 4u

/* What the driver sets where there is no GuC to do it. */
#define GUC_IDLE_HYSTERESIS 25

void rc6_hand_to_guc(struct rc6 *rc6, bool guc_decides)
{
	rc6->guc_decides = guc_decides;
	if (guc_decides)
		*gt_reg(rc6->gt, RC_IDLE_HYSTERESIS) = GUC_IDLE_HYSTERESIS;
}

void rc6_note_engine(struct rc6 *rc6, enum well well, bool busy)
{
	if (busy)
		rc6->busy_engines[well]++;
	else
		rc6->busy_engines[well]--;
}

unsigned int rc6_busy_engines(const struct rc6 *rc6)
{
	unsigned int count = 0;

	for (unsigned int well = 0; well < WELL_COUNT; well++)
		count += rc6->busy_engines[well];

	return count;
}

static unsigned int wells_in_use(const struct rc6 *rc6)
{
	unsigned int wells = rc6->forcewake->wells;

	for (unsigned int well = 0; well < WELL_COUNT; well++)
		if (rc6->busy_engines[well])
			wells |= FLAG(well);

	return wells ? wells | FLAG(WELL_GT) : 0;
}

void rc6_account(struct rc6 *rc6, uint64_t elapsed)
{
	enum probe_sleep_state state = rc6_state(rc6);
	unsigned int wells = wells_in_use(rc6);

	if (state != GT_AWAKE)
		gt_truth(rc6->gt)->sleep_ns[state] += elapsed;

	for (unsigned int well = 0; well < WELL_COUNT; well++)
		if (wells & FLAG(well))
			rc6->well_idle_since[well] = rc6->gt->chip->now + elapsed;
}

static uint64_t idle_deadline(const struct rc6 *rc6, enum well which, uint32_t delay_register)
{
	return rc6->well_idle_since[which] +
	       (uint64_t)*gt_reg(rc6->gt, delay_register) * PM_TICK_NS;
}

static enum probe_sleep_state deepest_state(const struct rc6 *rc6)
{
	return rc6->gt->chip->platform->deep_rc6 ? PROBE_RC6PP : PROBE_RC6;
}

/* When an idle GT reaches @state. */
static uint64_t entry_time(const struct rc6 *rc6, enum probe_sleep_state state)
{
	static const struct {
		uint32_t enable;
		uint32_t delay_register;
	} automatic[] = {
		[PROBE_RC6] = { RC6_ENABLE, RC_IDLE_HYSTERESIS },
		[PROBE_RC6P] = { RC6P_ENABLE, RC6P_THRESHOLD },
		[PROBE_RC6PP] = { RC6PP_ENABLE, RC6PP_THRESHOLD },
	};
	uint32_t control = *gt_reg(rc6->gt, RC_CONTROL);
	uint32_t target = *gt_reg(rc6->gt, RC_STATE) >> 16 & 7;

	if (!(control & RC_HW_ENABLE) && !rc6->guc_decides)
		return (control & RC6_ENABLE) && target >= TARGET_RC6 + state ? 0 : GPU_NEVER;
	if (control & automatic[state].enable)
		return idle_deadline(rc6, WELL_GT, automatic[state].delay_register);

	return GPU_NEVER;
}

enum probe_sleep_state rc6_state(const struct rc6 *rc6)
{
	enum probe_sleep_state reached = GT_AWAKE;

	if (!wells_in_use(rc6))
		for (unsigned int state = PROBE_RC6; state <= deepest_state(rc6); state++)
			if (entry_time(rc6, state) <= rc6->gt->chip->now)
				reached = state;

	return reached;
}

uint64_t rc6_next_change(const struct rc6 *rc6)
{
	uint64_t next = GPU_NEVER;

	if (!wells_in_use(rc6))
		for (unsigned int state = PROBE_RC6; state <= deepest_state(rc6); state++)
			if (entry_time(rc6, state) > rc6->gt->chip->now)
				next = min_u64(next, entry_time(rc6, state));

	return next;
}

bool rc6_well_is_down(const struct rc6 *rc6, enum well well)
{
	static const uint32_t gating[WELL_COUNT] = {
		[WELL_RENDER] = RENDER_PG_ENABLE,
		[WELL_MEDIA] = MEDIA_PG_ENABLE,
	};

	if (wells_in_use(rc6) & FLAG(well))
		return false;
	if (rc6_state(rc6) != GT_AWAKE)
		return true;

	return (*gt_reg(rc6->gt, PG_ENABLE) & gating[well]) &&
	       idle_deadline(rc6, well, RC_IDLE_HYSTERESIS) <= rc6->gt->chip->now;
}

static uint32_t read_residency(void *block, uint32_t offset)
{
	const struct rc6 *rc6 = block;
	uint64_t ns = gt_truth(rc6->gt)->sleep_ns[(offset - rc6->gt->info->rc6_counter) / 4];

	return (uint32_t)(ns / PM_TICK_NS - FIRST_WRAP_NS / PM_TICK_NS);
}

static uint32_t read_core_status(void *rc6, uint32_t offset)
{
	/* The driver's drpc file shows 3 as RC6 and 4 as RC7. */
	static const uint32_t status[] = { 3, 4, 4, [GT_AWAKE] = 0 };

	return status[rc6_state(rc6)];
}

void rc6_init(struct rc6 *rc6, const struct forcewake *forcewake)
{
	static const uint32_t settings[] = { RC_CONTROL,     RC_STATE,	      RC_IDLE_HYSTERESIS,
					     RC6P_THRESHOLD, RC6PP_THRESHOLD, PG_ENABLE };
	const struct gt *gt = forcewake->gt;

	rc6->gt = gt;
	rc6->forcewake = forcewake;

	for (size_t i = 0; i < COUNT_OF(settings); i++)
		gt_claim_stored(gt, settings[i], 1);
	for (unsigned int state = PROBE_RC6; state <= deepest_state(rc6); state++)
		gt_claim(gt, gt->info->rc6_counter + 4 * state, rc6, read_residency, NULL);
	if (!gt->index)
		gt_claim(gt, GT_CORE_STATUS, rc6, read_core_status, NULL);
}
