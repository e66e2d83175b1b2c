// SPDX-License-Identifier: GPL-2.0-or-later
#include "decode.h"
#include "streamer.h"

#define MAX_COMMANDS_AT_ONCE 4096

/*
 * The CPU ends a loop or a semaphore by writing memory, which we cannot see,
 * and each look costs host time. So look less often as the wait grows old.
 */
static uint64_t poll_interval(const struct engine *engine)
{
	uint64_t age = engine->chip->now - engine->run.polling_since;
	uint64_t young = min_u64(max_u64(age, 5 * MICROSECOND), 100 * MICROSECOND);

	return min_u64(max_u64(young, age / 200), 2 * MILLISECOND);
}

static void pause_for(const struct stream *stream, uint64_t interval)
{
	struct engine *engine = stream->engine;

	engine->run.occupied_until = engine->chip->now + stream->cost_ns;
	engine->run.next_step = engine->chip->now + max_u64(max_u64(stream->cost_ns, interval), 1);
}

static bool preempted(struct stream *stream)
{
	if (!stream->engine->run.arbitration ||
	    !stream->engine->submission->preempt(stream->engine))
		return false;

	stream->prefetch_length = 0;
	return true;
}

static void wait_on_semaphore(struct stream *stream, bool still_waiting)
{
	struct engine *engine = stream->engine;

	if (!still_waiting) {
		engine->run.polling_since = engine->chip->now;
		engine->submission->semaphore_blocked(engine);
	}

	engine_set_state(engine, ENGINE_IN_SEMAPHORE);
	pause_for(stream, poll_interval(engine));
}

/* Returns whether the engine goes straight on to another command. */
static bool run_command(struct stream *stream)
{
	struct engine *engine = stream->engine;
	bool was_waiting = engine->run.state == ENGINE_IN_SEMAPHORE;

	engine_set_state(engine, ENGINE_RUNNING);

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
		engine->run.drawing = true;
		pause_for(stream, 0);
		break;
	case COMMAND_AWAITS_EVENT:
		engine_set_state(engine, ENGINE_IN_EVENT_WAIT);
		break;
	case COMMAND_FAULTED:
		engine->run.hung = true;
		break;
	}

	return false;
}

void streamer_step(struct engine *engine)
{
	struct stream stream = { .engine = engine };

	engine->run.next_step = GPU_NEVER;
	if (engine->run.hung || engine_is_stopped(engine) ||
	    engine->run.state == ENGINE_IN_EVENT_WAIT)
		return;

	engine->submission->accept(engine);
	/* A draw can be preempted only once its time has passed. */
	if (engine->run.drawing)
		preempted(&stream);
	engine->run.drawing = false;

	if (!engine_has_commands(engine) && !engine->submission->complete(engine)) {
		engine_set_state(engine, ENGINE_IDLE);
		return;
	}

	for (unsigned int i = 0; i < MAX_COMMANDS_AT_ONCE && engine_has_commands(engine); i++)
		if (!run_command(&stream))
			return;

	pause_for(&stream, 0);
}
