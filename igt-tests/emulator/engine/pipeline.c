// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * No shader runs, so whatever a shader or the picture would decide is made up, in
 * proportions that give every counter a different value.
 * Evidence: i915's intel_gt_regs.h and Mesa's genxml, for the registers; Mesa's queries,
 * which hand their differences to the application as they are, for what they count.
 */
#include "pipeline.h"

#define CYCLES_PER_ITEM 10
#define ITEMS_PER_BLOCK 20
#define BYTES_PER_ITEM 4

static const uint32_t counter_offsets[PROBE_STATISTICS] = {
	[PROBE_IA_VERTICES] = IA_VERTICES_COUNT,
	[PROBE_IA_PRIMITIVES] = IA_PRIMITIVES_COUNT,
	[PROBE_VS_INVOCATIONS] = VS_INVOCATION_COUNT,
	[PROBE_HS_INVOCATIONS] = HS_INVOCATION_COUNT,
	[PROBE_DS_INVOCATIONS] = DS_INVOCATION_COUNT,
	[PROBE_GS_INVOCATIONS] = GS_INVOCATION_COUNT,
	[PROBE_GS_PRIMITIVES] = GS_PRIMITIVES_COUNT,
	[PROBE_CL_INVOCATIONS] = CL_INVOCATION_COUNT,
	[PROBE_CL_PRIMITIVES] = CL_PRIMITIVES_COUNT,
	[PROBE_PS_INVOCATIONS] = PS_INVOCATION_COUNT,
	[PROBE_PS_DEPTH] = PS_DEPTH_COUNT,
	[PROBE_CS_INVOCATIONS] = GPGPU_THREADS_DISPATCHED,
	[PROBE_TASK_INVOCATIONS] = TASK_INVOCATION_COUNT,
	[PROBE_MESH_INVOCATIONS] = MESH_INVOCATION_COUNT,
	[PROBE_MESH_PRIMITIVES] = MESH_PRIMITIVE_COUNT,
};

uint64_t pipeline_counter(const struct pipeline *pipeline, enum probe_statistic statistic)
{
	const uint32_t *counter = reg(pipeline->chip, pipeline->base + counter_offsets[statistic]);

	return join_dwords(counter[0], counter[1]);
}

void pipeline_drain(struct pipeline *pipeline)
{
	for (unsigned int i = 0; i < PROBE_STATISTICS; i++) {
		uint64_t sum = pipeline_counter(pipeline, i) + pipeline->undrained[i];
		uint32_t *counter = reg(pipeline->chip, pipeline->base + counter_offsets[i]);

		counter[0] = (uint32_t)sum;
		counter[1] = (uint32_t)(sum >> 32);
		pipeline->undrained[i] = 0;
	}
}

static void add(struct pipeline *pipeline, enum probe_statistic statistic, uint64_t amount)
{
	pipeline->undrained[statistic] += amount;
	pipeline->chip->truth.statistics[statistic] += amount;
}

static void count(struct pipeline *pipeline, enum probe_statistic statistic, uint64_t amount)
{
	if (pipeline->state.statistics_enabled)
		add(pipeline, statistic, amount);
}

static uint64_t duration_ns(const struct pipeline *pipeline, uint64_t items)
{
	/* Capped at days of work, so that time cannot overflow. */
	return min_u64(items, UINT64_C(1) << 44) * CYCLES_PER_ITEM * MICROSECOND /
	       rps_actual_mhz(pipeline->clock);
}

static void rasterise(struct pipeline *pipeline, uint64_t primitives)
{
	count(pipeline, PROBE_CL_INVOCATIONS, primitives);
	primitives -= primitives / 8;
	count(pipeline, PROBE_CL_PRIMITIVES, primitives);
	count(pipeline, PROBE_PS_INVOCATIONS, primitives * 16);
	count(pipeline, PROBE_PS_DEPTH, primitives * 12);
}

uint64_t pipeline_draw(struct pipeline *pipeline, uint64_t vertices, uint64_t primitives,
		       bool indexed)
{
	uint32_t stages = pipeline->state.optional_stages;

	count(pipeline, PROBE_IA_VERTICES, vertices);
	count(pipeline, PROBE_IA_PRIMITIVES, primitives);
	/* Only a vertex with an index can be found in the cache. */
	count(pipeline, PROBE_VS_INVOCATIONS, indexed ? vertices - vertices / 4 : vertices);

	if (stages & ACTIVITY_TESSELLATING) {
		count(pipeline, PROBE_HS_INVOCATIONS, primitives);
		count(pipeline, PROBE_DS_INVOCATIONS, primitives * 6);
		primitives *= 4;
	}
	if (stages & ACTIVITY_GEOMETRY) {
		primitives *= pipeline->state.more_geometry_instances + 1u;
		count(pipeline, PROBE_GS_INVOCATIONS, primitives);
		primitives *= 2;
		count(pipeline, PROBE_GS_PRIMITIVES, primitives);
	}

	rasterise(pipeline, primitives);

	pipeline->activity =
		ACTIVITY_DRAWING | (stages & (ACTIVITY_TESSELLATING | ACTIVITY_GEOMETRY));
	return duration_ns(pipeline, vertices);
}

/* Each task group starts one mesh group, and each of those puts out all that it can. */
uint64_t pipeline_draw_mesh(struct pipeline *pipeline, uint64_t groups)
{
	const struct pipeline_state *state = &pipeline->state;
	uint64_t primitives = groups * state->mesh_primitives;

	if (state->task.enabled && state->task.counted)
		add(pipeline, PROBE_TASK_INVOCATIONS, groups * state->task.group_size);
	if (state->mesh.counted) {
		add(pipeline, PROBE_MESH_INVOCATIONS, groups * state->mesh.group_size);
		add(pipeline, PROBE_MESH_PRIMITIVES, primitives);
	}
	rasterise(pipeline, primitives);

	pipeline->activity = ACTIVITY_DRAWING;
	return duration_ns(pipeline, groups * state->mesh.group_size);
}

/* Nothing turns this count off, and in spite of its register's name it is not of threads. */
uint64_t pipeline_compute(struct pipeline *pipeline, uint64_t threads, uint64_t invocations)
{
	add(pipeline, PROBE_CS_INVOCATIONS, invocations);

	pipeline->activity = ACTIVITY_COMPUTING;
	return duration_ns(pipeline, threads);
}

/* The first slice of a picture takes the time of all its blocks. */
uint64_t pipeline_process_picture(struct pipeline *pipeline, uint32_t coded_bytes)
{
	uint64_t blocks = pipeline->state.picture_blocks;

	pipeline->state.picture_blocks = 0;
	return duration_ns(pipeline, blocks * ITEMS_PER_BLOCK + coded_bytes / BYTES_PER_ITEM);
}
