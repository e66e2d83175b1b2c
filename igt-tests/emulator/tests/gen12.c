// SPDX-License-Identifier: GPL-2.0-or-later
/* What Tiger Lake and its successors do differently: submission, interrupts and commands. */
#include <string.h>

#include "rig.h"

static bool is(const char *name)
{
	return !strcmp(rig.platform->name, name);
}

static uint64_t status(uint32_t incoming, uint32_t outgoing, bool new_queue)
{
	if (is("tgl"))
		return (uint64_t)(outgoing & 0x7ff) << 47 | (incoming & 0x7ff) << 15 | new_queue;

	return (uint64_t)((outgoing & 0xffff) << 10 | (uint32_t)new_queue << 1) << 32 |
	       (incoming & 0xffff) << 10;
}

TEST(status_names_the_contexts, GEN12)
{
	struct context first = new_context(BCS), second = new_context(BCS);
	const uint64_t *csb = cpu64(first.status_page + 4 * I915_HWS_CSB_BUF0_INDEX);
	const unsigned int shift = is("tgl") ? 5 : 7;
	const uint32_t none = UINT32_MAX;

	first.id = 1u << shift;
	second.id = 2u << shift;
	emit(&first.ring, MI_NOOP, MI_NOOP);
	emit(&second.ring, MI_NOOP, MI_NOOP);
	submit_ports(&first, &second, 0);
	run_for(MS);

	expect_equal(cpu(first.status_page)[ICL_HWS_CSB_WRITE_INDEX], 2);
	expect_equal(csb[0], status(1, none, true));
	expect_equal(csb[1], status(2, 1, false));
	expect_equal(csb[2], status(none, 2, false));
}

TEST(irq_has_an_identity, GEN12)
{
	const uint32_t master = is("tgl") ? GEN11_GFX_MSTR_IRQ : DG1_MSTR_TILE_INTR;
	struct context context = new_context(VECS);

	write32(master, MASTER_IRQ_CONTROL);
	emit(&context.ring, MI_USER_INTERRUPT, MI_NOOP);
	execute(&context);
	expect_equal(rig.interrupts, 0);

	write32(GEN11_VECS0_VECS1_INTR_MASK, ~BIT(16));
	emit(&context.ring, MI_USER_INTERRUPT, MI_NOOP);
	execute(&context);
	expect_equal(rig.interrupts, 1);
	expect_equal(read32(GEN11_GFX_MSTR_IRQ) & 3, BIT(1));
	expect_equal(read32(GEN11_GT_INTR_DW(1)), BIT(31));

	write32(GEN11_IIR_REG_SELECTOR(1), BIT(31));
	expect_equal(read32(GEN11_INTR_IDENTITY_REG(1)), BIT(31) | 2 << 16 | 1);

	/* One that comes while the handler runs is not lost. */
	emit(&context.ring, MI_USER_INTERRUPT, MI_NOOP);
	execute(&context);
	write32(GEN11_GT_INTR_DW(1), BIT(31));
	expect_equal(read32(GEN11_GT_INTR_DW(1)), BIT(31));
	write32(GEN11_IIR_REG_SELECTOR(1), BIT(31));
	write32(GEN11_GT_INTR_DW(1), BIT(31));
	expect_equal(read32(master), MASTER_IRQ_CONTROL);
}

TEST(registers_can_be_relative_and_polled, GEN12)
{
	struct context context = new_context(VCS);
	uint32_t gpr = context.engine->base + RING_CS_GPR(0), result = new_page();

	emit(&context.ring, MI_LOAD_REGISTER_IMM(1) | MI_LRI_LRM_CS_MMIO, RING_CS_GPR(0), 7);
	emit(&context.ring, MI_SEMAPHORE_WAIT | MI_SEMAPHORE_POLL | MI_SEMAPHORE_REGISTER_POLL, 7,
	     gpr, 0);
	emit_store(&context.ring, result, 1);
	execute(&context);
	expect_equal(read32(gpr), 7);
	expect_equal(*cpu(result), 0);

	write32(gpr, 8);
	run_for(MS);
	expect_equal(*cpu(result), 1);
}

TEST(ggtt_is_updated_by_command_and_reaches_local_memory, DG2 | MTL)
{
	struct context context = new_context(BCS);

	emit(&context.ring, MI_UPDATE_GTT | 2, UNMAPPED_ADDRESS,
	     5 * PAGE_SIZE | GEN12_GGTT_PTE_LM | PAGE_PRESENT, 0);
	emit_store(&context.ring, UNMAPPED_ADDRESS, 0x2a);
	execute(&context);
	expect_equal(rig.local_memory[5 * PAGE_SIZE], 0x2a);

	set_ggtt(UNMAPPED_ADDRESS, rig.platform->bar2_size | GEN12_GGTT_PTE_LM | PAGE_PRESENT);
	emit_store(&context.ring, UNMAPPED_ADDRESS, 1);
	execute(&context);
	expect_report("is not mapped");
}

TEST(blits_go_through_compact_tables_in_local_memory, DG2)
{
	const uint32_t large = 16 * PAGE_SIZE, two_pages = 2 << 16 | PAGE_SIZE / 4;
	uint64_t(*tables)[512] = (void *)rig.local_memory;
	struct context context = new_context(BCS);

	/* Address 0 is the second large page of local memory, and the next one is its fourth. */
	*context_register(&context, CTX_PDP0_UDW) = 0;
	*context_register(&context, CTX_PDP0_LDW) = 0;
	for (unsigned int level = 0; level < 3; level++)
		tables[level][0] = (level + 1) * PAGE_SIZE | PAGE_PRESENT;
	tables[2][0] |= GEN12_PDE_64K;
	tables[3][0] = large | GEN12_PPGTT_PTE_LM | PAGE_PRESENT;
	tables[3][1] = 3 * large | GEN12_PPGTT_PTE_LM | PAGE_PRESENT;

	emit(&context.ring, XY_COLOR_BLT_CMD | 5, BLT_DEPTH_32 | PAGE_SIZE, 0, two_pages, 0, 0,
	     0x11111111, MI_NOOP);
	emit(&context.ring, GEN9_XY_FAST_COPY_BLT_CMD | 8, BLT_DEPTH_32 | PAGE_SIZE, 0, two_pages,
	     large, 0, 0, PAGE_SIZE, PAGE_SIZE, 0);
	execute(&context);

	expect_equal(rig.local_memory[large + 2 * PAGE_SIZE - 1], 0x11);
	expect_equal(rig.local_memory[large + 2 * PAGE_SIZE], 0);
	expect_equal(rig.local_memory[3 * large + PAGE_SIZE - 1], 0x11);
	expect_equal(rig.local_memory[3 * large + PAGE_SIZE], 0);
}

static void block(struct context *context)
{
	emit_wait_above(&context->ring, new_page(), 0);
	execute(context);
}

TEST(shared_reset_spares_the_engine_that_was_not_prepared, DG2 | MTL)
{
	struct context render = new_context(RCS), compute = new_context(CCS);

	block(&render);
	block(&compute);
	write32(compute.engine->base + RING_RESET_CTL, MASKED_ENABLE(RESET_CTL_REQUEST_RESET));
	/* i915 resets twice. */
	write32(GEN6_GDRST, compute.engine->reset_domain);
	write32(GEN6_GDRST, compute.engine->reset_domain);
	expect(read32(render.engine->base + RING_CTL) & RING_WAIT_SEMAPHORE);
	expect_equal(read32(compute.engine->base + RING_CTL), 0);
}

TEST(each_gt_sleeps_and_resets_by_itself, MTL)
{
	uint32_t render = read32(GEN6_GT_GFX_RC6), media = read32(MTL_MEDIA_MC6);
	struct context context = new_context(VCS);

	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_HW_ENABLE | GEN6_RC_CTL_RC6_ENABLE);
	block(&context);
	write32(MTL_MEDIA_GSI_BASE + GEN6_RC_CONTROL,
		GEN6_RC_CTL_HW_ENABLE | GEN6_RC_CTL_RC6_ENABLE);
	write32(GEN6_GDRST, GEN6_GRDOM_FULL);
	run_for(1280 * US - MS);
	expect_equal(read32(GEN6_GT_GFX_RC6) - render, 1000);
	expect_equal(read32(MTL_MEDIA_MC6) - media, 0);

	write32(MTL_MEDIA_GSI_BASE + GEN6_GDRST, GEN6_GRDOM_FULL);
	run_for(MS);
	expect_equal(account().gt[1].sleep_ns[PROBE_RC6], MS);
}
