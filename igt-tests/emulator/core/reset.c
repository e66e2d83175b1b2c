// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Engine and GPU reset: the context that was running is lost, not saved.
 * Evidence: i915's intel_reset.c.
 */
#include <string.h>

#include "state.h"

static void reset_engine(struct engine *engine)
{
	/* The request outlasts the reset: i915 resets twice under one, and then withdraws it. */
	uint32_t request = *engine_reg(engine, RING_RESET_CTL);

	*engine = (struct engine){
		.gpu = engine->gpu,
		.gt = engine->gt,
		.info = engine->info,
		.account = engine->account,
		.next_step = GPU_NEVER,
	};
	memset(engine_reg(engine, 0), 0, RING_REGISTERS_SIZE);
	*engine_reg(engine, RING_RESET_CTL) = request;
}

/*
 * Render and compute share a domain, but without the GuC the driver recovers only the
 * engine that it prepared. So where another was prepared, this one is spared.
 */
static bool is_spared(const struct engine *engine)
{
	const struct gpu *gpu = engine->gpu;

	if (*engine_reg(engine, RING_RESET_CTL) & RESET_REQUEST)
		return false;

	for (const struct engine *other = gpu->engines; other < gpu->engines + gpu->engine_count;
	     other++)
		if (other->info->reset_bit == engine->info->reset_bit &&
		    (*engine_reg(other, RING_RESET_CTL) & RESET_REQUEST))
			return true;

	return false;
}

static void write_domains(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	uint32_t chosen = 0;

	for (unsigned int i = 0; i < gpu->engine_count; i++) {
		const struct engine *engine = &gpu->engines[i];

		if (engine->gt == &gpu->gts[index] &&
		    ((value & GDRST_FULL) ||
		     ((value & engine->info->reset_bit) && !is_spared(engine))))
			chosen |= FLAG(i);
	}

	for (; chosen; chosen &= chosen - 1)
		reset_engine(&gpu->engines[__builtin_ctz(chosen)]);
}

static uint32_t read_handshake(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	return *reg(gpu, offset) & RESET_REQUEST ? RESET_REQUEST | RESET_READY : 0;
}

static void write_handshake(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	mmio_write_masked(gpu, offset, value, index);
	engine_kick(&gpu->engines[index]);
}

void reset_init(struct gt *gt)
{
	struct gpu *gpu = gt->gpu;

	mmio_hook_gt(gt, GDRST, NULL, write_domains);

	for (unsigned int i = 0; i < gpu->engine_count; i++)
		if (gpu->engines[i].gt == gt)
			mmio_hook(gpu, gpu->engines[i].info->base + RING_RESET_CTL, read_handshake,
				  write_handshake, i);
}
