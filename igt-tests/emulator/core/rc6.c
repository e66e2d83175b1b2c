// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Sleep states and power gating, and the residency counters.
 * Evidence: i915's intel_rc6.c, and IGT's i915_pm_rc6_residency.
 */
#include "state.h"

/* RC_STATE bits 18:16 name the state that software asks for. */
#define TARGET_RC6 4u

static unsigned int wells_in_use(const struct gt *gt)
{
	unsigned int wells = gt->forcewake_wells;

	for (unsigned int i = 0; i < gt->gpu->engine_count; i++) {
		const struct engine *engine = &gt->gpu->engines[i];

		if (engine->gt == gt && engine_is_busy(engine))
			wells |= FLAG(engine->info->well);
	}

	return wells ? wells | FLAG(WELL_GT) : 0;
}

void rc6_note_use(struct gt *gt, uint64_t until)
{
	unsigned int wells = wells_in_use(gt);

	for (unsigned int well = 0; well < WELL_COUNT; well++)
		if (wells & FLAG(well))
			gt->well_idle_since[well] = until;
}

static uint64_t idle_deadline(const struct gt *gt, enum well which, uint32_t delay_register)
{
	return gt->well_idle_since[which] + (uint64_t)*gt_reg(gt, delay_register) * PM_TICK_NS;
}

static enum probe_sleep_state deepest_state(const struct gt *gt)
{
	return gt->gpu->platform->deep_rc6 ? PROBE_RC6PP : PROBE_RC6;
}

/* When an idle GT reaches @state. */
static uint64_t entry_time(const struct gt *gt, enum probe_sleep_state state)
{
	static const struct {
		uint32_t enable;
		uint32_t delay_register;
	} automatic[] = {
		[PROBE_RC6] = { RC6_ENABLE, RC_IDLE_HYSTERESIS },
		[PROBE_RC6P] = { RC6P_ENABLE, RC6P_THRESHOLD },
		[PROBE_RC6PP] = { RC6PP_ENABLE, RC6PP_THRESHOLD },
	};
	uint32_t control = *gt_reg(gt, RC_CONTROL), target = *gt_reg(gt, RC_STATE) >> 16 & 7;

	if (!(control & RC_HW_ENABLE))
		return (control & RC6_ENABLE) && target >= TARGET_RC6 + state ? 0 : GPU_NEVER;
	if (control & automatic[state].enable)
		return idle_deadline(gt, WELL_GT, automatic[state].delay_register);

	return GPU_NEVER;
}

enum probe_sleep_state rc6_state(const struct gt *gt)
{
	enum probe_sleep_state reached = GT_AWAKE;

	if (!wells_in_use(gt))
		for (unsigned int state = PROBE_RC6; state <= deepest_state(gt); state++)
			if (entry_time(gt, state) <= gt->gpu->now)
				reached = state;

	return reached;
}

uint64_t rc6_next_change(const struct gt *gt)
{
	uint64_t next = GPU_NEVER;

	if (!wells_in_use(gt))
		for (unsigned int state = PROBE_RC6; state <= deepest_state(gt); state++)
			if (entry_time(gt, state) > gt->gpu->now)
				next = min_u64(next, entry_time(gt, state));

	return next;
}

static bool well_is_down(const struct gt *gt, enum well well)
{
	static const uint32_t gating[WELL_COUNT] = {
		[WELL_RENDER] = RENDER_PG_ENABLE,
		[WELL_MEDIA] = MEDIA_PG_ENABLE,
	};

	if (wells_in_use(gt) & FLAG(well))
		return false;
	if (rc6_state(gt) != GT_AWAKE)
		return true;

	return (*gt_reg(gt, PG_ENABLE) & gating[well]) &&
	       idle_deadline(gt, well, RC_IDLE_HYSTERESIS) <= gt->gpu->now;
}

bool rc6_register_is_down(const struct gpu *gpu, uint32_t offset)
{
	for (const struct gt *gt = gpu->gts; gt < gpu->gts + gpu->gt_count; gt++)
		for (const struct well_range *range = gt->info->well_ranges; range->last; range++)
			if (offset >= range->first && offset <= range->last)
				return well_is_down(gt, range->well);

	return false;
}

static uint32_t read_residency(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct gt *gt = &gpu->gts[index];
	uint64_t ns = gt->account->sleep_ns[(offset - gt->info->rc6_counter) / 4];

	return (uint32_t)(ns / PM_TICK_NS - FIRST_WRAP_NS / PM_TICK_NS);
}

static uint32_t read_core_status(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	/* The driver's drpc file shows 3 as RC6 and 4 as RC7. */
	static const uint32_t status[] = { 3, 4, 4, [GT_AWAKE] = 0 };

	return status[rc6_state(&gpu->gts[index])];
}

void rc6_init(struct gt *gt)
{
	for (unsigned int state = PROBE_RC6; state <= deepest_state(gt); state++)
		mmio_hook_gt(gt, gt->info->rc6_counter + 4 * state, read_residency, NULL);
	if (gt == gt->gpu->gts)
		mmio_hook_gt(gt, GT_CORE_STATUS, read_core_status, NULL);
}
