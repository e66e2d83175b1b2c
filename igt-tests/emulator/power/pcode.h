/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The power unit's mailbox: every command succeeds at once. */
#ifndef EMULATOR_POWER_PCODE_H
#define EMULATOR_POWER_PCODE_H

#include "../chip/chip.h"

void pcode_init(struct chip *chip);

#endif
