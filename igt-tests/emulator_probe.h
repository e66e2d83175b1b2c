/* SPDX-License-Identifier: MIT */
/*
 * The probe: a PCI function beside the emulated GPU, through which tests read
 * the emulator's own account and set conditions. Using it is not an access to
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

/* Engines are numbered by their i915 uapi class and instance. */
#define PROBE_ENGINE(class, instance) ((class) * 2 + (instance))
#define PROBE_ENGINES PROBE_ENGINE(5, 0)

enum probe_sleep_state { PROBE_RC6, PROBE_RC6P, PROBE_RC6PP, PROBE_SLEEP_STATES };

struct probe_engine_account {
	uint64_t busy_ns; /* includes both kinds of waiting */
	uint64_t semaphore_ns;
	uint64_t event_wait_ns;
	uint64_t batches;
};

/* Totals since power-on. */
struct probe_account {
	uint64_t time_ns;
	uint64_t cpu_instructions;
	uint64_t sleep_ns[PROBE_SLEEP_STATES];
	uint64_t suspended_ns;
	uint64_t forcewake_ns;
	/* The clock times the time, while the GT is out of RC6. */
	uint64_t actual_mhz_ns;
	uint64_t requested_mhz_ns;
	uint64_t register_reads;
	uint64_t register_writes;
	uint64_t interrupts;
	uint64_t vertices;
	uint64_t primitives;
	struct probe_engine_account engine[PROBE_ENGINES];
};

struct probe_registers {
	uint64_t latch; /* write: copy the account, at one instant, into @account */
	uint64_t clock_limit_mhz; /* write: hold the actual clock down; 0 lifts the limit */
	uint64_t hang; /* write: this engine makes no progress until it is reset */
	uint64_t display_event; /* write: end every MI_WAIT_FOR_EVENT, as a vblank would */
	uint64_t reserved[28];
	struct probe_account account;
};

#endif
