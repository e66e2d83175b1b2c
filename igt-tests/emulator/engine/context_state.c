// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: IGT's gem_ctx_isolation, which lists the registers, and Mesa's use of the later ones. */
#include <assert.h>

#include "context_state.h"

#define MAX_SAVED_DWORDS 96

static const struct {
	uint32_t first;
	uint32_t last;
} saved[] = {
	{ GPGPU_THREADS_DISPATCHED, GPGPU_THREADS_DISPATCHED + 4 },
	{ HS_INVOCATION_COUNT, PS_DEPTH_COUNT + 4 },
	{ MI_SET_PREDICATE_RESULT, MI_PREDICATE_RESULT_2 },
	{ MI_PREDICATE_SRC0, PRIMITIVE_BASE_VERTEX },
	{ GPGPU_DISPATCHDIMX, GPGPU_DISPATCHDIMX + 8 },
	{ RING_GPR, RING_GPR + 16 * 8 - 4 },
	{ PRIMITIVE_XP0, PRIMITIVE_XP2 },
	{ MESH_PRIMITIVE_COUNT, MESH_GROUP_COUNT },
};

struct context_state {
	uint32_t registers[MAX_SAVED_DWORDS];
	struct pipeline_state pipeline;
};

void context_state_claim_registers(struct engine *engine)
{
	unsigned int total = 0;

	for (size_t i = 0; i < COUNT_OF(saved); i++) {
		uint32_t count = (saved[i].last - saved[i].first) / 4 + 1;

		chip_claim_stored(engine->chip, engine->info->base + saved[i].first, count);
		total += count;
	}
	assert(total <= MAX_SAVED_DWORDS);
}

/* Clear of the registers that the driver fills in, and inside the smallest image. */
static struct address state_address(uint32_t image)
{
	return (struct address){ .offset = (uint64_t)image + 0xc00 };
}

void context_state_save(struct engine *engine, uint32_t image)
{
	struct context_state state = { .pipeline = engine->pipeline.state };
	uint32_t *next = state.registers;

	pipeline_drain(&engine->pipeline);
	for (size_t i = 0; i < COUNT_OF(saved); i++)
		for (uint32_t offset = saved[i].first; offset <= saved[i].last; offset += 4)
			*next++ = *engine_reg(engine, offset);

	gtt_write(&engine->space, state_address(image), &state, sizeof(state));
}

void context_state_restore(struct engine *engine, uint32_t image)
{
	struct context_state state;
	const uint32_t *next = state.registers;

	if (!gtt_read(&engine->space, state_address(image), &state, sizeof(state)))
		return;

	for (size_t i = 0; i < COUNT_OF(saved); i++)
		for (uint32_t offset = saved[i].first; offset <= saved[i].last; offset += 4)
			*engine_reg(engine, offset) = *next++;
	engine->pipeline.state = state.pipeline;
}
