/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The GuC's interface, as i915's gt/uc/ gives it. */
#ifndef EMULATOR_TESTS_I915_GUC_H
#define EMULATOR_TESTS_I915_GUC_H

#include <stdint.h>

#include "i915.h"

#define GUC_STATUS 0xc000
#define GS_MIA_IN_RESET BIT(0)
#define INTEL_GUC_LOAD_STATUS_READY 0xf0
#define GUC_WOPCM_SIZE 0xc050
#define SOFT_SCRATCH(n) (0xc180 + (n)*4)
#define GEN11_HUC_KERNEL_LOAD_INFO 0xc1dc
#define DMA_ADDR_0_LOW 0xc300
#define DMA_CTRL 0xc314
#define HUC_UKERNEL BIT(9)
#define UOS_MOVE BIT(4)
#define START_DMA BIT(0)
#define DMA_GUC_WOPCM_OFFSET 0xc340
#define MISC_STATUS0 0xa500
#define GEN11_GRDOM_GUC BIT(3)
#define GEN11_GUC_SG_INTR_MASK 0x1900e8
#define GEN11_GUC_HOST_INTERRUPT 0x1901f0
#define GEN11_SOFT_SCRATCH 0x190240
#define MEDIA_GUC_HOST_INTERRUPT 0x190304
#define MEDIA_SOFT_SCRATCH 0x190310
#define GUC_INTR_GUC2HOST BIT(15)

#define GUC_CTL_WA 1
#define GUC_WA_HOLD_CCS_SWITCHOUT BIT(17)
#define GUC_CTL_FEATURE 2
#define GUC_CTL_ENABLE_SLPC BIT(2)
#define GUC_CTL_ADS 4

#define HXG_FAST_REQUEST (2u << 28)
#define HXG_EVENT (9u << 28)
#define HXG_FAILURE (0xeu << 28)
#define HXG_SUCCESS (0xfu << 28)

enum {
	GLOBAL_SCHED_POLICY_CHANGE = 0x506,
	SELF_CFG = 0x508,
	UPDATE_SCHEDULING_POLICIES_KLV = 0x509,
	SCHED_CONTEXT = 0x1000,
	SCHED_CONTEXT_MODE_SET = 0x1001,
	SCHED_CONTEXT_MODE_DONE = 0x1002,
	CONTEXT_RESET_NOTIFICATION = 0x1008,
	UPDATE_CONTEXT_POLICIES = 0x100b,
	PC_SLPC_REQUEST = 0x3003,
	SETUP_PC_GUCRC = 0x3004,
	AUTHENTICATE_HUC = 0x4000,
	GET_HWCONFIG = 0x4100,
	REGISTER_CONTEXT = 0x4502,
	DEREGISTER_CONTEXT = 0x4503,
	CONTROL_CTB = 0x4509,
	DEREGISTER_CONTEXT_DONE = 0x4600,
	CLIENT_SOFT_RESET = 0x5507,
	SET_ENG_UTIL_BUFF = 0x550a,
	TLB_INVALIDATION = 0x7000,
	TLB_INVALIDATION_DONE = 0x7001,
};

#define KLV(key, length) ((uint32_t)(key) << 16 | (length))
#define EXECUTION_QUANTUM KLV(0x2001, 1)
#define PREEMPTION_TIMEOUT KLV(0x2002, 1)
#define SCHEDULING_PRIORITY KLV(0x2003, 1)

#define SLPC_EVENT_RESET (0 << 8 | 2)
#define SLPC_EVENT_QUERY_TASK_STATE (5 << 8 | 2)
#define SLPC_EVENT_PARAMETER_SET (6 << 8 | 2)
enum { SLPC_PARAM_MIN = 6, SLPC_PARAM_MAX = 7, SLPC_PARAM_IGNORE_EFFICIENT_FREQUENCY = 28 };

struct guc_ads {
	struct {
		uint32_t address;
		uint32_t count;
	} reg_state_list[16][32];
	uint32_t reserved0;
	uint32_t scheduler_policies;
	uint32_t gt_system_info;
};

struct guc_policies {
	uint32_t submission_queue_depth[16];
	uint32_t dpc_promote_time;
	uint32_t is_valid;
	uint32_t max_num_work_items;
	uint32_t global_flags;
};

struct guc_engine_usage_record {
	uint32_t current_context_index;
	uint32_t last_switch_in_stamp;
	uint32_t reserved0;
	uint32_t total_runtime;
	uint32_t reserved1[4];
};

struct guc_ct_buffer_desc {
	uint32_t head;
	uint32_t tail;
	uint32_t status;
};

#endif
