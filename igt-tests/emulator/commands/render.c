// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The 3D pipeline's commands.
 * Evidence: i915's i915_cmd_parser.c, IGT's gen7_render.h, and Mesa's genxml, with anv's
 * genX_cmd_draw.c for the registers of an indirect draw.
 */
#include "table.h"

#define PRIMITIVE_INDEXED FLAG(8)
#define FIRST_PATCH_LIST 0x20 /* of one vertex a patch; the next has two, and so on */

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

struct topology {
	uint8_t first; /* vertices of the first primitive */
	uint8_t further; /* and of each one after it */
	bool closed; /* a last primitive leads back to the start */
};

static struct topology find_topology(uint32_t type)
{
	static const struct topology topologies[FIRST_PATCH_LIST] = {
		[0x01] = { 1, 1, false }, /* points */
		[0x02] = { 2, 2, false }, /* lines */
		[0x03] = { 2, 1, false }, /* line strip */
		[0x04] = { 3, 3, false }, /* triangles */
		[0x05] = { 3, 1, false }, /* triangle strip */
		[0x06] = { 3, 1, false }, /* triangle fan */
		[0x07] = { 4, 4, false }, /* quads */
		[0x08] = { 4, 2, false }, /* quad strip */
		[0x09] = { 4, 4, false }, /* lines with adjacency */
		[0x0a] = { 4, 1, false }, /* line strip with adjacency */
		[0x0b] = { 6, 6, false }, /* triangles with adjacency */
		[0x0c] = { 6, 2, false }, /* triangle strip with adjacency */
		[0x0e] = { 3, 1, false }, /* a polygon, as a fan */
		[0x0f] = { 3, 3, false }, /* rectangles */
		[0x10] = { 2, 1, true }, /* line loop */
	};
	uint8_t patch = (uint8_t)(type - FIRST_PATCH_LIST + 1);

	return type < FIRST_PATCH_LIST ? topologies[type] :
					 (struct topology){ patch, patch, false };
}

static enum outcome primitive(struct stream *stream)
{
	struct pipeline *pipeline = &stream->engine->pipeline;
	bool wide = stream->engine->chip->platform->wide_addresses;
	struct topology topology =
		find_topology((wide ? pipeline->state.topology : stream->dword[1]) & 0x3f);
	uint64_t count = command_work_size(stream, 2, PRIMITIVE_VERTEX_COUNT);
	uint64_t instances = command_work_size(stream, 4, PRIMITIVE_INSTANCE_COUNT);
	uint64_t primitives = 0;

	if (!topology.first)
		return command_unknown(stream);
	if (command_work_is_skipped(stream))
		return COMMAND_DONE;
	if (count >= topology.first)
		primitives = (count - topology.first) / topology.further + 1 + topology.closed;

	stream->cost_ns += pipeline_draw(pipeline, count * instances, primitives * instances,
					 stream->dword[1] & PRIMITIVE_INDEXED);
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

static enum outcome geometry_shader(struct stream *stream)
{
	unsigned int at = stream->engine->chip->platform->wide_addresses ? 7 : 5;

	stream->engine->pipeline.state.more_geometry_instances = stream->dword[at] >> 15 & 0x1f;
	return set_stage(stream, ACTIVITY_GEOMETRY, at, FLAG(0));
}

static enum outcome control_stage(const struct stream *stream, struct mesh_stage *stage)
{
	stage->enabled = !!(stream->dword[1] & FLAG(31));
	stage->counted = !!(stream->dword[1] & FLAG(30));
	return COMMAND_DONE;
}

static enum outcome task_control(struct stream *stream)
{
	return control_stage(stream, &stream->engine->pipeline.state.task);
}

static enum outcome mesh_control(struct stream *stream)
{
	return control_stage(stream, &stream->engine->pipeline.state.mesh);
}

/* A field of ten bits that holds one less than it means. */
static uint16_t size_in(uint32_t dword)
{
	return (uint16_t)((dword & 0x3ff) + 1);
}

static enum outcome task_shader(struct stream *stream)
{
	stream->engine->pipeline.state.task.group_size = size_in(stream->dword[3]);
	return COMMAND_DONE;
}

static enum outcome mesh_shader(struct stream *stream)
{
	struct pipeline_state *state = &stream->engine->pipeline.state;

	state->mesh.group_size = size_in(stream->dword[3]);
	state->mesh_primitives = size_in(stream->dword[7]);
	return COMMAND_DONE;
}

static enum outcome draw_mesh(struct stream *stream, uint64_t groups)
{
	if (!stream->engine->pipeline.state.mesh.enabled)
		return command_unknown(stream);
	if (command_work_is_skipped(stream))
		return COMMAND_DONE;

	stream->cost_ns += pipeline_draw_mesh(&stream->engine->pipeline, groups);
	return COMMAND_TOOK_TIME;
}

static enum outcome mesh_1d(struct stream *stream)
{
	return draw_mesh(stream, command_work_size(stream, 1, MESH_GROUP_COUNT));
}

static enum outcome mesh_3d(struct stream *stream)
{
	return draw_mesh(stream, (uint64_t)command_work_size(stream, 1, MESH_GROUP_COUNT) *
					 command_work_size(stream, 2, PRIMITIVE_XP1) *
					 command_work_size(stream, 3, PRIMITIVE_XP2));
}

const struct command_info render_commands[] = {
	{ "3DSTATE_VF_STATISTICS", COMMAND(0x680b), ALWAYS, 0, 1, 0, vf_statistics },
	{ "3DSTATE_GS", COMMAND(0x7811), ALWAYS, 0xff, 2, 0, geometry_shader },
	{ "3DSTATE_HS", COMMAND(0x781b), ALWAYS, 0xff, 2, 0, hull_shader },
	{ "3DSTATE_VF_TOPOLOGY", COMMAND(0x784b), FROM(80), 0xff, 2, 0, vf_topology },
	{ "3DSTATE_MESH_CONTROL", COMMAND(0x7877), FROM(125), 0xff, 3, 0, mesh_control },
	{ "3DSTATE_MESH_SHADER", COMMAND(0x787a), FROM(125), 0xff, 8, 0, mesh_shader },
	{ "3DSTATE_TASK_CONTROL", COMMAND(0x787c), FROM(125), 0xff, 3, 0, task_control },
	{ "3DSTATE_TASK_SHADER", COMMAND(0x787d), FROM(125), 0xff, 7, 0, task_shader },
	{ "3DSTATE_SO_DECL_LIST", COMMAND(0x7917), ALWAYS, 0x1ff, 2, 0, NULL },
	{ "3DPRIMITIVE", COMMAND(0x7b00), ALWAYS, 0xff, 7, 0, primitive },
	{ "3DMESH_1D", COMMAND(0x7b01), FROM(125), 0xff, 3, 0, mesh_1d },
	{ "3DMESH_3D", COMMAND(0x7b02), FROM(125), 0xff, 4, 0, mesh_3d },
	{ "(3D state)", FAMILY(0x78), ALWAYS, 0xff, 2, 0, NULL },
	{ "(3D state)", FAMILY(0x79), ALWAYS, 0xff, 2, 0, NULL },
	{ 0 },
};
