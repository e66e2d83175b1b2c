// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Evidence: i915's intel_ring_submission.c, intel_reset.c, ring_is_idle() and
 * gen3_engine_sample().
 */
#include "context_image.h"
#include "context_state.h"
#include "ring_registers.h"

static uint32_t read_timestamp(void *block, uint32_t offset)
{
	const struct engine *engine = block;
	uint64_t timestamp = chip_timestamp(engine->chip);

	return (uint32_t)(offset == engine->info->base + RING_TIMESTAMP ? timestamp :
									  timestamp >> 32);
}

static uint32_t read_context_timestamp(void *block, uint32_t offset)
{
	const struct engine *engine = block;

	return engine->run.has_image ? context_image_timestamp(engine) : 0;
}

static uint32_t read_active_head(void *block, uint32_t offset)
{
	const struct engine *engine = block;
	uint64_t address = engine_command_address(engine).offset;

	return (uint32_t)(offset == engine->info->base + RING_ACTHD ? address : address >> 32);
}

static uint32_t read_control(void *block, uint32_t offset)
{
	const struct engine *engine = block;
	uint32_t control = *engine_reg(engine, RING_CTL) & ~(RING_WAIT | RING_WAIT_SEMAPHORE);

	switch (engine->run.state) {
	case ENGINE_IN_SEMAPHORE:
		return control | RING_WAIT_SEMAPHORE;
	case ENGINE_IN_EVENT_WAIT:
		return control | RING_WAIT;
	default:
		return control;
	}
}

/* An engine that waits reports itself idle. */
static uint32_t read_mode(void *block, uint32_t offset)
{
	const struct engine *engine = block;
	bool running = engine->busy && engine->run.state == ENGINE_RUNNING;

	return (*engine_reg(engine, RING_MI_MODE) & ~MODE_IDLE) | (running ? 0 : MODE_IDLE);
}

static uint32_t read_reset_handshake(void *engine, uint32_t offset)
{
	return *engine_reg(engine, RING_RESET_CTL) & RESET_REQUEST ? RESET_REQUEST | RESET_READY :
								     0;
}

static void write_masked(void *block, uint32_t offset, uint32_t value)
{
	const struct engine *engine = block;

	chip_write_masked(engine->chip, offset, value);
}

static void write_stop(void *engine, uint32_t offset, uint32_t value)
{
	write_masked(engine, offset, value);
	engine_kick(engine);
}

static void write_ring(void *block, uint32_t offset, uint32_t value)
{
	struct engine *engine = block;

	*reg(engine->chip, offset) = value;
	engine_kick(engine);
}

static void write_instpm(void *engine, uint32_t offset, uint32_t value)
{
	write_masked(engine, offset, value & ~INSTPM_SYNC_FLUSH);
}

void ring_registers_init(struct engine *engine)
{
	const uint32_t base = engine->info->base;
	const struct claim claims[] = {
		{ base + RING_TAIL, 1, engine, NULL, write_ring },
		{ base + RING_HEAD, 1, engine, NULL, NULL },
		{ base + RING_START, 1, engine, NULL, NULL },
		{ base + RING_CTL, 1, engine, read_control, write_ring },
		{ base + RING_PSMI_CTL, 1, engine, NULL, write_masked },
		{ base + RING_ACTHD, 1, engine, read_active_head, NULL },
		{ base + RING_ACTHD_UDW, 1, engine, read_active_head, NULL },
		{ base + RING_MI_MODE, 1, engine, read_mode, write_stop },
		{ base + RING_IMR, 1, engine, NULL, NULL },
		{ base + RING_INSTPM, 1, engine, NULL, write_instpm },
		{ base + RING_RESET_CTL, 1, engine, read_reset_handshake, write_stop },
		{ base + RING_PP_DIR_BASE, 1, engine, NULL, NULL },
		{ base + RING_EXECLIST_STATUS_HI, 1, engine, NULL, NULL },
		{ base + RING_PDP0_LDW, 2, engine, NULL, NULL },
		{ base + RING_MODE, 1, engine, NULL, write_masked },
		{ base + RING_TIMESTAMP, 2, engine, read_timestamp, NULL },
		{ base + RING_CTX_TIMESTAMP, 1, engine, read_context_timestamp, NULL },
		{ engine->info->status_page_register, 1, engine, NULL, NULL },
	};

	for (size_t i = 0; i < COUNT_OF(claims); i++)
		chip_claim_range(engine->chip, claims[i]);
	context_state_claim_registers(engine);
}
