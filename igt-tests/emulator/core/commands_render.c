// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The render engine's commands. Nothing is drawn: a primitive takes time and
 * moves the statistics.
 * Evidence: i915's gen8_engine_cs.h and i915_cmd_parser.c, and IGT's gen7_render.h.
 */
#include "commands.h"

#define COMMAND(opcode) 0xffff0000u, (uint32_t)(opcode) << 16
#define FAMILY(opcode) 0xff000000u, (uint32_t)(opcode) << 24

#define PIPE_CONTROL_CS_STALL FLAG(20)
#define PIPE_CONTROL_STORE_INDEX FLAG(21)
#define PIPE_CONTROL_GLOBAL_GTT FLAG(24)
#define PRIMITIVE_INDIRECT FLAG(10)

#define CYCLES_PER_VERTEX 10

static uint64_t read_counter(const struct engine *engine, uint32_t offset)
{
	return join_dwords(*engine_reg(engine, offset), *engine_reg(engine, offset + 4));
}

static void add_to_counter(struct engine *engine, uint32_t offset, uint64_t amount)
{
	uint64_t sum = read_counter(engine, offset) + amount;

	*engine_reg(engine, offset) = (uint32_t)sum;
	*engine_reg(engine, offset + 4) = (uint32_t)(sum >> 32);
}

void pipeline_drain(struct engine *engine)
{
	add_to_counter(engine, IA_VERTICES_COUNT, engine->pipeline.vertices);
	add_to_counter(engine, IA_PRIMITIVES_COUNT, engine->pipeline.primitives);
	engine->pipeline.vertices = 0;
	engine->pipeline.primitives = 0;
}

static enum outcome pipe_control(struct stream *stream)
{
	uint32_t flags = stream->dword[1];
	bool global = flags & PIPE_CONTROL_GLOBAL_GTT;
	unsigned int cursor = 2;
	struct address address = command_operand(stream, &cursor, global);
	uint64_t value;

	if (flags & PIPE_CONTROL_CS_STALL)
		pipeline_drain(stream->engine);
	if (flags & PIPE_CONTROL_STORE_INDEX)
		address = command_status_page(stream, (uint32_t)address.offset, global);

	switch (flags >> 14 & 3) {
	case 0:
		return COMMAND_DONE;
	case 1:
		return command_store(stream, address, &stream->dword[cursor],
				     min_u64(stream->length - cursor, 2) * sizeof(uint32_t));
	case 2:
		value = read_counter(stream->engine, PS_DEPTH_COUNT);
		break;
	default:
		value = gpu_timestamp(stream->engine->gpu);
	}

	return command_store(stream, address, &value, sizeof(value));
}

static enum outcome vf_statistics(struct stream *stream)
{
	stream->engine->pipeline.statistics_enabled = stream->dword[0] & 1;
	return COMMAND_DONE;
}

/* From gen8 the topology is state of its own. */
static enum outcome vf_topology(struct stream *stream)
{
	stream->engine->pipeline.topology = stream->dword[1] & 0x3f;
	return COMMAND_DONE;
}

static enum outcome primitive(struct stream *stream)
{
	static const struct {
		uint8_t first; /* vertices of the first primitive */
		uint8_t further; /* and of each one after it */
	} topologies[0x40] = {
		[0x01] = { 1, 1 }, /* points */
		[0x02] = { 2, 2 }, /* lines */
		[0x03] = { 2, 1 }, /* line strip */
		[0x04] = { 3, 3 }, /* triangles */
		[0x05] = { 3, 1 }, /* triangle strip */
		[0x06] = { 3, 1 }, /* triangle fan */
		[0x0f] = { 3, 3 }, /* rectangles */
	};
	struct pipeline *pipeline = &stream->engine->pipeline;
	struct gpu *gpu = stream->engine->gpu;
	uint32_t type =
		gpu->platform->wide_addresses ? pipeline->topology : stream->dword[1] & 0x3f;
	uint64_t first = topologies[type].first, count = stream->dword[2];
	uint64_t instances = stream->dword[4], vertices = count * instances, primitives = 0;

	if (!first || (stream->dword[0] & PRIMITIVE_INDIRECT))
		return command_unknown(stream);
	if (count >= first)
		primitives = ((count - first) / topologies[type].further + 1) * instances;

	if (pipeline->statistics_enabled) {
		pipeline->vertices += vertices;
		pipeline->primitives += primitives;
		gpu->account.vertices += vertices;
		gpu->account.primitives += primitives;
	}

	/* Capped at days of drawing, so that time cannot overflow. */
	stream->cost_ns += min_u64(vertices, UINT64_C(1) << 44) * CYCLES_PER_VERTEX * MICROSECOND /
			   rps_actual_mhz(gpu);
	return COMMAND_TOOK_TIME;
}

const struct command_info render_commands[] = {
	{ COMMAND(0x680b), 0, 1, 0, vf_statistics },
	{ COMMAND(0x6904), 0, 1, 0, NULL }, /* PIPELINE_SELECT */
	{ COMMAND(0x784b), 0xff, 2, 0, vf_topology },
	{ COMMAND(0x7917), 0x1ff, 2, 0, NULL }, /* 3DSTATE_SO_DECL_LIST */
	{ COMMAND(0x7a00), 0xff, 4, 1, pipe_control },
	{ COMMAND(0x7b00), 0xff, 7, 0, primitive },
	{ FAMILY(0x61), 0xff, 2, 0, NULL }, /* base addresses */
	{ FAMILY(0x70), 0xffff, 2, 0, NULL }, /* media state */
	{ COMMAND(0x7100), 0xffff, 2, 0, NULL }, /* MEDIA_OBJECT */
	{ FAMILY(0x78), 0xff, 2, 0, NULL }, /* 3D state */
	{ FAMILY(0x79), 0xff, 2, 0, NULL },
	{ 0 }
};
