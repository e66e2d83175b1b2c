/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * What Tiger Lake and its successors share.
 * Evidence: i915's intel_engine_cs.c, intel_gt_irq.c and intel_gt_regs.h.
 */
#ifndef EMULATOR_PLATFORMS_GEN12_H
#define EMULATOR_PLATFORMS_GEN12_H

#include "platform.h"
#include "registers.h"

/* clang-format off */
#define GEN12_RCS0 { "rcs0", CLASS_RENDER, 0, WELL_RENDER, 0x2000, 0x2080, \
	FLAG(1), 0, 0, { 0, 0, 0x190090, 16 } }
#define GEN12_BCS0 { "bcs0", CLASS_COPY, 0, WELL_GT, 0x22000, 0x22080, \
	FLAG(2), 0, 15, { 3, 0, 0x1900a0, 16 } }
#define GEN12_VCS0 { "vcs0", CLASS_VIDEO, 0, WELL_MEDIA, 0x1c0000, 0x1c0080, \
	FLAG(5), 1, 0, { 1, 0, 0x1900a8, 16 } }
#define GEN12_VCS1 { "vcs1", CLASS_VIDEO, 1, WELL_MEDIA, 0x1d0000, 0x1d0080, \
	FLAG(7), 1, 2, { 1, 2, 0x1900ac, 16 } }
#define GEN12_VECS0 { "vecs0", CLASS_VIDEO_ENHANCE, 0, WELL_MEDIA, 0x1c8000, 0x1c8080, \
	FLAG(13), 1, 31, { 2, 0, 0x1900d0, 16 } }
#define GEN12_CCS0 { "ccs0", CLASS_COMPUTE, 0, WELL_RENDER, 0x1a000, 0x1a080, \
	FLAG(1), 0, 4, { 5, 0, 0x190100, 16 } }
#define GEN12_GSC0 { "gsc0", CLASS_SECURITY, 0, WELL_MEDIA, 0x11a000, 0x11a080, \
	FLAG(21), 0, 31, { 4, 6, 0x1900f4, 0 } }
/* clang-format on */

#define GEN12_CLOCK(status, shift, asleep, efficient, max)                               \
	{                                                                                \
		.mhz_per_3_steps = 50, .request_shift = 23, .status_register = (status), \
		.status_shift = (shift), .status_asleep = (asleep), .min_mhz = 300,      \
		.efficient_mhz = (efficient), .max_mhz = (max)                           \
	}

#define GUC_IRQ_MASK 0x1900e8
#define GEN12_MASTER_IRQ 0x190010
#define DG1_MASTER_IRQ 0x190008
#define LIMIT_REASONS 0x1381a8

extern const struct forcewake_info gen12_forcewake[];
extern const struct well_range gen12_well_ranges[];
extern const struct simple_register gen12_gt_registers[];
extern const struct simple_register gen12_no_display[];
extern const struct pcode_reply gen12_pcode_replies[], card_pcode_replies[];
extern const struct guc_info gen12_guc;
extern const struct execlists_info gen12_execlists, xehp_execlists;
extern const struct unit_info gen12_units[], xehp_units[];

#endif
