// SPDX-License-Identifier: GPL-2.0-or-later
#include <assert.h>
#include <stdlib.h>

#include "bus.h"

static const struct claim *claim_at(const struct bus *bus, uint32_t offset)
{
	unsigned int row = bus->claim_of[offset / 4];

	return row ? &bus->chip->claims[row - 1] : NULL;
}

static bool has_handler(const struct claim *claim)
{
	return claim && (claim->read || claim->write);
}

bool bus_init(struct bus *bus, struct chip *chip, const struct gt_power *gts, unsigned int gt_count)
{
	*bus = (struct bus){ .chip = chip, .gts = gts, .gt_count = gt_count };
	bus->claim_of = calloc(chip->platform->register_size / 4, sizeof(*bus->claim_of));
	if (!bus->claim_of)
		return false;

	for (unsigned int row = 0; row < chip->claim_count; row++) {
		const struct claim *claim = &chip->claims[row];

		for (uint32_t i = 0; i < claim->count; i++) {
			const struct claim *earlier = claim_at(bus, claim->first + 4 * i);

			/* Blocks can share a register only if it just holds a value. */
			assert(!earlier || !(has_handler(earlier) || has_handler(claim)));
			bus->claim_of[claim->first / 4 + i] = (uint16_t)(row + 1);
		}
	}

	return true;
}

void bus_destroy(struct bus *bus)
{
	free(bus->claim_of);
}

static bool exists(const struct bus *bus, uint32_t offset)
{
	if (offset < bus->chip->platform->register_size)
		return true;

	chip_report(bus->chip, "no register at %#x", offset);
	return false;
}

uint32_t bus_load(void *block, uint32_t offset)
{
	const struct bus *bus = block;
	const struct claim *claim;

	if (!exists(bus, offset))
		return 0;

	claim = claim_at(bus, offset);
	if (!claim)
		bus->chip->host.trace_unknown_register(false, offset, *reg(bus->chip, offset));

	return claim && claim->read ? claim->read(claim->block, offset) : *reg(bus->chip, offset);
}

void bus_store(void *block, uint32_t offset, uint32_t value)
{
	const struct bus *bus = block;
	const struct claim *claim;

	if (!exists(bus, offset))
		return;

	claim = claim_at(bus, offset);
	if (!claim)
		bus->chip->host.trace_unknown_register(true, offset, value);

	if (claim && claim->write)
		claim->write(claim->block, offset, value);
	else
		*reg(bus->chip, offset) = value;
}

static bool is_powered_down(const struct bus *bus, uint32_t offset)
{
	for (unsigned int i = 0; i < bus->gt_count; i++) {
		const struct rc6 *rc6 = &bus->gts[i].rc6;

		for (const struct well_range *range = rc6->gt->info->well_ranges; range->last;
		     range++)
			if (offset >= range->first && offset <= range->last)
				return rc6_well_is_down(rc6, range->well);
	}

	return false;
}

static uint64_t size_mask(unsigned int size)
{
	return UINT64_MAX >> (64 - 8 * size);
}

uint64_t bus_read(struct bus *bus, uint32_t offset, unsigned int size)
{
	bus->chip->truth.register_reads++;

	if (!chip_check_powered(bus->chip, "register read", offset))
		return size_mask(size);
	if (is_powered_down(bus, offset))
		return 0;
	if (size == 8)
		return join_dwords(bus_load(bus, offset), bus_load(bus, offset + 4));

	return bus_load(bus, offset & ~3u) >> (offset % 4 * 8) & size_mask(size);
}

/* Writes reach a sleeping GT: intel_rc6_unpark() relies on it. */
void bus_write(struct bus *bus, uint32_t offset, uint64_t value, unsigned int size)
{
	unsigned int shift = offset % 4 * 8;

	bus->chip->truth.register_writes++;

	if (!chip_check_powered(bus->chip, "register write", offset))
		return;

	offset &= ~3u;
	if (size < 4)
		value = value << shift | (bus_load(bus, offset) & ~(size_mask(size) << shift));

	bus_store(bus, offset, (uint32_t)value);
	if (size == 8)
		bus_store(bus, offset + 4, (uint32_t)(value >> 32));
}
