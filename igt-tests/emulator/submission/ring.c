// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_ring_submission.c. */
#include "ring.h"

static bool nothing_pending(const struct engine *engine)
{
	return false;
}

static bool no_other_context(struct engine *engine)
{
	return false;
}

static void ignore(struct engine *engine)
{
}

static const struct submission_ops ring_ops = {
	.is_pending = nothing_pending,
	.accept = ignore,
	.preempt = no_other_context,
	.complete = no_other_context,
	.semaphore_blocked = ignore,
	.reset = ignore,
};

void ring_submission_init(struct engine *engine)
{
	engine->submission = &ring_ops;
}
