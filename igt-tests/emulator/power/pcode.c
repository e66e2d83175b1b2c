// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_pcode.c. */
#include "pcode.h"

static void write_mailbox(void *block, uint32_t offset, uint32_t value)
{
	const struct chip *chip = block;
	const struct pcode_reply *reply = chip->platform->pcode_replies;

	while (reply->command && reply->command != (value & 0xff))
		reply++;

	*reg(chip, PCODE_DATA) = reply->data;
}

void pcode_init(struct chip *chip)
{
	chip_claim(chip, PCODE_MAILBOX, chip, NULL, write_mailbox);
	chip_claim_stored(chip, PCODE_DATA, 2);
}
