// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The compute engine's commands, all of which the render engine has too.
 * Evidence: i915's gen8_engine_cs.h, IGT's gpu_cmds.c, and Mesa's genxml, with
 * brw_cs_get_dispatch_info() for how a group is divided among threads.
 */
#include "table.h"

#define PIPE_CONTROL_CS_STALL FLAG(20)
#define PIPE_CONTROL_STORE_INDEX FLAG(21)
#define PIPE_CONTROL_GLOBAL_GTT FLAG(24)
#define WALKER_POST_SYNC 26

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

/* A group has @threads, each as wide as @simd says, but for the last, which has @last_mask. */
struct walk {
	uint32_t threads;
	uint32_t simd;
	uint32_t last_mask;
	uint8_t axes[3]; /* the dwords with the number of groups */
};

static enum outcome dispatch(struct stream *stream, struct walk walk)
{
	uint32_t width = 8u << walk.simd;
	uint64_t groups = 1, group_size;

	if (width > 32 || !walk.threads)
		return command_unknown(stream);
	if (command_work_is_skipped(stream))
		return COMMAND_DONE;

	for (unsigned int axis = 0; axis < COUNT_OF(walk.axes); axis++)
		groups *= command_work_size(stream, walk.axes[axis], GPGPU_DISPATCHDIMX + 4 * axis);
	group_size = (walk.threads - 1) * width +
		     (uint32_t)__builtin_popcount(walk.last_mask & (UINT32_MAX >> (32 - width)));

	stream->cost_ns += pipeline_compute(&stream->engine->pipeline, groups * walk.threads,
					    groups * group_size);
	return COMMAND_TOOK_TIME;
}

static enum outcome gen7_gpgpu_walker(struct stream *stream)
{
	const uint32_t *dword = stream->dword;

	return dispatch(
		stream,
		(struct walk){ (dword[2] & 0x3f) + 1, dword[2] >> 30, dword[9], { 4, 6, 8 } });
}

static enum outcome gpgpu_walker(struct stream *stream)
{
	const uint32_t *dword = stream->dword;

	return dispatch(
		stream,
		(struct walk){ (dword[4] & 0x3f) + 1, dword[4] >> 30, dword[13], { 7, 10, 12 } });
}

/* The number of threads is in an interface descriptor, which this command holds. */
static enum outcome compute_walker(struct stream *stream)
{
	const uint32_t *dword = stream->dword;

	/* A write when the work is done, which only a driver's tracing asks for, is not modelled. */
	if (dword[WALKER_POST_SYNC] & 3)
		return command_unknown(stream);

	return dispatch(stream,
			(struct walk){ dword[23] & 0x3ff, dword[4] >> 30, dword[5], { 7, 8, 9 } });
}

const struct command_info compute_commands[] = {
	{ "PIPE_CONTROL", COMMAND(0x7a00), ALWAYS, 0xff, 4, 1, pipe_control },
	{ "PIPELINE_SELECT", COMMAND(0x6904), ALWAYS, 0, 1, 0, NULL },
	{ "MEDIA_OBJECT", COMMAND(0x7100), BEFORE(125), 0xffff, 2, 0, NULL },
	{ "MEDIA_OBJECT_WALKER", COMMAND(0x7103), BEFORE(125), 0x7fff, 2, 0, NULL },
	{ "GPGPU_WALKER", COMMAND(0x7105), BEFORE(80), 0xff, 11, 0, gen7_gpgpu_walker },
	{ "GPGPU_WALKER", COMMAND(0x7105), BEFORE(125), 0xff, 15, 0, gpgpu_walker },
	{ "CFE_STATE", COMMAND(0x7200), FROM(125), 0xff, 6, 0, NULL },
	{ "COMPUTE_WALKER", COMMAND(0x7208), FROM(125), 0xff, 39, 0, compute_walker },
	{ "3DSTATE_BINDING_TABLE_POOL_ALLOC", COMMAND(0x7919), FROM(90), 0xff, 2, 0, NULL },
	{ "(common state)", FAMILY(0x61), ALWAYS, 0xff, 2, 0, NULL },
	{ "(media state)", FAMILY(0x70), BEFORE(125), 0xffff, 2, 0, NULL },
	{ 0 },
};
