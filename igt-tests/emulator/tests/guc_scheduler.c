// SPDX-License-Identifier: GPL-2.0-or-later
/* What the GuC runs, and what it says of that in the usage records. */
#include "guc_rig.h"

#define TICKS_PER_MS 19200

static struct context spinning(unsigned int engine, uint32_t mask, uint32_t priority,
			       uint32_t **spinner)
{
	struct context context = register_context(engine, mask);

	tell(UPDATE_CONTEXT_POLICIES, context.id, SCHEDULING_PRIORITY, priority, EXECUTION_QUANTUM,
	     1000, PREEMPTION_TIMEOUT, 5000);
	*spinner = emit_spinner(&context.ring);
	enable_context(&context);
	return context;
}

static uint32_t running(unsigned int engine, unsigned int logical)
{
	return usage_record(engine, logical)->current_context_index;
}

TEST(guc_runs_a_context_from_registration_to_deregistration, GEN12)
{
	struct context context;
	uint32_t page = new_page(), *spinner;

	boot_guc(0);
	context = spinning(BCS, 1, 2, &spinner);
	for (uint32_t i = 1; i <= 2; i++) {
		/* First while it runs, and then while it is idle. */
		emit_store(&context.ring, page, i);
		publish_tail(&context);
		tell(SCHED_CONTEXT, context.id);
		*spinner = MI_BATCH_BUFFER_END;
		run_for(MS);
		expect_equal(*cpu(page), i);
	}

	tell(SCHED_CONTEXT_MODE_SET, context.id, 0);
	expect_event(SCHED_CONTEXT_MODE_DONE, context.id);
	tell(DEREGISTER_CONTEXT, context.id);
	expect_event(DEREGISTER_CONTEXT_DONE, context.id);
	expect(!has_message());
	expect_equal(engine_account(BCS).batches, 1);
}

TEST(guc_records_usage_across_the_wrap_of_its_clock, GEN12)
{
	const struct guc_engine_usage_record *record;
	struct context context;
	uint32_t *spinner, stamp;

	boot_guc(0);
	record = usage_record(RCS, 0);
	run_for(2990 * MS);
	context = spinning(RCS, 1, 2, &spinner);
	run_for(20 * MS);
	stamp = read32(MISC_STATUS0);
	expect_equal(read32(MISC_STATUS0 + 4), 1);
	expect_equal(record->current_context_index, context.id);
	expect(stamp < record->last_switch_in_stamp);
	expect_range(stamp - record->last_switch_in_stamp, 20 * TICKS_PER_MS,
		     20 * TICKS_PER_MS + 400);
	expect_equal(record->total_runtime, 0);

	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(record->current_context_index, UINT32_MAX);
	expect_range(record->total_runtime * MS / TICKS_PER_MS, engine_account(RCS).busy_ns - 100,
		     engine_account(RCS).busy_ns + 100);
}

static void spin_for(struct context *context, uint64_t duration)
{
	uint32_t *spinner = emit_spinner(&context->ring);

	enable_context(context);
	run_for(duration);
	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
}

TEST(guc_adds_up_runs_until_it_is_given_new_records, TGL)
{
	struct context context;

	boot_guc(0);
	context = register_context(RCS, 1);
	spin_for(&context, 3 * MS);
	spin_for(&context, 5 * MS);
	expect_equal(usage_record(RCS, 0)->total_runtime / TICKS_PER_MS, 8);

	expect_equal(ask(SET_ENG_UTIL_BUFF, guc.records, 0), HXG_SUCCESS);
	spin_for(&context, 2 * MS);
	expect_equal(usage_record(RCS, 0)->total_runtime / TICKS_PER_MS, 2);
}

TEST(guc_lets_a_context_use_its_whole_slice, TGL)
{
	struct context first, second;
	uint32_t *spinner;

	boot_guc(0);
	run_for(5 * MS);
	first = spinning(RCS, 1, 2, &spinner);
	second = spinning(RCS, 1, 2, &spinner);
	run_for(500 * US);
	for (unsigned int turn = 0; turn < 4; turn++) {
		expect_equal(running(RCS, 0), turn % 2 ? second.id : first.id);
		expect_range(read32(MISC_STATUS0) - usage_record(RCS, 0)->last_switch_in_stamp,
			     TICKS_PER_MS * 4 / 10, TICKS_PER_MS * 6 / 10);
		run_for(MS);
	}
}

TEST(guc_never_starts_a_context_that_was_disabled_while_it_waited, TGL)
{
	struct context waiting;
	uint32_t *spinner, *unused;

	boot_guc(0);
	spinning(RCS, 1, 0, &spinner);
	waiting = spinning(RCS, 1, 3, &unused);
	tell(SCHED_CONTEXT_MODE_SET, waiting.id, 0);
	expect_event(SCHED_CONTEXT_MODE_DONE, waiting.id);
	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(engine_account(RCS).batches, 1);
}

TEST(guc_shares_an_engine_between_equals, GEN12)
{
	struct context contexts[3];
	uint32_t *spinner;

	boot_guc(0);
	for (size_t i = 0; i < ARRAY_SIZE(contexts); i++)
		contexts[i] = spinning(RCS, 1, 2, &spinner);
	run_for(30 * MS);
	for (size_t i = 0; i < ARRAY_SIZE(contexts); i++)
		expect_range(*context_register(&contexts[i], CTX_TIMESTAMP), 9 * TICKS_PER_MS,
			     11 * TICKS_PER_MS);
}

TEST(guc_prefers_the_higher_priority, GEN12)
{
	struct context low, high;
	uint32_t *low_spinner, *high_spinner;

	boot_guc(0);
	low = spinning(RCS, 1, 3, &low_spinner);
	high = spinning(RCS, 1, 2, &high_spinner);
	expect_equal(running(RCS, 0), high.id);
	run_for(20 * MS);
	expect_range(*context_register(&low, CTX_TIMESTAMP), 1, TICKS_PER_MS / 10);

	tell(UPDATE_CONTEXT_POLICIES, low.id, SCHEDULING_PRIORITY, 0);
	expect_equal(running(RCS, 0), low.id);
	*low_spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(running(RCS, 0), high.id);
}

TEST(guc_takes_a_free_engine_rather_than_preempt, GEN12)
{
	struct context first, either;
	uint32_t *spinner;

	boot_guc(rig.platform->gts[1].engines ? 1 : 0);
	first = spinning(VCS, 1, 3, &spinner);
	either = spinning(VCS, 3, 0, &spinner);
	run_for(MS);
	expect_equal(running(VCS, 0), first.id);
	expect_equal(running(VCS, 1), either.id);
	expect_equal(account().engine[PROBE_ENGINE(VCS, 1)].batches, 1);
}

static struct context unyielding(uint32_t **spinner)
{
	struct context context = register_context(RCS, 1);

	tell(UPDATE_CONTEXT_POLICIES, context.id, PREEMPTION_TIMEOUT, 5000);
	emit(&context.ring, MI_ARB_ON_OFF);
	*spinner = emit_spinner(&context.ring);
	enable_context(&context);
	return context;
}

TEST(guc_confirms_disabling_once_the_context_has_left, GEN12)
{
	struct context context;
	uint32_t *spinner;

	boot_guc(0);
	context = unyielding(&spinner);
	tell(SCHED_CONTEXT_MODE_SET, context.id, 0);
	run_for(4 * MS);
	expect(!has_message());
	*spinner = MI_BATCH_BUFFER_END;
	run_for(10 * MS);
	expect_event(SCHED_CONTEXT_MODE_DONE, context.id);
	expect(!has_message());

	/* One that can be preempted leaves at once, and later goes on from there. */
	context = spinning(RCS, 1, 2, &spinner);
	tell(SCHED_CONTEXT_MODE_SET, context.id, 0);
	expect_event(SCHED_CONTEXT_MODE_DONE, context.id);
	expect_equal(running(RCS, 0), UINT32_MAX);
	enable_context(&context);
	run_for(MS);
	expect_equal(running(RCS, 0), context.id);
	expect_equal(engine_account(RCS).batches, 2);
}

TEST(guc_resets_an_engine_that_misses_its_timeout, GEN12)
{
	struct context guilty, waiting;
	uint32_t *spinner;

	boot_guc(0);
	guilty = unyielding(&spinner);
	run_for(100 * MS);
	waiting = spinning(RCS, 1, 0, &spinner);
	run_for(4900 * US);
	expect(!has_message());
	run_for(200 * US);
	expect_event(CONTEXT_RESET_NOTIFICATION, guilty.id);
	expect_equal(account().gt[0].engine_resets, 1);
	expect_equal(running(RCS, 0), waiting.id);
	expect_equal(read32(guilty.engine->status_page_register), guilty.status_page);
	expect_equal(read32(guilty.engine->base + RING_MODE_GEN7), 0);

	/* A submission that crossed the notification runs nothing. */
	tell(SCHED_CONTEXT, guilty.id);
	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(running(RCS, 0), UINT32_MAX);
}

TEST(guc_resets_a_hung_engine_only_if_its_policy_allows, TGL)
{
	struct guc_policies *policies;
	struct context context;
	uint32_t *spinner;

	boot_guc(0);
	policies = (void *)cpu(guc.policies);
	policies->global_flags = 1;
	tell(GLOBAL_SCHED_POLICY_CHANGE, guc.policies);
	probe_set(hang, PROBE_ENGINE(RCS, 0));
	context = spinning(RCS, 1, 2, &spinner);
	tell(SCHED_CONTEXT_MODE_SET, context.id, 0);
	run_for(100 * MS);
	expect(!has_message());

	policies->global_flags = 0;
	tell(GLOBAL_SCHED_POLICY_CHANGE, guc.policies);
	expect_event(CONTEXT_RESET_NOTIFICATION, context.id);
	expect_event(SCHED_CONTEXT_MODE_DONE, context.id);
}

TEST(guc_releases_a_context_that_holds_its_switchout, DG2 | MTL)
{
	struct context context;
	uint32_t page = new_page(), semaphore;

	boot_guc(0);
	context = register_context(CCS, 1);
	semaphore = context.image + HOLD_SWITCHOUT_SEMAPHORE_PPHWSP_OFFSET;
	emit(&context.ring, MI_ATOMIC_INLINE | MI_USE_GGTT | MI_ATOMIC_MOVE, semaphore, 0, 1, 0, 0,
	     0, 0, 0, 0, 0, 0);
	emit(&context.ring,
	     MI_SEMAPHORE_WAIT | MI_USE_GGTT | MI_SEMAPHORE_POLL | MI_SEMAPHORE_SAD_EQ_SDD, 0,
	     semaphore, 0);
	emit_store(&context.ring, page, 11);
	enable_context(&context);
	expect_equal(*cpu(page), 11);
	expect(engine_account(CCS).semaphore_ns);
}
