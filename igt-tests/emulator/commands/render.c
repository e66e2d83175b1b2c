// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The render engine's commands.
 * Evidence: i915's gen8_engine_cs.h and i915_cmd_parser.c, and IGT's gen7_render.h and
 * gpu_cmds.c. The stages' enable bits are as in Mesa's genxml.
 */
#include "table.h"

#define COMMAND(opcode) 0xffff0000u, (uint32_t)(opcode) << 16
#define FAMILY(opcode) 0xff000000u, (uint32_t)(opcode) << 24

#define PIPE_CONTROL_CS_STALL FLAG(20)
#define PIPE_CONTROL_STORE_INDEX FLAG(21)
#define PIPE_CONTROL_GLOBAL_GTT FLAG(24)
#define PRIMITIVE_INDIRECT FLAG(10)

static enum outcome pipe_control(struct stream *stream)
{
	uint32_t flags = stream->dword[1];
	bool global = flags & PIPE_CONTROL_GLOBAL_GTT;
	unsigned int cursor = 2;
	struct address address = command_operand(stream, &cursor, global);
	uint64_t value;

	if (flags & PIPE_CONTROL_CS_STALL)
		pipeline_drain(&stream->engine->pipeline);
	if (flags & PIPE_CONTROL_STORE_INDEX)
		address = command_status_page(stream, (uint32_t)address.offset, global);

	switch (flags >> 14 & 3) {
	case 0:
		return COMMAND_DONE;
	case 1:
		return command_store(stream, address, &stream->dword[cursor],
				     min_u64(stream->length - cursor, 2) * sizeof(uint32_t));
	case 2:
		value = pipeline_counter(&stream->engine->pipeline, PROBE_PS_DEPTH);
		break;
	default:
		value = chip_timestamp(stream->engine->chip);
	}

	return command_store(stream, address, &value, sizeof(value));
}

static enum outcome vf_statistics(struct stream *stream)
{
	stream->engine->pipeline.state.statistics_enabled = stream->dword[0] & 1;
	return COMMAND_DONE;
}

/* From gen8 the topology is state of its own. */
static enum outcome vf_topology(struct stream *stream)
{
	stream->engine->pipeline.state.topology = stream->dword[1] & 0x3f;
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
	struct engine *engine = stream->engine;
	bool wide = engine->chip->platform->wide_addresses;
	uint32_t type = (wide ? engine->pipeline.state.topology : stream->dword[1]) & 0x3f;
	uint64_t first = topologies[type].first, count = stream->dword[2];
	uint64_t instances = stream->dword[4], vertices = count * instances, primitives = 0;

	if (!first || (stream->dword[0] & PRIMITIVE_INDIRECT))
		return command_unknown(stream);
	if (count >= first)
		primitives = ((count - first) / topologies[type].further + 1) * instances;

	stream->cost_ns += pipeline_draw(&engine->pipeline, vertices, primitives);
	return COMMAND_TOOK_TIME;
}

static enum outcome set_stage(struct stream *stream, enum activity stage, unsigned int dword,
			      uint32_t enable)
{
	uint32_t *stages = &stream->engine->pipeline.state.optional_stages;

	if (dword >= stream->length)
		return command_unknown(stream);

	*stages = stream->dword[dword] & enable ? *stages | stage : *stages & ~(uint32_t)stage;
	return COMMAND_DONE;
}

static enum outcome hull_shader(struct stream *stream)
{
	return set_stage(stream, ACTIVITY_TESSELLATING, 2, FLAG(31));
}

static enum outcome gen7_geometry_shader(struct stream *stream)
{
	return set_stage(stream, ACTIVITY_GEOMETRY, 5, FLAG(0));
}

static enum outcome geometry_shader(struct stream *stream)
{
	return set_stage(stream, ACTIVITY_GEOMETRY, 7, FLAG(0));
}

/* @at has the dwords with the threads in a group, less one, and the groups along each axis. */
static enum outcome walk(struct stream *stream, const uint8_t at[4])
{
	uint64_t threads;

	if (at[3] >= stream->length || (stream->dword[0] & PRIMITIVE_INDIRECT))
		return command_unknown(stream);

	threads = (stream->dword[at[0]] & 0x3f) + 1;
	for (unsigned int axis = 1; axis <= 3; axis++)
		threads *= stream->dword[at[axis]];

	stream->cost_ns += pipeline_compute(&stream->engine->pipeline, threads);
	return COMMAND_TOOK_TIME;
}

static enum outcome gen7_gpgpu_walker(struct stream *stream)
{
	return walk(stream, (const uint8_t[]){ 2, 4, 6, 8 });
}

static enum outcome gpgpu_walker(struct stream *stream)
{
	return walk(stream, (const uint8_t[]){ 4, 7, 10, 12 });
}

const struct command_info render_commands[] = {
	{ "3DSTATE_VF_STATISTICS", COMMAND(0x680b), ALWAYS, 0, 1, 0, vf_statistics },
	{ "PIPELINE_SELECT", COMMAND(0x6904), ALWAYS, 0, 1, 0, NULL },
	{ "MEDIA_OBJECT", COMMAND(0x7100), ALWAYS, 0xffff, 2, 0, NULL },
	{ "GPGPU_WALKER", COMMAND(0x7105), BEFORE(80), 0xff, 2, 0, gen7_gpgpu_walker },
	{ "GPGPU_WALKER", COMMAND(0x7105), FROM(80), 0xff, 2, 0, gpgpu_walker },
	{ "3DSTATE_GS", COMMAND(0x7811), BEFORE(80), 0xff, 2, 0, gen7_geometry_shader },
	{ "3DSTATE_GS", COMMAND(0x7811), FROM(80), 0xff, 2, 0, geometry_shader },
	{ "3DSTATE_HS", COMMAND(0x781b), ALWAYS, 0xff, 2, 0, hull_shader },
	{ "3DSTATE_VF_TOPOLOGY", COMMAND(0x784b), FROM(80), 0xff, 2, 0, vf_topology },
	{ "3DSTATE_SO_DECL_LIST", COMMAND(0x7917), ALWAYS, 0x1ff, 2, 0, NULL },
	{ "PIPE_CONTROL", COMMAND(0x7a00), ALWAYS, 0xff, 4, 1, pipe_control },
	{ "3DPRIMITIVE", COMMAND(0x7b00), ALWAYS, 0xff, 7, 0, primitive },
	{ "(common state)", FAMILY(0x61), ALWAYS, 0xff, 2, 0, NULL },
	{ "(media state)", FAMILY(0x70), ALWAYS, 0xffff, 2, 0, NULL },
	{ "(3D state)", FAMILY(0x78), ALWAYS, 0xff, 2, 0, NULL },
	{ "(3D state)", FAMILY(0x79), ALWAYS, 0xff, 2, 0, NULL },
	{ 0 },
};

/* Only what the driver itself runs there. */
const struct command_info compute_commands[] = {
	{ "PIPE_CONTROL", COMMAND(0x7a00), ALWAYS, 0xff, 4, 1, pipe_control },
	{ 0 },
};
