/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The render engine's INSTDONE registers, in which a set bit is an idle unit. */
#ifndef EMULATOR_ENGINE_INSTDONE_H
#define EMULATOR_ENGINE_INSTDONE_H

#include "engine.h"

void instdone_init(struct engine *render);
void instdone_account(const struct engine *render, uint64_t elapsed);

#endif
