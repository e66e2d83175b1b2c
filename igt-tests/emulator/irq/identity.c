// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's gen11_gt_irq_handler() and dg1_irq_handler(). */
#include "identity.h"

#define BANKS 2
#define GRAPHICS_MASTER 0x190010
#define BANK_PENDING(bank) (0x190018u + 4u * (bank))
#define BANK_IDENTITY(bank) (0x190060u + 4u * (bank))
#define BANK_SELECTOR(bank) (0x190070u + 4u * (bank))
#define IDENTITY_VALID FLAG(31)

static uint32_t pending_summary(const struct chip *chip)
{
	return (*reg(chip, BANK_PENDING(0)) ? FLAG(0) : 0) |
	       (*reg(chip, BANK_PENDING(1)) ? FLAG(1) : 0);
}

static void update_banks(struct irq_identities *identities)
{
	struct chip *chip = identities->line->chip;

	for (unsigned int i = 0; i < identities->source_count; i++) {
		const struct irq_source *source = identities->sources[i];

		if (source->causes)
			*reg(chip, BANK_PENDING(source->bank)) |= FLAG(source->shift);
	}

	irq_line_update(identities->line, pending_summary(chip));
}

void irq_identities_raise(struct irq_identities *identities, struct irq_source *source,
			  uint32_t causes)
{
	uint32_t mask = *reg(identities->line->chip, source->identity->mask_register);

	source->causes |= causes & ~(mask >> source->identity->mask_shift);
	update_banks(identities);
}

static void write_selector(void *block, uint32_t offset, uint32_t value)
{
	struct irq_identities *identities = block;
	unsigned int bank = (offset - BANK_SELECTOR(0)) / 4;
	uint32_t *identity = reg(identities->line->chip, BANK_IDENTITY(bank));

	*identity = IDENTITY_VALID;

	for (unsigned int i = 0; i < identities->source_count; i++) {
		struct irq_source *source = identities->sources[i];

		if (source->bank != bank || value != FLAG(source->shift))
			continue;

		*identity |= (uint32_t)source->identity->instance << 20 |
			     (uint32_t)source->identity->class << 16 | source->causes;
		source->causes = 0;
	}
}

/* What came after the selection is pending again at once. */
static void write_pending(void *block, uint32_t offset, uint32_t value)
{
	struct irq_identities *identities = block;

	chip_write_1_to_clear(identities->line->chip, offset, value);
	update_banks(identities);
}

/* From DG1 there is a further master above the graphics one, with a bit for our one tile. */
static uint32_t read_master(void *block, uint32_t offset)
{
	const struct irq_line *line = block;
	uint32_t summary = pending_summary(line->chip);

	return *reg(line->chip, offset) | (offset == GRAPHICS_MASTER ? summary : !!summary);
}

static void write_master(void *block, uint32_t offset, uint32_t value)
{
	struct irq_line *line = block;

	*reg(line->chip, offset) = value & MASTER_ENABLE;
	irq_line_update(line, pending_summary(line->chip));
}

void irq_identities_add(struct irq_identities *identities, struct irq_source *source)
{
	struct chip *chip = identities->line->chip;

	identities->sources[identities->source_count++] = source;
	*reg(chip, source->identity->mask_register) = UINT32_MAX;
	chip_claim_stored(chip, source->identity->mask_register, 1);
}

void irq_identities_init(struct irq_identities *identities, struct irq_line *line)
{
	struct chip *chip = line->chip;
	const struct claim banks[] = {
		{ BANK_PENDING(0), BANKS, identities, NULL, write_pending },
		{ BANK_IDENTITY(0), BANKS, chip, NULL, chip_write_1_to_clear },
		{ BANK_SELECTOR(0), BANKS, identities, NULL, write_selector },
	};

	identities->line = line;
	for (size_t i = 0; i < COUNT_OF(banks); i++)
		chip_claim_range(chip, banks[i]);

	chip_claim(chip, GRAPHICS_MASTER, line, read_master, write_master);
	if (chip->platform->irq.master != GRAPHICS_MASTER)
		chip_claim(chip, chip->platform->irq.master, line, read_master, write_master);
}
