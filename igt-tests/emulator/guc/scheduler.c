// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_guc_submission.c, and hold_switchout_emit_wa_busywait(). */
#include "../engine/context_image.h"
#include "scheduler.h"

/* In a context's status page */
#define SWITCHOUT_SEMAPHORE 0x540

/* NOLINTBEGIN(bugprone-macro-parentheses): @seat is a name to declare. */
#define for_each_seat(seat, scheduler)               \
	for (struct seat *seat = (scheduler)->seats; \
	     seat < (scheduler)->seats + (scheduler)->seat_count; seat++)
/* NOLINTEND(bugprone-macro-parentheses) */

static void announce(struct scheduler *scheduler, enum guc_event event,
		     const struct context *context)
{
	transport_send_event(scheduler->transport, event, contexts_id(scheduler->contexts, context),
			     context->mode == ENABLED);
}

static struct context *next_for(const struct seat *seat)
{
	return contexts_next(seat->scheduler->contexts, seat->class, seat->instance);
}

static void fill(struct seat *seat)
{
	struct scheduler *scheduler = seat->scheduler;

	seat->context = next_for(seat);
	if (!seat->context)
		return;

	contexts_dequeue(scheduler->contexts, seat->context);
	seat->seated_at = scheduler->chip->now;
	usage_switch_in(&seat->usage, contexts_id(scheduler->contexts, seat->context));
	engine_kick(seat->engine);
}

static void vacate(struct seat *seat)
{
	struct context *context = seat->context;

	usage_switch_out(&seat->usage);
	seat->context = NULL;
	seat->loaded = false;
	seat->asked_to_leave_at = GPU_NEVER;

	if (context->mode == DISABLING) {
		context->mode = DISABLED;
		announce(seat->scheduler, EVENT_MODE_DONE, context);
	}
}

static uint64_t after_us(uint64_t start, uint32_t limit_us)
{
	return limit_us && start != GPU_NEVER ? start + limit_us * MICROSECOND : GPU_NEVER;
}

/* When the seat's context must make way, as things stand. */
static uint64_t turn_ends(const struct seat *seat)
{
	const struct context *context = seat->context, *rival = next_for(seat);

	if (context->mode == DISABLING || (rival && rival->priority < context->priority))
		return 0;
	if (rival && rival->priority == context->priority)
		return after_us(seat->seated_at, context->time_slice_us);

	return GPU_NEVER;
}

static uint64_t reset_time(const struct seat *seat)
{
	if (!seat->context || !seat->scheduler->resets_engines)
		return GPU_NEVER;

	return after_us(seat->asked_to_leave_at, seat->context->preemption_timeout_us);
}

/* Returns when it needs another look. */
static uint64_t watch(struct seat *seat)
{
	uint64_t now = seat->scheduler->chip->now, end = turn_ends(seat);

	if (end > now) {
		seat->asked_to_leave_at = GPU_NEVER;
		return end;
	}

	if (seat->asked_to_leave_at == GPU_NEVER) {
		seat->asked_to_leave_at = now;
		engine_kick(seat->engine);
	}

	return max_u64(reset_time(seat), now);
}

/* Free engines come first, so that nothing is preempted for a context that could run elsewhere. */
static void plan(struct scheduler *scheduler)
{
	for_each_seat(seat, scheduler)
		if (!seat->context)
			fill(seat);

	scheduler->next_event = GPU_NEVER;
	for_each_seat(seat, scheduler)
		if (seat->context)
			scheduler->next_event = min_u64(scheduler->next_event, watch(seat));
}

void scheduler_run(struct scheduler *scheduler)
{
	plan(scheduler);

	for_each_seat(seat, scheduler) {
		if (reset_time(seat) <= scheduler->chip->now) {
			ads_reset_engine(scheduler->ads, seat->engine);
			plan(scheduler);
		}
	}
}

static bool is_pending(const struct engine *engine)
{
	const struct seat *seat = engine->scheduler;

	return seat->context && !seat->loaded;
}

static void accept(struct engine *engine)
{
	struct seat *seat = engine->scheduler;

	if (is_pending(engine)) {
		seat->loaded = true;
		context_image_load(engine, seat->context->descriptor);
	}
}

static void switch_context(struct seat *seat)
{
	context_image_unload(seat->engine);
	vacate(seat);
	plan(seat->scheduler);
	accept(seat->engine);
}

static bool preempt(struct engine *engine)
{
	struct seat *seat = engine->scheduler;

	if (!seat->loaded || seat->asked_to_leave_at == GPU_NEVER)
		return false;

	if (seat->context->mode == ENABLED)
		contexts_enqueue(seat->scheduler->contexts, seat->context);
	switch_context(seat);

	return true;
}

static bool complete(struct engine *engine)
{
	struct seat *seat = engine->scheduler;

	if (seat->loaded)
		switch_context(seat);

	return seat->loaded;
}

static void semaphore_blocked(struct engine *engine)
{
	const struct seat *seat = engine->scheduler;
	enum engine_class class = engine->info->class;

	if (seat->scheduler->holds_switchout && (class == CLASS_RENDER || class == CLASS_COMPUTE))
		gtt_store(&engine->space, (uint64_t)engine->run.context + SWITCHOUT_SEMAPHORE, 0);
}

static void reset(struct engine *engine)
{
	struct seat *seat = engine->scheduler;
	struct context *context = seat->context;

	if (!context)
		return;

	announce(seat->scheduler, EVENT_CONTEXT_RESET, context);
	if (context->mode == ENABLED)
		context->mode = DISABLED_BY_RESET;
	vacate(seat);
	seat->scheduler->next_event = seat->scheduler->chip->now;
}

static const struct submission_ops guc_ops = {
	.uses_images = true,
	.is_pending = is_pending,
	.accept = accept,
	.preempt = preempt,
	.complete = complete,
	.semaphore_blocked = semaphore_blocked,
	.reset = reset,
};

void scheduler_take_engine(struct scheduler *scheduler, struct engine *engine)
{
	unsigned int instance = ads_logical_instance(scheduler->ads, engine);
	struct seat *seat = &scheduler->seats[scheduler->seat_count];

	if (instance == GUC_INSTANCES)
		return;

	scheduler->seat_count++;
	*seat = (struct seat){
		.scheduler = scheduler,
		.engine = engine,
		.class = ads_engine_class(engine),
		.instance = instance,
		.usage.space = scheduler->ads->space,
		.asked_to_leave_at = GPU_NEVER,
		.former_submission = engine->submission,
		.former_scheduler = engine->scheduler,
	};
	engine->submission = &guc_ops;
	engine->scheduler = seat;
}

void scheduler_stop(struct scheduler *scheduler)
{
	for_each_seat(seat, scheduler) {
		seat->engine->submission = seat->former_submission;
		seat->engine->scheduler = seat->former_scheduler;
	}

	scheduler->seat_count = 0;
	scheduler->next_event = GPU_NEVER;
	contexts_forget(scheduler->contexts);
}

void scheduler_record_usage(struct scheduler *scheduler, uint32_t records)
{
	for_each_seat(seat, scheduler)
		usage_start(&seat->usage, records, seat->class * GUC_INSTANCES + seat->instance);
}

uint32_t scheduler_engines(const struct scheduler *scheduler, uint32_t class)
{
	uint32_t instances = 0;

	for (unsigned int i = 0; i < scheduler->seat_count; i++)
		if (scheduler->seats[i].class == class)
			instances |= FLAG(scheduler->seats[i].instance);

	return instances;
}

static struct seat *seat_of(struct scheduler *scheduler, const struct context *context)
{
	for_each_seat(seat, scheduler)
		if (seat->context == context)
			return seat;

	return NULL;
}

const char *scheduler_submit(struct scheduler *scheduler, struct context *context)
{
	struct seat *seat = seat_of(scheduler, context);

	/* The driver may not have heard of the reset yet. */
	if (context->mode == DISABLED_BY_RESET)
		return NULL;
	if (context->mode != ENABLED)
		return "the context is not enabled";

	if (!seat)
		contexts_enqueue(scheduler->contexts, context);
	else if (seat->loaded)
		context_image_load_tail(seat->engine);

	return NULL;
}

const char *scheduler_enable(struct scheduler *scheduler, struct context *context)
{
	if (context->mode == DISABLING)
		return "the context is still being disabled";

	context->mode = ENABLED;
	announce(scheduler, EVENT_MODE_DONE, context);
	return scheduler_submit(scheduler, context);
}

const char *scheduler_disable(struct scheduler *scheduler, struct context *context)
{
	if (context->mode == DISABLING)
		return "the context is still being disabled";

	if (seat_of(scheduler, context)) {
		context->mode = DISABLING;
	} else {
		context->mode = DISABLED;
		contexts_dequeue(scheduler->contexts, context);
		announce(scheduler, EVENT_MODE_DONE, context);
	}

	return NULL;
}
