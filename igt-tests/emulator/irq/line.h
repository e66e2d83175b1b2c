/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An MSI on each rising edge of "enabled and pending". */
#ifndef EMULATOR_IRQ_LINE_H
#define EMULATOR_IRQ_LINE_H

#include "../chip/chip.h"

struct irq_line {
	struct chip *chip;
	bool asserted;
};

void irq_line_update(struct irq_line *line, bool pending);

#endif
