/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Registers that are the same on every platform, under the driver's names. */
#ifndef EMULATOR_REGISTERS_H
#define EMULATOR_REGISTERS_H

#define FLAG(n) (1u << (n))

/* From an engine's base */
#define RING_TAIL 0x30
#define RING_HEAD 0x34
#define RING_OFFSET_MASK 0x1ffffcu
#define RING_START 0x38
#define RING_CTL 0x3c
#define RING_VALID FLAG(0)
#define RING_WAIT_SEMAPHORE FLAG(10)
#define RING_WAIT FLAG(11)
#define RING_PAGES_MASK 0x1ff000u
#define RING_PSMI_CTL 0x50
#define RING_ACTHD_UDW 0x5c
#define RING_ACTHD 0x74
#define RING_MI_MODE 0x9c
#define STOP_RING FLAG(8)
#define MODE_IDLE FLAG(9)
#define RING_IMR 0xa8
#define RING_INSTPM 0xc0
#define INSTPM_SYNC_FLUSH FLAG(5)
#define RING_RESET_CTL 0xd0
#define RESET_REQUEST FLAG(0)
#define RESET_READY FLAG(1)
#define RING_PP_DIR_BASE 0x228
#define RING_ELSP 0x230
#define RING_EXECLIST_STATUS_HI 0x238
#define RING_PDP0_LDW 0x270
#define RING_PDP0_UDW 0x274
#define RING_MODE 0x29c
#define PPGTT_ENABLE FLAG(9)
#define RING_TIMESTAMP 0x358
#define RING_TIMESTAMP_UDW 0x35c
#define RING_CONTEXT_STATUS_PTR 0x3a0
#define RING_CTX_TIMESTAMP 0x3a8
#define RING_SUBMIT_QUEUE 0x510
#define RING_EXECLIST_CONTROL 0x550
#define RING_REGISTERS_SIZE 0x800

/* From the render engine's base; 64 bits each */
#define GPGPU_THREADS_DISPATCHED 0x290
#define HS_INVOCATION_COUNT 0x300
#define DS_INVOCATION_COUNT 0x308
#define IA_VERTICES_COUNT 0x310
#define IA_PRIMITIVES_COUNT 0x318
#define VS_INVOCATION_COUNT 0x320
#define GS_INVOCATION_COUNT 0x328
#define GS_PRIMITIVES_COUNT 0x330
#define CL_INVOCATION_COUNT 0x338
#define CL_PRIMITIVES_COUNT 0x340
#define PS_INVOCATION_COUNT 0x348
#define PS_DEPTH_COUNT 0x350
#define RING_GPR 0x600
#define MESH_PRIMITIVE_COUNT 0x6d8
#define MESH_INVOCATION_COUNT 0x6e0
#define TASK_INVOCATION_COUNT 0x6e8

/* From an engine's base: what decides whether a command runs, and an indirect one's size */
#define MI_SET_PREDICATE_RESULT 0x3b8 /* bit 0 is set while commands are skipped */
#define MI_PREDICATE_RESULT_2 0x3bc
#define MI_PREDICATE_SRC0 0x400 /* these three have 64 bits */
#define MI_PREDICATE_SRC1 0x408
#define MI_PREDICATE_DATA 0x410
#define MI_PREDICATE_RESULT 0x418
#define MI_PREDICATE_RESULT_1 0x41c
#define PRIMITIVE_VERTEX_COUNT 0x434
#define PRIMITIVE_INSTANCE_COUNT 0x438
#define PRIMITIVE_BASE_VERTEX 0x440
#define GPGPU_DISPATCHDIMX 0x500 /* Y and Z follow */
#define PRIMITIVE_XP0 0x690
#define PRIMITIVE_XP1 0x694
#define PRIMITIVE_XP2 0x698
#define MESH_GROUP_COUNT 0x6f0

#define MASTER_ENABLE FLAG(31)

/* An engine's interrupts, before its shift */
#define IRQ_USER FLAG(0)
#define IRQ_CONTEXT_SWITCH FLAG(8)
#define IRQ_WAIT_SEMAPHORE FLAG(11)

/* Each GT has its own registers below this, apart from the engines'. */
#define GT_REGISTERS_END 0x40000

#define RENDER_INSTDONE 0x206c
#define SC_INSTDONE 0x7100
#define SAMPLER_INSTDONE 0xe160
#define ROW_INSTDONE 0xe164

#define GDRST 0x941c
#define GDRST_FULL FLAG(0)
#define GDRST_GUC FLAG(3) /* from gen11 */

#define RPNSWREQ 0xa008
#define RP_CONTROL 0xa024
#define RP_ENABLE FLAG(7)
#define RP_UP_THRESHOLD 0xa02c
#define RP_DOWN_THRESHOLD 0xa030
#define RP_UP_EI 0xa068
#define RP_DOWN_EI 0xa06c
#define PMINTRMSK 0xa168
#define PM_DOWN_THRESHOLD FLAG(4)
#define PM_UP_THRESHOLD FLAG(5)
#define RP_STATE_CAP 0x145998

#define RC_CONTROL 0xa090
#define RC6PP_ENABLE FLAG(16)
#define RC6P_ENABLE FLAG(17)
#define RC6_ENABLE FLAG(18)
#define RC_HW_ENABLE FLAG(31)
#define RC_STATE 0xa094
#define RC_IDLE_HYSTERESIS 0xa0ac
#define RC6P_THRESHOLD 0xa0bc
#define RC6PP_THRESHOLD 0xa0c0
#define PG_ENABLE 0xa210
#define RENDER_PG_ENABLE FLAG(0)
#define MEDIA_PG_ENABLE FLAG(1)
#define GT_CORE_STATUS 0x138060
#define GT_GFX_RC6 0x138108

/* The unit of the RC6 counters and thresholds */
#define PM_TICK_NS 1280

#define PCODE_MAILBOX 0x138124
#define PCODE_DATA 0x138128

#endif
