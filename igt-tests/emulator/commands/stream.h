/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the command streamer shares with the commands that it executes. */
#ifndef EMULATOR_COMMANDS_STREAM_H
#define EMULATOR_COMMANDS_STREAM_H

#include "../engine/engine.h"

/* Of a command that has a handler. The longest that software uses is MI_STORE_DATA_IMM. */
#define MAX_COMMAND_DWORDS (0x3ff + 2)

enum outcome {
	COMMAND_DONE,
	COMMAND_MAY_PREEMPT,
	COMMAND_LOOPED, /* the batch jumped backwards */
	COMMAND_TOOK_TIME,
	COMMAND_SEMAPHORE_FAILED, /* it runs again */
	COMMAND_AWAITS_EVENT,
	COMMAND_FAULTED, /* already reported */
};

/* A run of commands that one engine executes at one instant. */
struct stream {
	struct engine *engine;
	uint64_t cost_ns;

	struct address address; /* of the current command */
	unsigned int length;
	uint32_t dword[MAX_COMMAND_DWORDS];

	struct address prefetch_address;
	unsigned int prefetch_length;
	uint32_t prefetch[256];
};

/* In the header of a draw or a dispatch */
#define WORK_PREDICATED FLAG(8)
#define WORK_INDIRECT FLAG(10)

/* One of a draw's or a dispatch's sizes: in dword @at, or if it is indirect in a register. */
uint32_t command_work_size(const struct stream *stream, unsigned int at, uint32_t offset);
bool command_work_is_skipped(const struct stream *stream);

/* The address that starts at dword *@cursor, which moves past it. */
struct address command_operand(const struct stream *stream, unsigned int *cursor, bool global);
struct address command_status_page(const struct stream *stream, uint32_t offset, bool global);
enum outcome command_store(struct stream *stream, struct address address, const void *data,
			   size_t size);
enum outcome command_unknown(const struct stream *stream);

#endif
