// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Arithmetic on the general registers, and on memory.
 * Evidence: Mesa's genxml and mi_builder.h, and i915's gen8_engine_cs.c.
 */
#include "table.h"

#define GENERAL_REGISTERS 16
#define INVERTED 0x400 /* in the opcode of a load or a store */

#define ATOMIC_RETURNS FLAG(16)
#define ATOMIC_INLINE FLAG(18)
#define ATOMIC_USE_GGTT FLAG(22)
#define ATOMIC_RETURN_REGISTER 4

/* An instruction's opcode */
enum { NOOP, LOAD = 0x80, LOAD0, ADD = 0x100, SUB, AND, OR, XOR, SHL, SHR, SAR, STORE = 0x180 };
/* And its operands, after the general registers */
enum { SRCA = 0x20, SRCB, ACCU = 0x31, ZF, CF };

/* Only the general registers outlast a command. */
struct alu {
	const struct engine *engine;
	uint64_t a, b, accumulator;
	bool carry;
};

static uint32_t general_register(uint32_t number)
{
	return RING_GPR + 8 * number;
}

/* A flag that is set reads as all ones. */
static bool read_operand(const struct alu *alu, uint32_t operand, uint64_t *value)
{
	if (operand < GENERAL_REGISTERS)
		*value = engine_reg64(alu->engine, general_register(operand));
	else if (operand == ACCU)
		*value = alu->accumulator;
	else if (operand == ZF)
		*value = alu->accumulator ? 0 : UINT64_MAX;
	else if (operand == CF)
		*value = alu->carry ? UINT64_MAX : 0;
	else
		return false;

	return true;
}

static bool move(struct alu *alu, uint32_t opcode, uint32_t target, uint32_t source)
{
	const uint32_t kind = opcode & ~(uint32_t)INVERTED;
	uint64_t value = 0;

	if (kind != LOAD0 && !read_operand(alu, source, &value))
		return false;
	if (opcode & INVERTED)
		value = ~value;

	if (kind == STORE && target < GENERAL_REGISTERS)
		engine_set_reg64(alu->engine, general_register(target), value);
	else if (kind != STORE && target == SRCA)
		alu->a = value;
	else if (kind != STORE && target == SRCB)
		alu->b = value;
	else
		return false;

	return true;
}

static bool calculate(struct alu *alu, uint32_t opcode)
{
	const uint64_t a = alu->a, b = alu->b, sign = a >> 63 ? UINT64_MAX : 0;
	const unsigned int shift = b & 63;
	const uint64_t results[] = { a + b, a - b,	a & b,	    a | b,
				     a ^ b, a << shift, a >> shift, ((a ^ sign) >> shift) ^ sign };

	if (opcode >= SHL && alu->engine->chip->platform->generation < 125)
		return false;

	alu->accumulator = results[opcode - ADD];
	alu->carry = opcode == ADD ? a + b < a : opcode == SUB && a < b;
	return true;
}

static bool run_instruction(struct alu *alu, uint32_t instruction)
{
	const uint32_t opcode = instruction >> 20, kind = opcode & ~(uint32_t)INVERTED;

	if (kind == LOAD || kind == LOAD0 || kind == STORE)
		return move(alu, opcode, instruction >> 10 & 0x3ff, instruction & 0x3ff);
	if (opcode >= ADD && opcode <= SAR)
		return calculate(alu, opcode);

	return opcode == NOOP;
}

static enum outcome math(struct stream *stream)
{
	struct alu alu = { .engine = stream->engine };

	for (unsigned int i = 1; i < stream->length; i++)
		if (!run_instruction(&alu, stream->dword[i]))
			return command_unknown(stream);

	return COMMAND_DONE;
}

/* The operand is in the command, in every other dword, or else in the first general register. */
static enum outcome atomic(struct stream *stream)
{
	const struct engine *engine = stream->engine;
	const uint32_t header = stream->dword[0], operation = header >> 8 & 0x1f;
	const uint32_t width = header >> 19 & 3;
	const size_t size = sizeof(uint32_t) << width;
	unsigned int cursor = 1;
	struct address address = command_operand(stream, &cursor, header & ATOMIC_USE_GGTT);
	uint64_t old = 0, operand = engine_reg64(engine, general_register(0));

	if (width > 1 || ((header & ATOMIC_INLINE) && stream->length < 11))
		return command_unknown(stream);
	if (header & ATOMIC_INLINE)
		operand = join_dwords(stream->dword[3], stream->dword[5]);
	if (!gtt_read(&engine->space, address, &old, size))
		return COMMAND_FAULTED;

	const uint64_t results[] = {
		[1] = old & operand, old | operand, old ^ operand, operand, old + 1, old - 1,
		old + operand,	     old - operand
	};

	if (!operation || operation >= COUNT_OF(results))
		return command_unknown(stream);
	if (header & ATOMIC_RETURNS)
		engine_set_reg64(engine, general_register(ATOMIC_RETURN_REGISTER), old);

	return command_store(stream, address, &results[operation], size);
}

const struct command_info math_commands[] = {
	{ "MI_MATH", MI(0x1a), FROM(75), 0xff, 2, 0, math },
	{ "MI_ATOMIC", MI(0x2f), FROM(80), 0xff, 3, 0, atomic },
	{ 0 },
};
