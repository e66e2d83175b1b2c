/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One engine: where it is in its commands, and whether it runs, waits or is idle. */
#ifndef EMULATOR_ENGINE_ENGINE_H
#define EMULATOR_ENGINE_ENGINE_H

#include "../irq/irq.h"
#include "../memory/gtt.h"
#include "../power/gt_power.h"
#include "pipeline.h"

struct engine;

/* What an engine asks of whoever decides which context it runs. */
struct submission_ops {
	bool uses_images; /* there are no commands unless a context image is loaded */
	/* Whether a context is waiting for the engine. */
	bool (*is_pending)(const struct engine *engine);
	/* The engine starts a step: take whatever needs no preemption. */
	void (*accept)(struct engine *engine);
	/*
	 * The running context can be preempted here, or has no commands left. These
	 * return whether the engine has left it, and whether it now has another.
	 */
	bool (*preempt)(struct engine *engine);
	bool (*complete)(struct engine *engine);
	void (*semaphore_blocked)(struct engine *engine);
	/* The running context is lost. */
	void (*reset)(struct engine *engine);
};

/* The way to any register, for the commands that load and store them. */
struct register_port {
	void *bus;
	uint32_t (*load)(void *bus, uint32_t offset);
	void (*store)(void *bus, uint32_t offset, uint32_t value);
};

enum engine_state { ENGINE_IDLE, ENGINE_RUNNING, ENGINE_IN_SEMAPHORE, ENGINE_IN_EVENT_WAIT };

/* All that a reset forgets, but for the registers and the pipeline. */
struct execution {
	enum engine_state state;
	bool hung;
	bool arbitration;
	bool drawing; /* until its next step */
	uint64_t next_step;
	uint64_t occupied_until; /* by the commands that it has already executed */
	uint64_t polling_since;

	unsigned int batch_depth; /* 0 in the ring */
	struct address batch[2];

	bool has_image;
	uint32_t context; /* the address of the loaded context, or what MI_SET_CONTEXT last named */
	uint32_t timestamp_origin;
};

struct engine {
	struct chip *chip;
	const struct engine_info *info;
	struct engines *all;
	struct rc6 *rc6;
	struct irq_source irq_source;
	struct address_space space;
	struct probe_engine_account *truth;

	const struct submission_ops *submission;
	void *scheduler; /* the state of @submission */

	struct execution run;
	struct pipeline pipeline;
	bool busy;
};

struct engines {
	struct irq *irq;
	struct register_port port;
	struct engine engine[PROBE_ENGINES];
	unsigned int count;
};

static inline uint32_t *engine_reg(const struct engine *engine, uint32_t offset)
{
	return reg(engine->chip, engine->info->base + offset);
}

static inline uint64_t engine_reg64(const struct engine *engine, uint32_t offset)
{
	return join_dwords(*engine_reg(engine, offset), *engine_reg(engine, offset + 4));
}

static inline void engine_set_reg64(const struct engine *engine, uint32_t offset, uint64_t value)
{
	*engine_reg(engine, offset) = (uint32_t)value;
	*engine_reg(engine, offset + 4) = (uint32_t)(value >> 32);
}

struct engine *engines_add(struct engines *all, const struct engine_info *info,
			   struct gt_power *power);
/* Memory has been written, which may be what an engine waits for. */
void engines_recheck_semaphores(struct engines *all);

bool engine_is_stopped(const struct engine *engine);
bool engine_has_commands(const struct engine *engine);
struct address engine_command_address(const struct engine *engine);
void engine_set_state(struct engine *engine, enum engine_state state);
/* Something happened that may let the engine get on, or that stops it. */
void engine_kick(struct engine *engine);
void engine_end_event_wait(struct engine *engine);
void engine_interrupt(struct engine *engine, uint32_t causes);
/* The context that was running is lost, not saved. */
void engine_reset(struct engine *engine);
void engine_account(struct engine *engine, uint64_t elapsed);

#endif
