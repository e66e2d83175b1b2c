/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The platform's registers that have no block behind them. */
#ifndef EMULATOR_BUS_SIMPLE_H
#define EMULATOR_BUS_SIMPLE_H

#include "../chip/gt.h"

#define MAX_SIMPLE_REGISTERS 96

struct simple_registers {
	struct simple_state {
		struct chip *chip;
		uint32_t bits;
	} states[MAX_SIMPLE_REGISTERS];
	unsigned int count;
};

void simple_registers_add(struct simple_registers *simple, const struct gt *gt,
			  const struct simple_register *rows);

#endif
