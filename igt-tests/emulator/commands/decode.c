// SPDX-License-Identifier: GPL-2.0-or-later
#include "decode.h"
#include "predicate.h"

#define DWORD_COST_NS 2

static void advance(struct engine *engine, unsigned int dwords)
{
	uint32_t *head = engine_reg(engine, RING_HEAD);
	uint32_t ring_size = (*engine_reg(engine, RING_CTL) & RING_PAGES_MASK) + PAGE_BYTES;

	if (engine->run.batch_depth)
		engine->run.batch[engine->run.batch_depth - 1].offset += dwords * sizeof(uint32_t);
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

		if (!gtt_read(&stream->engine->space, stream->address, stream->prefetch, size))
			return 0;

		stream->prefetch_address = stream->address;
		stream->prefetch_length = (unsigned int)(size / 4);
		index = 0;
	}

	*dwords = &stream->prefetch[index];
	return stream->prefetch_length - (unsigned int)index;
}

static const struct command_info *find_in(const struct command_info *table, uint32_t header,
					  uint8_t generation)
{
	for (; table->name; table++)
		if ((header & table->mask) == table->opcode &&
		    generation >= table->first_generation && generation <= table->last_generation)
			return table;

	return NULL;
}

static const struct command_info *decode(const struct engine *engine, uint32_t header)
{
	static const struct command_info *const of_all[] = { mi_commands, math_commands,
							     predicate_commands, NULL };
	static const struct command_info *const of_class[CLASS_SECURITY + 1][3] = {
		[CLASS_RENDER] = { compute_commands, render_commands },
		[CLASS_COPY] = { copy_commands },
		[CLASS_VIDEO] = { scaler_commands, video_commands },
		[CLASS_VIDEO_ENHANCE] = { scaler_commands, enhance_commands },
		[CLASS_COMPUTE] = { compute_commands },
	};
	const bool is_mi = !(header >> 29);
	const struct command_info *const *table = is_mi ? of_all : of_class[engine->info->class];
	const struct command_info *info = NULL;

	for (; !info && *table; table++)
		info = find_in(*table, header, engine->chip->platform->generation);

	return info;
}

static enum outcome execute(struct stream *stream, const struct command_info *info)
{
	struct engine *engine = stream->engine;
	bool wide = engine->chip->platform->wide_addresses;
	uint32_t head = *engine_reg(engine, RING_HEAD);
	bool in_ring = !engine->run.batch_depth;
	bool acts = info->execute && !predicate_skips(stream, info);
	enum outcome outcome;

	engine->chip->host.trace_command(engine->info->name, info->name, stream->address.offset,
					 stream->dword[0]);

	if (stream->length < info->min_length + (wide ? info->addresses : 0u) ||
	    (acts && stream->length > MAX_COMMAND_DWORDS))
		return command_unknown(stream);
	if (acts && stream->length > 1 &&
	    !gtt_read(&engine->space, stream->address, stream->dword,
		      stream->length * sizeof(uint32_t)))
		return COMMAND_FAULTED;

	advance(engine, stream->length);
	outcome = acts ? info->execute(stream) : COMMAND_DONE;

	if (outcome == COMMAND_SEMAPHORE_FAILED) {
		*engine_reg(engine, RING_HEAD) = head;
		if (engine->run.batch_depth)
			engine->run.batch[engine->run.batch_depth - 1] = stream->address;
	} else if (in_ring && stream->dword[0]) {
		engine->chip->truth.ring_commands++;
		engine->chip->truth.ring_header_sum += stream->dword[0];
	}

	return outcome;
}

enum outcome command_execute_next(struct stream *stream)
{
	const struct command_info *info;
	const uint32_t *dwords;
	unsigned int available;

	stream->address = engine_command_address(stream->engine);
	available = prefetch(stream, &dwords);
	if (!available)
		return COMMAND_FAULTED;

	stream->dword[0] = dwords[0];
	info = decode(stream->engine, dwords[0]);
	if (!info)
		return command_unknown(stream);

	stream->length = info->length_mask ? (dwords[0] & info->length_mask) + 2 : 1;

	/* IGT's spinners are mostly MI_NOOP, so take a run of them as one. */
	if (!dwords[0] && stream->engine->run.batch_depth)
		while (stream->length < available && !dwords[stream->length])
			stream->length++;

	stream->cost_ns += (uint64_t)stream->length * DWORD_COST_NS;
	return execute(stream, info);
}
