/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The commands that the model knows. */
#ifndef EMULATOR_COMMANDS_TABLE_H
#define EMULATOR_COMMANDS_TABLE_H

#include "stream.h"

/* Ranges of generations, which are in tenths. */
#define ALWAYS 0, UINT8_MAX
#define FROM(generation) (generation), UINT8_MAX
#define BEFORE(generation) 0, ((generation)-1)

/* The mask and opcode of an MI command, of a pipeline's command, and of 256 of those. */
#define MI(opcode) 0xff800000u, (uint32_t)(opcode) << 23
#define COMMAND(opcode) 0xffff0000u, (uint32_t)(opcode) << 16
#define FAMILY(opcode) 0xff000000u, (uint32_t)(opcode) << 24

struct command_info {
	const char *name;
	uint32_t mask;
	uint32_t opcode; /* the header under @mask */
	uint8_t first_generation;
	uint8_t last_generation;
	uint32_t length_mask; /* 0 for a single dword */
	uint8_t min_length; /* with one address dword */
	uint8_t addresses; /* each takes one more dword where addresses are wide */
	enum outcome (*execute)(struct stream *stream); /* NULL if it has no visible effect */
};

/* The first row that matches counts. Each table ends with a row that has no name. */
extern const struct command_info mi_commands[]; /* every engine has these first three */
extern const struct command_info math_commands[];
extern const struct command_info predicate_commands[];
extern const struct command_info render_commands[];
extern const struct command_info compute_commands[]; /* the render engine has these too */
extern const struct command_info copy_commands[];
extern const struct command_info video_commands[];
extern const struct command_info enhance_commands[];
extern const struct command_info scaler_commands[]; /* both of those engines have these */

#endif
