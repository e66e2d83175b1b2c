/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A GT's GuC, as its registers show it. No firmware is executed: the model plays its side. */
#ifndef EMULATOR_GUC_GUC_H
#define EMULATOR_GUC_GUC_H

#include "../power/gt_power.h"
#include "firmware.h"

struct guc {
	const struct gt *gt;
	struct gt_power *power;
	struct engine *engines;
	unsigned int engine_count;
	struct irq_source irq_source;
	struct address_space space;

	bool running;
	uint64_t next_look; /* at the command buffer */
	struct firmware firmware;
	struct contexts contexts;
};

void guc_init(struct guc *guc, struct gt_power *power, struct engine *engines,
	      unsigned int engine_count);
void guc_reset(struct guc *guc);
uint64_t guc_next_event(const struct guc *guc);
/* Does whatever is due. */
void guc_run(struct guc *guc);

#endif
