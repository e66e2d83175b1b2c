// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Tiger Lake GT2 (Iris Xe), and DG1, which is the same GT on a card.
 * Evidence: i915's i915_pci.c, intel_region_lmem.c and i915_gem_stolen.c.
 */
#include "gen12.h"

static const struct engine_info engines[] = { GEN12_RCS0, GEN12_BCS0,  GEN12_VCS0,
					      GEN12_VCS1, GEN12_VECS0, { 0 } };

static const struct gt_info gts[] = { { 0, GT_GFX_RC6, LIMIT_REASONS, engines, gen12_forcewake,
					gen12_well_ranges, gen12_gt_registers, &gen12_guc },
				      { 0 } };

static const struct simple_register tigerlake_registers[] = {
	{ 0x145ef0, REGISTER_CONSTANT, 7 << 8 }, /* FREQ_INFO_REC: the efficient clock */
	{ 0 }
};

const struct gpu_platform gpu_tigerlake = {
	.name = "tgl",
	.generation = 120,
	.device_id = 0x9a49,
	.revision = 1,
	.graphics_control = 0x00c0,
	.bar0_size = 16 << 20,
	.register_size = 2 << 20,
	.bar2_size = 256 << 20,
	.wide_addresses = true,
	.execlists = &gen12_execlists,
	.timestamp_khz = 19200,
	.clock = GEN12_CLOCK(0x1381b4, 11, 0, 350, 1300),
	.irq = { .master = GEN12_MASTER_IRQ },
	.power = { 14, 10, 1000, 14000 },
	.gts = gts,
	.registers = tigerlake_registers,
	.display_registers = gen12_no_display,
	.pcode_replies = gen12_pcode_replies,
	.units = gen12_units,
};

static const struct simple_register dg1_registers[] = {
	{ 0x101010, REGISTER_CONSTANT, FLAG(7) }, /* GU_CNTL: local memory is initialised */
	{ 0x1080c0, REGISTER_CONSTANT, 248 << 20 }, /* DSMBASE: stolen memory starts */
	{ 0x108100, REGISTER_CONSTANT, 240 << 20 }, /* GSMBASE: usable memory ends */
	{ 0x1082c0, REGISTER_CONSTANT, 255 << 20 | 1 }, /* STOLEN_RESERVED: its last MiB */
	{ 0x145ef0, REGISTER_CONSTANT, 12 << 8 }, /* FREQ_INFO_REC: the efficient clock */
	{ 0 }
};

const struct gpu_platform gpu_dg1 = {
	.name = "dg1",
	.generation = 121,
	.device_id = 0x4905,
	.revision = 1,
	.graphics_control = 0x00c0,
	.bar0_size = 16 << 20,
	.register_size = 4 << 20,
	.bar2_size = 256 << 20,
	.local_memory = LOCAL_DISCRETE,
	.wide_addresses = true,
	.execlists = &gen12_execlists,
	.timestamp_khz = 19200,
	.clock = GEN12_CLOCK(0x1381b4, 11, 0, 600, 1650),
	.irq = { .master = DG1_MASTER_IRQ },
	.power = { 14, 3000, 4000, 18000 },
	.gts = gts,
	.registers = dg1_registers,
	.display_registers = gen12_no_display,
	.pcode_replies = card_pcode_replies,
	.units = gen12_units,
};
