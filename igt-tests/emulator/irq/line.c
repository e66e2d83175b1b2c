// SPDX-License-Identifier: GPL-2.0-or-later
#include "line.h"

void irq_line_update(struct irq_line *line, bool pending)
{
	struct chip *chip = line->chip;
	bool was_asserted = line->asserted;

	line->asserted = pending && (*reg(chip, chip->platform->irq.master) & MASTER_ENABLE);
	if (line->asserted && !was_asserted) {
		chip->truth.interrupts++;
		chip->host.interrupt(chip->host.opaque);
	}
}
