// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Meteor Lake, whose media engines are in a GT of their own.
 * Evidence: i915's i915_pci.c, intel_sa_media.c, intel_uncore.c, intel_rc6.c and intel_rps.c.
 */
#include "gen12.h"

#define MEDIA 0x380000

static const struct engine_info render_engines[] = { GEN12_RCS0, GEN12_BCS0, GEN12_CCS0, { 0 } };
static const struct engine_info media_engines[] = {
	GEN12_VCS0, GEN12_VCS1, GEN12_VECS0, GEN12_GSC0, { 0 }
};

static const struct forcewake_info render_forcewake[] = {
	{ 0xa188, 0xdfc, WELL_GT, true },
	{ 0xa278, 0xd84, WELL_RENDER, true },
	{ 0 },
};

static const struct forcewake_info media_forcewake[] = {
	{ 0xa188, 0xdfc, WELL_GT, true },    { 0xa540, 0xd50, WELL_MEDIA, true },
	{ 0xa548, 0xd58, WELL_MEDIA, true }, { 0xa560, 0xd70, WELL_MEDIA, true },
	{ 0xa618, 0xdf8, WELL_MEDIA, true }, { 0 },
};

static const struct well_range render_ranges[] = {
	{ 0x2000, 0x26ff, WELL_RENDER }, { 0x5200, 0x7fff, WELL_RENDER },
	{ 0x9800, 0xafff, WELL_GT },	 { 0x1a000, 0x1ffff, WELL_RENDER },
	{ 0x22000, 0x23fff, WELL_GT },	 { 0 },
};

static const struct well_range media_ranges[] = {
	{ 0x11a000, 0x11ffff, WELL_MEDIA },
	{ 0x1c0000, 0x1d7fff, WELL_MEDIA },
	{ MEDIA + 0xa000, MEDIA + 0xafff, WELL_GT },
	{ 0 },
};

static const struct guc_info render_guc = {
	0x190240, 0x1901f0, 25, { 4, 0, GUC_IRQ_MASK, 16 }, true
};
static const struct guc_info media_guc = {
	0x190310, 0x190304, 24, { 4, 16, GUC_IRQ_MASK, 0 }, true
};

static const struct gt_info gts[] = { { 0, GT_GFX_RC6, LIMIT_REASONS, render_engines,
					render_forcewake, render_ranges, gen12_gt_registers,
					&render_guc },
				      { MEDIA, 0x138048, 0x138030, media_engines, media_forcewake,
					media_ranges, gen12_gt_registers, &media_guc },
				      { 0 } };

#define IP_VERSION(major, minor, step) ((major) << 22 | (minor) << 14 | (step))

/* clang-format off */
#define REGISTERS(media_step) { \
	{ 0xd8c, REGISTER_CONSTANT, IP_VERSION(12, 70, 4) }, \
	{ MEDIA + 0xd8c, REGISTER_CONSTANT, IP_VERSION(13, 0, media_step) }, \
	{ 0xfd0, REGISTER_CONSTANT, 1 }, /* the steering semaphore is free */ \
	{ MEDIA + 0xfd0, REGISTER_CONSTANT, 1 }, \
	{ RC_STATE, REGISTER_PRESET, 4 << 16 }, /* the BIOS allows RC6 */ \
	{ MEDIA + RC_STATE, REGISTER_PRESET, 4 << 16 }, \
	{ 0x9118, REGISTER_CONSTANT, 1 }, /* FUSE3: one memory slice */ \
	{ 0x9134, REGISTER_CONSTANT, 0xff }, /* EU_ENABLE */ \
	{ 0x9144, REGISTER_CONSTANT, 0xf }, /* subslices for compute */ \
	{ MEDIA + 0x9140, REGISTER_CONSTANT, FLAG(16) | FLAG(2) | FLAG(0) }, /* the engines */ \
	{ 0x108040, REGISTER_CONSTANT, 0x2c0 }, /* GGC: 64 MiB of stolen memory */ \
	{ 0x1082c0, REGISTER_CONSTANT, 71 << 20 | 1 }, /* STOLEN_RESERVED: its last MiB */ \
	{ 0x138000, REGISTER_CONSTANT, 18 << 16 | 78 }, /* the clock's range, in steps */ \
	{ 0x138020, REGISTER_CONSTANT, 18 << 16 | 78 }, \
	{ 0x13800c, REGISTER_CONSTANT, 21 }, /* the efficient clock */ \
	{ 0x13802c, REGISTER_CONSTANT, 21 }, \
	{ 0 } }

#define METEORLAKE(its_name, its_registers, energy_shift) { \
	.name = (its_name), \
	.generation = 127, \
	.device_id = 0x7d55, \
	.revision = 8, \
	.graphics_control = 0x00c0, \
	.bar0_size = 16 << 20, \
	.register_size = 4 << 20, \
	.bar2_size = 256 << 20, \
	.local_memory = LOCAL_STOLEN, \
	.wide_addresses = true, \
	.execlists = &xehp_execlists, \
	.timestamp_khz = 19200, \
	.clock = GEN12_CLOCK(0xc60, 0, 3 << 9, 350, 1300), \
	.irq = { .master = DG1_MASTER_IRQ }, \
	.power = { (energy_shift), 10, 1000, 20000 }, \
	.gts = gts, \
	.registers = (its_registers), \
	.display_registers = gen12_no_display, \
	.pcode_replies = gen12_pcode_replies, \
	.units = xehp_units }
/* clang-format on */

static const struct simple_register registers[] = REGISTERS(4), a0_registers[] = REGISTERS(0);

const struct gpu_platform gpu_meteorlake = METEORLAKE("mtl", registers, 14);

/* One that lacks things: i915 denies this media step RC6, and it has no energy MSRs. */
const struct gpu_platform gpu_meteorlake_a0 = METEORLAKE("mtl-a0", a0_registers, 0);
