// SPDX-License-Identifier: GPL-2.0-or-later
/* Arithmetic and predication in the command streamer. */
#include "rig.h"

#define GPR(n) (0x2600 + 8 * (n))
#define ALU(opcode, first, second) ((uint32_t)(opcode) << 20 | (first) << 10 | (second))
#define MI_MATH(instructions) MI_INSTR(0x1a, (instructions)-1)
#define MI_PREDICATE(load, combine, compare) \
	MI_INSTR(0x0c, (load) << 6 | (combine) << 3 | (compare))
#define MI_SET_PREDICATE(mode) MI_INSTR(0x01, mode)
#define PREDICATE_SRC0 0x2400
#define PREDICATE_RESULT 0x2418
#define PREDICATED_JUMP (1u << 15)

enum { LOAD = 0x80, LOAD1 = 0x481, ADD = 0x100, SUB, AND, OR, XOR, SHL, SHR, SAR, STORE = 0x180 };
enum { STOREINV = 0x580, SRCA = 0x20, SRCB, ACCU = 0x31, ZF, CF };

static void emit_set(struct buffer *buffer, uint32_t offset, uint64_t value)
{
	emit(buffer, MI_LOAD_REGISTER_IMM(2), offset, (uint32_t)value, offset + 4, value >> 32);
}

static uint64_t result_in(struct context *context, uint32_t offset)
{
	uint32_t page = new_page();

	emit_store_register(&context->ring, offset, page);
	emit_store_register(&context->ring, offset + 4, page + 4);
	execute(context);
	return *cpu64(page);
}

TEST(math_has_64_bits_and_flags, SKL | DG2)
{
	static const struct {
		uint32_t operation, store, source;
		uint64_t a, b, result;
	} cases[] = {
		{ ADD, STORE, ACCU, 0xffffffff, 2, 0x100000001 },
		{ ADD, STORE, CF, UINT64_MAX, 1, UINT64_MAX },
		{ SUB, STORE, ACCU, 3, 5, -2ull },
		{ SUB, STORE, CF, 3, 5, UINT64_MAX },
		{ SUB, STORE, CF, 5, 5, 0 },
		{ SUB, STORE, ZF, 5, 5, UINT64_MAX },
		{ SUB, STOREINV, ZF, 6, 5, UINT64_MAX },
		{ AND, STORE, ACCU, 12, 10, 8 },
		{ OR, STORE, ACCU, 12, 10, 14 },
		{ XOR, STORE, ACCU, 12, 10, 6 },
		{ SHL, STORE, ACCU, 3, 32, 0x300000000 },
		{ SHR, STORE, ACCU, -8ull, 32, 0xffffffff },
		{ SAR, STORE, ACCU, -8ull, 2, -2ull },
	};
	struct context context = new_context(RCS);

	for (size_t i = 0; i < ARRAY_SIZE(cases) && (rig.gen12 || cases[i].operation < SHL); i++) {
		emit_set(&context.ring, GPR(0), cases[i].a);
		emit_set(&context.ring, GPR(15), cases[i].b);
		emit(&context.ring, MI_MATH(4), ALU(LOAD, SRCA, 0), ALU(LOAD, SRCB, 15),
		     ALU(cases[i].operation, 0, 0), ALU(cases[i].store, 2, cases[i].source));
		expect_equal(result_in(&context, GPR(2)), cases[i].result);
	}

	emit(&context.ring, MI_MATH(4), ALU(LOAD1, SRCA, 0), ALU(LOAD1, SRCB, 0), ALU(ADD, 0, 0),
	     ALU(STORE, 2, ACCU));
	expect_equal(result_in(&context, GPR(2)), -2ull);

	emit(&context.ring, MI_MATH(1), ALU(STORE, 16, ACCU));
	execute(&context);
	expect_report("malformed");
}

TEST(atomics_and_copies_change_memory, SKL)
{
	const uint32_t increment = 5 << 8, add_8_bytes = 1 << 19 | 0x27 << 8, returns = 1 << 16;
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	*cpu(page) = UINT32_MAX;
	emit(&context.ring, MI_INSTR(0x2f, 1) | MI_USE_GGTT | increment, page, 0);
	emit_set(&context.ring, GPR(0), 0x500000007);
	emit(&context.ring, MI_INSTR(0x2f, 1) | MI_USE_GGTT | add_8_bytes, page, 0);
	emit(&context.ring, MI_INSTR(0x2f, 1) | MI_USE_GGTT | add_8_bytes | returns, page, 0);
	emit(&context.ring, MI_INSTR(0x2e, 3) | MI_USE_GGTT);
	emit_address(&context.ring, PPGTT(page + 8));
	emit_address(&context.ring, page + 4);
	expect_equal(result_in(&context, GPR(4)), 0x500000007);
	expect_equal(cpu64(page)[0], 0xa0000000e);
	expect_equal(cpu64(page)[1], 0xa);
}

TEST(predicate_decides_whether_a_draw_runs, BOTH)
{
	enum { SET, AND_WITH, OR_WITH, XOR_WITH, PLAIN = 2, INVERTED = 3 };
	enum { TRUE, FALSE, EQUAL };
	static const uint32_t steps[][2] = {
		{ MI_PREDICATE(PLAIN, SET, EQUAL), false },
		{ MI_PREDICATE(INVERTED, SET, EQUAL), true },
		{ MI_PREDICATE(PLAIN, OR_WITH, FALSE), true },
		{ MI_PREDICATE(PLAIN, XOR_WITH, TRUE), false },
		{ MI_PREDICATE(PLAIN, AND_WITH, TRUE), false },
		{ MI_PREDICATE(INVERTED, OR_WITH, FALSE), true },
	};
	struct context context = new_context(RCS);
	uint64_t drawn = 0;

	emit(&context.ring, GFX_OP_3DSTATE_VF_STATISTICS | 1, MI_NOOP);
	emit_set(&context.ring, PREDICATE_SRC0, UINT64_C(1) << 32);
	emit_draw(&context.ring, POINTLIST, 0, 1);
	for (size_t i = 0; i < ARRAY_SIZE(steps); i++) {
		emit(&context.ring, steps[i][0], GEN7_3DPRIMITIVE | 1 << 8, POINTLIST, 1, 0, 1, 0,
		     0);
		execute(&context);
		drawn += steps[i][1];
		expect_equal(account().statistics[PROBE_IA_VERTICES], drawn);
	}
}

TEST(predicate_decides_whether_a_store_or_a_jump_runs, SKL | TGL)
{
	for (uint32_t holds = 0; holds <= 1; holds++) {
		struct context context = new_context(RCS);
		struct buffer first = new_batch(), second = new_batch();
		uint32_t page = new_page();

		emit_set(&first, PREDICATE_RESULT, holds * 0x100000001);
		emit(&first, MI_INSTR(0x24, 2) | MI_USE_GGTT | 1 << 21, PREDICATE_RESULT, page, 0);
		emit_start(&first, &second, PREDICATED_JUMP);
		emit(&first, MI_BATCH_BUFFER_END);
		emit_store(&second, page + 4, 1);
		emit(&second, MI_BATCH_BUFFER_END);
		*cpu(page) = 9;
		emit_start(&context.ring, &first, 0);
		execute(&context);
		expect_equal(cpu(page)[0], holds ? 1 : 9);
		expect_equal(cpu(page)[1], holds);
	}
}

/* As i915 finds out whether a batch has left it on. */
TEST(set_predicate_skips_all_but_plain_jumps, DG2 | MTL)
{
	const uint32_t if_clear = 3;

	for (uint32_t holds = 0; holds <= 1; holds++) {
		struct context context = new_context(RCS);
		struct buffer user = new_batch(), check = new_batch();
		uint32_t page = new_page();

		emit_set(&user, PREDICATE_RESULT, holds);
		emit(&user, MI_SET_PREDICATE(if_clear), MI_BATCH_BUFFER_END);
		emit_store(&check, page, 1);
		emit(&check, MI_BATCH_BUFFER_END | PREDICATED_JUMP, MI_SET_PREDICATE(0));
		emit_store(&check, page, 2);
		emit(&check, MI_BATCH_BUFFER_END);
		emit_start(&context.ring, &user, 0);
		emit_start(&context.ring, &check, 0);
		execute(&context);
		expect_equal(*cpu(page), holds ? 1 : 2);
		expect(is_idle(&context));
	}
}
