/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Execlist submission: two ports, preemption and the context status buffer. */
#ifndef EMULATOR_SUBMISSION_EXECLISTS_H
#define EMULATOR_SUBMISSION_EXECLISTS_H

#include "../engine/engine.h"

struct execlists {
	struct engine *engine;
	uint32_t elsp[4];
	unsigned int elsp_writes;
	/* Context descriptors; 0 is an empty port. */
	uint64_t submitted[2];
	uint64_t active[2];
	unsigned int csb_pointer;
};

void execlists_init(struct execlists *execlists, struct engine *engine);

#endif
