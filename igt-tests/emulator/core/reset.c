// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Engine and GPU reset: the context that was running is lost, not saved.
 * Evidence: i915's intel_reset.c.
 */
#include <string.h>

#include "state.h"

static void reset_engine(struct engine *engine)
{
	*engine = (struct engine){
		.gpu = engine->gpu,
		.info = engine->info,
		.account = engine->account,
		.next_step = GPU_NEVER,
	};
	memset(engine_reg(engine, 0), 0, RING_REGISTERS_SIZE);
}

static void write_domains(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	for (unsigned int i = 0; i < gpu->engine_count; i++)
		if (value & (GDRST_FULL | gpu->engines[i].info->reset_bit))
			reset_engine(&gpu->engines[i]);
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

void reset_init(struct gpu *gpu)
{
	mmio_hook(gpu, GDRST, NULL, write_domains, 0);

	for (unsigned int i = 0; i < gpu->engine_count; i++)
		mmio_hook(gpu, gpu->engines[i].info->base + RING_RESET_CTL, read_handshake,
			  write_handshake, i);
}
