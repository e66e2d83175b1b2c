// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Forcewake: a request holds a power well up, and is acknowledged at once.
 * Evidence: i915's intel_uncore_fw_domains_init().
 */
#include "state.h"

static void write_request(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	const struct forcewake_info *domains = gpu->platform->forcewake;

	if (domains[index].masked)
		mmio_write_masked(gpu, offset, value, index);
	else
		*reg(gpu, offset) = value & 1;
	*reg(gpu, domains[index].ack) = *reg(gpu, offset);

	gpu->forcewake_wells = 0;
	for (const struct forcewake_info *domain = domains; domain->request; domain++)
		if (*reg(gpu, domain->request))
			gpu->forcewake_wells |= FLAG(domain->well);
}

void forcewake_init(struct gpu *gpu)
{
	const struct forcewake_info *domains = gpu->platform->forcewake;

	for (unsigned int i = 0; domains[i].request; i++) {
		mmio_hook(gpu, domains[i].request, NULL, write_request, i);
		mmio_hook(gpu, domains[i].ack, NULL, mmio_write_ignored, 0);
	}
}
