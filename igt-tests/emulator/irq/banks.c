// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_gt_irq.c, ilk_irq_handler() and gen8_irq_handler(). */
#include "banks.h"

#define BANK_IMR 0x4
#define BANK_IIR 0x8
#define BANK_IER 0xc

/* One bit for each half of each bank. */
static uint32_t pending_summary(const struct chip *chip)
{
	const uint32_t *banks = chip->platform->irq.banks;
	uint32_t summary = 0;

	for (unsigned int i = 0; banks[i]; i++) {
		uint32_t pending =
			*reg(chip, banks[i] + BANK_IIR) & *reg(chip, banks[i] + BANK_IER);

		if (pending & 0xffff)
			summary |= FLAG(2 * i);
		if (pending >> 16)
			summary |= FLAG(2 * i + 1);
	}

	return summary;
}

void irq_banks_raise(struct irq_line *line, unsigned int bank, uint32_t bits)
{
	struct chip *chip = line->chip;
	uint32_t base = chip->platform->irq.banks[bank];

	*reg(chip, base + BANK_IIR) |= bits & ~*reg(chip, base + BANK_IMR);
	irq_line_update(line, pending_summary(chip));
}

static uint32_t read_master(void *block, uint32_t offset)
{
	const struct irq_line *line = block;

	if (!line->chip->platform->irq.master_summarises)
		return *reg(line->chip, offset);

	return (*reg(line->chip, offset) & MASTER_ENABLE) | pending_summary(line->chip);
}

static void write_enable(void *block, uint32_t offset, uint32_t value)
{
	struct irq_line *line = block;

	*reg(line->chip, offset) = value;
	irq_line_update(line, pending_summary(line->chip));
}

static void write_identity(void *block, uint32_t offset, uint32_t value)
{
	struct irq_line *line = block;

	chip_write_1_to_clear(line->chip, offset, value);
	irq_line_update(line, pending_summary(line->chip));
}

void irq_banks_init(struct irq_line *line)
{
	struct chip *chip = line->chip;

	chip_claim(chip, chip->platform->irq.master, line, read_master, write_enable);

	for (const uint32_t *bank = chip->platform->irq.banks; *bank; bank++) {
		*reg(chip, *bank + BANK_IMR) = UINT32_MAX;
		chip_claim_stored(chip, *bank + BANK_IMR, 1);
		chip_claim(chip, *bank + BANK_IIR, line, NULL, write_identity);
		chip_claim(chip, *bank + BANK_IER, line, NULL, write_enable);
	}
}
