// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Interrupts: an MSI on each rising edge of "enabled and pending".
 * Evidence: i915's intel_gt_irq.c, ilk_irq_handler() and gen8_irq_handler().
 */
#include "state.h"

#define BANK_IMR 0x4
#define BANK_IIR 0x8
#define BANK_IER 0xc

/* One bit for each half of each bank. */
static uint32_t pending_summary(const struct gpu *gpu)
{
	const uint32_t *banks = gpu->platform->irq.banks;
	uint32_t summary = 0;

	if (!banks)
		return irq_identity_summary(gpu);

	for (unsigned int i = 0; banks[i]; i++) {
		uint32_t pending = *reg(gpu, banks[i] + BANK_IIR) & *reg(gpu, banks[i] + BANK_IER);

		if (pending & 0xffff)
			summary |= FLAG(2 * i);
		if (pending >> 16)
			summary |= FLAG(2 * i + 1);
	}

	return summary;
}

void irq_update_line(struct gpu *gpu)
{
	bool was_asserted = gpu->irq_asserted;

	gpu->irq_asserted =
		(*reg(gpu, gpu->platform->irq.master) & MASTER_ENABLE) && pending_summary(gpu);
	if (gpu->irq_asserted && !was_asserted) {
		gpu->account.interrupts++;
		gpu->host.interrupt(gpu->host.opaque);
	}
}

void irq_raise(struct gpu *gpu, unsigned int bank, uint32_t bits)
{
	uint32_t base = gpu->platform->irq.banks[bank];

	*reg(gpu, base + BANK_IIR) |= bits & ~*reg(gpu, base + BANK_IMR);
	irq_update_line(gpu);
}

void irq_raise_engine(struct engine *engine, uint32_t bits)
{
	if (engine->gpu->platform->irq.banks)
		irq_raise(engine->gpu, engine->info->irq_bank,
			  (bits << engine->info->irq_shift) & ~*engine_reg(engine, RING_IMR));
	else
		irq_identity_raise(engine, bits);
}

static uint32_t read_master(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	if (!gpu->platform->irq.master_summarises)
		return *reg(gpu, offset);

	return (*reg(gpu, offset) & MASTER_ENABLE) | pending_summary(gpu);
}

static void write_enable(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) = value;
	irq_update_line(gpu);
}

static void write_identity(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	mmio_write_1_to_clear(gpu, offset, value, index);
	irq_update_line(gpu);
}

void irq_init(struct gpu *gpu)
{
	if (!gpu->platform->irq.banks) {
		irq_identity_init(gpu);
		return;
	}

	mmio_hook(gpu, gpu->platform->irq.master, read_master, write_enable, 0);

	for (const uint32_t *bank = gpu->platform->irq.banks; *bank; bank++) {
		*reg(gpu, *bank + BANK_IMR) = UINT32_MAX;
		mmio_hook(gpu, *bank + BANK_IIR, NULL, write_identity, 0);
		mmio_hook(gpu, *bank + BANK_IER, NULL, write_enable, 0);
	}
}
