// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The registers through which software drives and watches one engine.
 * Evidence: i915's intel_ring_submission.c, ring_is_idle() and gen3_engine_sample().
 */
#include "commands.h"

uint64_t gpu_timestamp(const struct gpu *gpu)
{
	uint64_t khz = gpu->platform->timestamp_khz;
	uint64_t start = (UINT64_C(1) << 32) - FIRST_WRAP_NS / MILLISECOND * khz;

	return start + gpu->now / MILLISECOND * khz + gpu->now % MILLISECOND * khz / MILLISECOND;
}

uint32_t engine_context_timestamp(const struct engine *engine)
{
	return (uint32_t)gpu_timestamp(engine->gpu) - engine->execlists.timestamp_origin;
}

static uint32_t read_timestamp(struct gpu *gpu, uint32_t offset, unsigned int shift)
{
	return (uint32_t)(gpu_timestamp(gpu) >> shift);
}

static uint32_t read_context_timestamp(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct engine *engine = &gpu->engines[index];

	return engine->execlists.active[0] ? engine_context_timestamp(engine) : 0;
}

static uint32_t read_active_head(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct engine *engine = &gpu->engines[index];
	uint64_t address = command_address(engine).offset;

	return (uint32_t)(offset == engine->info->base + RING_ACTHD ? address : address >> 32);
}

static uint32_t read_control(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	uint32_t control = *reg(gpu, offset) & ~(RING_WAIT | RING_WAIT_SEMAPHORE);

	switch (gpu->engines[index].state) {
	case ENGINE_IN_SEMAPHORE:
		return control | RING_WAIT_SEMAPHORE;
	case ENGINE_IN_EVENT_WAIT:
		return control | RING_WAIT;
	default:
		return control;
	}
}

/* An engine that waits reports itself idle. */
static uint32_t read_mode(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	const struct engine *engine = &gpu->engines[index];
	bool running = engine_is_busy(engine) && engine->state == ENGINE_RUNNING;

	return (*reg(gpu, offset) & ~MODE_IDLE) | (running ? 0 : MODE_IDLE);
}

static void write_mode(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	mmio_write_masked(gpu, offset, value, index);
	engine_kick(&gpu->engines[index]);
}

static void write_ring(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) = value;
	engine_kick(&gpu->engines[index]);
}

static void write_instpm(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	mmio_write_masked(gpu, offset, value & ~INSTPM_SYNC_FLUSH, index);
}

void engine_registers_init(struct engine *engine, unsigned int index)
{
	static const struct {
		uint32_t offset;
		read_hook *read;
		write_hook *write;
	} hooks[] = {
		{ RING_TAIL, NULL, write_ring },
		{ RING_CTL, read_control, write_ring },
		{ RING_PSMI_CTL, NULL, mmio_write_masked },
		{ RING_ACTHD, read_active_head, NULL },
		{ RING_ACTHD_UDW, read_active_head, NULL },
		{ RING_MI_MODE, read_mode, write_mode },
		{ RING_INSTPM, NULL, write_instpm },
		{ RING_MODE, NULL, mmio_write_masked },
		{ RING_CTX_TIMESTAMP, read_context_timestamp, NULL },
	};
	uint32_t base = engine->info->base;

	for (size_t i = 0; i < COUNT_OF(hooks); i++)
		mmio_hook(engine->gpu, base + hooks[i].offset, hooks[i].read, hooks[i].write,
			  index);
	mmio_hook(engine->gpu, base + RING_TIMESTAMP, read_timestamp, NULL, 0);
	mmio_hook(engine->gpu, base + RING_TIMESTAMP_UDW, read_timestamp, NULL, 32);
}
