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

static size_t entry_size(const struct gpu *gpu)
{
	return gpu->platform->wide_addresses ? 8 : 4;
}

static uint64_t entry_page(const struct gpu *gpu, uint64_t entry)
{
	if (!(entry & ENTRY_PRESENT))
		return UNMAPPED;
	if (gpu->platform->wide_addresses)
		return entry & UINT64_C(0x7ffffff000);

	return (entry & 0xfffff000) | (entry & 0xff0) << 28;
}

static uint64_t ggtt_page(const struct gpu *gpu, uint64_t index)
{
	uint64_t entry = 0;

	if (index < gpu->platform->bar0_size / 2 / entry_size(gpu))
		memcpy(&entry, (const char *)gpu->host.ggtt + index * entry_size(gpu),
		       entry_size(gpu));

	return entry_page(gpu, entry);
}

static uint64_t table_entry(const struct gpu *gpu, uint64_t table, uint64_t index)
{
	uint64_t entry = 0;

	if (table != UNMAPPED)
		gpu->host.read_memory(gpu->host.opaque, table + index * entry_size(gpu), &entry,
				      entry_size(gpu));

	return entry;
}

static uint64_t subpage(uint64_t large_page, uint64_t index)
{
	return large_page == UNMAPPED ? UNMAPPED : large_page + index * PAGE_BYTES;
}

/* The directory lies among the GGTT's own entries. */
static uint64_t two_level_page(const struct engine *engine, uint64_t index)
{
	const struct gpu *gpu = engine->gpu;
	uint64_t table;

	if (!(*engine_reg(engine, RING_MODE) & PPGTT_ENABLE))
		return ggtt_page(gpu, index);

	table = ggtt_page(gpu, (*engine_reg(engine, RING_PP_DIR_BASE) >> 12) + index / 1024);
	return entry_page(gpu, table_entry(gpu, table, index % 1024));
}

static uint64_t four_level_page(const struct engine *engine, uint64_t index)
{
	const struct gpu *gpu = engine->gpu;
	uint64_t table =
		join_dwords(*engine_reg(engine, RING_PDP0_LDW), *engine_reg(engine, RING_PDP0_UDW));
	uint64_t entry = 0;

	for (unsigned int shift = 27; shift; shift -= 9) {
		entry = table_entry(gpu, table, (index >> shift) % 512);
		table = entry_page(gpu, entry);
	}

	index %= 512;
	if (entry & PDE_2M_PAGE)
		return subpage(table, index);
	if (entry & PDE_64K_PAGES)
		return subpage(entry_page(gpu, table_entry(gpu, table, index & ~15u)), index % 16);

	return entry_page(gpu, table_entry(gpu, table, index));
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
	const struct gpu_host *host = &engine->gpu->host;

	for (size_t done = 0, chunk; done < size; done += chunk, address.offset += chunk) {
		uint64_t physical;

		chunk = size - done;
		physical = translate(engine, address, &chunk);
		if (physical == UNMAPPED)
			return false;

		if (into)
			host->read_memory(host->opaque, physical, into + done, chunk);
		else
			host->write_memory(host->opaque, physical, from + done, chunk);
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

/* The CPU's window on the GGTT. Fences are not modelled, so it is always linear. */
static uint64_t aperture_address(struct gpu *gpu, uint32_t offset)
{
	uint64_t page = ggtt_page(gpu, offset / PAGE_BYTES);

	if (!gpu_check_powered(gpu, "aperture access", offset))
		return UNMAPPED;
	if (page != UNMAPPED)
		return page + offset % PAGE_BYTES;

	gpu_report(gpu, "aperture address %#x is not mapped", offset);
	return UNMAPPED;
}

uint64_t gpu_aperture_read(struct gpu *gpu, uint32_t offset, unsigned int size)
{
	uint64_t physical = aperture_address(gpu, offset), value = 0;

	if (physical == UNMAPPED)
		return UINT64_MAX;

	gpu->host.read_memory(gpu->host.opaque, physical, &value, size);
	return value;
}

void gpu_aperture_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size)
{
	uint64_t physical = aperture_address(gpu, offset);

	if (physical != UNMAPPED)
		gpu->host.write_memory(gpu->host.opaque, physical, &value, size);
}
