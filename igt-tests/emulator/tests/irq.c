// SPDX-License-Identifier: GPL-2.0-or-later
/* Interrupts: masks and edges. */
#include "rig.h"

static void user_interrupt(struct context *context)
{
	emit(&context->ring, MI_USER_INTERRUPT, MI_NOOP);
	execute(context);
}

TEST(irq_each_engine_has_its_own_bit, BOTH)
{
	for (unsigned int i = 0; i < rig.engine_count; i++) {
		struct context context = new_context(i);
		const struct engine *engine = context.engine;

		enable_interrupts(engine->isr, engine->user_interrupt);
		user_interrupt(&context);
		expect_equal(rig.interrupts, i + 1);
		expect_equal(read32(engine->isr + IIR), engine->user_interrupt);
		expect_equal(read32(master_irq()), MASTER_IRQ_CONTROL | engine->master_bit);
		write32(engine->isr + IIR, engine->user_interrupt);
		expect_equal(read32(master_irq()), MASTER_IRQ_CONTROL);
	}
}

TEST(irq_masked_is_lost, BOTH)
{
	struct context context = new_context(BCS);
	const struct engine *engine = context.engine;
	const uint32_t masks[] = { engine->isr + IMR, engine->base + RING_IMR };

	expect_equal(read32(engine->isr + IMR), UINT32_MAX);
	enable_interrupts(engine->isr, engine->user_interrupt);
	for (size_t i = 0; i < ARRAY_SIZE(masks); i++) {
		write32(masks[i], UINT32_MAX);
		user_interrupt(&context);
		write32(masks[i], ~engine->user_interrupt);
		expect_equal(read32(engine->isr + IIR), 0);
	}
	user_interrupt(&context);
	expect_equal(rig.interrupts, 1);
}

TEST(irq_disabled_is_kept, BOTH)
{
	struct context context = new_context(RCS);
	const struct engine *engine = context.engine;
	const uint32_t enables[] = { engine->isr + IER, master_irq() };

	enable_interrupts(engine->isr, engine->user_interrupt);
	for (size_t i = 0; i < ARRAY_SIZE(enables); i++) {
		write32(enables[i], 0);
		user_interrupt(&context);
		expect_equal(rig.interrupts, i);
		enable_interrupts(engine->isr, engine->user_interrupt);
		expect_equal(rig.interrupts, i + 1);
		write32(engine->isr + IIR, engine->user_interrupt);
	}
}

TEST(irq_is_sent_on_edges_alone, BOTH)
{
	struct context render = new_context(RCS), copy = new_context(BCS);
	uint32_t isr = render.engine->isr;

	enable_interrupts(isr, render.engine->user_interrupt | copy.engine->user_interrupt);
	user_interrupt(&render);
	user_interrupt(&render);
	user_interrupt(&copy);
	write32(isr + IIR, render.engine->user_interrupt);
	expect_equal(read32(isr + IIR), copy.engine->user_interrupt);
	expect_equal(rig.interrupts, 1);

	/* As the driver's handler does, so as not to lose what is still pending. */
	write32(master_irq(), 0);
	write32(master_irq(), MASTER_IRQ_CONTROL);
	expect_equal(rig.interrupts, 2);
	expect_equal(account().interrupts, 2);
}
