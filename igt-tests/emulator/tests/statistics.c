// SPDX-License-Identifier: GPL-2.0-or-later
/* Pipeline statistics, which belong to a context. */
#include "rig.h"

#define STATISTICS_ON (GFX_OP_3DSTATE_VF_STATISTICS | 1)

static uint64_t read_statistic(struct context *context, uint32_t offset)
{
	uint32_t page = new_page();

	emit_pipe_control(&context->ring, PIPE_CONTROL_CS_STALL, 0, 0);
	emit_store_register(&context->ring, offset, page);
	emit_store_register(&context->ring, offset + 4, page + 4);
	execute(context);
	expect(is_idle(context));
	return *cpu64(page);
}

TEST(statistics_count_each_topology, BOTH)
{
	static const uint32_t cases[][3] = {
		{ POINTLIST, 7, 7 }, { LINELIST, 7, 3 }, { LINESTRIP, 7, 6 }, { TRILIST, 7, 2 },
		{ TRISTRIP, 7, 5 },  { TRIFAN, 8, 6 },	 { RECTLIST, 9, 3 },  { TRISTRIP, 1, 0 },
	};
	struct context context = new_context(RCS);
	uint64_t vertices = 0, primitives = 0;

	emit(&context.ring, STATISTICS_ON);
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		emit_draw(&context.ring, cases[i][0], cases[i][1], 10);
		vertices += 10 * cases[i][1];
		primitives += 10 * cases[i][2];
		expect_equal(read_statistic(&context, IA_VERTICES_COUNT), vertices);
		expect_equal(read_statistic(&context, IA_PRIMITIVES_COUNT), primitives);
	}
	expect_equal(account().statistics[PROBE_IA_VERTICES], vertices);
	expect_equal(account().statistics[PROBE_IA_PRIMITIVES], primitives);
}

TEST(statistics_are_gated_by_vf_statistics, BOTH)
{
	struct context context = new_context(RCS);

	emit_draw(&context.ring, POINTLIST, 1, 1);
	emit(&context.ring, STATISTICS_ON);
	emit_draw(&context.ring, POINTLIST, 20, 1);
	emit(&context.ring, GFX_OP_3DSTATE_VF_STATISTICS);
	emit_draw(&context.ring, POINTLIST, 300, 1);
	expect_equal(read_statistic(&context, IA_VERTICES_COUNT), 20);
	expect_equal(account().statistics[PROBE_IA_VERTICES], 20);
}

TEST(statistics_need_a_stall_and_are_64_bits_wide, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	emit(&context.ring, STATISTICS_ON, MI_LOAD_REGISTER_IMM(1), IA_VERTICES_COUNT, UINT32_MAX);
	emit_draw(&context.ring, POINTLIST, 3, 1);
	emit_store_register(&context.ring, IA_VERTICES_COUNT, page);
	expect_equal(read_statistic(&context, IA_VERTICES_COUNT), 0x100000002);
	expect_equal(*cpu(page), UINT32_MAX);
}

TEST(statistics_follow_mi_set_context, IVB)
{
	struct context ring = new_context(RCS);
	uint32_t first = new_page(), second = new_page();

	emit(&ring.ring, MI_SET_CONTEXT, first | MI_RESTORE_INHIBIT, STATISTICS_ON);
	emit_draw(&ring.ring, POINTLIST, 1, 1);
	emit(&ring.ring, MI_SET_CONTEXT, second);
	emit_draw(&ring.ring, POINTLIST, 20, 1);
	expect_equal(read_statistic(&ring, IA_VERTICES_COUNT), 0);

	emit(&ring.ring, MI_SET_CONTEXT, first);
	emit_draw(&ring.ring, POINTLIST, 300, 1);
	expect_equal(read_statistic(&ring, IA_VERTICES_COUNT), 301);

	emit(&ring.ring, MI_SET_CONTEXT, second | MI_RESTORE_INHIBIT);
	expect_equal(read_statistic(&ring, IA_VERTICES_COUNT), 301);
}

TEST(statistics_follow_the_execlist_context, SKL)
{
	struct context first = new_context(RCS), second = new_context(RCS);

	/* This holds for the first restore alone. */
	*context_register(&first, CTX_CONTEXT_CONTROL) =
		MASKED_ENABLE(CTX_CTRL_ENGINE_CTX_RESTORE_INHIBIT);
	emit(&first.ring, STATISTICS_ON);
	emit_draw(&first.ring, POINTLIST, 1, 1);
	execute(&first);
	emit_draw(&second.ring, POINTLIST, 20, 1);
	expect_equal(read_statistic(&second, IA_VERTICES_COUNT), 0);

	emit_draw(&first.ring, POINTLIST, 300, 1);
	expect_equal(read_statistic(&first, IA_VERTICES_COUNT), 301);
}

#define INSTDONE 0x206c
#define VF_DONE (1u << 1)
#define GS_DONE (1u << 6)

static void enable_geometry_shader(struct buffer *ring)
{
	if (rig.skl)
		emit(ring, 0x78110008, 0, 0, 0, 0, 0, 0, 1, 0, 0);
	else
		emit(ring, 0x78110005, 0, 0, 0, 0, 1, 0);
}

TEST(statistics_of_a_stage_need_it_enabled, BOTH)
{
	struct context context = new_context(RCS);

	emit(&context.ring, STATISTICS_ON);
	emit_draw(&context.ring, TRILIST, 30, 1);
	expect_equal(read_statistic(&context, 0x2328), 0); /* GS_INVOCATION_COUNT */

	enable_geometry_shader(&context.ring);
	emit_draw(&context.ring, TRILIST, 30, 1);
	expect_equal(read_statistic(&context, 0x2328), 10);
	expect_equal(read_statistic(&context, 0x2338), 30); /* CL_INVOCATION_COUNT */
	expect_equal(read_statistic(&context, 0x2300), 0); /* HS_INVOCATION_COUNT */
	expect_equal(account().statistics[PROBE_CL_INVOCATIONS], 30);
}

TEST(instdone_clears_the_bits_of_working_units, BOTH)
{
	struct context context = new_context(RCS);

	expect_equal(read32(INSTDONE), UINT32_MAX);

	/* 10 ms at the lowest clock */
	emit_draw(&context.ring, POINTLIST, 350000, 1);
	execute(&context);
	expect_equal(read32(INSTDONE) & (VF_DONE | GS_DONE), GS_DONE);

	run_for(20000000);
	expect_equal(read32(INSTDONE), UINT32_MAX);
	expect_range(account().unit_active_ns[0][1], 10000000, 10001000);
	expect_equal(account().unit_active_ns[0][6], 0);
}

TEST(instdone_has_three_more_registers_on_gen7, IVB)
{
	const uint32_t hiz = 1u << 3, iecp = 1u << 14, ft0 = 1u << 4, vme = 1u << 0;
	const uint32_t eu00 = 1u << 16, gw = 1u << 8;
	struct context context = new_context(RCS);

	emit_draw(&context.ring, POINTLIST, 350000, 1);
	execute(&context);
	expect_equal(read32(0x7100) & (hiz | iecp), iecp);
	expect_equal(read32(0xe160) & (ft0 | vme), vme);
	expect_equal(read32(0xe164) & (eu00 | gw), gw);

	run_for(20000000);
	expect_range(account().unit_active_ns[3][16], 10000000, 10001000);
}

#define CS_INVOCATIONS 0x290
#define INDIRECT (1u << 10)

/* Groups of three SIMD16 threads, the last with five channels: 37 invocations each. */
static void emit_dispatch(struct buffer *ring, uint32_t flags, uint32_t x, uint32_t y, uint32_t z)
{
	const uint32_t simd16 = 1u << 30, mask = 0xffff001f;

	if (rig.platform->generation >= 125)
		emit(ring, 0x72080025 | flags, [4] = simd16, mask, [7] = x, y,
		     z, [23] = 3, [38] = 0);
	else if (rig.skl)
		emit(ring, 0x7105000d | flags, [4] = simd16 | 2, [7] = x, [10] = y, [12] = z, mask,
		     ~0u);
	else
		emit(ring, 0x71050009 | flags, 0, simd16 | 2, 0, x, 0, y, 0, z, mask, ~0u);
}

TEST(compute_counts_invocations_and_needs_no_enabling, BOTH | GEN12)
{
	struct context context = new_context(RCS);

	emit_dispatch(&context.ring, 0, 2, 5, 10);
	expect_equal(read_statistic(&context, 0x2000 + CS_INVOCATIONS), 3700);

	emit(&context.ring, MI_LOAD_REGISTER_IMM(3), 0x2500, 1, 0x2504, 2, 0x2508, 3);
	emit_dispatch(&context.ring, INDIRECT, 9, 9, 9);
	expect_equal(read_statistic(&context, 0x2000 + CS_INVOCATIONS), 3700 + 6 * 37);
	expect_equal(account().statistics[PROBE_CS_INVOCATIONS], 3700 + 6 * 37);
}

TEST(compute_engine_counts_for_each_context, DG2 | MTL)
{
	struct context first = new_context(CCS), second = new_context(CCS);
	uint32_t page = new_page();

	emit_dispatch(&first.ring, 0, 1, 1, 1);
	execute(&first);
	emit_dispatch(&second.ring, 0, 10, 1, 1);
	expect_equal(read_statistic(&second, second.engine->base + CS_INVOCATIONS), 370);

	emit_dispatch(&first.ring, 0, 100, 1, 1);
	emit_pipe_control(&first.ring, PIPE_CONTROL_CS_STALL, 0, 0);
	emit(&first.ring, MI_INSTR(0x24, 2) | MI_USE_GGTT | 1 << 19, CS_INVOCATIONS, page, 0);
	execute(&first);
	expect_equal(*cpu(page), 3737);
	expect_equal(read32(0x2000 + CS_INVOCATIONS), 0);
	expect_equal(account().statistics[PROBE_CS_INVOCATIONS], 4107);

	emit_draw(&first.ring, POINTLIST, 1, 1);
	execute(&first);
	expect_report("ccs0: unknown");
}

#define MESH_PRIMITIVES 0x26d8
#define MESH_INVOCATIONS 0x26e0
#define TASK_INVOCATIONS 0x26e8
#define ENABLED (1u << 31)
#define COUNTED (1u << 30)

/* A task group has 7 invocations, and a mesh group 32 and 5 primitives. */
static void emit_mesh_state(struct buffer *ring, uint32_t task, uint32_t mesh)
{
	emit(ring, 0x787c0001, task, 0, 0x787d0005, 0, 0, 6, 0, 0, 0);
	emit(ring, 0x78770001, mesh, 0, 0x787a0006, 0, 0, 31, 0, 0, 0, 4);
}

TEST(mesh_draws_count_for_each_context, DG2 | MTL)
{
	struct context first = new_context(RCS), second = new_context(RCS);

	emit(&first.ring, STATISTICS_ON);
	emit_mesh_state(&first.ring, ENABLED | COUNTED, ENABLED | COUNTED);
	emit(&first.ring, 0x7b010001, 1, 0);
	execute(&first);

	emit_mesh_state(&second.ring, COUNTED, ENABLED | COUNTED);
	emit(&second.ring, 0x7b020002, 10, 5, 2);
	emit_mesh_state(&second.ring, ENABLED, ENABLED);
	emit(&second.ring, 0x7b010001, 1, 0);
	expect_equal(read_statistic(&second, TASK_INVOCATIONS), 0);
	expect_equal(read_statistic(&second, MESH_INVOCATIONS), 3200);

	emit(&first.ring, MI_LOAD_REGISTER_IMM(3), 0x26f0, 1, 0x2694, 2, 0x2698, 5);
	emit(&first.ring, 0x7b020002 | INDIRECT, 0, 0, 0);
	expect_equal(read_statistic(&first, TASK_INVOCATIONS), 77);
	expect_equal(read_statistic(&first, MESH_INVOCATIONS), 352);
	expect_equal(read_statistic(&first, MESH_PRIMITIVES), 55);
	expect_equal(read_statistic(&first, 0x2338), 55); /* CL_INVOCATION_COUNT */
	expect_equal(read_statistic(&first, IA_VERTICES_COUNT), 0);
	expect_equal(account().statistics[PROBE_TASK_INVOCATIONS], 77);
	expect_equal(account().statistics[PROBE_MESH_INVOCATIONS], 3552);
	expect_equal(account().statistics[PROBE_MESH_PRIMITIVES], 555);
}

TEST(mesh_draws_need_the_stage, TGL | DG2)
{
	struct context context = new_context(RCS);

	emit(&context.ring, 0x7b010001, 1, 0);
	execute(&context);
	expect_report("unknown or malformed");
}

TEST(draws_may_be_indirect_and_of_patches, BOTH)
{
	struct context context = new_context(RCS);
	const uint32_t four_a_patch = 0x23;

	emit(&context.ring, STATISTICS_ON, MI_LOAD_REGISTER_IMM(2), 0x2434, 42, 0x2438, 3);
	if (rig.skl)
		emit(&context.ring, GEN8_3DSTATE_VF_TOPOLOGY, four_a_patch);
	emit(&context.ring, GEN7_3DPRIMITIVE | INDIRECT, four_a_patch, 9, 0, 9, 0, 0);
	expect_equal(read_statistic(&context, IA_VERTICES_COUNT), 126);
	expect_equal(read_statistic(&context, IA_PRIMITIVES_COUNT), 30);
	expect_equal(read_statistic(&context, 0x2320), 126); /* VS_INVOCATION_COUNT */
}
