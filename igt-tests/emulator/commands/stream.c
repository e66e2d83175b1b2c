// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>

#include "stream.h"

enum outcome command_unknown(const struct stream *stream)
{
	chip_report(stream->engine->chip, "%s: unknown or malformed command %#010x at %#" PRIx64,
		    stream->engine->info->name, stream->dword[0], stream->address.offset);
	return COMMAND_FAULTED;
}

struct address command_operand(const struct stream *stream, unsigned int *cursor, bool global)
{
	uint32_t low = stream->dword[(*cursor)++] & ~3u, high = 0;

	if (stream->engine->chip->platform->wide_addresses)
		high = stream->dword[(*cursor)++] & 0xffff;

	return (struct address){ join_dwords(low, high), !global };
}

/* The engine's status page, or the running context's own if it has one. */
struct address command_status_page(const struct stream *stream, uint32_t offset, bool global)
{
	const struct engine *engine = stream->engine;
	uint32_t page = *reg(engine->chip, engine->info->status_page_register);

	if (!global && engine->submission->uses_images)
		page = engine->run.context;

	return (struct address){ .offset = (page & ~0xfffu) + (offset & 0xffc) };
}

enum outcome command_store(struct stream *stream, struct address address, const void *data,
			   size_t size)
{
	/* It may have written a command, or a semaphore that another engine waits on. */
	stream->prefetch_length = 0;
	engines_recheck_semaphores(stream->engine->all);

	return gtt_write(&stream->engine->space, address, data, size) ? COMMAND_DONE :
									COMMAND_FAULTED;
}

uint32_t command_work_size(const struct stream *stream, unsigned int at, uint32_t offset)
{
	return stream->dword[0] & WORK_INDIRECT ? *engine_reg(stream->engine, offset) :
						  stream->dword[at];
}

bool command_work_is_skipped(const struct stream *stream)
{
	return (stream->dword[0] & WORK_PREDICATED) &&
	       !(*engine_reg(stream->engine, MI_PREDICATE_RESULT) & 1);
}
