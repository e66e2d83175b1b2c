/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The registers through which software drives and watches one engine. */
#ifndef EMULATOR_ENGINE_RING_REGISTERS_H
#define EMULATOR_ENGINE_RING_REGISTERS_H

#include "engine.h"

void ring_registers_init(struct engine *engine);

#endif
