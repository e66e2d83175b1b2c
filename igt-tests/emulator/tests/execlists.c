// SPDX-License-Identifier: GPL-2.0-or-later
/* Execlist submission, as the status buffer shows it. */
#include "rig.h"

#define STARTED GEN8_CTX_STATUS_IDLE_ACTIVE
#define PREEMPTED GEN8_CTX_STATUS_PREEMPTED
#define SWITCHED (GEN8_CTX_STATUS_COMPLETE | GEN8_CTX_STATUS_ELEMENT_SWITCH)
#define FINISHED (GEN8_CTX_STATUS_COMPLETE | GEN8_CTX_STATUS_ACTIVE_IDLE)
#define TICKS_PER_MS 12000

static unsigned int head = GEN8_CSB_ENTRIES - 1;

static uint32_t tail(const struct context *context)
{
	return cpu(context->status_page)[I915_HWS_CSB_WRITE_INDEX];
}

static void expect_event(const struct context *context, uint32_t status)
{
	const uint32_t *entry;

	expect(head != tail(context));
	head = (head + 1) % GEN8_CSB_ENTRIES;
	entry = cpu(context->status_page) + I915_HWS_CSB_BUF0_INDEX + 2 * head;
	expect_equal(entry[0], status);
	if (status != STARTED)
		expect_equal(entry[1], context->id);
}

TEST(execlists_status_buffer_wraps, SKL)
{
	struct context context = new_context(RCS);

	enable_interrupts(context.engine->isr, GT_CONTEXT_SWITCH_INTERRUPT);
	for (unsigned int i = 1; i <= 7; i++) {
		emit(&context.ring, MI_NOOP, MI_NOOP);
		execute(&context);
		expect_event(&context, STARTED);
		expect_event(&context, FINISHED);
		expect_equal(tail(&context), head);
		expect_equal(read32(context.engine->base + RING_CONTEXT_STATUS_PTR) & 0xff, head);
		expect_equal(*context_register(&context, CTX_RING_HEAD), 8 * i);
		expect_equal(rig.interrupts, i);
		write32(context.engine->isr + IIR, GT_CONTEXT_SWITCH_INTERRUPT);
	}
}

TEST(execlists_second_port_follows_the_first, SKL)
{
	struct context first = new_context(RCS), second = new_context(RCS);
	uint32_t page = new_page(), *spinner = emit_spinner(&first.ring);

	emit_store(&second.ring, page, 11);
	submit_ports(&first, &second, 0);
	run_for(MS);
	expect_equal(*cpu(page), 0);
	expect_equal(read32(first.engine->base + RING_EXECLIST_STATUS_HI), first.id);

	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(*cpu(page), 11);
	expect_event(&first, STARTED);
	expect_event(&first, SWITCHED);
	expect_event(&second, FINISHED);
}

static void resubmit(uint32_t flags, uint32_t status)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page(), *spinner = emit_spinner(&context.ring);

	execute(&context);
	emit_store(&context.ring, page, 11);
	submit_ports(&context, NULL, flags);
	run_for(MS);
	expect_event(&context, STARTED);
	expect_event(&context, status);
	expect_equal(*cpu(page), 0);

	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(*cpu(page), 11);
	expect_event(&context, FINISHED);
	expect_equal(engine_account(RCS).batches, 1);
}

TEST(execlists_lite_restore_moves_the_tail, SKL)
{
	resubmit(0, PREEMPTED | GEN8_CTX_STATUS_LITE_RESTORE);
}

TEST(execlists_forced_restore_is_not_lite, SKL)
{
	resubmit(GEN8_CTX_FORCE_RESTORE, PREEMPTED);
}

TEST(execlists_preempted_batch_resumes_where_it_was, SKL)
{
	struct context low = new_context(RCS), high = new_context(RCS);
	struct buffer outer = new_batch(), inner = new_batch();
	uint32_t page = new_page(), gpr = low.engine->base + RING_CS_GPR(0);

	emit_store(&inner, page + 4, 11);
	emit_wait_above(&inner, page, 0);
	emit_store_register(&inner, gpr, page + 8);
	emit(&inner, MI_BATCH_BUFFER_END);
	emit(&outer, MI_LOAD_REGISTER_IMM(1), gpr, 22);
	emit_start(&outer, &inner, MI_BATCH_SECOND_LEVEL);
	emit_store(&outer, page + 12, 33);
	emit(&outer, MI_BATCH_BUFFER_END);
	emit_start(&low.ring, &outer, 0);
	execute(&low);

	emit(&high.ring, MI_LOAD_REGISTER_IMM(1), gpr, 44);
	emit_store(&high.ring, page + 4, 55);
	emit_store(&high.ring, page, 1);
	submit_ports(&high, &low, 0);
	run_for(MS);
	expect_event(&low, STARTED);
	expect_event(&low, PREEMPTED);
	expect_event(&high, SWITCHED);
	expect_event(&low, FINISHED);
	expect_equal(cpu(page)[1], 55);
	expect_equal(cpu(page)[2], 22);
	expect_equal(cpu(page)[3], 33);
}

TEST(execlists_preemption_needs_arbitration, SKL)
{
	struct context low = new_context(RCS), high = new_context(RCS);
	uint32_t page = new_page(), *spinner;

	emit(&low.ring, MI_ARB_ON_OFF);
	spinner = emit_spinner(&low.ring);
	emit(&low.ring, MI_ARB_ON_OFF | 1, MI_ARB_CHECK);
	emit_store(&low.ring, page + 4, 22);
	execute(&low);
	emit_store(&high.ring, page, 11);
	execute(&high);
	expect_equal(cpu(page)[0], 0);

	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_equal(cpu(page)[0], 11);
	expect_equal(cpu(page)[1], 0);
}

TEST(execlists_context_timestamp_counts_its_own_time, SKL)
{
	struct context first = new_context(RCS), second = new_context(RCS);

	emit_spinner(&first.ring);
	emit_spinner(&second.ring);
	execute(&first);
	execute(&second);
	run_for(5 * MS);
	execute(&first);
	expect_range(read32(first.engine->base + RING_CTX_TIMESTAMP), 2 * TICKS_PER_MS - 100,
		     2 * TICKS_PER_MS + 100);
	expect_range(*context_register(&second, CTX_TIMESTAMP), 6 * TICKS_PER_MS - 100,
		     6 * TICKS_PER_MS + 100);
}

TEST(execlists_draw_is_charged_to_the_context_that_drew, SKL)
{
	struct context low = new_context(RCS), high = new_context(RCS);

	for (unsigned int i = 0; i < 3; i++)
		emit_draw(&low.ring, POINTLIST, 350000, 1);
	execute(&low);
	emit(&high.ring, MI_NOOP, MI_NOOP);
	submit(&high);
	run_for(100 * MS);
	expect_event(&low, STARTED);
	expect_event(&low, PREEMPTED);
	expect_event(&high, FINISHED);
	expect_range(*context_register(&high, CTX_TIMESTAMP), 0, 100);
	expect_equal(*context_register(&low, CTX_RING_HEAD), low.ring.used / 3);
	expect(*context_register(&low, CTX_TIMESTAMP) > TICKS_PER_MS);
}

TEST(execlists_bad_submissions_are_reported, SKL)
{
	struct context context = new_context(RCS);

	for (unsigned int i = 0; i < 4; i++)
		write32(context.engine->base + RING_ELSP, 0);
	expect_report("port 0 empty");

	write32(context.engine->base + RING_MODE_GEN7, MASKED_DISABLE(GFX_RUN_LIST_ENABLE));
	execute(&context);
	expect_report("execlists off");
	expect_equal(engine_account(RCS).busy_ns, 0);
}
