/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The interrupt controller, of whichever kind the platform has. */
#ifndef EMULATOR_IRQ_IRQ_H
#define EMULATOR_IRQ_IRQ_H

#include "identity.h"

struct irq {
	struct irq_line line;
	struct irq_identities identities;
};

void irq_init(struct irq *irq, struct chip *chip);
void irq_add_source(struct irq *irq, struct irq_source *source);
void irq_raise(struct irq *irq, struct irq_source *source, uint32_t causes);

#endif
