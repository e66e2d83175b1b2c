/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A logical ring context: a status page, then an image of the engine's registers. */
#ifndef EMULATOR_ENGINE_CONTEXT_IMAGE_H
#define EMULATOR_ENGINE_CONTEXT_IMAGE_H

#include "engine.h"

/* The upper half of @descriptor names the context, and the lower has its address. */
void context_image_load(struct engine *engine, uint64_t descriptor);
void context_image_unload(struct engine *engine);
bool context_image_is_loaded(const struct engine *engine, uint64_t descriptor);
/* Takes a new tail for the loaded context, and nothing else. */
void context_image_load_tail(struct engine *engine);
uint32_t context_image_timestamp(const struct engine *engine);

#endif
