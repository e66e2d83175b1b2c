/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What the GPU needs of the machine that it is in: QEMU, or the unit tests. */
#ifndef EMULATOR_CHIP_HOST_H
#define EMULATOR_CHIP_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GPU_NEVER UINT64_MAX

struct gpu_host {
	void *opaque;
	/* The global page table, platform->bar0_size / 2 bytes that the CPU writes directly. */
	void *ggtt;
	/* Likewise platform->bar2_size bytes, if the platform has local memory. */
	void *local_memory;
	/* The BIOS has set memory aside for the GuC, on platforms where only it can. */
	bool bios_locks_wopcm;
	void (*read_memory)(void *opaque, uint64_t address, void *data, size_t size);
	void (*write_memory)(void *opaque, uint64_t address, const void *data, size_t size);
	void (*interrupt)(void *opaque);
	uint64_t (*cpu_instructions)(void *opaque);
	/* Software did what silicon would not forgive, or what the model does not know. */
	void (*rule_broken)(void *opaque, const char *message);

	void (*trace_command)(const char *engine, const char *name, uint64_t address,
			      uint32_t header);
	void (*trace_guc_message)(unsigned int gt, const char *name, uint32_t first,
				  uint32_t second);
	/* An access to a register that no block has claimed. */
	void (*trace_unknown_register)(bool write, uint32_t offset, uint32_t value);
};

#endif
