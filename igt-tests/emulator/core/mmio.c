// SPDX-License-Identifier: GPL-2.0-or-later
/* The register file. A register with no hook reads back what was written. */
#include <assert.h>

#include "state.h"

void mmio_hook(struct gpu *gpu, uint32_t offset, read_hook *read, write_hook *write,
	       unsigned int index)
{
	assert(gpu->hook_count + 1 < MAX_HOOKS && !gpu->hook_of[offset / 4]);

	gpu->hooks[++gpu->hook_count] = (struct hook){ read, write, index };
	gpu->hook_of[offset / 4] = (uint16_t)gpu->hook_count;
}

/* The handlers get the GT's number as their index. */
void mmio_hook_gt(struct gt *gt, uint32_t offset, read_hook *read, write_hook *write)
{
	mmio_hook(gt->gpu, gt_offset(gt, offset), read, write, (unsigned int)(gt - gt->gpu->gts));
}

void mmio_write_ignored(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
}

/* The upper half selects which bits of the lower half change. */
void mmio_write_masked(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	uint32_t mask = value >> 16;

	*reg(gpu, offset) = (*reg(gpu, offset) & ~mask) | (value & mask);
}

void mmio_write_1_to_clear(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	*reg(gpu, offset) &= ~value;
}

static uint32_t read_constant(struct gpu *gpu, uint32_t offset, unsigned int constant)
{
	return constant;
}

static void write_self_clearing(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int bits)
{
	*reg(gpu, offset) = value & ~bits;
}

void mmio_add_simple(struct gt *gt, const struct simple_register *registers)
{
	for (const struct simple_register *simple = registers; simple->offset; simple++) {
		uint32_t offset = gt_offset(gt, simple->offset);

		switch (simple->kind) {
		case REGISTER_CONSTANT:
			mmio_hook(gt->gpu, offset, read_constant, NULL, simple->bits);
			break;
		case REGISTER_PRESET:
			*reg(gt->gpu, offset) = simple->bits;
			break;
		case REGISTER_SELF_CLEARING:
			mmio_hook(gt->gpu, offset, NULL, write_self_clearing, simple->bits);
			break;
		case REGISTER_WRITE_1_TO_CLEAR:
			mmio_hook(gt->gpu, offset, NULL, mmio_write_1_to_clear, 0);
			break;
		}
	}
}

static const struct hook *find_hook(struct gpu *gpu, uint32_t offset)
{
	if (offset < gpu->platform->register_size)
		return &gpu->hooks[gpu->hook_of[offset / 4]];

	gpu_report(gpu, "no register at %#x", offset);
	return NULL;
}

/* mmio_load() and mmio_store() are accesses from inside the GT, as commands make. */
uint32_t mmio_load(struct gpu *gpu, uint32_t offset)
{
	const struct hook *hook = find_hook(gpu, offset);

	if (!hook)
		return 0;

	return hook->read ? hook->read(gpu, offset, hook->index) : *reg(gpu, offset);
}

void mmio_store(struct gpu *gpu, uint32_t offset, uint32_t value)
{
	const struct hook *hook = find_hook(gpu, offset);

	if (!hook)
		return;

	if (hook->write)
		hook->write(gpu, offset, value, hook->index);
	else
		*reg(gpu, offset) = value;
}

static uint64_t size_mask(unsigned int size)
{
	return UINT64_MAX >> (64 - 8 * size);
}

uint64_t gpu_mmio_read(struct gpu *gpu, uint32_t offset, unsigned int size)
{
	gpu->account.register_reads++;

	if (!gpu_check_powered(gpu, "register read", offset))
		return size_mask(size);
	if (rc6_register_is_down(gpu, offset))
		return 0;
	if (size == 8)
		return join_dwords(mmio_load(gpu, offset), mmio_load(gpu, offset + 4));

	return mmio_load(gpu, offset & ~3u) >> (offset % 4 * 8) & size_mask(size);
}

/* Writes reach a sleeping GT: intel_rc6_unpark() relies on it. */
void gpu_mmio_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size)
{
	unsigned int shift = offset % 4 * 8;

	gpu->account.register_writes++;

	if (!gpu_check_powered(gpu, "register write", offset))
		return;

	offset &= ~3u;
	if (size < 4)
		value = value << shift | (mmio_load(gpu, offset) & ~(size_mask(size) << shift));

	mmio_store(gpu, offset, (uint32_t)value);
	if (size == 8)
		mmio_store(gpu, offset + 4, (uint32_t)(value >> 32));
}
