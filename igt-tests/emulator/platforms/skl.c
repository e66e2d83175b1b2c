// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Skylake GT2 (HD Graphics 530), with the display fused off, so that it
 * runtime-suspends without firmware.
 * Evidence: i915's intel_engine_cs.c, intel_uncore.c and intel_gt_regs.h.
 */
#include "platform.h"
#include "registers.h"

static const struct engine_info engines[] = {
	{ "rcs0", CLASS_RENDER, 0, WELL_RENDER, 0x2000, 0x2080, FLAG(1), 0, 0, { 0 } },
	{ "bcs0", CLASS_COPY, 0, WELL_GT, 0x22000, 0x22080, FLAG(3), 0, 16, { 0 } },
	{ "vcs0", CLASS_VIDEO, 0, WELL_MEDIA, 0x12000, 0x12080, FLAG(2), 1, 0, { 0 } },
	{ "vecs0", CLASS_VIDEO_ENHANCE, 0, WELL_MEDIA, 0x1a000, 0x1a080, FLAG(4), 3, 0, { 0 } },
	{ 0 }
};

static const struct forcewake_info forcewake[] = {
	{ 0xa188, 0x130044, WELL_GT, true },
	{ 0xa278, 0xd84, WELL_RENDER, true },
	{ 0xa270, 0xd88, WELL_MEDIA, true },
	{ 0 },
};

static const struct well_range well_ranges[] = {
	{ 0x2000, 0x26ff, WELL_RENDER },
	{ 0x5200, 0x7fff, WELL_RENDER },
	{ 0x12000, 0x13fff, WELL_MEDIA },
	{ 0x1a000, 0x1e9ff, WELL_MEDIA },
	{ 0x0, 0xaff, WELL_GT },
	{ 0x2000, 0x3ffff, WELL_GT },
	{ 0 },
};

static const struct simple_register registers[] = {
	{ 0x4260, REGISTER_SELF_CLEARING, FLAG(0) }, /* TLB invalidation, one for each engine */
	{ 0x4264, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x426c, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x4270, REGISTER_SELF_CLEARING, FLAG(0) },
	{ 0x8504, REGISTER_CONSTANT, 1 }, /* RC6_CTX_INFO: not corrupted */
	{ 0x9120, REGISTER_CONSTANT, FLAG(25) | FLAG(23) }, /* FUSE2: one slice, 3 subslices */
	{ 0xa26c, REGISTER_CONSTANT, 4 }, /* CTC_MODE: 12 MHz timestamps */
	{ 0xc000, REGISTER_CONSTANT, 1 }, /* GUC_STATUS: in reset */
	{ 0x42300, REGISTER_CONSTANT, 0 }, /* FPGA_DBG: no unclaimed access */
	{ 0x120000, REGISTER_CONSTANT, 0 }, /* GTFIFODBG */
	{ 0 }
};

static const struct simple_register display_registers[] = {
	{ 0x51000, REGISTER_CONSTANT, FLAG(30) | FLAG(28) | FLAG(21) }, /* DFSM: no pipes */
	{ 0x444e8, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* PCU_IIR */
	{ 0 }
};

static const struct pcode_reply pcode_replies[] = {
	{ 0x1a, 7 << 8 }, /* DYNAMIC_DUTY_CYCLE_CONTROL: the efficient clock, in 50 MHz */
	{ 0 }
};

/* Names from IGT's instdone.c. */
static const struct unit_info units[] = {
	{ ACTIVITY_PARSING, 0, FLAG(21) }, /* CS */
	{ ACTIVITY_DRAWING, 0, FLAG(1) | FLAG(2) | FLAG(8) | FLAG(9) }, /* VF, VS, CL, SF */
	{ ACTIVITY_TESSELLATING, 0, FLAG(3) | FLAG(4) | FLAG(5) }, /* HS, TE, DS */
	{ ACTIVITY_GEOMETRY, 0, FLAG(6) }, /* GS */
	{ ACTIVITY_COMPUTING, 0, FLAG(16) | FLAG(17) }, /* VFE, TSG */
	{ 0 }
};

static const uint32_t irq_banks[] = { 0x44300, 0x44310, 0x44320, 0x44330, 0 };

static const struct gt_info gts[] = { { .rc6_counter = GT_GFX_RC6,
					.engines = engines,
					.forcewake = forcewake,
					.well_ranges = well_ranges },
				      { 0 } };

static const struct execlists_info execlists = {
	.enable = FLAG(15),
	.csb_entries = 6,
	.csb_pointer_dword = 0x1f,
};

const struct gpu_platform gpu_skylake = {
	.name = "skl",
	.generation = 90,
	.device_id = 0x1912,
	.revision = 6,
	.graphics_control = 0x00c0,
	.bar0_size = 16 << 20,
	.register_size = 2 << 20,
	.bar2_size = 256 << 20,
	.wide_addresses = true,
	.execlists = &execlists,
	.limit_reasons_in_msr = true,
	.timestamp_khz = 12000,
	.clock = {
		.mhz_per_3_steps = 50,
		.request_shift = 23,
		.status_register = 0xa01c,
		.status_shift = 23,
		.min_mhz = 350,
		.efficient_mhz = 350,
		.max_mhz = 1150,
	},
	.irq = { .master = 0x44200, .master_summarises = true, .banks = irq_banks, .pm_bank = 2 },
	.power = { 14, 10, 1000, 12000 },
	.gts = gts,
	.registers = registers,
	.display_registers = display_registers,
	.pcode_replies = pcode_replies,
	.units = units,
};
