// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: Mesa's genxml and mi_builder.h, and i915's setup_predicate_disable_wa(). */
#include "predicate.h"

#define SET_PREDICATE (0x01u << 23)
#define BATCH_BUFFER_END (0x0au << 23)
#define STORE_REGISTER_MEM (0x24u << 23)
#define BATCH_BUFFER_START (0x31u << 23)
#define JUMP_PREDICATED FLAG(15)
#define STORE_PREDICATED FLAG(21)

static bool holds(const struct engine *engine, uint32_t offset)
{
	return *engine_reg(engine, offset) & 1;
}

bool predicate_skips(const struct stream *stream, const struct command_info *info)
{
	const struct engine *engine = stream->engine;
	const uint8_t generation = engine->chip->platform->generation;
	const uint32_t header = stream->dword[0];
	bool skipping = generation >= 125 && holds(engine, MI_SET_PREDICATE_RESULT);

	switch (info->opcode) {
	case SET_PREDICATE:
		return false;
	case BATCH_BUFFER_START:
		if (generation >= 80 && generation < 125)
			skipping = !holds(engine, MI_PREDICATE_RESULT_1);
		return skipping && (header & JUMP_PREDICATED);
	case BATCH_BUFFER_END:
		return skipping && (header & JUMP_PREDICATED);
	case STORE_REGISTER_MEM:
		return skipping || (generation >= 80 && (header & STORE_PREDICATED) &&
				    !holds(engine, MI_PREDICATE_RESULT));
	default:
		return skipping;
	}
}

static enum outcome set_predicate(struct stream *stream)
{
	const struct engine *engine = stream->engine;
	const bool result = holds(engine, MI_PREDICATE_RESULT);
	const bool result_2 = holds(engine, MI_PREDICATE_RESULT_2);
	const bool skips[] = { false, !result_2, result_2, !result, result };
	const uint32_t mode = stream->dword[0] & 0xf, always = 0xf;

	if (mode >= COUNT_OF(skips) && mode != always)
		return command_unknown(stream);

	*engine_reg(engine, MI_SET_PREDICATE_RESULT) = mode == always || skips[mode];
	return COMMAND_DONE;
}

/* Compares, inverts if asked, and combines that with the result so far. */
static enum outcome predicate(struct stream *stream)
{
	enum { ALWAYS_TRUE, ALWAYS_FALSE, SOURCES_EQUAL, DELTAS_EQUAL };
	enum { KEEP, RESERVED, LOAD, LOAD_INVERTED };
	const struct engine *engine = stream->engine;
	const uint32_t comparison = stream->dword[0] & 3, load = stream->dword[0] >> 6 & 3;
	const uint64_t delta =
		engine_reg64(engine, MI_PREDICATE_SRC0) - engine_reg64(engine, MI_PREDICATE_SRC1);
	const bool compared = comparison == SOURCES_EQUAL ? !delta : comparison == ALWAYS_TRUE;
	const bool old = holds(engine, MI_PREDICATE_RESULT);
	const bool found = compared != (load == LOAD_INVERTED);
	const bool combined[] = { found, old && found, old || found, old != found };

	if (comparison == DELTAS_EQUAL || load == RESERVED)
		return command_unknown(stream);
	if (load != KEEP)
		*engine_reg(engine, MI_PREDICATE_RESULT) = combined[stream->dword[0] >> 3 & 3];

	return COMMAND_DONE;
}

const struct command_info predicate_commands[] = {
	{ "MI_SET_PREDICATE", MI(0x01), FROM(125), 0, 1, 0, set_predicate },
	{ "MI_PREDICATE", MI(0x0c), ALWAYS, 0, 1, 0, predicate },
	{ 0 },
};
