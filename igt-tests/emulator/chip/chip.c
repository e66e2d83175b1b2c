// SPDX-License-Identifier: GPL-2.0-or-later
#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

#include "chip.h"

void chip_claim_range(struct chip *chip, struct claim claim)
{
	assert(chip->claim_count < MAX_CLAIMS);
	chip->claims[chip->claim_count++] = claim;
}

void chip_claim(struct chip *chip, uint32_t offset, void *block, read_handler *read,
		write_handler *write)
{
	chip_claim_range(chip, (struct claim){ offset, 1, block, read, write });
}

void chip_claim_stored(struct chip *chip, uint32_t first, uint32_t count)
{
	chip_claim_range(chip, (struct claim){ .first = first, .count = count });
}

void chip_write_ignored(void *chip, uint32_t offset, uint32_t value)
{
}

/* The upper half selects which bits of the lower half change. */
void chip_write_masked(void *chip, uint32_t offset, uint32_t value)
{
	uint32_t mask = value >> 16;

	*reg(chip, offset) = (*reg(chip, offset) & ~mask) | (value & mask);
}

void chip_write_1_to_clear(void *chip, uint32_t offset, uint32_t value)
{
	*reg(chip, offset) &= ~value;
}

uint64_t chip_timestamp(const struct chip *chip)
{
	uint64_t khz = chip->platform->timestamp_khz;
	uint64_t start = (UINT64_C(1) << 32) - FIRST_WRAP_NS / MILLISECOND * khz;

	return start + chip->now / MILLISECOND * khz + chip->now % MILLISECOND * khz / MILLISECOND;
}

void chip_report(struct chip *chip, const char *format, ...)
{
	char message[160];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);

	chip->host.rule_broken(chip->host.opaque, message);
}

bool chip_check_powered(struct chip *chip, const char *access, uint32_t offset)
{
	if (chip->suspended)
		chip_report(chip, "%s at %#x while the device is suspended", access, offset);

	return !chip->suspended;
}
