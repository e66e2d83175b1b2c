// SPDX-License-Identifier: GPL-2.0-or-later
/* Address translation and faults. */
#include "rig.h"

TEST(gtt_global_and_per_process_stores, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	emit_store(&context.ring, page + 8, 11);
	emit_store_in(&context.ring, 0, PPGTT(page + 12), 22);
	execute(&context);
	expect_equal(*cpu(page + 8), 11);
	expect_equal(*cpu(page + 12), 22);
}

TEST(gtt_entry_holds_the_highest_dma_address, BOTH)
{
	/* dma_mask_size in i915_pci.c */
	uint64_t physical = (UINT64_C(1) << (rig.skl ? 39 : 40)) - PAGE_SIZE;

	set_ggtt(UNMAPPED_ADDRESS, pte(physical));
	gpu_aperture_write(rig.gpu, UNMAPPED_ADDRESS + 4, 1, 4);
	expect_equal(rig.last_write, physical + 4);
}

TEST(gtt_store_is_split_between_pages, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t second = new_page(), first = new_page();

	set_ggtt(UNMAPPED_ADDRESS, pte(PHYSICAL(first)));
	set_ggtt(UNMAPPED_ADDRESS + PAGE_SIZE, pte(PHYSICAL(second)));
	emit_store_in(&context.ring, MI_USE_GGTT | 1, UNMAPPED_ADDRESS + PAGE_SIZE - 4, 11);
	emit(&context.ring, 22);
	execute(&context);
	expect_equal(*cpu(first + PAGE_SIZE - 4), 11);
	expect_equal(*cpu(second), 22);
}

static void expect_fault(unsigned int engine, uint32_t flags, uint64_t address, const char *report)
{
	struct context context = new_context(engine);
	uint32_t after = new_page();

	emit_store_in(&context.ring, flags, address, 1);
	emit_store(&context.ring, after, 1);
	execute(&context);
	expect_report(report);
	execute(&context);
	expect_equal(*cpu(after), 0);
	expect(!is_idle(&context));
}

TEST(gtt_global_fault_stops_the_engine, BOTH)
{
	set_ggtt(UNMAPPED_ADDRESS, pte(PHYSICAL(0)) & ~(uint64_t)PAGE_PRESENT);
	expect_fault(RCS, MI_USE_GGTT, UNMAPPED_ADDRESS, "rcs0: GGTT address 0x200000 is not");
	expect_fault(BCS, MI_USE_GGTT, rig.skl ? UINT64_C(1) << 32 : BIT(31), "bcs0: GGTT address");
}

TEST(gtt_per_process_fault_stops_the_engine, BOTH)
{
	expect_fault(RCS, 0, PPGTT(RAM_SIZE), "rcs0: PPGTT address"); /* no page */
	expect_fault(VCS, 0, PAGE_SIZE, "vcs0: PPGTT address 0x1000 is not"); /* no table */
}

TEST(gtt_disabled_ppgtt_is_the_global_table, IVB)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	write32(context.engine->base + RING_MODE_GEN7, MASKED_DISABLE(GFX_PPGTT_ENABLE));
	emit_store_in(&context.ring, 0, page, 11);
	execute(&context);
	expect_equal(*cpu(page), 11);
}

TEST(gtt_large_pages, SKL)
{
	struct context context = new_context(RCS);
	uint64_t *directory = cpu64(rig.page_directory) + (PPGTT(0) >> 21) % 512;
	uint32_t table = new_page();

	directory[1] = pte(PHYSICAL(0)) | GEN8_PDE_PS_2M;
	directory[2] = pte(PHYSICAL(table)) | GEN8_PDE_IPS_64K;
	cpu64(table)[16] = pte(PHYSICAL(0x80000));
	emit_store_in(&context.ring, 0, PPGTT(0x200000 + 0x91004), 11);
	emit_store_in(&context.ring, 0, PPGTT(0x400000 + 0x13008), 22);
	execute(&context);
	expect_equal(*cpu(0x91004), 11);
	expect_equal(*cpu(0x83008), 22);
}

TEST(gtt_aperture, BOTH)
{
	uint32_t page = new_page();

	gpu_aperture_write(rig.gpu, page + 8, 0x1122334455667788, 8);
	gpu_aperture_write(rig.gpu, page + 9, 0xaa, 1);
	expect_equal(*cpu64(page + 8), 0x112233445566aa88);
	expect_equal(gpu_aperture_read(rig.gpu, page + 10, 2), 0x5566);

	expect(gpu_aperture_read(rig.gpu, UNMAPPED_ADDRESS, 8) == UINT64_MAX);
	expect_report("aperture address 0x200000 is not mapped");
}
