// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * No shader runs, so what each stage passes on is made up, in
 * proportions that give every counter a different value.
 * Evidence: i915's intel_gt_regs.h, for the registers.
 */
#include "pipeline.h"

#define CYCLES_PER_ITEM 10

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
};

void pipeline_claim_registers(struct pipeline *pipeline)
{
	for (unsigned int i = 0; i < PROBE_STATISTICS; i++)
		chip_claim_stored(pipeline->chip, pipeline->base + counter_offsets[i], 2);
}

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

static void count(struct pipeline *pipeline, enum probe_statistic statistic, uint64_t amount)
{
	if (pipeline->state.statistics_enabled) {
		pipeline->undrained[statistic] += amount;
		pipeline->chip->truth.statistics[statistic] += amount;
	}
}

static uint64_t duration_ns(const struct pipeline *pipeline, uint64_t items)
{
	/* Capped at days of work, so that time cannot overflow. */
	return min_u64(items, UINT64_C(1) << 44) * CYCLES_PER_ITEM * MICROSECOND /
	       rps_actual_mhz(pipeline->clock);
}

uint64_t pipeline_draw(struct pipeline *pipeline, uint64_t vertices, uint64_t primitives)
{
	uint32_t stages = pipeline->state.optional_stages;

	count(pipeline, PROBE_IA_VERTICES, vertices);
	count(pipeline, PROBE_IA_PRIMITIVES, primitives);
	count(pipeline, PROBE_VS_INVOCATIONS, vertices - vertices / 4);

	if (stages & ACTIVITY_TESSELLATING) {
		count(pipeline, PROBE_HS_INVOCATIONS, primitives);
		count(pipeline, PROBE_DS_INVOCATIONS, primitives * 6);
		primitives *= 4;
	}
	if (stages & ACTIVITY_GEOMETRY) {
		count(pipeline, PROBE_GS_INVOCATIONS, primitives);
		primitives *= 2;
		count(pipeline, PROBE_GS_PRIMITIVES, primitives);
	}

	count(pipeline, PROBE_CL_INVOCATIONS, primitives);
	primitives -= primitives / 8;
	count(pipeline, PROBE_CL_PRIMITIVES, primitives);
	count(pipeline, PROBE_PS_INVOCATIONS, primitives * 16);
	count(pipeline, PROBE_PS_DEPTH, primitives * 12);

	pipeline->activity =
		ACTIVITY_DRAWING | (stages & (ACTIVITY_TESSELLATING | ACTIVITY_GEOMETRY));
	return duration_ns(pipeline, vertices);
}

uint64_t pipeline_compute(struct pipeline *pipeline, uint64_t threads)
{
	count(pipeline, PROBE_CS_INVOCATIONS, threads);

	pipeline->activity = ACTIVITY_COMPUTING;
	return duration_ns(pipeline, threads);
}
