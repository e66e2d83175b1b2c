/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * The 3D, compute and video pipelines. Nothing is drawn or decoded: work takes time, and moves
 * the statistics.
 */
#ifndef EMULATOR_ENGINE_PIPELINE_H
#define EMULATOR_ENGINE_PIPELINE_H

#include "../power/rps.h"

/* The task or the mesh stage. */
struct mesh_stage {
	uint8_t enabled;
	uint8_t counted;
	uint16_t group_size;
};

/* Saved with the context. */
struct pipeline_state {
	uint32_t statistics_enabled;
	uint32_t topology;
	uint32_t optional_stages; /* ACTIVITY_TESSELLATING and ACTIVITY_GEOMETRY */
	uint16_t more_geometry_instances; /* than one */
	uint16_t mesh_primitives; /* the most that a group can put out */
	struct mesh_stage task, mesh;
	uint32_t picture_blocks; /* of 16 by 16 pixels, that video commands have still to do */
};

struct pipeline {
	struct chip *chip;
	uint32_t base; /* of its engine's registers */
	const struct rps *clock;

	struct pipeline_state state;
	unsigned int activity; /* of the latest draw */
	/* Not in the registers until the pipeline is drained. */
	uint64_t undrained[PROBE_STATISTICS];
};

/* These return how long they take. */
uint64_t pipeline_draw(struct pipeline *pipeline, uint64_t vertices, uint64_t primitives,
		       bool indexed);
uint64_t pipeline_draw_mesh(struct pipeline *pipeline, uint64_t groups);
uint64_t pipeline_compute(struct pipeline *pipeline, uint64_t threads, uint64_t invocations);
uint64_t pipeline_process_picture(struct pipeline *pipeline, uint32_t coded_bytes);

void pipeline_drain(struct pipeline *pipeline);
uint64_t pipeline_counter(const struct pipeline *pipeline, enum probe_statistic statistic);

#endif
