/* SPDX-License-Identifier: GPL-2.0-or-later */
/*
 * MMIO decoding: takes each access to the block that has claimed its register.
 * A register that none has claimed reads back what was written.
 */
#ifndef EMULATOR_BUS_BUS_H
#define EMULATOR_BUS_BUS_H

#include "../power/gt_power.h"

struct bus {
	struct chip *chip;
	const struct gt_power *gts;
	unsigned int gt_count;
	uint16_t *claim_of; /* for each register, its row of chip->claims plus one */
};

/* Once every block has made its claims. Returns false if memory is short. */
bool bus_init(struct bus *bus, struct chip *chip, const struct gt_power *gts,
	      unsigned int gt_count);
void bus_destroy(struct bus *bus);

/* From inside the GT, as commands make them. */
read_handler bus_load;
write_handler bus_store;

/* From the CPU. */
uint64_t bus_read(struct bus *bus, uint32_t offset, unsigned int size);
void bus_write(struct bus *bus, uint32_t offset, uint64_t value, unsigned int size);

#endif
