// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_engine_get_instdone(), and IGT's instdone.c. */
#include "instdone.h"

static const uint32_t offsets[PROBE_INSTDONE_REGISTERS] = { RENDER_INSTDONE, SC_INSTDONE,
							    SAMPLER_INSTDONE, ROW_INSTDONE };

static uint32_t working_units(const struct engine *render, unsigned int instdone)
{
	unsigned int activity =
		ACTIVITY_PARSING | (render->run.drawing ? render->pipeline.activity : 0);
	uint32_t bits = 0;

	if (!render->busy)
		return 0;

	for (const struct unit_info *unit = render->chip->platform->units; unit->activity; unit++)
		if (unit->instdone == instdone && (unit->activity & activity))
			bits |= unit->bits;

	return bits;
}

void instdone_account(const struct engine *render, uint64_t elapsed)
{
	for (unsigned int i = 0; i < PROBE_INSTDONE_REGISTERS; i++)
		for (uint32_t bits = working_units(render, i); bits; bits &= bits - 1)
			render->chip->truth.unit_active_ns[i][__builtin_ctz(bits)] += elapsed;
}

static uint32_t read_instdone(void *render, uint32_t offset)
{
	uint32_t working = 0;

	for (unsigned int i = 0; i < PROBE_INSTDONE_REGISTERS; i++)
		if (offsets[i] == offset)
			working = working_units(render, i);

	return ~working;
}

void instdone_init(struct engine *render)
{
	for (unsigned int i = 0; i < PROBE_INSTDONE_REGISTERS; i++)
		chip_claim(render->chip, offsets[i], render, read_instdone, NULL);
}
