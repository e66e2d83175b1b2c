/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Single-loop power control (SLPC): the GuC, not the driver, asks for the GT's clock. */
#ifndef EMULATOR_GUC_SLPC_H
#define EMULATOR_GUC_SLPC_H

#include "../memory/gtt.h"
#include "../power/rps.h"

struct slpc {
	const struct address_space *space;
	struct rps *rps;

	bool running;
	bool ignores_efficient;
	uint32_t min_mhz;
	uint32_t max_mhz;
	uint32_t wanted_mhz; /* for the load */
	uint64_t next_event;
	uint64_t busy_at_start;
};

const char *slpc_request(struct slpc *slpc, uint32_t event, const uint32_t *arguments,
			 unsigned int count);
/* Call it when an engine may have become busy, and when next_event has come. */
void slpc_run(struct slpc *slpc);

#endif
