// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_uncore_fw_domains_init(). */
#include "forcewake.h"

static void write_request(void *block, uint32_t offset, uint32_t value)
{
	struct forcewake *forcewake = block;
	const struct gt *gt = forcewake->gt;

	forcewake->wells = 0;
	for (const struct forcewake_info *domain = gt->info->forcewake; domain->request; domain++) {
		if (gt_offset(gt, domain->request) == offset) {
			if (domain->masked)
				chip_write_masked(gt->chip, offset, value);
			else
				*reg(gt->chip, offset) = value & 1;
			*gt_reg(gt, domain->ack) = *reg(gt->chip, offset);
		}

		if (*gt_reg(gt, domain->request))
			forcewake->wells |= FLAG(domain->well);
	}
}

void forcewake_init(struct forcewake *forcewake, const struct gt *gt)
{
	forcewake->gt = gt;

	for (const struct forcewake_info *domain = gt->info->forcewake; domain->request; domain++) {
		gt_claim(gt, domain->request, forcewake, NULL, write_request);
		gt_claim(gt, domain->ack, gt->chip, NULL, chip_write_ignored);
	}
}
