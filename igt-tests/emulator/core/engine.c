// SPDX-License-Identifier: GPL-2.0-or-later
/* The command streamer: when an engine runs, waits and goes idle. */
#include "commands.h"

#define START_LATENCY_NS MICROSECOND
#define MAX_COMMANDS_AT_ONCE 4096

void engine_init(struct gt *gt, unsigned int index, const struct engine_info *info)
{
	struct gpu *gpu = gt->gpu;
	struct engine *engine = &gpu->engines[index];

	engine->gpu = gpu;
	engine->gt = gt;
	engine->info = info;
	engine->account = &gpu->account.engine[PROBE_ENGINE(info->class, info->instance)];
	engine->next_step = GPU_NEVER;

	engine_registers_init(engine, index);
	if (gpu->platform->execlists)
		execlists_init(engine, index);
}

bool engine_is_stopped(const struct engine *engine)
{
	return (*engine_reg(engine, RING_MI_MODE) & STOP_RING) ||
	       (*engine_reg(engine, RING_RESET_CTL) & RESET_REQUEST);
}

bool engine_is_busy(const struct engine *engine)
{
	return engine->state != ENGINE_IDLE && !engine_is_stopped(engine);
}

static bool has_commands(const struct engine *engine)
{
	uint32_t head = *engine_reg(engine, RING_HEAD), tail = *engine_reg(engine, RING_TAIL);

	if (engine->gpu->platform->execlists && !engine->execlists.active[0])
		return false;
	if (!(*engine_reg(engine, RING_CTL) & RING_VALID))
		return false;

	return engine->batch_depth || ((head ^ tail) & RING_OFFSET_MASK);
}

/* Something happened that may let the engine get on. */
void engine_kick(struct engine *engine)
{
	uint64_t start = max_u64(engine->gpu->now + START_LATENCY_NS, engine->occupied_until);

	if (engine->state == ENGINE_IDLE) {
		if (!has_commands(engine) && !engine->execlists.submitted[0])
			return;
		engine->state = ENGINE_RUNNING;
	}

	engine->next_step = min_u64(engine->next_step, start);
}

void engine_end_event_wait(struct engine *engine)
{
	if (engine->state == ENGINE_IN_EVENT_WAIT) {
		engine->state = ENGINE_RUNNING;
		engine_kick(engine);
	}
}

/*
 * The CPU ends a loop or a semaphore by writing memory, which we cannot see,
 * and each look costs host time. So look less often as the wait grows old.
 */
static uint64_t poll_interval(const struct engine *engine)
{
	uint64_t age = engine->gpu->now - engine->polling_since;
	uint64_t young = min_u64(max_u64(age, 5 * MICROSECOND), 100 * MICROSECOND);

	return min_u64(max_u64(young, age / 200), 2 * MILLISECOND);
}

static void pause_for(const struct stream *stream, uint64_t interval)
{
	struct engine *engine = stream->engine;

	engine->occupied_until = engine->gpu->now + stream->cost_ns;
	engine->next_step = engine->gpu->now + max_u64(max_u64(stream->cost_ns, interval), 1);
}

static bool preempted(struct stream *stream)
{
	if (!stream->engine->arbitration || !execlists_preempt(stream->engine))
		return false;

	stream->prefetch_length = 0;
	return true;
}

static void wait_on_semaphore(struct stream *stream, bool still_waiting)
{
	struct engine *engine = stream->engine;

	if (!still_waiting) {
		engine->polling_since = engine->gpu->now;
		if (engine->gpu->platform->execlists)
			irq_raise_engine(engine, IRQ_WAIT_SEMAPHORE);
	}

	engine->state = ENGINE_IN_SEMAPHORE;
	pause_for(stream, poll_interval(engine));
}

/* Returns whether the engine goes straight on to another command. */
static bool run_command(struct stream *stream)
{
	struct engine *engine = stream->engine;
	bool was_waiting = engine->state == ENGINE_IN_SEMAPHORE;

	engine->state = ENGINE_RUNNING;

	switch (command_execute_next(stream)) {
	case COMMAND_DONE:
		return true;
	case COMMAND_MAY_PREEMPT:
		preempted(stream);
		return true;
	case COMMAND_SEMAPHORE_FAILED:
		if (preempted(stream))
			return true;
		wait_on_semaphore(stream, was_waiting);
		break;
	case COMMAND_LOOPED:
		pause_for(stream, poll_interval(engine));
		break;
	case COMMAND_TOOK_TIME:
		engine->drawing = true;
		pause_for(stream, 0);
		break;
	case COMMAND_AWAITS_EVENT:
		engine->state = ENGINE_IN_EVENT_WAIT;
		break;
	case COMMAND_FAULTED:
		engine->hung = true;
		break;
	}

	return false;
}

void engine_step(struct engine *engine)
{
	struct stream stream = { .engine = engine };

	engine->next_step = GPU_NEVER;
	if (engine->hung || engine_is_stopped(engine) || engine->state == ENGINE_IN_EVENT_WAIT)
		return;

	execlists_accept(engine);
	/* A draw can be preempted only once its time has passed. */
	if (engine->drawing)
		preempted(&stream);
	engine->drawing = false;

	if (!has_commands(engine) && !execlists_complete(engine)) {
		engine->state = ENGINE_IDLE;
		return;
	}

	for (unsigned int i = 0; i < MAX_COMMANDS_AT_ONCE && has_commands(engine); i++)
		if (!run_command(&stream))
			return;

	pause_for(&stream, 0);
}
