// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Interrupts from gen11: a bank has a bit for each engine, and selecting that
 * bit gives the engine's identity and causes.
 * Evidence: i915's gen11_gt_irq_handler() and dg1_irq_handler().
 */
#include "state.h"

#define BANKS 2
#define GRAPHICS_MASTER 0x190010
#define BANK_PENDING(bank) (0x190018u + 4u * (bank))
#define BANK_IDENTITY(bank) (0x190060u + 4u * (bank))
#define BANK_SELECTOR(bank) (0x190070u + 4u * (bank))
#define IDENTITY_VALID FLAG(31)

uint32_t irq_identity_summary(const struct gpu *gpu)
{
	return (*reg(gpu, BANK_PENDING(0)) ? FLAG(0) : 0) |
	       (*reg(gpu, BANK_PENDING(1)) ? FLAG(1) : 0);
}

static void update_banks(struct gpu *gpu)
{
	for (unsigned int i = 0; i < gpu->engine_count; i++) {
		const struct engine *engine = &gpu->engines[i];

		if (engine->irq_causes)
			*reg(gpu, BANK_PENDING(engine->info->irq_bank)) |=
				FLAG(engine->info->irq_shift);
	}

	irq_update_line(gpu);
}

void irq_identity_raise(struct engine *engine, uint32_t bits)
{
	const struct irq_identity *identity = &engine->info->irq;

	engine->irq_causes |=
		bits & ~(*reg(engine->gpu, identity->mask_register) >> identity->mask_shift);
	update_banks(engine->gpu);
}

static void write_selector(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int bank)
{
	*reg(gpu, BANK_IDENTITY(bank)) = IDENTITY_VALID;

	for (unsigned int i = 0; i < gpu->engine_count; i++) {
		struct engine *engine = &gpu->engines[i];
		const struct engine_info *info = engine->info;

		if (info->irq_bank != bank || value != FLAG(info->irq_shift))
			continue;

		*reg(gpu, BANK_IDENTITY(bank)) |= (uint32_t)info->irq.instance << 20 |
						  (uint32_t)info->irq.class << 16 |
						  engine->irq_causes;
		engine->irq_causes = 0;
	}
}

/* What came after the selection is pending again at once. */
static void write_pending(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int bank)
{
	mmio_write_1_to_clear(gpu, offset, value, bank);
	update_banks(gpu);
}

/* From DG1 there is a further master above the graphics one, with a bit for our one tile. */
static uint32_t read_master(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	uint32_t summary = irq_identity_summary(gpu);

	return *reg(gpu, offset) | (offset == GRAPHICS_MASTER ? summary : !!summary);
}

static void write_master(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) = value & MASTER_ENABLE;
	irq_update_line(gpu);
}

void irq_identity_init(struct gpu *gpu)
{
	mmio_hook(gpu, GRAPHICS_MASTER, read_master, write_master, 0);
	if (gpu->platform->irq.master != GRAPHICS_MASTER)
		mmio_hook(gpu, gpu->platform->irq.master, read_master, write_master, 0);

	for (unsigned int bank = 0; bank < BANKS; bank++) {
		mmio_hook(gpu, BANK_PENDING(bank), NULL, write_pending, bank);
		mmio_hook(gpu, BANK_IDENTITY(bank), NULL, mmio_write_1_to_clear, bank);
		mmio_hook(gpu, BANK_SELECTOR(bank), NULL, write_selector, bank);
	}

	for (unsigned int i = 0; i < gpu->engine_count; i++)
		*reg(gpu, gpu->engines[i].info->irq.mask_register) = UINT32_MAX;
}
