// SPDX-License-Identifier: GPL-2.0-or-later
#include "banks.h"
#include "irq.h"

static bool has_banks(const struct irq *irq)
{
	return irq->line.chip->platform->irq.banks;
}

void irq_init(struct irq *irq, struct chip *chip)
{
	irq->line.chip = chip;

	if (has_banks(irq))
		irq_banks_init(&irq->line);
	else
		irq_identities_init(&irq->identities, &irq->line);
}

void irq_add_source(struct irq *irq, struct irq_source *source)
{
	if (!has_banks(irq))
		irq_identities_add(&irq->identities, source);
}

void irq_raise(struct irq *irq, struct irq_source *source, uint32_t causes)
{
	if (has_banks(irq))
		irq_banks_raise(&irq->line, source->bank, causes << source->shift);
	else
		irq_identities_raise(&irq->identities, source, causes);
}
