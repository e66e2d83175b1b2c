// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Address translation, with no TLB.
 * Evidence: i915's intel_ggtt.c, gen6_ppgtt.c and gen8_ppgtt.c.
 */
#include <inttypes.h>
#include <string.h>

#include "gtt.h"

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Guest memory is copied without swapping bytes"
#endif

#define UNMAPPED UINT64_MAX
#define ENTRY_PRESENT FLAG(0)
#define PDE_2M_PAGE FLAG(7)
#define PDE_64K_PAGES FLAG(11)
#define PDE_64K_COMPACT FLAG(6)
#define GGTT_ENTRY_LOCAL FLAG(1)
#define PPGTT_ENTRY_LOCAL FLAG(11)

/* Marks a physical address as an offset into local memory. */
#define LOCAL (UINT64_C(1) << 62)

static size_t entry_size(const struct chip *chip)
{
	return chip->platform->wide_addresses ? 8 : 4;
}

static void read_physical(const struct chip *chip, uint64_t address, void *data, size_t size)
{
	if (address & LOCAL)
		memcpy(data, (const char *)chip->host.local_memory + (address & ~LOCAL), size);
	else
		chip->host.read_memory(chip->host.opaque, address, data, size);
}

static void write_physical(const struct chip *chip, uint64_t address, const void *data, size_t size)
{
	if (address & LOCAL)
		memcpy((char *)chip->host.local_memory + (address & ~LOCAL), data, size);
	else
		chip->host.write_memory(chip->host.opaque, address, data, size);
}

/* The page @index pages beyond the one that @entry names. */
static uint64_t entry_page(const struct chip *chip, uint64_t entry, uint64_t index, bool local)
{
	uint64_t page = (entry & UINT64_C(0x7ffffff000)) + index * PAGE_BYTES;

	if (!(entry & ENTRY_PRESENT))
		return UNMAPPED;
	if (!chip->platform->wide_addresses)
		return (entry & 0xfffff000) | (entry & 0xff0) << 28;
	if (!local || !chip->platform->local_memory)
		return page;

	return page < chip->platform->bar2_size ? page | LOCAL : UNMAPPED;
}

static uint64_t ggtt_page(const struct chip *chip, uint64_t index)
{
	uint64_t entry = 0;

	if (index < chip->platform->bar0_size / 2 / entry_size(chip))
		memcpy(&entry, (const char *)chip->host.ggtt + index * entry_size(chip),
		       entry_size(chip));

	return entry_page(chip, entry, 0, entry & GGTT_ENTRY_LOCAL);
}

static uint64_t table_entry(const struct chip *chip, uint64_t table, uint64_t index)
{
	uint64_t entry = 0;

	if (table != UNMAPPED)
		read_physical(chip, table + index * entry_size(chip), &entry, entry_size(chip));

	return entry;
}

static uint64_t leaf_page(const struct chip *chip, uint64_t entry, uint64_t index)
{
	return entry_page(chip, entry, index, entry & PPGTT_ENTRY_LOCAL);
}

static const uint32_t *root_reg(const struct address_space *space, uint32_t offset)
{
	return reg(space->chip, space->base + offset);
}

/* The directory lies among the GGTT's own entries. */
static uint64_t two_level_page(const struct address_space *space, uint64_t index)
{
	const struct chip *chip = space->chip;
	uint64_t table;

	if (!(*root_reg(space, RING_MODE) & PPGTT_ENABLE))
		return ggtt_page(chip, index);

	table = ggtt_page(chip, (*root_reg(space, RING_PP_DIR_BASE) >> 12) + index / 1024);
	return leaf_page(chip, table_entry(chip, table, index % 1024), 0);
}

static uint64_t four_level_page(const struct address_space *space, uint64_t index)
{
	const struct chip *chip = space->chip;
	bool local_tables = chip->platform->local_memory == LOCAL_DISCRETE;
	uint64_t entry = ENTRY_PRESENT | join_dwords(*root_reg(space, RING_PDP0_LDW),
						     *root_reg(space, RING_PDP0_UDW));
	uint64_t table = entry_page(chip, entry, 0, local_tables);

	for (unsigned int shift = 27; shift; shift -= 9) {
		entry = table_entry(chip, table, (index >> shift) % 512);
		table = entry_page(chip, entry, 0, local_tables);
	}

	index %= 512;
	if (entry & PDE_2M_PAGE)
		return leaf_page(chip, entry, index);
	if (entry & PDE_64K_PAGES)
		return leaf_page(chip, table_entry(chip, table, index & ~15u), index % 16);
	if ((entry & PDE_64K_COMPACT) && local_tables)
		return leaf_page(chip, table_entry(chip, table, index / 16), index % 16);

	return leaf_page(chip, table_entry(chip, table, index), 0);
}

/* Shortens @size to what lies in the same page. */
static uint64_t translate(const struct address_space *space, struct address address, size_t *size)
{
	uint64_t index = address.offset / PAGE_BYTES, within = address.offset % PAGE_BYTES;
	uint64_t page;

	if (!address.per_process)
		page = ggtt_page(space->chip, index);
	else if (space->chip->platform->wide_addresses)
		page = four_level_page(space, index);
	else
		page = two_level_page(space, index);

	if (page == UNMAPPED) {
		chip_report(space->chip, "%s: %s address %#" PRIx64 " is not mapped", space->user,
			    address.per_process ? "PPGTT" : "GGTT", address.offset);
		return UNMAPPED;
	}

	*size = min_u64(*size, PAGE_BYTES - within);
	return page + within;
}

static bool transfer(const struct address_space *space, struct address address, char *into,
		     const char *from, size_t size)
{
	for (size_t done = 0, chunk; done < size; done += chunk, address.offset += chunk) {
		uint64_t physical;

		chunk = size - done;
		physical = translate(space, address, &chunk);
		if (physical == UNMAPPED)
			return false;

		if (into)
			read_physical(space->chip, physical, into + done, chunk);
		else
			write_physical(space->chip, physical, from + done, chunk);
	}

	return true;
}

bool gtt_read(const struct address_space *space, struct address address, void *data, size_t size)
{
	return transfer(space, address, data, NULL, size);
}

bool gtt_write(const struct address_space *space, struct address address, const void *data,
	       size_t size)
{
	return transfer(space, address, NULL, data, size);
}

uint32_t gtt_load(const struct address_space *space, uint64_t address)
{
	uint32_t value = 0;

	gtt_read(space, (struct address){ .offset = address }, &value, sizeof(value));
	return value;
}

void gtt_store(const struct address_space *space, uint64_t address, uint32_t value)
{
	gtt_write(space, (struct address){ .offset = address }, &value, sizeof(value));
}

bool gtt_set_global_entries(struct chip *chip, uint32_t address, const void *entries, size_t size)
{
	size_t start = address / PAGE_BYTES * entry_size(chip);

	if (start + size > chip->platform->bar0_size / 2) {
		chip_report(chip, "GGTT entries from %#x on are beyond its end", address);
		return false;
	}

	memcpy((char *)chip->host.ggtt + start, entries, size);
	return true;
}

/* The CPU's window on the GGTT. Fences are not modelled, so it is always linear. */
static uint64_t aperture_address(struct chip *chip, uint32_t offset)
{
	uint64_t page = ggtt_page(chip, offset / PAGE_BYTES);

	if (!chip_check_powered(chip, "aperture access", offset))
		return UNMAPPED;
	if (page != UNMAPPED && !chip->platform->local_memory)
		return page + offset % PAGE_BYTES;

	chip_report(chip, "aperture address %#x is not mapped", offset);
	return UNMAPPED;
}

uint64_t gtt_aperture_read(struct chip *chip, uint32_t offset, unsigned int size)
{
	uint64_t physical = aperture_address(chip, offset), value = 0;

	if (physical == UNMAPPED)
		return UINT64_MAX;

	read_physical(chip, physical, &value, size);
	return value;
}

void gtt_aperture_write(struct chip *chip, uint32_t offset, uint64_t value, unsigned int size)
{
	uint64_t physical = aperture_address(chip, offset);

	if (physical != UNMAPPED)
		write_physical(chip, physical, &value, size);
}
