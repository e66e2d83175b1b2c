// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_guc_submission.c and abi/guc_klvs_abi.h. */
#include <string.h>

#include "contexts.h"

#define LOWEST_PRIORITY 3
#define MAX_POLICY_US 100000000

enum policy {
	POLICY_TIME_SLICE = 0x2001,
	POLICY_PREEMPTION_TIMEOUT,
	POLICY_PRIORITY,
	POLICY_PREEMPT_TO_IDLE,
	POLICY_CLOCK_HINT,
};

void contexts_forget(struct contexts *contexts)
{
	memset(contexts->by_id, 0, contexts->ids_used * sizeof(struct context));
	contexts->ids_used = 0;
	contexts->queue = NULL;
}

const char *contexts_register(struct contexts *contexts, uint32_t id, uint8_t class,
			      uint32_t engines, uint32_t descriptor)
{
	if (id >= GUC_CONTEXT_IDS || contexts->by_id[id].registered)
		return "the id is invalid or taken";

	contexts->by_id[id] = (struct context){
		.registered = true,
		.class = class,
		.priority = LOWEST_PRIORITY,
		.engines = engines,
		.descriptor = descriptor,
	};
	if (id >= contexts->ids_used)
		contexts->ids_used = id + 1;

	return NULL;
}

const char *contexts_deregister(struct context *context)
{
	if (context->mode == ENABLED || context->mode == DISABLING)
		return "the context can still run";

	context->registered = false;
	return NULL;
}

struct context *contexts_find(struct contexts *contexts, uint32_t id)
{
	return id < GUC_CONTEXT_IDS && contexts->by_id[id].registered ? &contexts->by_id[id] : NULL;
}

uint32_t contexts_id(const struct contexts *contexts, const struct context *context)
{
	return (uint32_t)(context - contexts->by_id);
}

const char *contexts_set_policy(struct context *context, uint32_t key, uint32_t value)
{
	switch (key) {
	case POLICY_TIME_SLICE:
	case POLICY_PREEMPTION_TIMEOUT:
		if (value > MAX_POLICY_US)
			return "the time is too long";
		if (key == POLICY_TIME_SLICE)
			context->time_slice_us = value;
		else
			context->preemption_timeout_us = value;
		return NULL;
	case POLICY_PRIORITY:
		if (value > LOWEST_PRIORITY)
			return "there is no such priority";
		context->priority = (uint8_t)value;
		return NULL;
	case POLICY_PREEMPT_TO_IDLE:
	case POLICY_CLOCK_HINT:
		return NULL;
	default:
		return "there is no such policy";
	}
}

/* The link that points to @context, or the last one if it is not queued. */
static struct context **link_to(struct contexts *contexts, const struct context *context)
{
	struct context **link = &contexts->queue;

	while (*link && *link != context)
		link = &(*link)->next;

	return link;
}

void contexts_enqueue(struct contexts *contexts, struct context *context)
{
	*link_to(contexts, context) = context;
}

void contexts_dequeue(struct contexts *contexts, struct context *context)
{
	*link_to(contexts, context) = context->next;
	context->next = NULL;
}

struct context *contexts_next(const struct contexts *contexts, unsigned int class,
			      unsigned int instance)
{
	struct context *best = NULL;

	for (struct context *context = contexts->queue; context; context = context->next)
		if (context->class == class && (context->engines & FLAG(instance)) &&
		    (!best || context->priority < best->priority))
			best = context;

	return best;
}
