// SPDX-License-Identifier: GPL-2.0-or-later
/* Hangs and resets. */
#include "rig.h"

TEST(hang_lasts_until_the_engine_is_reset, BOTH)
{
	for (unsigned int i = 0; i < rig.engine_count; i++) {
		struct context context = new_context(i);
		uint32_t page = new_page();

		probe_set(hang, PROBE_ENGINE(i, 0));
		emit_store(&context.ring, page, 11);
		execute(&context);
		expect_equal(engine_account(i).busy_ns, MS);

		write32(GEN6_GDRST, context.engine->reset_domain);
		expect_equal(read32(GEN6_GDRST), 0);
		expect_equal(read32(context.engine->base + RING_CTL), 0);
		run_for(MS);
		expect_equal(engine_account(i).busy_ns, MS);

		context = new_context(i);
		emit_store(&context.ring, page + 4, 22);
		execute(&context);
		expect_equal(cpu(page)[0], 0);
		expect_equal(cpu(page)[1], 22);
	}
}

TEST(reset_of_one_engine_spares_the_others, BOTH)
{
	struct context render = new_context(RCS), copy = new_context(BCS);

	emit_spinner(&render.ring);
	emit_spinner(&copy.ring);
	submit(&render);
	execute(&copy);
	write32(GEN6_GDRST, render.engine->reset_domain);
	run_for(MS);
	write32(GEN6_GDRST, GEN6_GRDOM_FULL);
	run_for(MS);
	expect_equal(engine_account(RCS).busy_ns, MS);
	expect_equal(engine_account(BCS).busy_ns, 2 * MS);
	expect_equal(account().gt[0].engine_resets, 1);
	expect_equal(account().gt[0].full_resets, 1);
}

TEST(reset_request_pauses_the_engine, SKL)
{
	struct context context = new_context(RCS);
	uint32_t control = context.engine->base + RING_RESET_CTL, page = new_page();
	uint32_t *spinner = emit_spinner(&context.ring);

	emit_store(&context.ring, page, 11);
	execute(&context);
	expect_equal(read32(control), 0);
	write32(control, MASKED_ENABLE(RESET_CTL_REQUEST_RESET));
	expect(read32(control) & RESET_CTL_READY_TO_RESET);
	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(*cpu(page), 0);

	write32(control, MASKED_DISABLE(RESET_CTL_REQUEST_RESET));
	run_for(MS);
	expect_equal(*cpu(page), 11);
}

TEST(reset_context_resumes_at_the_head_that_the_driver_sets, SKL)
{
	struct context guilty = new_context(RCS), other = new_context(RCS);
	uint32_t page = new_page(), head;

	/* Preemption leaves the spinner's address in the image. */
	emit_spinner(&guilty.ring);
	head = guilty.ring.used;
	emit_store(&guilty.ring, page, 11);
	execute(&guilty);
	execute(&other);
	execute(&guilty);

	write32(GEN6_GDRST, guilty.engine->reset_domain);
	new_context(RCS);
	*context_register(&guilty, CTX_RING_HEAD) = head;
	execute(&guilty);
	expect_equal(*cpu(page), 11);
}
