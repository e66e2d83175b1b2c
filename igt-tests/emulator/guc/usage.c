// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's guc_update_engine_gt_clks(), and the comments above it. */
#include "usage.h"

#define RECORD_BYTES 32
#define NO_CONTEXT UINT32_MAX

static void publish(const struct usage *usage, uint32_t context_id, uint32_t switched_in)
{
	const uint32_t record[] = { context_id, switched_in, 0, usage->total };

	if (usage->record)
		gtt_write(usage->space, (struct address){ .offset = usage->record }, record,
			  sizeof(record));
}

void usage_start(struct usage *usage, uint32_t records, unsigned int index)
{
	usage->record = records + (uint64_t)index * RECORD_BYTES;
	usage->total = 0;
}

void usage_switch_in(struct usage *usage, uint32_t context_id)
{
	usage->switched_in = (uint32_t)chip_timestamp(usage->space->chip);
	publish(usage, context_id, usage->switched_in);
}

void usage_switch_out(struct usage *usage)
{
	usage->total += (uint32_t)chip_timestamp(usage->space->chip) - usage->switched_in;
	publish(usage, NO_CONTEXT, 0);
}
