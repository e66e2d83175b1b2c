// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_reset.c. */
#include "reset.h"

static bool is_prepared(const struct engine *engine)
{
	return *engine_reg(engine, RING_RESET_CTL) & RESET_REQUEST;
}

/*
 * Render and compute share a domain, but without the GuC the driver recovers only the
 * engine that it prepared. So where another was prepared, this one is spared.
 */
static bool is_spared(const struct reset *reset, const struct engine *engine)
{
	if (is_prepared(engine))
		return false;

	for (unsigned int i = 0; i < reset->engine_count; i++)
		if (reset->engines[i].info->reset_bit == engine->info->reset_bit &&
		    is_prepared(&reset->engines[i]))
			return true;

	return false;
}

static void write_domains(void *block, uint32_t offset, uint32_t value)
{
	const struct reset *reset = block;

	if (value & GDRST_FULL)
		gt_truth(reset->gt)->full_resets++;
	if (reset->guc && (value & (GDRST_FULL | GDRST_GUC)))
		guc_reset(reset->guc);

	for (unsigned int i = 0; i < reset->engine_count; i++) {
		struct engine *engine = &reset->engines[i];

		if (value & GDRST_FULL) {
			engine_reset(engine);
		} else if ((value & engine->info->reset_bit) && !is_spared(reset, engine)) {
			engine_reset(engine);
			gt_truth(reset->gt)->engine_resets++;
		}
	}
}

void reset_init(struct reset *reset, const struct gt *gt, struct engine *engines,
		unsigned int engine_count, struct guc *guc)
{
	*reset = (struct reset){ gt, engines, engine_count, guc };
	gt_claim(gt, GDRST, reset, NULL, write_domains);
}
