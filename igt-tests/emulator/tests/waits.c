// SPDX-License-Identifier: GPL-2.0-or-later
/* Semaphores and waits for the display. */
#include "rig.h"

static uint32_t wait_flags(const struct context *context)
{
	return read32(context->engine->base + RING_CTL) & (RING_WAIT | RING_WAIT_SEMAPHORE);
}

TEST(semaphore_waits_for_the_cpu, BOTH)
{
	struct context context = new_context(RCS);
	struct buffer batch = new_batch();
	uint32_t page = new_page();

	*cpu(page) = 5;
	emit_wait_above(&batch, page, 5);
	emit_store(&batch, page + 4, 11);
	emit(&batch, MI_BATCH_BUFFER_END);
	emit_start(&context.ring, &batch, 0);
	execute(&context);
	expect_equal(cpu(page)[1], 0);
	expect_equal(wait_flags(&context), RING_WAIT_SEMAPHORE);
	expect(read32(context.engine->base + RING_MI_MODE) & MODE_IDLE);
	expect_equal(read32(context.engine->base + RING_ACTHD), (uint32_t)PPGTT(batch.start));

	*cpu(page) = 6;
	run_for(MS);
	expect_equal(cpu(page)[1], 11);
	expect(is_idle(&context));
	expect_range(engine_account(RCS).semaphore_ns, 990 * US, 1100 * US);
}

TEST(semaphore_sees_another_engine_at_once, BOTH)
{
	struct context waiter = new_context(RCS), signaller = new_context(BCS);
	uint32_t page = new_page();

	emit_wait_above(&waiter.ring, page, 0);
	submit(&waiter);
	run_for(1000 * MS);
	expect_equal(wait_flags(&waiter), RING_WAIT_SEMAPHORE);

	emit_store(&signaller.ring, page, 1);
	submit(&signaller);
	run_for(5 * US);
	expect(is_idle(&waiter));
}

TEST(semaphore_comparisons, SKL)
{
	/* For memory below, at and above the operand, in the order of MI_SEMAPHORE_SAD_*_SDD */
	static const bool passes[][3] = { { 0, 0, 1 }, { 0, 1, 1 }, { 1, 0, 0 },
					  { 1, 1, 0 }, { 0, 1, 0 }, { 1, 0, 1 } };
	uint32_t page = new_page();

	for (uint32_t test = 0; test < ARRAY_SIZE(passes); test++) {
		for (uint32_t i = 0; i < 3; i++) {
			struct context context = new_context(RCS);

			*cpu(page) = BIT(31) - 1 + i;
			emit(&context.ring, MI_SEMAPHORE_WAIT | MI_SEMAPHORE_POLL | test << 12,
			     BIT(31));
			emit_address(&context.ring, PPGTT(page));
			execute(&context);
			expect_equal(is_idle(&context), passes[test][i]);
			write32(GEN6_GDRST, GEN6_GRDOM_FULL);
		}
	}
}

TEST(semaphore_interrupts_once, SKL)
{
	struct context context = new_context(RCS);

	enable_interrupts(context.engine->isr, GT_WAIT_SEMAPHORE_INTERRUPT);
	emit_wait_above(&context.ring, new_page(), 0);
	execute(&context);
	write32(context.engine->isr + IIR, GT_WAIT_SEMAPHORE_INTERRUPT);
	run_for(MS);
	expect_equal(rig.interrupts, 1);
}

TEST(display_wait_needs_an_event_after_it_began, BOTH)
{
	struct context context = new_context(BCS);
	uint32_t page = new_page();

	probe_set(display_event, 1);
	emit(&context.ring, MI_WAIT_FOR_EVENT, MI_NOOP); /* names no event */
	emit_store(&context.ring, page, 11);
	emit(&context.ring, MI_WAIT_FOR_EVENT | BIT(3), MI_NOOP);
	execute(&context);
	emit_store(&context.ring, page, 22);
	execute(&context);
	expect_equal(*cpu(page), 11);
	expect_equal(wait_flags(&context), RING_WAIT);

	probe_set(display_event, 1);
	run_for(MS);
	expect_equal(*cpu(page), 22);
	expect_range(engine_account(BCS).event_wait_ns, 1990 * US, 2 * MS);
}
