/* SPDX-License-Identifier: GPL-2.0-or-later */
/* An engine's usage record, from which the driver works out how busy it has been. */
#ifndef EMULATOR_GUC_USAGE_H
#define EMULATOR_GUC_USAGE_H

#include "../memory/gtt.h"

struct usage {
	const struct address_space *space;
	uint64_t record; /* 0 until the driver asks for one */
	/* These are in ticks of the timestamp, and wrap. */
	uint32_t switched_in;
	uint32_t total;
};

/* @index is the engine's place among the @records. */
void usage_start(struct usage *usage, uint32_t records, unsigned int index);
void usage_switch_in(struct usage *usage, uint32_t context_id);
void usage_switch_out(struct usage *usage);

#endif
