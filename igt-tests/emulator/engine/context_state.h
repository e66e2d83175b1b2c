/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The engine state that belongs to a context. Its layout in the image is
 * opaque to software, so it is ours.
 */
#ifndef EMULATOR_ENGINE_CONTEXT_STATE_H
#define EMULATOR_ENGINE_CONTEXT_STATE_H

#include "engine.h"

void context_state_claim_registers(struct engine *engine);
void context_state_save(struct engine *engine, uint32_t image);
void context_state_restore(struct engine *engine, uint32_t image);

#endif
