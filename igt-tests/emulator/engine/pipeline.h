/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The 3D and compute pipelines. Nothing is drawn: work takes time and moves the statistics. */
#ifndef EMULATOR_ENGINE_PIPELINE_H
#define EMULATOR_ENGINE_PIPELINE_H

#include "../power/rps.h"

/* Saved with the context. */
struct pipeline_state {
	uint32_t statistics_enabled;
	uint32_t topology;
	uint32_t optional_stages; /* ACTIVITY_TESSELLATING and ACTIVITY_GEOMETRY */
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

/* Drawing and computing return how long they take. */
uint64_t pipeline_draw(struct pipeline *pipeline, uint64_t vertices, uint64_t primitives);
uint64_t pipeline_compute(struct pipeline *pipeline, uint64_t threads);
void pipeline_drain(struct pipeline *pipeline);
uint64_t pipeline_counter(const struct pipeline *pipeline, enum probe_statistic statistic);
void pipeline_claim_registers(struct pipeline *pipeline);

#endif
