/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the GuC's firmware does with each request. It holds all that a reset forgets. */
#ifndef EMULATOR_GUC_FIRMWARE_H
#define EMULATOR_GUC_FIRMWARE_H

#include "../power/rc6.h"
#include "scheduler.h"
#include "slpc.h"

#define HUC_LOAD_INFO 0xc1dc

struct firmware {
	const struct gt *gt;
	struct rc6 *rc6;
	bool has_huc;
	bool has_slpc;

	struct ads ads;
	struct transport transport;
	struct scheduler scheduler;
	struct slpc slpc;
};

enum channel { MAILBOX = 1, COMMAND_BUFFER = 2 };

/* Returns the reply. A refusal is also a broken hardware rule. */
uint32_t firmware_handle(struct firmware *firmware, enum channel channel,
			 const struct message *message);

#endif
