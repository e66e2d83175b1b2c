// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: IGT's gem_ctx_isolation, which lists the registers. */
#include <string.h>

#include "context_state.h"

#define STATISTICS_SIZE (PS_DEPTH_COUNT + 8 - HS_INVOCATION_COUNT)

struct context_state {
	uint8_t general_purpose[16 * 8];
	uint8_t statistics[STATISTICS_SIZE];
	uint8_t threads_dispatched[8];
	struct pipeline_state pipeline;
};

/* Clear of the registers that the driver fills in, and inside the smallest image. */
static struct address state_address(uint32_t image)
{
	return (struct address){ .offset = (uint64_t)image + 0xc00 };
}

void context_state_save(struct engine *engine, uint32_t image)
{
	struct context_state state = { .pipeline = engine->pipeline.state };

	pipeline_drain(&engine->pipeline);
	memcpy(state.general_purpose, engine_reg(engine, RING_GPR), sizeof(state.general_purpose));
	memcpy(state.statistics, engine_reg(engine, HS_INVOCATION_COUNT), sizeof(state.statistics));
	memcpy(state.threads_dispatched, engine_reg(engine, GPGPU_THREADS_DISPATCHED),
	       sizeof(state.threads_dispatched));

	gtt_write(&engine->space, state_address(image), &state, sizeof(state));
}

void context_state_restore(struct engine *engine, uint32_t image)
{
	struct context_state state;

	if (!gtt_read(&engine->space, state_address(image), &state, sizeof(state)))
		return;

	memcpy(engine_reg(engine, RING_GPR), state.general_purpose, sizeof(state.general_purpose));
	memcpy(engine_reg(engine, HS_INVOCATION_COUNT), state.statistics, sizeof(state.statistics));
	memcpy(engine_reg(engine, GPGPU_THREADS_DISPATCHED), state.threads_dispatched,
	       sizeof(state.threads_dispatched));
	engine->pipeline.state = state.pipeline;
}
