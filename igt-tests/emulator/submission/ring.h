/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Ring submission: software moves the tail of the engine's one ring, and nothing is scheduled. */
#ifndef EMULATOR_SUBMISSION_RING_H
#define EMULATOR_SUBMISSION_RING_H

#include "../engine/engine.h"

void ring_submission_init(struct engine *engine);

#endif
