// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The tables that Tiger Lake and its successors share.
 * Evidence: i915's intel_uncore.c, intel_gt_regs.h and intel_execlists_submission.c.
 */
#include "gen12.h"

/* The media engines have a well each; here they share one. */
const struct forcewake_info gen12_forcewake[] = {
	{ 0xa188, 0x130044, WELL_GT, true }, { 0xa278, 0xd84, WELL_RENDER, true },
	{ 0xa540, 0xd50, WELL_MEDIA, true }, { 0xa548, 0xd58, WELL_MEDIA, true },
	{ 0xa560, 0xd70, WELL_MEDIA, true }, { 0 },
};

const struct well_range gen12_well_ranges[] = {
	{ 0x2000, 0x26ff, WELL_RENDER },
	{ 0x5200, 0x7fff, WELL_RENDER },
	{ 0x9800, 0xafff, WELL_GT },
	{ 0x1a000, 0x1ffff, WELL_RENDER },
	{ 0x22000, 0x23fff, WELL_GT },
	{ 0x1c0000, 0x1c3fff, WELL_MEDIA },
	{ 0x1c8000, 0x1cbfff, WELL_MEDIA },
	{ 0x1d0000, 0x1d3fff, WELL_MEDIA },
	{ 0 },
};

const struct simple_register gen12_gt_registers[] = {
	{ 0xd00, REGISTER_CONSTANT, 0xe }, /* RPM_CONFIG0: 19.2 MHz timestamps */
	{ 0x4208, REGISTER_SELF_CLEARING, FLAG(0) }, /* AUX invalidation, one for each engine */
	{ 0x4218, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x4238, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x4248, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x4298, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x42c8, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x9138, REGISTER_CONSTANT, 1 }, /* one slice, */
	{ 0x913c, REGISTER_CONSTANT, 0xf }, /* of four subslices */
	{ 0xced8, REGISTER_SELF_CLEARING, UINT32_MAX }, /* TLB invalidation, one for each class */
	{ 0xcedc, REGISTER_SELF_CLEARING, UINT32_MAX },
	{ 0xcee0, REGISTER_SELF_CLEARING, UINT32_MAX },
	{ 0xcee4, REGISTER_SELF_CLEARING, UINT32_MAX },
	{ 0xcee8, REGISTER_SELF_CLEARING, UINT32_MAX },
	{ 0xcf04, REGISTER_SELF_CLEARING, UINT32_MAX },
	{ 0 }
};

/* Later GPUs have no display unless a register says so. */
const struct simple_register gen12_no_display[] = {
	{ 0x42300, REGISTER_CONSTANT, 0 }, /* FPGA_DBG: no unclaimed access */
	{ 0x444e8, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* PCU_IIR */
	{ 0x444f8, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* GU_MISC_IIR */
	{ 0x51000, REGISTER_CONSTANT, FLAG(30) | FLAG(28) | FLAG(22) | FLAG(21) }, /* DFSM */
	{ 0 }
};

const struct pcode_reply gen12_pcode_replies[] = {
	{ 0x1a, 7 << 8 }, /* DYNAMIC_DUTY_CYCLE_CONTROL: the efficient clock, in 50 MHz */
	{ 0 }
};

const struct pcode_reply card_pcode_replies[] = { { 0x1a, 12 << 8 },
						  { 0x7e, 1 }, /* DG1_PCODE_STATUS: initialised */
						  { 0 } };

const struct guc_info gen12_guc = { 0x190240, 0x1901f0, 25, { 4, 0, GUC_IRQ_MASK, 16 }, false };

const struct execlists_info gen12_execlists = {
	.enable = FLAG(3),
	.submit_queue = true,
	.csb_entries = 12,
	.csb_pointer_dword = 0x2f,
	.id_mask = 0x7ff,
	.descriptor_id_shift = 37,
	.status_id_shift = 15,
	.status_new_queue = 1,
};

const struct execlists_info xehp_execlists = {
	.enable = FLAG(3),
	.submit_queue = true,
	.csb_entries = 12,
	.csb_pointer_dword = 0x2f,
	.id_mask = 0xffff,
	.descriptor_id_shift = 39,
	.status_id_shift = 10,
	.status_new_queue = UINT64_C(1) << 33,
};

/* Names from IGT's instdone.c. */
const struct unit_info gen12_units[] = {
	{ ACTIVITY_PARSING, 0, FLAG(21) }, /* CS */
	{ ACTIVITY_DRAWING, 0, FLAG(1) | FLAG(2) | FLAG(8) | FLAG(9) }, /* VFG, VS, CL, SF */
	{ ACTIVITY_TESSELLATING, 0, FLAG(3) | FLAG(4) | FLAG(5) }, /* HS, TE, DS */
	{ ACTIVITY_GEOMETRY, 0, FLAG(6) }, /* GS */
	{ ACTIVITY_COMPUTING, 0, FLAG(16) | FLAG(17) }, /* VFE, TSG0 */
	{ 0 }
};

const struct unit_info xehp_units[] = { { ACTIVITY_PARSING, 0, FLAG(21) }, /* CS */
					{ ACTIVITY_DRAWING, 0, FLAG(1) }, /* VFG */
					{ ACTIVITY_COMPUTING, 0, FLAG(16) }, /* VFE */
					{ 0 } };
