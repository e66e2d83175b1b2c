/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Fetching and decoding commands, from the ring and from batches. */
#ifndef EMULATOR_COMMANDS_DECODE_H
#define EMULATOR_COMMANDS_DECODE_H

#include "stream.h"

enum outcome command_execute_next(struct stream *stream);

#endif
