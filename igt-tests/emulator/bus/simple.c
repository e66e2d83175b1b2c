// SPDX-License-Identifier: GPL-2.0-or-later
#include <assert.h>

#include "simple.h"

static uint32_t read_constant(void *block, uint32_t offset)
{
	const struct simple_state *state = block;

	return state->bits;
}

static void write_self_clearing(void *block, uint32_t offset, uint32_t value)
{
	const struct simple_state *state = block;

	*reg(state->chip, offset) = value & ~state->bits;
}

void simple_registers_add(struct simple_registers *simple, const struct gt *gt,
			  const struct simple_register *rows)
{
	for (const struct simple_register *row = rows; row && row->offset; row++) {
		struct simple_state *state = &simple->states[simple->count++];

		assert(simple->count <= MAX_SIMPLE_REGISTERS);
		*state = (struct simple_state){ gt->chip, row->bits };

		switch (row->kind) {
		case REGISTER_CONSTANT:
			gt_claim(gt, row->offset, state, read_constant, NULL);
			break;
		case REGISTER_PRESET:
			*gt_reg(gt, row->offset) = row->bits;
			gt_claim_stored(gt, row->offset, 1);
			break;
		case REGISTER_SELF_CLEARING:
			gt_claim(gt, row->offset, state, NULL, write_self_clearing);
			break;
		case REGISTER_WRITE_1_TO_CLEAR:
			gt_claim(gt, row->offset, gt->chip, NULL, chip_write_1_to_clear);
			break;
		}
	}
}
