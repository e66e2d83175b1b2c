/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A GT's reset domains. */
#ifndef EMULATOR_GPU_RESET_H
#define EMULATOR_GPU_RESET_H

#include "../guc/guc.h"

struct reset {
	const struct gt *gt;
	struct engine *engines;
	unsigned int engine_count;
	struct guc *guc; /* or NULL */
};

void reset_init(struct reset *reset, const struct gt *gt, struct engine *engines,
		unsigned int engine_count, struct guc *guc);

#endif
