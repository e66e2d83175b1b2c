// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Address translation, with no TLB.
 * Evidence: i915's intel_ggtt.c, gen6_ppgtt.c and gen8_ppgtt.c.
 */
#include <inttypes.h>
#include <string.h>

#include "state.h"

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

static size_t entry_size(const struct gpu *gpu)
{
	return gpu->platform->wide_addresses ? 8 : 4;
}

static void read_physical(const struct gpu *gpu, uint64_t address, void *data, size_t size)
{
	if (address & LOCAL)
		memcpy(data, (const char *)gpu->host.local_memory + (address & ~LOCAL), size);
	else
		gpu->host.read_memory(gpu->host.opaque, address, data, size);
}

static void write_physical(const struct gpu *gpu, uint64_t address, const void *data, size_t size)
{
	if (address & LOCAL)
		memcpy((char *)gpu->host.local_memory + (address & ~LOCAL), data, size);
	else
		gpu->host.write_memory(gpu->host.opaque, address, data, size);
}

/* The page @index pages beyond the one that @entry names. */
static uint64_t entry_page(const struct gpu *gpu, uint64_t entry, uint64_t index, bool local)
{
	uint64_t page = (entry & UINT64_C(0x7ffffff000)) + index * PAGE_BYTES;

	if (!(entry & ENTRY_PRESENT))
		return UNMAPPED;
	if (!gpu->platform->wide_addresses)
		return (entry & 0xfffff000) | (entry & 0xff0) << 28;
	if (!local || !gpu->platform->local_memory)
		return page;

	return page < gpu->platform->bar2_size ? page | LOCAL : UNMAPPED;
}

static uint64_t ggtt_page(const struct gpu *gpu, uint64_t index)
{
	uint64_t entry = 0;

	if (index < gpu->platform->bar0_size / 2 / entry_size(gpu))
		memcpy(&entry, (const char *)gpu->host.ggtt + index * entry_size(gpu),
		       entry_size(gpu));

	return entry_page(gpu, entry, 0, entry & GGTT_ENTRY_LOCAL);
}

static uint64_t table_entry(const struct gpu *gpu, uint64_t table, uint64_t index)
{
	uint64_t entry = 0;

	if (table != UNMAPPED)
		read_physical(gpu, table + index * entry_size(gpu), &entry, entry_size(gpu));

	return entry;
}

static uint64_t leaf_page(const struct gpu *gpu, uint64_t entry, uint64_t index)
{
	return entry_page(gpu, entry, index, entry & PPGTT_ENTRY_LOCAL);
}

/* The directory lies among the GGTT's own entries. */
static uint64_t two_level_page(const struct engine *engine, uint64_t index)
{
	const struct gpu *gpu = engine->gpu;
	uint64_t table;

	if (!(*engine_reg(engine, RING_MODE) & PPGTT_ENABLE))
		return ggtt_page(gpu, index);

	table = ggtt_page(gpu, (*engine_reg(engine, RING_PP_DIR_BASE) >> 12) + index / 1024);
	return leaf_page(gpu, table_entry(gpu, table, index % 1024), 0);
}

static uint64_t four_level_page(const struct engine *engine, uint64_t index)
{
	const struct gpu *gpu = engine->gpu;
	bool local_tables = gpu->platform->local_memory == LOCAL_DISCRETE;
	uint64_t entry = ENTRY_PRESENT | join_dwords(*engine_reg(engine, RING_PDP0_LDW),
						     *engine_reg(engine, RING_PDP0_UDW));
	uint64_t table = entry_page(gpu, entry, 0, local_tables);

	for (unsigned int shift = 27; shift; shift -= 9) {
		entry = table_entry(gpu, table, (index >> shift) % 512);
		table = entry_page(gpu, entry, 0, local_tables);
	}

	index %= 512;
	if (entry & PDE_2M_PAGE)
		return leaf_page(gpu, entry, index);
	if (entry & PDE_64K_PAGES)
		return leaf_page(gpu, table_entry(gpu, table, index & ~15u), index % 16);
	if ((entry & PDE_64K_COMPACT) && local_tables)
		return leaf_page(gpu, table_entry(gpu, table, index / 16), index % 16);

	return leaf_page(gpu, table_entry(gpu, table, index), 0);
}

/* Shortens @size to what lies in the same page. */
static uint64_t translate(struct engine *engine, struct address address, size_t *size)
{
	uint64_t index = address.offset / PAGE_BYTES, within = address.offset % PAGE_BYTES;
	uint64_t page;

	if (!address.per_process)
		page = ggtt_page(engine->gpu, index);
	else if (engine->gpu->platform->wide_addresses)
		page = four_level_page(engine, index);
	else
		page = two_level_page(engine, index);

	if (page == UNMAPPED) {
		gpu_report(engine->gpu, "%s: %s address %#" PRIx64 " is not mapped",
			   engine->info->name, address.per_process ? "PPGTT" : "GGTT",
			   address.offset);
		return UNMAPPED;
	}

	*size = min_u64(*size, PAGE_BYTES - within);
	return page + within;
}

static bool transfer(struct engine *engine, struct address address, char *into, const char *from,
		     size_t size)
{
	for (size_t done = 0, chunk; done < size; done += chunk, address.offset += chunk) {
		uint64_t physical;

		chunk = size - done;
		physical = translate(engine, address, &chunk);
		if (physical == UNMAPPED)
			return false;

		if (into)
			read_physical(engine->gpu, physical, into + done, chunk);
		else
			write_physical(engine->gpu, physical, from + done, chunk);
	}

	return true;
}

bool gtt_read(struct engine *engine, struct address address, void *data, size_t size)
{
	return transfer(engine, address, data, NULL, size);
}

bool gtt_write(struct engine *engine, struct address address, const void *data, size_t size)
{
	return transfer(engine, address, NULL, data, size);
}

bool gtt_set_global_entries(struct gpu *gpu, uint32_t address, const void *entries, size_t size)
{
	size_t start = address / PAGE_BYTES * entry_size(gpu);

	if (start + size > gpu->platform->bar0_size / 2) {
		gpu_report(gpu, "GGTT entries from %#x on are beyond its end", address);
		return false;
	}

	memcpy((char *)gpu->host.ggtt + start, entries, size);
	return true;
}

/* The CPU's window on the GGTT. Fences are not modelled, so it is always linear. */
static uint64_t aperture_address(struct gpu *gpu, uint32_t offset)
{
	uint64_t page = ggtt_page(gpu, offset / PAGE_BYTES);

	if (!gpu_check_powered(gpu, "aperture access", offset))
		return UNMAPPED;
	if (page != UNMAPPED && !gpu->platform->local_memory)
		return page + offset % PAGE_BYTES;

	gpu_report(gpu, "aperture address %#x is not mapped", offset);
	return UNMAPPED;
}

uint64_t gpu_aperture_read(struct gpu *gpu, uint32_t offset, unsigned int size)
{
	uint64_t physical = aperture_address(gpu, offset), value = 0;

	if (physical == UNMAPPED)
		return UINT64_MAX;

	read_physical(gpu, physical, &value, size);
	return value;
}

void gpu_aperture_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size)
{
	uint64_t physical = aperture_address(gpu, offset);

	if (physical != UNMAPPED)
		write_physical(gpu, physical, &value, size);
}
