/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Why a GT's clock is limited: flags for the present, and a log of them in the upper half. */
#ifndef EMULATOR_POWER_LIMITS_H
#define EMULATOR_POWER_LIMITS_H

#include "rc6.h"

struct limits {
	const struct gt *gt;
	const struct rc6 *rc6;
	uint32_t reasons;
	bool met_work; /* an engine has been busy since the reasons were set */
	uint32_t log;
	uint32_t clock_mhz; /* a ceiling that has no reason; 0 for none */
};

void limits_init(struct limits *limits, const struct rc6 *rc6);
void limits_set(struct limits *limits, uint64_t reasons);
uint64_t limits_read_msr(const struct limits *limits, uint32_t msr);
/* For time that the GT is out of RC6. */
void limits_account(struct limits *limits, uint64_t elapsed);

#endif
