/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * Interrupts from gen11: a bank has a bit for each source, and selecting that
 * bit gives the source's identity and causes.
 */
#ifndef EMULATOR_IRQ_IDENTITY_H
#define EMULATOR_IRQ_IDENTITY_H

#include "line.h"

struct irq_source {
	uint8_t bank;
	uint8_t shift;
	const struct irq_identity *identity;
	uint32_t causes; /* not yet collected through its identity */
};

struct irq_identities {
	struct irq_line *line;
	struct irq_source *sources[PROBE_ENGINES + PROBE_GTS];
	unsigned int source_count;
};

void irq_identities_init(struct irq_identities *identities, struct irq_line *line);
void irq_identities_add(struct irq_identities *identities, struct irq_source *source);
void irq_identities_raise(struct irq_identities *identities, struct irq_source *source,
			  uint32_t causes);

#endif
