/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Predication: commands that run only if an earlier one found a condition true. */
#ifndef EMULATOR_COMMANDS_PREDICATE_H
#define EMULATOR_COMMANDS_PREDICATE_H

#include "table.h"

/* Whether the current command is passed over. Only its header need have been read. */
bool predicate_skips(const struct stream *stream, const struct command_info *info);

#endif
