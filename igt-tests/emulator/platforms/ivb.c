// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Ivy Bridge GT2 (HD Graphics 4000), with a display engine and no monitor.
 * Evidence: i915's intel_engine_cs.c, intel_uncore.c and intel_gt_regs.h.
 */
#include "platform.h"
#include "registers.h"

static const struct engine_info engines[] = {
	{ "rcs0", CLASS_RENDER, 0, WELL_GT, 0x2000, 0x4080, FLAG(1), 0, 0, { 0 } },
	{ "bcs0", CLASS_COPY, 0, WELL_GT, 0x22000, 0x4280, FLAG(3), 0, 22, { 0 } },
	{ "vcs0", CLASS_VIDEO, 0, WELL_GT, 0x12000, 0x4180, FLAG(2), 0, 12, { 0 } },
	{ 0 }
};

static const struct forcewake_info forcewake[] = {
	{ 0xa188, 0x130040, WELL_GT, true },
	{ 0xa18c, 0x130090, WELL_GT, false },
	{ 0 },
};

static const struct well_range well_ranges[] = {
	{ 0x0, 0x3ffff, WELL_GT },
	{ 0 },
};

static const struct simple_register registers[] = {
	{ 0x21a8, REGISTER_CONSTANT, 0x1e0cddd3 }, /* CXT_SIZE */
	{ 0xa180, REGISTER_CONSTANT, FLAG(5) }, /* ECOBUS: multi-threaded forcewake */
	{ 0x120000, REGISTER_CONSTANT, 0 }, /* GTFIFODBG: no write was dropped */
	{ 0x120008, REGISTER_CONSTANT, 0x3f }, /* GTFIFOCTL: free entries */
	{ 0 }
};

/* The driver enables the master interrupt only if there is a display. */
static const struct simple_register display_registers[] = {
	{ 0x44008, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* DEIIR */
	{ 0x44040, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* ERR_INT */
	{ 0xc2014, REGISTER_CONSTANT, FLAG(13) }, /* SFUSE_STRAP: locked, and no digital port */
	{ 0xc4008, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* SDEIIR */
	{ 0xc4040, REGISTER_WRITE_1_TO_CLEAR, 0 }, /* SERR_INT */
	{ 0xc5108, REGISTER_CONSTANT, FLAG(11) | FLAG(10) }, /* GMBUS2: ready, nobody answers */
	{ 0xe1100, REGISTER_SELF_CLEARING, FLAG(16) }, /* ADPA: VGA detection ends at once */
	{ 0x145d10, REGISTER_CONSTANT, 0x16040307 }, /* MCH_SSKPD: memory latencies */
	{ 0 }
};

static const struct pcode_reply pcode_replies[] = { { 0 } };

/* Bits from IGT's instdone.c and Mesa's gen70.xml. The units for video never work. */
static const struct unit_info units[] = {
	{ ACTIVITY_DRAWING, 0, FLAG(1) | FLAG(2) | FLAG(8) | FLAG(9) }, /* VF, VS, CL, SF */
	{ ACTIVITY_TESSELLATING, 0, FLAG(3) | FLAG(4) | FLAG(5) }, /* HS, TE, DS */
	{ ACTIVITY_GEOMETRY, 0, FLAG(6) }, /* GS */
	{ ACTIVITY_COMPUTING, 0, FLAG(16) | FLAG(17) }, /* VFE, TSG */
	{ ACTIVITY_DRAWING, 0, FLAG(22) }, /* SDE */
	{ ACTIVITY_DRAWING, 1, 0x7f | 0x3f << 8 | FLAG(15) }, /* SVL to SBE, RCZ to DAPRBE, SARB */
	{ ACTIVITY_DRAWING, 2, 0x7ff << 1 }, /* PL0 to MT0 */
	{ ACTIVITY_DRAWING, 3, FLAG(0) | FLAG(1) | FLAG(3) }, /* BC, PSD, DAPR */
	{ ACTIVITY_COMPUTING, 3, FLAG(2) | FLAG(8) }, /* DC, GW */
	/* TDL, IC, and both rows of four EUs with their MA */
	{ ACTIVITY_DRAWING | ACTIVITY_COMPUTING, 3, FLAG(6) | FLAG(12) | 0x3ff << 16 },
	{ 0 }
};

static const uint32_t irq_banks[] = { 0x44010, 0x44020, 0 };

static const struct gt_info gts[] = { { .rc6_counter = GT_GFX_RC6,
					.engines = engines,
					.forcewake = forcewake,
					.well_ranges = well_ranges },
				      { 0 } };

const struct gpu_platform gpu_ivybridge = {
	.name = "ivb",
	.generation = 70,
	.device_id = 0x0162,
	.revision = 9,
	.graphics_control = 0x0200,
	.bar0_size = 4 << 20,
	.register_size = 2 << 20,
	.bar2_size = 256 << 20,
	.deep_rc6 = true,
	.timestamp_khz = 12500,
	.clock = {
		.mhz_per_3_steps = 150,
		.request_shift = 25,
		.status_register = 0xa01c,
		.status_shift = 8,
		.min_mhz = 350,
		.efficient_mhz = 650,
		.max_mhz = 1150,
	},
	.irq = { .master = 0x4400c, .banks = irq_banks, .pm_bank = 1 },
	.power = { 16, 20, 1500, 14000 },
	.gts = gts,
	.registers = registers,
	.display_registers = display_registers,
	.pcode_replies = pcode_replies,
	.units = units,
};
