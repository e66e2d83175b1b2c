// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "engine.h"

#define START_LATENCY_NS MICROSECOND

static void clear(struct engine *engine, const struct rps *clock)
{
	engine->run = (struct execution){ .next_step = GPU_NEVER };
	engine->pipeline = (struct pipeline){ .chip = engine->chip,
					      .base = engine->info->base,
					      .clock = clock };
	engine->irq_source.causes = 0;
}

struct engine *engines_add(struct engines *all, const struct engine_info *info,
			   struct gt_power *power)
{
	struct engine *engine = &all->engine[all->count++];
	struct chip *chip = power->rc6.gt->chip;

	*engine = (struct engine){
		.chip = chip,
		.info = info,
		.all = all,
		.rc6 = &power->rc6,
		.irq_source = { info->irq_bank, info->irq_shift, &info->irq, 0 },
		.space = { chip, info->name, info->base },
		.truth = &chip->truth.engine[PROBE_ENGINE(info->class, info->instance)],
	};
	clear(engine, &power->rps);
	irq_add_source(all->irq, &engine->irq_source);

	return engine;
}

void engines_recheck_semaphores(struct engines *all)
{
	for (unsigned int i = 0; i < all->count; i++)
		if (all->engine[i].run.state == ENGINE_IN_SEMAPHORE)
			engine_kick(&all->engine[i]);
}

bool engine_is_stopped(const struct engine *engine)
{
	return (*engine_reg(engine, RING_MI_MODE) & STOP_RING) ||
	       (*engine_reg(engine, RING_RESET_CTL) & RESET_REQUEST);
}

bool engine_has_commands(const struct engine *engine)
{
	uint32_t head = *engine_reg(engine, RING_HEAD), tail = *engine_reg(engine, RING_TAIL);

	if (engine->submission->uses_images && !engine->run.has_image)
		return false;
	if (!(*engine_reg(engine, RING_CTL) & RING_VALID))
		return false;

	return engine->run.batch_depth || ((head ^ tail) & RING_OFFSET_MASK);
}

struct address engine_command_address(const struct engine *engine)
{
	uint64_t head = *engine_reg(engine, RING_HEAD) & RING_OFFSET_MASK;

	if (engine->run.batch_depth)
		return engine->run.batch[engine->run.batch_depth - 1];

	return (struct address){ .offset = (*engine_reg(engine, RING_START) & ~0xfffu) + head };
}

static void update_busy(struct engine *engine)
{
	bool busy = engine->run.state != ENGINE_IDLE && !engine_is_stopped(engine);

	if (busy != engine->busy)
		rc6_note_engine(engine->rc6, engine->info->well, busy);
	engine->busy = busy;
}

void engine_set_state(struct engine *engine, enum engine_state state)
{
	engine->run.state = state;
	update_busy(engine);
}

void engine_kick(struct engine *engine)
{
	uint64_t start = max_u64(engine->chip->now + START_LATENCY_NS, engine->run.occupied_until);

	if (engine->run.state == ENGINE_IDLE) {
		if (!engine_has_commands(engine) && !engine->submission->is_pending(engine))
			return;
		engine->run.state = ENGINE_RUNNING;
	}

	update_busy(engine);
	engine->run.next_step = min_u64(engine->run.next_step, start);
}

void engine_end_event_wait(struct engine *engine)
{
	if (engine->run.state == ENGINE_IN_EVENT_WAIT) {
		engine->run.state = ENGINE_RUNNING;
		engine_kick(engine);
	}
}

void engine_interrupt(struct engine *engine, uint32_t causes)
{
	/* Until gen11 each engine has a mask of its own, laid out as its bank is. */
	if (engine->chip->platform->irq.banks)
		causes &= ~(*engine_reg(engine, RING_IMR) >> engine->info->irq_shift);

	irq_raise(engine->all->irq, &engine->irq_source, causes);
}

void engine_reset(struct engine *engine)
{
	/* The request outlasts the reset: i915 resets twice under one, and then withdraws it. */
	uint32_t request = *engine_reg(engine, RING_RESET_CTL);

	clear(engine, engine->pipeline.clock);
	memset(engine_reg(engine, 0), 0, RING_REGISTERS_SIZE);
	*engine_reg(engine, RING_RESET_CTL) = request;
	update_busy(engine);
	engine->submission->reset(engine);
}

void engine_account(struct engine *engine, uint64_t elapsed)
{
	if (!engine->busy)
		return;

	engine->truth->busy_ns += elapsed;
	if (engine->run.batch_depth)
		engine->truth->batch_ns += elapsed;
	if (engine->run.state == ENGINE_IN_SEMAPHORE)
		engine->truth->semaphore_ns += elapsed;
	if (engine->run.state == ENGINE_IN_EVENT_WAIT)
		engine->truth->event_wait_ns += elapsed;
}
