/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Address spaces: the global page table, and the per-process ones. */
#ifndef EMULATOR_MEMORY_GTT_H
#define EMULATOR_MEMORY_GTT_H

#include "../chip/chip.h"

struct address {
	uint64_t offset;
	bool per_process; /* in the PPGTT rather than the GGTT */
};

/* Memory as one user of it sees it. */
struct address_space {
	struct chip *chip;
	const char *user;
	uint32_t base; /* of the engine whose registers point to the PPGTT */
};

/* These report an unmapped page and return false. */
bool gtt_read(const struct address_space *space, struct address address, void *data, size_t size);
bool gtt_write(const struct address_space *space, struct address address, const void *data,
	       size_t size);
/* One dword of the GGTT. It reads 0 if it is not mapped. */
uint32_t gtt_load(const struct address_space *space, uint64_t address);
void gtt_store(const struct address_space *space, uint64_t address, uint32_t value);
bool gtt_set_global_entries(struct chip *chip, uint32_t address, const void *entries, size_t size);

uint64_t gtt_aperture_read(struct chip *chip, uint32_t offset, unsigned int size);
void gtt_aperture_write(struct chip *chip, uint32_t offset, uint64_t value, unsigned int size);

#endif
