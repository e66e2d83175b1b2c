/* SPDX-License-Identifier: MIT */
/* Batches that draw with no state behind them. Only the emulated GPU can run these. */
#ifndef PMU_DRAW_H
#define PMU_DRAW_H

#include "pmu_load.h"

/* How long the emulator takes over a vertex or a thread. */
#define CYCLES_PER_ITEM 10

struct draw {
	uint32_t vertices; /* of triangles */
	uint32_t threads; /* of a compute dispatch after them, with one invocation each */
	bool tessellation;
	bool geometry;
	bool uncounted; /* the statistics are off, and as compute has no switch, it is left out */
};

/* Groups of a mesh draw, and what each has. The sizes are at most 1024. */
struct mesh {
	uint32_t groups;
	uint32_t task_invocations; /* 0 for no task stage */
	uint32_t mesh_invocations;
	uint32_t primitives;
};

/* In a new context, for the first compute engine. It needs an xehp GPU, as emit_mesh() does. */
struct load create_compute_load(int i915, enum load_kind kind);

uint32_t *emit_statistics(uint32_t *cs, bool enable);
uint32_t *emit_draw(const struct load *load, uint32_t *cs, struct draw draw);
/* For the render or a compute engine. A group has 1 to 1024 invocations. */
uint32_t *emit_compute(const struct load *load, uint32_t *cs, uint32_t groups,
		       uint32_t invocations);
uint32_t *emit_mesh(uint32_t *cs, struct mesh mesh);
uint32_t *emit_set_counter(uint32_t *cs, uint32_t offset, uint64_t value);

/* Ends the batch at @cs and runs it as it is. */
void submit_commands(struct load *load, uint32_t *cs, int fence);

struct draw random_draw(unsigned int *seed, uint32_t most);

/* Each burst draws, with the optional stages by turns, and computes for its last quarter. */
void draw_pattern(int i915, struct pattern pattern, uint32_t mhz, uint64_t duration_ns);

#endif
