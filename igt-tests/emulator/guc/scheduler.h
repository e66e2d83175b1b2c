/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which context each engine runs: priorities, time slices, preemption and engine resets. */
#ifndef EMULATOR_GUC_SCHEDULER_H
#define EMULATOR_GUC_SCHEDULER_H

#include "ads.h"
#include "contexts.h"
#include "transport.h"
#include "usage.h"

/* An engine that the GuC has taken over. */
struct seat {
	struct scheduler *scheduler;
	struct engine *engine;
	unsigned int class;
	unsigned int instance;
	struct usage usage;

	struct context *context;
	bool loaded; /* the engine has taken it up */
	uint64_t seated_at;
	uint64_t asked_to_leave_at; /* GPU_NEVER if it may stay */

	const struct submission_ops *former_submission;
	void *former_scheduler;
};

struct scheduler {
	struct chip *chip;
	struct transport *transport;
	const struct ads *ads;
	struct contexts *contexts;

	bool resets_engines;
	bool holds_switchout; /* a workaround: contexts end each request by waiting for the GuC */
	struct seat seats[PROBE_ENGINES];
	unsigned int seat_count;
	uint64_t next_event;
};

void scheduler_take_engine(struct scheduler *scheduler, struct engine *engine);
/* Gives the engines back as they are, and forgets every context. */
void scheduler_stop(struct scheduler *scheduler);
void scheduler_record_usage(struct scheduler *scheduler, uint32_t records);
/* The logical instances that it has of @class. */
uint32_t scheduler_engines(const struct scheduler *scheduler, uint32_t class);

const char *scheduler_enable(struct scheduler *scheduler, struct context *context);
const char *scheduler_disable(struct scheduler *scheduler, struct context *context);
/* The context's image has a new tail. */
const char *scheduler_submit(struct scheduler *scheduler, struct context *context);

/* Call it after any of the above or a change of policy, and when next_event has come. */
void scheduler_run(struct scheduler *scheduler);

#endif
