// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * DG2 (Arc A380), cut down to 1 GiB and one compute engine.
 * Evidence: i915's i915_pci.c, intel_region_lmem.c, i915_gem_stolen.c and intel_sseu.c.
 */
#include "gen12.h"

static const struct engine_info engines[] = { GEN12_RCS0,  GEN12_BCS0, GEN12_VCS0, GEN12_VCS1,
					      GEN12_VECS0, GEN12_CCS0, { 0 } };

static const struct gt_info gts[] = { { 0, GT_GFX_RC6, LIMIT_REASONS, engines, gen12_forcewake,
					gen12_well_ranges, gen12_gt_registers, &gen12_guc },
				      { 0 } };

static const struct simple_register registers[] = {
	{ 0x4900, REGISTER_CONSTANT, 1 << 8 }, /* TILE0_ADDR_RANGE: 1 GiB */
	{ 0x4910, REGISTER_CONSTANT, 1000 * 16 << 8 }, /* FLAT_CCS_BASE: usable memory ends */
	{ 0x9118, REGISTER_CONSTANT, 1 }, /* FUSE3: one memory slice */
	{ 0x9134, REGISTER_CONSTANT, 0xff }, /* EU_ENABLE */
	{ 0x9140, REGISTER_CONSTANT, FLAG(16) | FLAG(2) | FLAG(0) }, /* the media engines */
	{ 0x9144, REGISTER_CONSTANT, 0xf }, /* subslices for compute */
	{ 0x101010, REGISTER_CONSTANT, FLAG(7) }, /* GU_CNTL: local memory is initialised */
	{ 0x1080c0, REGISTER_CONSTANT, 1016 << 20 }, /* DSMBASE: stolen memory starts */
	{ 0x1082c0, REGISTER_CONSTANT, 1023 << 20 | 1 }, /* STOLEN_RESERVED: its last MiB */
	{ 0x145ef0, REGISTER_CONSTANT, 12 << 8 }, /* FREQ_INFO_REC: the efficient clock */
	{ 0 }
};

const struct gpu_platform gpu_dg2 = {
	.name = "dg2",
	.generation = 125,
	.device_id = 0x56a5,
	.revision = 5,
	.graphics_control = 0x00c0,
	.bar0_size = 16 << 20,
	.register_size = 4 << 20,
	.bar2_size = 1 << 30,
	.local_memory = LOCAL_DISCRETE,
	.wide_addresses = true,
	.execlists = &xehp_execlists,
	.timestamp_khz = 19200,
	.clock = GEN12_CLOCK(0x1381b4, 11, 0, 600, 2450),
	.irq = { .master = DG1_MASTER_IRQ },
	.power = { 14, 15000, 20000, 150000 },
	.gts = gts,
	.registers = registers,
	.display_registers = gen12_no_display,
	.pcode_replies = card_pcode_replies,
	.units = xehp_units,
};
