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

struct load create_compute_load(int i915, enum load_kind kind)
{
	I915_DEFINE_CONTEXT_PARAM_ENGINES(map,
					  1) = { .engines = { { I915_ENGINE_CLASS_COMPUTE } } };
	struct load load = create_load(i915, kind, 0);
	struct drm_i915_gem_context_param engines = { .ctx_id = gem_context_create(i915),
						      .param = I915_CONTEXT_PARAM_ENGINES,
						      .size = sizeof(map),
						      .value = (uintptr_t)&map };

	igt_assert(!ioctl(i915, DRM_IOCTL_I915_GEM_CONTEXT_SETPARAM, &engines));
	load.context = engines.ctx_id;

	return load;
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
	command[1] = 1 << 8 | (wide ? 0 : triangles); /* indexed */
	command[2] = draw.vertices;
	command[4] = 1;

	return emit_compute(load, cs, draw.uncounted ? 0 : draw.threads, 1);
}

uint32_t *emit_compute(const struct load *load, uint32_t *cs, uint32_t groups, uint32_t invocations)
{
	const uint32_t simd32 = 2U << 30, threads = (invocations + 31) / 32;
	const uint32_t last_mask = UINT32_MAX >> (32 * threads - invocations);
	const bool wide = load->wide;
	uint32_t *command;

	if (load->xehp) {
		command = emit_command(&cs, 0x7208, 39); /* COMPUTE_WALKER */
		command[4] = simd32;
		command[5] = last_mask;
		command[7] = groups;
		command[8] = 1;
		command[9] = 1;
		command[23] = threads;
	} else {
		command = emit_command(&cs, 0x7105, wide ? 15 : 11); /* GPGPU_WALKER */
		command[wide ? 4 : 2] = simd32 | (threads - 1);
		command[wide ? 7 : 4] = groups;
		command[wide ? 10 : 6] = 1;
		command[wide ? 12 : 8] = 1;
		command[wide ? 13 : 9] = last_mask;
	}

	return cs;
}

uint32_t *emit_mesh(uint32_t *cs, struct mesh mesh)
{
	const uint32_t enabled_and_counted = 3U << 30;
	uint32_t *command;

	cs = emit_statistics(cs, true);
	command = emit_command(&cs, 0x787c, 3); /* 3DSTATE_TASK_CONTROL */
	if (mesh.task_invocations) {
		command[1] = enabled_and_counted;
		emit_command(&cs, 0x787d, 7)[3] = mesh.task_invocations - 1; /* TASK_SHADER */
	}
	emit_command(&cs, 0x7877, 3)[1] = enabled_and_counted; /* 3DSTATE_MESH_CONTROL */
	command = emit_command(&cs, 0x787a, 8); /* 3DSTATE_MESH_SHADER */
	command[3] = mesh.mesh_invocations - 1;
	command[7] = mesh.primitives - 1;
	emit_command(&cs, 0x7b01, 3)[1] = mesh.groups; /* 3DMESH_1D */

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
