/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Sleep states and power gating, and the residency counters. */
#ifndef EMULATOR_POWER_RC6_H
#define EMULATOR_POWER_RC6_H

#include "forcewake.h"

#define GT_AWAKE PROBE_SLEEP_STATES

struct rc6 {
	const struct gt *gt;
	const struct forcewake *forcewake;
	bool guc_decides; /* when to sleep, rather than the timers or the driver */
	unsigned int busy_engines[WELL_COUNT];
	uint64_t well_idle_since[WELL_COUNT];
};

void rc6_init(struct rc6 *rc6, const struct forcewake *forcewake);

void rc6_hand_to_guc(struct rc6 *rc6, bool guc_decides);

/* An engine in @well has become busy, or has stopped being so. */
void rc6_note_engine(struct rc6 *rc6, enum well well, bool busy);
unsigned int rc6_busy_engines(const struct rc6 *rc6);

enum probe_sleep_state rc6_state(const struct rc6 *rc6);
bool rc6_well_is_down(const struct rc6 *rc6, enum well well);
uint64_t rc6_next_change(const struct rc6 *rc6);
void rc6_account(struct rc6 *rc6, uint64_t elapsed);

#endif
