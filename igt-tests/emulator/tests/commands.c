// SPDX-License-Identifier: GPL-2.0-or-later
/* Rings, batches, stores and register commands. */
#include "rig.h"

TEST(ring_runs_up_to_its_tail_on_each_engine, BOTH)
{
	for (unsigned int i = 0; i < rig.engine_count; i++) {
		struct context context = new_context(i);
		uint32_t page = new_page();

		emit_store(&context.ring, page, 11);
		submit(&context);
		emit_store(&context.ring, page, 22);
		run_for(MS);
		expect_equal(*cpu(page), 11);
		execute(&context);
		expect_equal(*cpu(page), 22);
		expect(is_idle(&context));
	}
	expect_equal(gpu_next_event(rig.gpu), GPU_NEVER);
}

TEST(ring_wraps, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	/* 16 bytes each, so that the ring ends in the middle of a submission. */
	for (uint32_t i = 0; i < 600; i++) {
		emit_store(&context.ring, page + 4 * i, i + 1);
		if (i % 100 == 99)
			execute(&context);
	}
	for (uint32_t i = 0; i < 600; i++)
		expect_equal(cpu(page)[i], i + 1);
	expect(is_idle(&context));
}

TEST(ring_start_is_a_page_address, IVB)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	write32(context.engine->base + RING_START, context.ring.start | 0xffe);
	emit_store(&context.ring, page, 11);
	execute(&context);
	expect_equal(*cpu(page), 11);
}

TEST(ring_waits_while_stopped, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	write32(context.engine->base + RING_MI_MODE, MASKED_ENABLE(STOP_RING));
	emit_store(&context.ring, page, 11);
	execute(&context);
	expect_equal(*cpu(page), 0);
	expect_equal(engine_account(RCS).busy_ns, 0);

	write32(context.engine->base + RING_MI_MODE, MASKED_DISABLE(STOP_RING));
	run_for(MS);
	expect_equal(*cpu(page), 11);
}

TEST(batch_chained_returns_to_the_ring, BOTH)
{
	struct context context = new_context(BCS);
	struct buffer first = new_batch(), second = new_batch();
	uint32_t page = new_page();

	emit_start(&first, &second, 0);
	emit_store(&first, page, 11);
	emit(&second, MI_NOOP, MI_NOOP, MI_NOOP);
	emit_store(&second, page + 4, 22);
	emit(&second, MI_BATCH_BUFFER_END);
	emit_start(&context.ring, &first, 0);
	emit_store(&context.ring, page + 8, 33);
	execute(&context);
	expect_equal(cpu(page)[0], 0);
	expect_equal(cpu(page)[1], 22);
	expect_equal(cpu(page)[2], 33);
	expect_equal(engine_account(BCS).batches, 1);
}

TEST(batch_second_level_returns_to_the_first, SKL)
{
	struct context context = new_context(RCS);
	struct buffer first = new_batch(), second = new_batch();
	uint32_t page = new_page();

	emit_start(&first, &second, MI_BATCH_SECOND_LEVEL);
	emit_store(&first, page, 11);
	emit(&first, MI_BATCH_BUFFER_END);
	emit_store(&second, page, 22);
	emit_store(&second, page + 4, 33);
	emit(&second, MI_BATCH_BUFFER_END);
	emit_start(&context.ring, &first, 0);
	execute(&context);
	expect_equal(cpu(page)[0], 11);
	expect_equal(cpu(page)[1], 33);
	expect(is_idle(&context));
}

TEST(batch_has_no_third_level, SKL)
{
	struct context context = new_context(RCS);
	struct buffer batch = new_batch();

	emit_start(&batch, &batch, MI_BATCH_SECOND_LEVEL);
	emit_start(&context.ring, &batch, 0);
	execute(&context);
	expect_report("malformed command");
}

TEST(batch_conditional_end, BOTH)
{
	struct context context = new_context(RCS);
	struct buffer batch = new_batch();
	uint32_t page = new_page();

	emit(&batch, MI_CONDITIONAL_BATCH_BUFFER_END | MI_DO_COMPARE | (1 + rig.skl), 5);
	emit_address(&batch, PPGTT(page));
	emit_store(&batch, page + 4, 1);
	emit(&batch, MI_BATCH_BUFFER_END);

	for (uint32_t value = 4; value <= 6; value++) {
		*cpu(page) = value;
		emit_start(&context.ring, &batch, 0);
		execute(&context);
		expect_equal(cpu(page)[1], value > 5);
		expect(is_idle(&context));
	}
}

TEST(batch_spins_until_the_cpu_ends_it, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t *spinner = emit_spinner(&context.ring);

	submit(&context);
	run_for(10 * MS);
	expect(!is_idle(&context));
	*spinner = MI_BATCH_BUFFER_END;
	run_for(110 * US);
	expect(is_idle(&context));
}

TEST(batch_sees_its_own_stores, BOTH)
{
	struct context context = new_context(RCS);
	struct buffer batch = new_batch();

	emit_store(&batch, batch.start + 16, MI_BATCH_BUFFER_END);
	emit(&batch, UINT32_MAX);
	emit_start(&context.ring, &batch, 0);
	execute(&context);
	expect(is_idle(&context));
}

TEST(batch_may_end_just_before_an_unmapped_page, BOTH)
{
	struct context context = new_context(RCS);
	struct buffer batch = { .start = RAM_SIZE - 8 };

	emit(&batch, MI_NOOP, MI_BATCH_BUFFER_END);
	emit_start(&context.ring, &batch, 0);
	execute(&context);
	expect(is_idle(&context));
}

TEST(store_to_the_status_page, BOTH)
{
	struct context context = new_context(VCS);

	emit(&context.ring, MI_STORE_DWORD_INDEX, 0x100, 11);
	emit(&context.ring,
	     (MI_FLUSH_DW + rig.skl) | MI_FLUSH_DW_OP_STOREDW | MI_FLUSH_DW_STORE_INDEX);
	emit_address(&context.ring, 0x108 | MI_FLUSH_DW_USE_GTT);
	emit(&context.ring, 22);
	execute(&context);
	expect_equal(*cpu(context.status_page + 0x100), 11);
	expect_equal(*cpu(context.status_page + 0x108), 22);
}

TEST(store_to_the_status_page_of_a_context, SKL)
{
	struct context context = new_context(RCS);

	emit_pipe_control(&context.ring, PIPE_CONTROL_QW_WRITE | PIPE_CONTROL_STORE_DATA_INDEX,
			  0xd0, 11);
	execute(&context);
	expect_equal(*cpu(context.image + 0xd0), 11);
	expect_equal(*cpu(context.status_page + 0xd0), 0);
}

TEST(store_by_pipe_control, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page(), flags = PIPE_CONTROL_GLOBAL_GTT_IVB;
	uint64_t before = gpu_mmio_read(rig.gpu, context.engine->base + RING_TIMESTAMP, 8);

	emit_pipe_control(&context.ring, flags, page, 11);
	emit_pipe_control(&context.ring, flags | PIPE_CONTROL_QW_WRITE, page + 8, 0x100000002);
	emit_pipe_control(&context.ring, flags | PIPE_CONTROL_WRITE_TIMESTAMP, page + 16, 0);
	execute(&context);
	expect_equal(cpu64(page)[0], 0);
	expect_equal(cpu64(page)[1], 0x100000002);
	expect_range(cpu64(page)[2], before + 1, before + 100);
}

TEST(register_commands, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page(), base = context.engine->base;

	*cpu(page) = 33;
	emit(&context.ring, MI_LOAD_REGISTER_IMM(2), base + RING_CS_GPR(0), 11,
	     base + RING_CS_GPR(1), 22);
	emit(&context.ring, (MI_LOAD_REGISTER_MEM + rig.skl) | MI_USE_GGTT, base + RING_CS_GPR(2));
	emit_address(&context.ring, page);
	emit(&context.ring, MI_LOAD_REGISTER_REG, base + RING_CS_GPR(1), base + RING_CS_GPR(3));
	for (unsigned int i = 0; i < 4; i++)
		emit_store_register(&context.ring, base + RING_CS_GPR(i), page + 16 + 4 * i);
	execute(&context);
	expect_equal(cpu(page)[4], 11);
	expect_equal(cpu(page)[5], 22);
	expect_equal(cpu(page)[6], 33);
	expect_equal(cpu(page)[7], 22);
}

TEST(unknown_commands_are_reported_and_stop_the_engine, BOTH)
{
	const uint32_t headers[] = {
		MI_INSTR(0x3f, 0),
		UINT32_MAX,
		MI_BATCH_BUFFER_END, /* in the ring */
		MI_INSTR(0x20, 0), /* a store that is too short */
		MI_INSTR(0x22, 2), /* a register with no value */
		GFX_OP_PIPE_CONTROL(6), /* not on this engine */
		rig.skl ? MI_SET_CONTEXT : MI_SEMAPHORE_WAIT | MI_SEMAPHORE_POLL,
	};

	for (size_t i = 0; i < ARRAY_SIZE(headers); i++) {
		struct context context = new_context(BCS);

		emit(&context.ring, headers[i], 0, 0, 0, 0, 0, 0, 0);
		execute(&context);
		expect_report("bcs0: unknown or malformed command");
		expect(!is_idle(&context));
		write32(GEN6_GDRST, GEN6_GRDOM_FULL);
	}
}
