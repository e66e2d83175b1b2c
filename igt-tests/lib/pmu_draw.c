// SPDX-License-Identifier: MIT
#include "pmu_draw.h"

/* A command of @length dwords, all 0 after the header. */
static uint32_t *emit_command(uint32_t **cs, uint32_t opcode, unsigned int length)
{
	uint32_t *command = *cs;

	memset(command, 0, length * sizeof(*command));
	command[0] = opcode << 16 | (length - 2);
	*cs += length;

	return command;
}

uint32_t *emit_statistics(uint32_t *cs, bool enable)
{
	*cs++ = 0x680b << 16 | enable; /* 3DSTATE_VF_STATISTICS */
	return cs;
}

uint32_t *emit_draw(const struct load *load, uint32_t *cs, struct draw draw)
{
	const uint32_t triangles = 4;
	const bool wide = load->wide;
	uint32_t *command;

	cs = emit_statistics(cs, !draw.uncounted);
	emit_command(&cs, 0x781b, wide ? 9 : 7)[2] = (uint32_t)draw.tessellation << 31; /* HS */
	emit_command(&cs, 0x7811, wide ? 10 : 7)[wide ? 7 : 5] = draw.geometry; /* GS */
	if (wide)
		emit_command(&cs, 0x784b, 2)[1] = triangles; /* 3DSTATE_VF_TOPOLOGY */

	command = emit_command(&cs, 0x7b00, 7); /* 3DPRIMITIVE */
	command[1] = wide ? 0 : triangles;
	command[2] = draw.vertices;
	command[4] = 1;

	command = emit_command(&cs, 0x7105, wide ? 15 : 11); /* GPGPU_WALKER */
	command[wide ? 7 : 4] = draw.threads;
	command[wide ? 10 : 6] = 1;
	command[wide ? 12 : 8] = 1;

	return cs;
}

uint32_t *emit_set_counter(uint32_t *cs, uint32_t offset, uint64_t value)
{
	*cs++ = LOAD_MI(0x22, 3); /* MI_LOAD_REGISTER_IMM */
	*cs++ = offset;
	*cs++ = (uint32_t)value;
	*cs++ = offset + 4;
	*cs++ = (uint32_t)(value >> 32);

	return cs;
}

void submit_commands(struct load *load, uint32_t *cs, int fence)
{
	*cs = LOAD_END;
	execute_load(load, fence);
}

struct draw random_draw(unsigned int *seed, uint32_t most)
{
	return (struct draw){
		.vertices = (uint32_t)rand_r(seed) % most,
		.threads = (uint32_t)rand_r(seed) % most / 4,
		.tessellation = rand_r(seed) % 3 == 0,
		.geometry = rand_r(seed) % 2,
		.uncounted = rand_r(seed) % 10 == 0,
	};
}

void draw_pattern(int i915, struct pattern pattern, uint32_t mhz, uint64_t duration_ns)
{
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	uint64_t next = now_ns(), end = next + duration_ns;

	for (unsigned int burst = 0; next < end; burst++) {
		uint64_t busy_ns = vary(pattern.busy_ns, &pattern.seed);
		uint32_t items = (uint32_t)(busy_ns * mhz / 1000 / CYCLES_PER_ITEM);
		const struct draw draw = { items - items / 4, items / 4, burst % 3 == 0, burst % 2,
					   false };

		submit_commands(&load, emit_draw(&load, load.batch, draw), -1);
		stop_load(&load);
		next += busy_ns + vary(pattern.period_ns - pattern.busy_ns, &pattern.seed);
		sleep_until(next);
	}

	destroy_load(&load);
}
