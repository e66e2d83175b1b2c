// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Memory interface commands, which every engine has. Privilege is not modelled.
 * Evidence: i915's intel_gpu_commands.h, gen6_engine_cs.c and gen8_engine_cs.c,
 * IGT's igt_dummyload.c, and Mesa's genxml.
 */
#include "../engine/context_state.h"
#include "table.h"

#define USE_GGTT FLAG(22)
#define REGISTER_MASK 0x7ffffcu
#define RELATIVE FLAG(19)
#define SOURCE_RELATIVE FLAG(18)
#define SEMAPHORE_POLL FLAG(15)
#define SEMAPHORE_ON_REGISTER FLAG(16)

static bool header_has(const struct stream *stream, uint32_t flag)
{
	return stream->dword[0] & flag;
}

static bool is_wide(const struct stream *stream)
{
	return stream->engine->chip->platform->wide_addresses;
}

static bool is_gen12(const struct stream *stream)
{
	return stream->engine->chip->platform->generation >= 120;
}

static uint32_t load_register(const struct stream *stream, uint32_t offset)
{
	const struct register_port *port = &stream->engine->all->port;

	return port->load(port->bus, offset);
}

static void store_register(const struct stream *stream, uint32_t offset, uint32_t value)
{
	const struct register_port *port = &stream->engine->all->port;

	port->store(port->bus, offset, value);
}

/* The register in dword @at, which from gen12 the header's @flag makes relative to the engine. */
static uint32_t register_operand(const struct stream *stream, unsigned int at, uint32_t flag)
{
	const struct engine *engine = stream->engine;
	bool relative = is_gen12(stream) && header_has(stream, flag);

	return (stream->dword[at] & REGISTER_MASK) + (relative ? engine->info->base : 0);
}

/* The dword at the address that starts in dword 2. */
static bool load_operand(struct stream *stream, uint32_t *value)
{
	unsigned int cursor = 2;
	struct address address = command_operand(stream, &cursor, header_has(stream, USE_GGTT));

	return gtt_read(&stream->engine->space, address, value, sizeof(*value));
}

/* Stores the dwords from @cursor to the end of the command. */
static enum outcome store_rest(struct stream *stream, struct address address, unsigned int cursor)
{
	return command_store(stream, address, &stream->dword[cursor],
			     (stream->length - cursor) * sizeof(uint32_t));
}

static enum outcome user_interrupt(struct stream *stream)
{
	engine_interrupt(stream->engine, IRQ_USER);
	return COMMAND_DONE;
}

static enum outcome wait_for_event(struct stream *stream)
{
	return header_has(stream, 0x7fffff) ? COMMAND_AWAITS_EVENT : COMMAND_DONE;
}

static enum outcome arb_check(struct stream *stream)
{
	return COMMAND_MAY_PREEMPT;
}

static enum outcome arb_on_off(struct stream *stream)
{
	stream->engine->run.arbitration = header_has(stream, FLAG(0));
	return COMMAND_DONE;
}

static enum outcome batch_buffer_start(struct stream *stream)
{
	struct engine *engine = stream->engine;
	bool second_level =
		engine->run.batch_depth && is_wide(stream) && header_has(stream, FLAG(22));
	bool chained = engine->run.batch_depth && !second_level;
	unsigned int cursor = 1;
	struct address target = command_operand(stream, &cursor, !header_has(stream, FLAG(8)));

	if (second_level && engine->run.batch_depth == COUNT_OF(engine->run.batch))
		return command_unknown(stream);

	if (!engine->run.batch_depth) {
		engine->truth->batches++;
		engine->run.polling_since = engine->chip->now;
	}
	if (!chained)
		engine->run.batch_depth++;

	/* A batch cannot leave its own address space. */
	target.per_process |= stream->address.per_process;
	engine->run.batch[engine->run.batch_depth - 1] = target;

	return chained && target.offset <= stream->address.offset ? COMMAND_LOOPED : COMMAND_DONE;
}

static enum outcome batch_buffer_end(struct stream *stream)
{
	if (!stream->engine->run.batch_depth)
		return command_unknown(stream);

	stream->engine->run.batch_depth--;
	return COMMAND_DONE;
}

static enum outcome conditional_batch_buffer_end(struct stream *stream)
{
	uint32_t value;

	if (!load_operand(stream, &value))
		return COMMAND_FAULTED;
	if (header_has(stream, FLAG(21)) && value <= stream->dword[1])
		return batch_buffer_end(stream);

	return COMMAND_DONE;
}

static enum outcome compare_semaphore(struct stream *stream, unsigned int comparison,
				      bool on_register)
{
	uint32_t value, data = stream->dword[1];

	if (on_register)
		value = load_register(stream, register_operand(stream, 2, 0));
	else if (!load_operand(stream, &value))
		return COMMAND_FAULTED;

	const bool passes[] = { value > data,  value >= data, value < data,
				value <= data, value == data, value != data };

	if (comparison >= COUNT_OF(passes))
		return command_unknown(stream);

	return passes[comparison] ? COMMAND_DONE : COMMAND_SEMAPHORE_FAILED;
}

static enum outcome semaphore_wait(struct stream *stream)
{
	bool on_register = header_has(stream, SEMAPHORE_ON_REGISTER);

	/* Only the forms that poll. */
	if (!header_has(stream, SEMAPHORE_POLL) || (on_register && !is_gen12(stream)))
		return command_unknown(stream);

	return compare_semaphore(stream, stream->dword[0] >> 12 & 7, on_register);
}

static enum outcome semaphore_mbox(struct stream *stream)
{
	/* Only the form that compares with memory. */
	if ((stream->dword[0] & (FLAG(21) | FLAG(20) | FLAG(18))) != FLAG(20))
		return command_unknown(stream);

	return compare_semaphore(stream, 0, false);
}

static enum outcome set_context(struct stream *stream)
{
	struct engine *engine = stream->engine;
	uint32_t image = stream->dword[1] & ~0xfffu;
	bool restore_inhibit = stream->dword[1] & FLAG(0);
	bool force_restore = stream->dword[1] & FLAG(1);

	if (image == engine->run.context && !force_restore)
		return COMMAND_DONE;

	if (engine->run.context)
		context_state_save(engine, engine->run.context);
	if (!restore_inhibit)
		context_state_restore(engine, image);
	engine->run.context = image;

	return COMMAND_DONE;
}

static enum outcome store_data_imm(struct stream *stream)
{
	unsigned int cursor = is_wide(stream) ? 1 : 2;
	struct address address = command_operand(stream, &cursor, header_has(stream, USE_GGTT));

	return store_rest(stream, address, cursor);
}

static enum outcome copy_mem_mem(struct stream *stream)
{
	unsigned int cursor = 1;
	struct address target = command_operand(stream, &cursor, header_has(stream, FLAG(21)));
	struct address source = command_operand(stream, &cursor, header_has(stream, USE_GGTT));
	uint32_t value;

	if (!gtt_read(&stream->engine->space, source, &value, sizeof(value)))
		return COMMAND_FAULTED;

	return command_store(stream, target, &value, sizeof(value));
}

static enum outcome store_data_index(struct stream *stream)
{
	bool global = !header_has(stream, FLAG(21));

	return store_rest(stream, command_status_page(stream, stream->dword[1], global), 2);
}

static enum outcome load_register_imm(struct stream *stream)
{
	if (stream->length % 2 == 0)
		return command_unknown(stream);

	for (unsigned int i = 1; i < stream->length; i += 2)
		store_register(stream, register_operand(stream, i, RELATIVE), stream->dword[i + 1]);

	return COMMAND_DONE;
}

static enum outcome load_register_mem(struct stream *stream)
{
	uint32_t value;

	if (!load_operand(stream, &value))
		return COMMAND_FAULTED;

	store_register(stream, register_operand(stream, 1, RELATIVE), value);
	return COMMAND_DONE;
}

static enum outcome load_register_reg(struct stream *stream)
{
	store_register(stream, register_operand(stream, 2, RELATIVE),
		       load_register(stream, register_operand(stream, 1, SOURCE_RELATIVE)));
	return COMMAND_DONE;
}

static enum outcome store_register_mem(struct stream *stream)
{
	uint32_t value = load_register(stream, register_operand(stream, 1, RELATIVE));
	unsigned int cursor = 2;
	struct address address = command_operand(stream, &cursor, header_has(stream, USE_GGTT));

	return command_store(stream, address, &value, sizeof(value));
}

static enum outcome update_gtt(struct stream *stream)
{
	size_t size = (stream->length - 2) * sizeof(uint32_t);

	stream->prefetch_length = 0;
	if (!gtt_set_global_entries(stream->engine->chip, stream->dword[1], &stream->dword[2],
				    size))
		return COMMAND_FAULTED;

	return COMMAND_DONE;
}

static enum outcome flush_dw(struct stream *stream)
{
	uint64_t timestamp = chip_timestamp(stream->engine->chip);
	bool global = stream->dword[1] & FLAG(2);
	unsigned int cursor = 1;
	struct address address = command_operand(stream, &cursor, global);

	/* With nothing to write, it may end before a wide address does. */
	if ((stream->dword[0] >> 14 & 3) && stream->length <= cursor)
		return command_unknown(stream);

	address.offset &= ~UINT64_C(7);
	if (header_has(stream, FLAG(21)))
		address = command_status_page(stream, (uint32_t)address.offset, global);

	switch (stream->dword[0] >> 14 & 3) {
	case 0:
		return COMMAND_DONE;
	case 1:
		return store_rest(stream, address, cursor);
	case 3:
		return command_store(stream, address, &timestamp, sizeof(timestamp));
	default:
		return command_unknown(stream);
	}
}

const struct command_info mi_commands[] = {
	{ "MI_NOOP", MI(0x00), ALWAYS, 0, 1, 0, NULL },
	{ "MI_USER_INTERRUPT", MI(0x02), ALWAYS, 0, 1, 0, user_interrupt },
	{ "MI_WAIT_FOR_EVENT", MI(0x03), ALWAYS, 0, 1, 0, wait_for_event },
	{ "MI_FLUSH", MI(0x04), ALWAYS, 0, 1, 0, NULL },
	{ "MI_ARB_CHECK", MI(0x05), ALWAYS, 0, 1, 0, arb_check },
	{ "MI_ARB_ON_OFF", MI(0x08), ALWAYS, 0, 1, 0, arb_on_off },
	{ "MI_BATCH_BUFFER_END", MI(0x0a), ALWAYS, 0, 1, 0, batch_buffer_end },
	{ "MI_SUSPEND_FLUSH", MI(0x0b), ALWAYS, 0, 1, 0, NULL },
	{ "MI_SEMAPHORE_MBOX", MI(0x16), BEFORE(80), 0xff, 3, 0, semaphore_mbox },
	{ "MI_SET_CONTEXT", MI(0x18), BEFORE(80), 0xff, 2, 0, set_context },
	{ "MI_SEMAPHORE_WAIT", MI(0x1c), FROM(80), 0xff, 3, 1, semaphore_wait },
	/* An engine that runs commands is awake here already. */
	{ "MI_FORCE_WAKEUP", MI(0x1d), FROM(90), 0xff, 2, 0, NULL },
	{ "MI_STORE_DATA_IMM", MI(0x20), ALWAYS, 0x3ff, 4, 0, store_data_imm },
	{ "MI_STORE_DATA_INDEX", MI(0x21), ALWAYS, 0xff, 3, 0, store_data_index },
	{ "MI_LOAD_REGISTER_IMM", MI(0x22), ALWAYS, 0xff, 3, 0, load_register_imm },
	{ "MI_UPDATE_GTT", MI(0x23), ALWAYS, 0x3ff, 3, 0, update_gtt },
	{ "MI_STORE_REGISTER_MEM", MI(0x24), ALWAYS, 0xff, 3, 1, store_register_mem },
	{ "MI_FLUSH_DW", MI(0x26), ALWAYS, 0x3f, 3, 0, flush_dw },
	{ "MI_LOAD_REGISTER_MEM", MI(0x29), ALWAYS, 0xff, 3, 1, load_register_mem },
	{ "MI_LOAD_REGISTER_REG", MI(0x2a), ALWAYS, 0xff, 3, 0, load_register_reg },
	{ "MI_COPY_MEM_MEM", MI(0x2e), FROM(80), 0xff, 5, 0, copy_mem_mem },
	{ "MI_BATCH_BUFFER_START", MI(0x31), ALWAYS, 0xff, 2, 1, batch_buffer_start },
	{ "MI_CONDITIONAL_BATCH_BUFFER_END", MI(0x36), ALWAYS, 0xff, 3, 1,
	  conditional_batch_buffer_end },
	{ 0 },
};
