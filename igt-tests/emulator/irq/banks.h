/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Interrupts before gen11: banks of mask, identity and enable registers. */
#ifndef EMULATOR_IRQ_BANKS_H
#define EMULATOR_IRQ_BANKS_H

#include "line.h"

void irq_banks_init(struct irq_line *line);
void irq_banks_raise(struct irq_line *line, unsigned int bank, uint32_t bits);

#endif
