/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Forcewake: a request holds a power well up, and is acknowledged at once. */
#ifndef EMULATOR_POWER_FORCEWAKE_H
#define EMULATOR_POWER_FORCEWAKE_H

#include "../chip/gt.h"

struct forcewake {
	const struct gt *gt;
	unsigned int wells; /* a bit for each that is held */
};

void forcewake_init(struct forcewake *forcewake, const struct gt *gt);

#endif
