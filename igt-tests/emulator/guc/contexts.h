/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The contexts that the driver has registered, and the queue of those that wait for an engine. */
#ifndef EMULATOR_GUC_CONTEXTS_H
#define EMULATOR_GUC_CONTEXTS_H

#include "../chip/chip.h"

#define GUC_CONTEXT_IDS 65535

struct context {
	bool registered;
	enum { DISABLED, ENABLED, DISABLING, DISABLED_BY_RESET } mode;
	uint8_t class;
	uint8_t priority; /* 0 is the highest */
	uint32_t engines; /* a mask of logical instances */
	uint32_t descriptor;
	/* For each of these, 0 is no limit. */
	uint32_t time_slice_us;
	uint32_t preemption_timeout_us;
	struct context *next;
};

struct contexts {
	struct context *queue;
	uint32_t ids_used; /* none from this on has been registered */
	struct context by_id[GUC_CONTEXT_IDS];
};

void contexts_forget(struct contexts *contexts);
const char *contexts_register(struct contexts *contexts, uint32_t id, uint8_t class,
			      uint32_t engines, uint32_t descriptor);
const char *contexts_deregister(struct context *context);
/* Returns NULL unless @id is registered. */
struct context *contexts_find(struct contexts *contexts, uint32_t id);
uint32_t contexts_id(const struct contexts *contexts, const struct context *context);
const char *contexts_set_policy(struct context *context, uint32_t key, uint32_t value);

/* Each does nothing if it is so already. */
void contexts_enqueue(struct contexts *contexts, struct context *context);
void contexts_dequeue(struct contexts *contexts, struct context *context);
/* Of those that wait for this engine, the first with the highest priority; or NULL. */
struct context *contexts_next(const struct contexts *contexts, unsigned int class,
			      unsigned int instance);

#endif
