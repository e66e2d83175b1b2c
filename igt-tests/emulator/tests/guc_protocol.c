// SPDX-License-Identifier: GPL-2.0-or-later
/* Booting the GuC, and the messages that it takes and refuses. */
#include <string.h>

#include "guc_rig.h"

#define REFUSED (HXG_FAILURE | 0xf000)

TEST(guc_boots_once_after_each_reset, GEN12)
{
	expect_equal(read32(GUC_STATUS), GS_MIA_IN_RESET);
	prepare_guc(0);
	load_guc();
	expect_equal(read32(DMA_CTRL), 0);
	expect_equal(read32(GUC_STATUS) >> 8 & 0xff, INTEL_GUC_LOAD_STATUS_READY);
	load_guc();
	expect_report("not reset first");

	write32(GEN6_GDRST, GEN6_GRDOM_FULL);
	expect_equal(read32(GUC_STATUS), GS_MIA_IN_RESET);
	cpu(read32(DMA_ADDR_0_LOW))[16] = 69 << 16;
	load_guc();
	expect_report("version 70");
}

TEST(guc_needs_its_memory_which_then_stays_locked, GEN12)
{
	load_guc();
	expect_report("WOPCM");
	write32(GUC_WOPCM_SIZE, 1 << 20);
	write32(GUC_WOPCM_SIZE, 1 << 19);
	expect_equal(read32(GUC_WOPCM_SIZE), 1 << 20 | 1);
}

TEST(guc_authenticates_a_huc_that_was_loaded, TGL)
{
	boot_guc(0);
	expect_equal(ask(AUTHENTICATE_HUC, 0), REFUSED);
	expect_report("no HuC");
	write32(DMA_CTRL, MASKED_ENABLE(HUC_UKERNEL | START_DMA));
	expect_equal(ask(AUTHENTICATE_HUC, 0), HXG_SUCCESS);
	expect_equal(read32(GEN11_HUC_KERNEL_LOAD_INFO), 1);
}

TEST(guc_gives_the_size_of_its_table_and_then_the_table, DG2)
{
	uint32_t page = new_page(), size, at = 0;

	boot_guc(0);
	size = send_mmio(GET_HWCONFIG, 0, 0, 0) & ~HXG_SUCCESS;
	expect_equal(send_mmio(GET_HWCONFIG, page, 0, size), HXG_SUCCESS | size);
	while (cpu(page)[at])
		at += 2 + cpu(page)[at + 1];
	expect(size && 4 * at == size);
}

TEST(guc_buffers_wrap, GEN12)
{
	boot_guc(0);
	for (uint32_t seqno = 0; seqno < BUFFER_DWORDS; seqno++) {
		tell(TLB_INVALIDATION, seqno, 0);
		expect_event(TLB_INVALIDATION_DONE, seqno);
	}
	expect(!has_message());
	expect(!strcmp(rig.last_guc_message, "TLB_INVALIDATION_DONE"));
}

TEST(guc_of_each_gt_has_its_own_interrupt, MTL)
{
	for (unsigned int gt = 0; gt < 2; gt++) {
		uint32_t bit = BIT(25 - gt);

		boot_guc(gt);
		expect_equal(read32(GEN11_GT_INTR_DW(0)), 0);
		write32(GEN11_GUC_SG_INTR_MASK, ~(GUC_INTR_GUC2HOST << (gt ? 0 : 16)));
		tell(TLB_INVALIDATION, 1, 0);
		expect_equal(read32(GEN11_GT_INTR_DW(0)), bit);
		write32(GEN11_IIR_REG_SELECTOR(0), bit);
		expect_equal(read32(GEN11_INTR_IDENTITY_REG(0)),
			     BIT(31) | 16 * gt << 20 | 4 << 16 | GUC_INTR_GUC2HOST);
		write32(GEN11_GT_INTR_DW(0), bit);
	}
}

TEST(guc_takes_a_write_barrier_for_no_request, DG2)
{
	boot_guc(0);
	write32(guc.mailbox, 0);
	tell(TLB_INVALIDATION, 7, 0);
	expect_event(TLB_INVALIDATION_DONE, 7);
	expect_equal(read32(guc.mailbox), 0);
}

TEST(guc_refuses_what_breaks_the_protocol, TGL)
{
	enum { ID = 9 };
	static const struct {
		const char *why;
		size_t length;
		uint32_t dwords[12];
	} messages[] = {
		{ "does not know", 1, { 0x1234 } },
		{ "not a request", 2, { HXG_EVENT | SCHED_CONTEXT, ID } },
		{ "wrong way", 2, { CONTROL_CTB, 0 } },
		{ "wrong length", 1, { SCHED_CONTEXT } },
		{ "not registered", 2, { HXG_FAST_REQUEST | SCHED_CONTEXT, ID + 1 } },
		{ "not enabled", 2, { SCHED_CONTEXT, ID } },
		{ "no such mode", 3, { SCHED_CONTEXT_MODE_SET, ID, 2 } },
		{ "taken", 12, { REGISTER_CONTEXT, 1, ID, 0, 1 } },
		{ "invalid", 12, { REGISTER_CONTEXT, 1, 65535, 0, 1 } },
		{ "no such engines", 12, { REGISTER_CONTEXT, 1, ID + 1, 0, 3 } },
		{ "no such engines", 12, { REGISTER_CONTEXT, 1, ID + 1, 4, 1 } },
		{ "no such priority", 4, { UPDATE_CONTEXT_POLICIES, ID, SCHEDULING_PRIORITY, 4 } },
		{ "no such policy", 4, { UPDATE_CONTEXT_POLICIES, ID, KLV(0x2006, 1), 0 } },
		{ "one dword", 3, { UPDATE_CONTEXT_POLICIES, ID, EXECUTION_QUANTUM } },
		{ "no such clock",
		  4,
		  { PC_SLPC_REQUEST, SLPC_EVENT_PARAMETER_SET, SLPC_PARAM_MAX, 5000 } },
		{ "wrong length",
		  3,
		  { PC_SLPC_REQUEST, SLPC_EVENT_PARAMETER_SET, SLPC_PARAM_MAX } },
	};

	boot_guc(0);
	tell(REGISTER_CONTEXT, 1, ID, 0, 1, 0, 0, 0, 0, 0, PAGE_SIZE, 0);
	for (size_t i = 0; i < ARRAY_SIZE(messages); i++) {
		send_dwords(messages[i].dwords, messages[i].length);
		expect_report(messages[i].why);
		expect_equal(take_reply(), REFUSED);
	}

	expect_equal(send_mmio(SELF_CFG, KLV(0x902, 2), PAGE_SIZE, 0), REFUSED);
	expect_report("in use");
}

TEST(guc_gives_up_on_a_corrupt_or_full_buffer, TGL)
{
	boot_guc(0);
	guc.h2g_desc->head = BUFFER_DWORDS;
	tell(TLB_INVALIDATION, 1, 0);
	expect_report("outside it");
	expect(guc.h2g_desc->status);

	boot_guc(0);
	send_dwords(NULL, 0);
	expect_report("malformed");

	boot_guc(0);
	for (unsigned int i = 0; i < BUFFER_DWORDS / 3 + 1; i++)
		tell(TLB_INVALIDATION, i, 0);
	expect_report("is full");
}

TEST(guc_keeps_the_engines_and_contexts_until_it_is_reset, GEN12)
{
	struct context context;
	uint32_t page = new_page();

	boot_guc(0);
	context = register_context(BCS, 1);
	enable_context(&context);
	expect_equal(ask(DEREGISTER_CONTEXT, context.id), REFUSED);
	expect_report("can still run");
	emit_store(&context.ring, page, 11);
	execute(&context);
	expect_report("behind the GuC's back");

	write32(GEN6_GDRST, GEN11_GRDOM_GUC);
	execute(&context);
	expect_equal(*cpu(page), 11);

	boot_guc(0);
	tell(SCHED_CONTEXT, context.id);
	expect_report("not registered");
}

TEST(guc_reads_its_buffer_and_lets_the_engines_go_at_a_soft_reset, TGL)
{
	struct context context;
	uint32_t page = new_page();

	boot_guc(0);
	context = register_context(BCS, 1);
	post_dwords(DWORDS(HXG_FAST_REQUEST | TLB_INVALIDATION, 7, 0));
	expect(!has_message());
	expect_equal(send_mmio(CLIENT_SOFT_RESET, 0, 0, 0), HXG_SUCCESS);
	expect_event(TLB_INVALIDATION_DONE, 7);

	emit_store(&context.ring, page, 11);
	execute(&context);
	expect_equal(*cpu(page), 11);
}
