/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What every block stands on: the time, the host, the stored registers and the ground truth. */
#ifndef EMULATOR_CHIP_CHIP_H
#define EMULATOR_CHIP_CHIP_H

#include "../../emulator_probe.h"
#include "../platforms/platform.h"
#include "../platforms/registers.h"
#include "host.h"
#include "units.h"

#define MAX_CLAIMS 768

typedef uint32_t read_handler(void *block, uint32_t offset);
typedef void write_handler(void *block, uint32_t offset, uint32_t value);

/* A range of registers that belongs to a block. With no handler, they hold what is written. */
struct claim {
	uint32_t first;
	uint32_t count;
	void *block;
	read_handler *read;
	write_handler *write;
};

struct chip {
	const struct gpu_platform *platform;
	struct gpu_host host;
	uint64_t now;
	bool suspended;
	struct probe_account truth;

	uint32_t *registers;
	/* Blocks add to this as they are made, and the bus then decodes by it. */
	struct claim claims[MAX_CLAIMS];
	unsigned int claim_count;
};

/* A register's stored value, with none of the effects of an access. */
static inline uint32_t *reg(const struct chip *chip, uint32_t offset)
{
	return &chip->registers[offset / 4];
}

void chip_claim_range(struct chip *chip, struct claim claim);
void chip_claim(struct chip *chip, uint32_t offset, void *block, read_handler *read,
		write_handler *write);
void chip_claim_stored(struct chip *chip, uint32_t first, uint32_t count);

/* Common kinds of register. Their block is the chip. */
write_handler chip_write_ignored, chip_write_masked, chip_write_1_to_clear;

uint64_t chip_timestamp(const struct chip *chip);

/* Reports a broken hardware rule. */
void chip_report(struct chip *chip, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool chip_check_powered(struct chip *chip, const char *access, uint32_t offset);

#endif
