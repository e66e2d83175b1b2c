// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Forcewake: a request holds a power well up, and is acknowledged at once.
 * Evidence: i915's intel_uncore_fw_domains_init().
 */
#include "state.h"

static void write_request(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	struct gt *gt = &gpu->gts[index];

	gt->forcewake_wells = 0;
	for (const struct forcewake_info *domain = gt->info->forcewake; domain->request; domain++) {
		if (gt_offset(gt, domain->request) == offset) {
			if (domain->masked)
				mmio_write_masked(gpu, offset, value, index);
			else
				*reg(gpu, offset) = value & 1;
			*gt_reg(gt, domain->ack) = *reg(gpu, offset);
		}

		if (*gt_reg(gt, domain->request))
			gt->forcewake_wells |= FLAG(domain->well);
	}
}

void forcewake_init(struct gt *gt)
{
	for (const struct forcewake_info *domain = gt->info->forcewake; domain->request; domain++) {
		mmio_hook_gt(gt, domain->request, NULL, write_request);
		mmio_hook_gt(gt, domain->ack, NULL, mmio_write_ignored);
	}
}
