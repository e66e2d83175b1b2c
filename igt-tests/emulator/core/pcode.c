// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The power unit's mailbox: every command succeeds at once.
 * Evidence: i915's intel_pcode.c.
 */
#include "state.h"

static void write_mailbox(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	const struct pcode_reply *reply = gpu->platform->pcode_replies;

	while (reply->command && reply->command != (value & 0xff))
		reply++;

	*reg(gpu, PCODE_DATA) = reply->data;
}

void pcode_init(struct gpu *gpu)
{
	mmio_hook(gpu, PCODE_MAILBOX, NULL, write_mailbox, 0);
}
