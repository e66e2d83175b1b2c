/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The command streamer: runs an engine until it has to wait. */
#ifndef EMULATOR_COMMANDS_STREAMER_H
#define EMULATOR_COMMANDS_STREAMER_H

#include "../engine/engine.h"

/* Call it when engine->run.next_step has come. */
void streamer_step(struct engine *engine);

#endif
