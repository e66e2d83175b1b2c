/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Everything that differs between GPUs. Each list ends with an entry of zeroes. */
#ifndef EMULATOR_PLATFORM_H
#define EMULATOR_PLATFORM_H

#include <stdbool.h>
#include <stdint.h>

/* Power wells. The other two are up only while WELL_GT is. */
enum well { WELL_GT, WELL_RENDER, WELL_MEDIA, WELL_COUNT };

/* As in the i915 uapi, which leaves out the last. */
enum engine_class {
	CLASS_RENDER,
	CLASS_COPY,
	CLASS_VIDEO,
	CLASS_VIDEO_ENHANCE,
	CLASS_COMPUTE,
	CLASS_SECURITY
};

/* From gen11, how an engine's interrupts are named and masked. */
struct irq_identity {
	uint8_t class;
	uint8_t instance;
	uint32_t mask_register;
	uint8_t mask_shift;
};

struct engine_info {
	const char *name;
	enum engine_class class;
	uint8_t instance;
	enum well well;
	uint32_t base;
	uint32_t status_page_register;
	uint32_t reset_bit; /* in GDRST */
	uint8_t irq_bank;
	uint8_t irq_shift;
	struct irq_identity irq;
};

struct forcewake_info {
	uint32_t request;
	uint32_t ack;
	enum well well;
	bool masked;
};

/* Registers that read 0 while their well is down. The first match counts. */
struct well_range {
	uint32_t first;
	uint32_t last;
	enum well well;
};

/* A register with no block behind it. */
struct simple_register {
	uint32_t offset;
	enum {
		REGISTER_CONSTANT,
		REGISTER_PRESET,
		REGISTER_SELF_CLEARING,
		REGISTER_WRITE_1_TO_CLEAR
	} kind;
	uint32_t bits; /* the value, or the bits that clear themselves */
};

/* What the render engine is doing, as flags. */
enum activity {
	ACTIVITY_PARSING = 1,
	ACTIVITY_DRAWING = 2,
	ACTIVITY_TESSELLATING = 4,
	ACTIVITY_GEOMETRY = 8,
	ACTIVITY_COMPUTING = 16,
};

/* The bits of an INSTDONE register that are clear during an activity. */
struct unit_info {
	enum activity activity;
	uint8_t instdone; /* which register, in the probe's order */
	uint32_t bits;
};

struct pcode_reply {
	uint32_t command;
	uint32_t data;
};

struct irq_info {
	uint32_t master;
	bool master_summarises; /* its low bits show which half of which bank is pending */
	const uint32_t *banks; /* each is ISR, IMR, IIR, IER; NULL where engines have identities */
	uint8_t pm_bank;
};

struct clock_info {
	uint32_t mhz_per_3_steps;
	uint8_t request_shift;
	uint32_t status_register;
	uint8_t status_shift;
	uint32_t status_asleep;
	uint32_t min_mhz;
	uint32_t efficient_mhz;
	uint32_t max_mhz;
};

struct execlists_info {
	uint32_t enable; /* in RING_MODE */
	bool submit_queue; /* ELSQ rather than ELSP */
	uint8_t csb_entries;
	uint8_t csb_pointer_dword; /* in the status page */

	/* From gen12 a status names the contexts, with all ones for none, rather than an event. */
	uint32_t id_mask;
	uint8_t descriptor_id_shift;
	uint8_t status_id_shift;
	uint64_t status_new_queue;
};

/* Made-up figures of a plausible size. */
struct power_info {
	uint8_t energy_shift; /* the counter's unit is 2^-shift J; 0 for no counter */
	uint32_t asleep_mw;
	uint32_t awake_mw; /* more, for each GT that is out of RC6 */
	uint32_t busy_mw; /* more again, for each busy engine at the highest clock */
};

struct guc_info {
	uint32_t mailbox;
	uint32_t doorbell;
	uint8_t irq_shift; /* in bank 0 */
	struct irq_identity irq;
	bool bios_owns_wopcm;
};

/* A set of engines with one clock and one sleep state. */
struct gt_info {
	uint32_t register_offset; /* added to those below GT_REGISTERS_END */
	uint32_t rc6_counter; /* RC6p and RC6pp follow */
	uint32_t limit_reasons; /* 0 if no register has them */
	const struct engine_info *engines;
	const struct forcewake_info *forcewake;
	const struct well_range *well_ranges; /* with the offset added */
	const struct simple_register *registers;
	const struct guc_info *guc; /* NULL where the driver does not submit through it */
};

enum local_memory {
	LOCAL_NONE, /* BAR 2 is a window on the GGTT */
	LOCAL_STOLEN, /* BAR 2 is memory, which page tables can point into */
	LOCAL_DISCRETE, /* and which holds the page tables */
};

struct gpu_platform {
	const char *name;
	uint8_t generation; /* times ten: 125 is 12.5 */
	uint16_t device_id;
	uint8_t revision;
	uint16_t graphics_control; /* PCI configuration word 0x50 */
	uint32_t bar0_size; /* registers, and the GGTT in the upper half */
	uint32_t register_size;
	uint32_t bar2_size;
	enum local_memory local_memory;

	bool wide_addresses; /* 64-bit PTEs, four levels, two address dwords in commands */
	const struct execlists_info *execlists; /* NULL for ring submission */
	bool deep_rc6; /* RC6p and RC6pp */
	bool limit_reasons_in_msr;
	uint32_t timestamp_khz;
	struct clock_info clock;
	struct irq_info irq;
	struct power_info power;

	const struct gt_info *gts;
	const struct simple_register *registers;
	const struct simple_register *display_registers;
	const struct pcode_reply *pcode_replies;
	const struct unit_info *units;
};

extern const struct gpu_platform gpu_ivybridge;
extern const struct gpu_platform gpu_skylake;
extern const struct gpu_platform gpu_tigerlake;
extern const struct gpu_platform gpu_alderlake_n;
extern const struct gpu_platform gpu_dg1;
extern const struct gpu_platform gpu_dg2;
extern const struct gpu_platform gpu_meteorlake;
extern const struct gpu_platform gpu_meteorlake_a0;

/* Returns NULL for an unknown name. */
const struct gpu_platform *gpu_find_platform(const char *name);

#endif
