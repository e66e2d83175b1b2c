// SPDX-License-Identifier: GPL-2.0-or-later
/* Fetching and decoding commands, from the ring and from batches. */
#include <inttypes.h>

#include "commands.h"

#define DWORD_COST_NS 2

struct address command_address(const struct engine *engine)
{
	uint64_t head = *engine_reg(engine, RING_HEAD) & RING_OFFSET_MASK;

	if (engine->batch_depth)
		return engine->batch[engine->batch_depth - 1];

	return (struct address){ .offset = (*engine_reg(engine, RING_START) & ~0xfffu) + head };
}

static void advance(struct engine *engine, unsigned int dwords)
{
	uint32_t *head = engine_reg(engine, RING_HEAD);
	uint32_t ring_size = (*engine_reg(engine, RING_CTL) & RING_PAGES_MASK) + PAGE_BYTES;

	if (engine->batch_depth)
		engine->batch[engine->batch_depth - 1].offset += dwords * sizeof(uint32_t);
	else
		*head = ((*head & RING_OFFSET_MASK) + dwords * 4) % ring_size;
}

/* Returns how many dwords from stream->address on are at *@dwords; 0 on a fault. */
static unsigned int prefetch(struct stream *stream, const uint32_t **dwords)
{
	uint64_t index = (stream->address.offset - stream->prefetch_address.offset) / 4;

	if (index >= stream->prefetch_length ||
	    stream->address.per_process != stream->prefetch_address.per_process) {
		/* The next page need not be mapped. */
		size_t size = min_u64(sizeof(stream->prefetch),
				      PAGE_BYTES - stream->address.offset % PAGE_BYTES);

		if (!gtt_read(stream->engine, stream->address, stream->prefetch, size))
			return 0;

		stream->prefetch_address = stream->address;
		stream->prefetch_length = (unsigned int)(size / 4);
		index = 0;
	}

	*dwords = &stream->prefetch[index];
	return stream->prefetch_length - (unsigned int)index;
}

static const struct command_info *find_in(const struct command_info *table, uint32_t header)
{
	for (; table->mask; table++)
		if ((header & table->mask) == table->opcode)
			return table;

	return NULL;
}

static const struct command_info *decode(const struct engine *engine, uint32_t header)
{
	static const struct command_info *const of_class[CLASS_SECURITY + 1] = {
		[CLASS_RENDER] = render_commands,
		[CLASS_COPY] = copy_commands,
		[CLASS_COMPUTE] = compute_commands,
	};
	const struct command_info *info = find_in(mi_commands, header);

	if (!info && of_class[engine->info->class])
		info = find_in(of_class[engine->info->class], header);

	return info;
}

enum outcome command_unknown(const struct stream *stream)
{
	gpu_report(stream->engine->gpu, "%s: unknown or malformed command %#010x at %#" PRIx64,
		   stream->engine->info->name, stream->dword[0], stream->address.offset);
	return COMMAND_FAULTED;
}

static enum outcome execute(struct stream *stream, const struct command_info *info)
{
	struct engine *engine = stream->engine;
	bool wide = engine->gpu->platform->wide_addresses;
	uint32_t head = *engine_reg(engine, RING_HEAD);
	bool in_ring = !engine->batch_depth;
	enum outcome outcome;

	if (stream->length < info->min_length + (wide ? info->addresses : 0u))
		return command_unknown(stream);
	if (info->execute && stream->length > 1 &&
	    !gtt_read(engine, stream->address, stream->dword, stream->length * sizeof(uint32_t)))
		return COMMAND_FAULTED;

	advance(engine, stream->length);
	outcome = info->execute ? info->execute(stream) : COMMAND_DONE;

	if (outcome == COMMAND_SEMAPHORE_FAILED) {
		*engine_reg(engine, RING_HEAD) = head;
		if (engine->batch_depth)
			engine->batch[engine->batch_depth - 1] = stream->address;
	} else if (in_ring && stream->dword[0]) {
		engine->gpu->account.ring_commands++;
		engine->gpu->account.ring_header_sum += stream->dword[0];
	}

	return outcome;
}

enum outcome command_execute_next(struct stream *stream)
{
	const struct command_info *info;
	const uint32_t *dwords;
	unsigned int available;

	stream->address = command_address(stream->engine);
	available = prefetch(stream, &dwords);
	if (!available)
		return COMMAND_FAULTED;

	stream->dword[0] = dwords[0];
	info = decode(stream->engine, dwords[0]);
	if (!info)
		return command_unknown(stream);

	stream->length = info->length_mask ? (dwords[0] & info->length_mask) + 2 : 1;

	/* IGT's spinners are mostly MI_NOOP, so take a run of them as one. */
	if (!dwords[0] && stream->engine->batch_depth)
		while (stream->length < available && !dwords[stream->length])
			stream->length++;

	stream->cost_ns += (uint64_t)stream->length * DWORD_COST_NS;
	return execute(stream, info);
}

/* The address that starts at dword *@cursor, which moves past it. */
struct address command_operand(const struct stream *stream, unsigned int *cursor, bool global)
{
	uint32_t low = stream->dword[(*cursor)++] & ~3u, high = 0;

	if (stream->engine->gpu->platform->wide_addresses)
		high = stream->dword[(*cursor)++] & 0xffff;

	return (struct address){ join_dwords(low, high), !global };
}

/* The engine's status page, or with execlists the running context's own. */
struct address command_status_page(const struct stream *stream, uint32_t offset, bool global)
{
	const struct engine *engine = stream->engine;
	uint32_t page = *reg(engine->gpu, engine->info->status_page_register);

	if (!global && engine->gpu->platform->execlists)
		page = execlists_context_page(engine);

	return (struct address){ .offset = (page & ~0xfffu) + (offset & 0xffc) };
}

enum outcome command_store(struct stream *stream, struct address address, const void *data,
			   size_t size)
{
	struct gpu *gpu = stream->engine->gpu;

	/* It may have written a command, or a semaphore that another engine waits on. */
	stream->prefetch_length = 0;
	for (unsigned int i = 0; i < gpu->engine_count; i++)
		if (gpu->engines[i].state == ENGINE_IN_SEMAPHORE)
			engine_kick(&gpu->engines[i]);

	return gtt_write(stream->engine, address, data, size) ? COMMAND_DONE : COMMAND_FAULTED;
}
