// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The render engine's INSTDONE registers, in which a set bit is an idle unit.
 * Evidence: i915's intel_engine_get_instdone(), and IGT's instdone.c.
 */
#include "state.h"

static const uint32_t offsets[PROBE_INSTDONE_REGISTERS] = { RENDER_INSTDONE, SC_INSTDONE,
							    SAMPLER_INSTDONE, ROW_INSTDONE };

static uint32_t working_units(const struct gpu *gpu, unsigned int instdone)
{
	/* Every platform lists the render engine first. */
	const struct engine *render = &gpu->engines[0];
	unsigned int activity =
		ACTIVITY_PARSING | (render->drawing ? render->pipeline.activity : 0);
	uint32_t bits = 0;

	if (!engine_is_busy(render))
		return 0;

	for (const struct unit_info *unit = gpu->platform->units; unit->activity; unit++)
		if (unit->instdone == instdone && (unit->activity & activity))
			bits |= unit->bits;

	return bits;
}

void instdone_account(struct gpu *gpu, uint64_t elapsed)
{
	for (unsigned int i = 0; i < PROBE_INSTDONE_REGISTERS; i++)
		for (uint32_t bits = working_units(gpu, i); bits; bits &= bits - 1)
			gpu->account.unit_active_ns[i][__builtin_ctz(bits)] += elapsed;
}

static uint32_t read_instdone(struct gpu *gpu, uint32_t offset, unsigned int instdone)
{
	return ~working_units(gpu, instdone);
}

void instdone_init(struct gpu *gpu)
{
	for (unsigned int i = 0; i < PROBE_INSTDONE_REGISTERS; i++)
		mmio_hook(gpu, offsets[i], read_instdone, NULL, i);
}
