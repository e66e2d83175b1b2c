// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Alder Lake-N (the N100), which has one video engine.
 * Evidence: i915's i915_pci.c and engine_mask_apply_media_fuses().
 */
#include "gen12.h"

static const struct engine_info engines[] = {
	GEN12_RCS0, GEN12_BCS0, GEN12_VCS0, GEN12_VECS0, { 0 }
};

static const struct gt_info gts[] = { { 0, GT_GFX_RC6, LIMIT_REASONS, engines, gen12_forcewake,
					gen12_well_ranges, gen12_gt_registers, &gen12_guc },
				      { 0 } };

static const struct simple_register registers[] = {
	{ 0x9140, REGISTER_CONSTANT, FLAG(2) }, /* the media engines that are fused off */
	{ 0x145ef0, REGISTER_CONSTANT, 7 << 8 }, /* FREQ_INFO_REC: the efficient clock */
	{ 0 }
};

const struct gpu_platform gpu_alderlake_n = {
	.name = "adln",
	.generation = 120,
	.device_id = 0x46d1,
	.graphics_control = 0x00c0,
	.bar0_size = 16 << 20,
	.register_size = 2 << 20,
	.bar2_size = 256 << 20,
	.wide_addresses = true,
	.execlists = &gen12_execlists,
	.timestamp_khz = 19200,
	.clock = GEN12_CLOCK(0x1381b4, 11, 0, 350, 750),
	.irq = { .master = GEN12_MASTER_IRQ },
	.power = { 14, 10, 300, 3000 },
	.gts = gts,
	.registers = registers,
	.display_registers = gen12_no_display,
	.pcode_replies = gen12_pcode_replies,
	.units = gen12_units,
};
