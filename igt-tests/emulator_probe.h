/* SPDX-License-Identifier: MIT */
/*
 * The probe: a PCI function beside the emulated GPU, through which tests read
 * the emulator's own totals and set conditions. Using it is not an access to
 * the GPU, so it works while the GPU sleeps and disturbs nothing.
 *
 * BAR 0 is a struct probe_registers. Every access is 64 bits wide.
 */
#ifndef EMULATOR_PROBE_H
#define EMULATOR_PROBE_H

#include <stdint.h>

#define PROBE_VENDOR_ID 0x1234
#define PROBE_DEVICE_ID 0x1915
#define PROBE_BAR_SIZE 4096

/* A probe's PCI slot is this much above its GPU's. */
#define PROBE_SLOT_DISTANCE 14

/* Engines are numbered by their i915 uapi class and instance. Class 5 is the driver's own. */
#define PROBE_ENGINE(class, instance) ((class) * 2 + (instance))
#define PROBE_ENGINES PROBE_ENGINE(6, 0)

enum probe_sleep_state { PROBE_RC6, PROBE_RC6P, PROBE_RC6PP, PROBE_SLEEP_STATES };

enum probe_statistic {
	PROBE_IA_VERTICES,
	PROBE_IA_PRIMITIVES,
	PROBE_VS_INVOCATIONS,
	PROBE_HS_INVOCATIONS,
	PROBE_DS_INVOCATIONS,
	PROBE_GS_INVOCATIONS,
	PROBE_GS_PRIMITIVES,
	PROBE_CL_INVOCATIONS,
	PROBE_CL_PRIMITIVES,
	PROBE_PS_INVOCATIONS,
	PROBE_PS_DEPTH,
	PROBE_CS_INVOCATIONS,
	PROBE_TASK_INVOCATIONS, /* these three from DG2 on */
	PROBE_MESH_INVOCATIONS,
	PROBE_MESH_PRIMITIVES,
	PROBE_STATISTICS
};

/* The render engine's own, then slice-common, sampler and row. */
#define PROBE_INSTDONE_REGISTERS 4

struct probe_engine_account {
	uint64_t busy_ns; /* includes both kinds of waiting */
	uint64_t batch_ns; /* of that, in batches, and not in the ring or between contexts */
	uint64_t semaphore_ns;
	uint64_t event_wait_ns;
	uint64_t batches;
};

#define PROBE_GTS 2

/* Reasons are the bits of the hardware's PERF_LIMIT_REASONS register. */
#define PROBE_THROTTLE_BITS 16

struct probe_gt_account {
	uint64_t sleep_ns[PROBE_SLEEP_STATES];
	uint64_t forcewake_ns;
	/* As the hardware sees them: i915 writes each twice before Meteor Lake, and at resume. */
	uint64_t full_resets;
	uint64_t engine_resets;
	/* The rest count while the GT is out of RC6; first, the clock times the time. */
	uint64_t actual_mhz_ns;
	uint64_t requested_mhz_ns;
	uint64_t throttled_ns;
	uint64_t throttled_idle_ns; /* of that, from a limit's start until an engine is busy */
	uint64_t throttle_reason_ns[PROBE_THROTTLE_BITS];
};

/* The energy counter advances once in each of RAPL's units of time, 2^-10 s. */
#define PROBE_ENERGY_STEP_NS 976562

/* A card's, at this instant and 0 in suspend. They are levels, so a difference means nothing. */
struct probe_levels {
	uint64_t degrees;
	uint64_t microvolts;
};

/* Totals since power-on. */
struct probe_account {
	uint64_t time_ns;
	uint64_t cpu_instructions;
	uint64_t suspended_ns;
	uint64_t resumes;
	uint64_t fan_pulses;
	struct probe_levels levels;
	uint64_t energy_nj;
	uint64_t energy_stepped_nj; /* of that, what was used before the counter's last step */
	struct probe_gt_account gt[PROBE_GTS];
	uint64_t register_reads;
	uint64_t register_writes;
	uint64_t interrupts;
	/* Of the commands other than MI_NOOP that rings have run: their number, and their headers. */
	uint64_t ring_commands;
	uint64_t ring_header_sum;
	uint64_t statistics[PROBE_STATISTICS];
	uint64_t unit_active_ns[PROBE_INSTDONE_REGISTERS][32];
	struct probe_engine_account engine[PROBE_ENGINES];
};

struct probe_registers {
	uint64_t latch; /* write: copy the totals, at one instant, into @account */
	uint64_t clock_limit_mhz; /* write: hold the actual clock down; 0 lifts the limit */
	uint64_t hang; /* write: this engine makes no progress until it is reset */
	uint64_t display_event; /* write: end every MI_WAIT_FOR_EVENT, as a vblank would */
	uint64_t power_mw; /* write: draw this unless suspended; 0 follows the load again */
	uint64_t throttle_reasons[PROBE_GTS]; /* write: any bit set halves that GT's clock */
	uint64_t suspended_power_mw; /* write: draw this while suspended, rather than nothing */
	uint64_t energy_restarts; /* write: if 1, each resume starts the energy counter from 0 */
	uint64_t degrees; /* write: a card's temperature, from which it drifts on */
	uint64_t fan_counter; /* write: what the counter of its fan's pulses holds */
	uint64_t reserved[21];
	struct probe_account account;
};

#endif
