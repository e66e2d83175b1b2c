// SPDX-License-Identifier: MIT
#include "pmu_exercise.h"

void set_throttle_reasons(int i915, uint64_t chosen)
{
	uint64_t reasons = 0;

	if (!emulator() || !has_event(i915, "throttle-time"))
		return;

	for (size_t i = 0; i < ARRAY_SIZE(throttle_reasons); i++)
		reasons |= (chosen >> i & 1) << throttle_reasons[i].bit;
	for (unsigned int gt = 0; gt < count_gts(i915); gt++)
		emulator()->throttle_reasons[gt] = reasons;
}

void start_drawing(int i915, uint64_t ns)
{
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	const uint32_t items = (uint32_t)(ns / CYCLES_PER_ITEM / 2);
	const struct draw draw = { items, items, true, true, false };

	submit_commands(&load, emit_draw(&load, load.batch, draw), -1);
	destroy_load(&load);
}

void settle_gpu(int i915)
{
	keep_busy(i915, 0);
	if (count_gts(i915) > 1) {
		struct load media = create_load(i915, LOAD_SPIN, I915_EXEC_BSD);

		run_burst(&media, 0);
		destroy_load(&media);
	}
	park_gpu(i915);
}

void exercise(int i915, uint64_t burst_ns)
{
	/* Left to itself, the driver would pick one of the video engines at random. */
	static const unsigned int rings[] = { I915_EXEC_RENDER, I915_EXEC_BLT,
					      I915_EXEC_BSD | I915_EXEC_BSD_RING1,
					      I915_EXEC_VEBOX };

	for (size_t i = 0; i < ARRAY_SIZE(rings); i++) {
		for (enum load_kind kind = LOAD_SPIN; kind <= LOAD_DISPLAY_WAIT; kind++) {
			struct load load;

			if (!gem_context_has_engine(i915, 0, rings[i]) || !can_load(i915, kind))
				continue;

			load = create_load(i915, kind, rings[i]);
			set_throttle_reasons(i915, kind == LOAD_SPIN ? UINT64_MAX : 0);
			run_burst(&load, burst_ns);
			set_throttle_reasons(i915, 0);
			destroy_load(&load);
		}
	}

	if (emulator()) {
		start_drawing(i915, 3 * burst_ns);
		/* Behind the draw, so that it is waited for rather than cancelled. */
		keep_busy(i915, 0);
	}

	park_gpu(i915);
}
