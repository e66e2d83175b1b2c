/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Which GT a block is in, and so where its registers are. */
#ifndef EMULATOR_CHIP_GT_H
#define EMULATOR_CHIP_GT_H

#include "chip.h"

struct gt {
	struct chip *chip;
	const struct gt_info *info;
	unsigned int index;
};

static inline uint32_t gt_offset(const struct gt *gt, uint32_t offset)
{
	return offset < GT_REGISTERS_END ? offset + gt->info->register_offset : offset;
}

static inline uint32_t *gt_reg(const struct gt *gt, uint32_t offset)
{
	return reg(gt->chip, gt_offset(gt, offset));
}

static inline void gt_claim(const struct gt *gt, uint32_t offset, void *block, read_handler *read,
			    write_handler *write)
{
	chip_claim(gt->chip, gt_offset(gt, offset), block, read, write);
}

static inline void gt_claim_stored(const struct gt *gt, uint32_t first, uint32_t count)
{
	chip_claim_stored(gt->chip, gt_offset(gt, first), count);
}

static inline struct probe_gt_account *gt_truth(const struct gt *gt)
{
	return &gt->chip->truth.gt[gt->index];
}

#endif
