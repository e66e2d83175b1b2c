// SPDX-License-Identifier: GPL-2.0-or-later
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "rig.h"

/* Where Ivy Bridge's page directory lies among the GGTT's entries */
#define DIRECTORY_ADDRESS 0x10000000u

static const struct engine ivb_engines[] = {
	[RCS] = { 0x2000, 0x4080, BIT(1), GTISR, BIT(0), 0 },
	[BCS] = { 0x22000, 0x4280, BIT(3), GTISR, BIT(22), 0 },
	[VCS] = { 0x12000, 0x4180, BIT(2), GTISR, BIT(12), 0 },
};

static const struct engine skl_engines[] = {
	[RCS] = { 0x2000, 0x2080, BIT(1), GEN8_GT_ISR(0), BIT(0), BIT(0) },
	[BCS] = { 0x22000, 0x22080, BIT(3), GEN8_GT_ISR(0), BIT(16), BIT(1) },
	[VCS] = { 0x12000, 0x12080, BIT(2), GEN8_GT_ISR(1), BIT(0), BIT(2) },
	[VECS] = { 0x1a000, 0x1a080, BIT(4), GEN8_GT_ISR(3), BIT(0), BIT(6) },
};

static const struct engine gen12_engines[] = {
	[RCS] = { .base = 0x2000, .status_page_register = 0x2080, .reset_domain = BIT(1) },
	[BCS] = { .base = 0x22000, .status_page_register = 0x22080, .reset_domain = BIT(2) },
	[VCS] = { .base = 0x1c0000, .status_page_register = 0x1c0080, .reset_domain = BIT(5) },
	[VECS] = { .base = 0x1c8000, .status_page_register = 0x1c8080, .reset_domain = BIT(13) },
	[CCS] = { .base = 0x1a000, .status_page_register = 0x1a080, .reset_domain = BIT(1) },
};

struct rig rig;
static char *ram, *ggtt;
static uint32_t allocated, top_table;

static bool in_ram(uint64_t address, size_t size)
{
	return address >= PHYSICAL(0) && address - PHYSICAL(0) <= RAM_SIZE - size;
}

static void read_memory(void *opaque, uint64_t address, void *data, size_t size)
{
	if (in_ram(address, size))
		memcpy(data, ram + (address - PHYSICAL(0)), size);
	else
		memset(data, 0xff, size);
}

static void write_memory(void *opaque, uint64_t address, const void *data, size_t size)
{
	rig.last_write = address;
	if (in_ram(address, size))
		memcpy(ram + (address - PHYSICAL(0)), data, size);
}

static void interrupt(void *opaque)
{
	rig.interrupts++;
}

static uint64_t cpu_instructions(void *opaque)
{
	return 3 * rig.now;
}

static void rule_broken(void *opaque, const char *message)
{
	if (!rig.reports++)
		snprintf(rig.report, sizeof(rig.report), "%s", message);
}

static void trace_command(const char *engine, const char *name, uint64_t address, uint32_t header)
{
	rig.last_command = name;
}

static void trace_guc_message(unsigned int gt, const char *name, uint32_t first, uint32_t second)
{
	rig.last_guc_message = name;
}

static void trace_unknown_register(bool write, uint32_t offset, uint32_t value)
{
	rig.last_unknown_register = offset;
}

uint32_t *cpu(uint32_t address)
{
	return (uint32_t *)(ram + address);
}

uint64_t *cpu64(uint32_t address)
{
	return (uint64_t *)(ram + address);
}

uint32_t new_page(void)
{
	allocated += PAGE_SIZE;
	expect(allocated < RAM_SIZE - (CCS + 1) * PAGE_SIZE); /* status pages are at the top */
	return allocated;
}

struct buffer new_batch(void)
{
	return (struct buffer){ .start = new_page() };
}

uint64_t pte(uint64_t physical)
{
	return (rig.skl ? physical : (uint32_t)GEN6_GTT_ADDR_ENCODE(physical)) | PAGE_PRESENT;
}

static void set_entry(void *table, uint64_t index, uint64_t entry)
{
	size_t size = rig.skl ? 8 : 4;

	memcpy((char *)table + index * size, &entry, size);
}

void set_ggtt(uint32_t address, uint64_t entry)
{
	set_entry(ggtt, address / PAGE_SIZE, entry);
}

/* A card has its page tables in local memory, here clear of what tests put there. */
static bool has_local_tables(void)
{
	return rig.platform->local_memory == LOCAL_DISCRETE;
}

static uint64_t table_address(uint32_t table)
{
	return has_local_tables() ? RAM_SIZE + table : PHYSICAL(table);
}

static void *table_entries(uint32_t table)
{
	return has_local_tables() ? rig.local_memory + table_address(table) : (char *)cpu(table);
}

static uint32_t add_table(uint32_t parent, unsigned int shift)
{
	uint32_t table = new_page();

	set_entry(table_entries(parent), (PPGTT(0) >> shift) % 512, pte(table_address(table)));
	return table;
}

static void map_ram(void)
{
	if (rig.skl) {
		top_table = new_page();
		rig.page_directory = add_table(add_table(top_table, 39), 30);
		rig.page_table = add_table(rig.page_directory, 21);
	} else {
		rig.page_table = new_page();
		set_ggtt(DIRECTORY_ADDRESS + (PPGTT(0) >> 22) * PAGE_SIZE,
			 pte(PHYSICAL(rig.page_table)));
	}

	for (uint32_t page = 0; page < RAM_SIZE; page += PAGE_SIZE) {
		set_ggtt(page, pte(PHYSICAL(page)));
		set_entry(table_entries(rig.page_table),
			  PPGTT(page) / PAGE_SIZE % (rig.skl ? 512 : 1024), pte(PHYSICAL(page)));
	}
}

void power_on(const char *name)
{
	const struct gpu_platform *platform = gpu_find_platform(name);
	struct gpu_host host = {
		.read_memory = read_memory,
		.write_memory = write_memory,
		.interrupt = interrupt,
		.cpu_instructions = cpu_instructions,
		.rule_broken = rule_broken,
		.trace_command = trace_command,
		.trace_guc_message = trace_guc_message,
		.trace_unknown_register = trace_unknown_register,
	};

	expect(platform);
	rig = (struct rig){ .platform = platform, .skl = strcmp(name, "ivb") != 0 };
	rig.gen12 = rig.skl && strcmp(name, "skl") != 0;
	rig.engines = rig.gen12 ? gen12_engines : rig.skl ? skl_engines : ivb_engines;
	rig.engine_count = rig.skl ? ARRAY_SIZE(skl_engines) : ARRAY_SIZE(ivb_engines);
	allocated = 0;
	ram = calloc(1, RAM_SIZE);
	ggtt = calloc(1, platform->bar0_size / 2);
	host.ggtt = ggtt;
	/* Untouched pages cost nothing. */
	rig.local_memory = mmap(NULL, platform->bar2_size, PROT_READ | PROT_WRITE,
				MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
	host.local_memory = rig.local_memory;
	rig.gpu = gpu_create(platform, &host);
	expect(ram && ggtt && rig.local_memory != MAP_FAILED && rig.gpu);
	map_ram();
}

void power_off(void)
{
	gpu_destroy(rig.gpu);
	munmap(rig.local_memory, rig.platform->bar2_size);
	free(ggtt);
	free(ram);
}

void run_for(uint64_t ns)
{
	rig.now += ns;
	gpu_run_until(rig.gpu, rig.now);
	expect(gpu_next_event(rig.gpu) > rig.now);
}

uint32_t read32(uint32_t offset)
{
	return gpu_mmio_read(rig.gpu, offset, 4);
}

void write32(uint32_t offset, uint32_t value)
{
	gpu_mmio_write(rig.gpu, offset, value, 4);
}

struct probe_account account(void)
{
	uint64_t words[sizeof(struct probe_account) / 8];
	struct probe_account result;

	probe_set(latch, 1);
	for (size_t i = 0; i < ARRAY_SIZE(words); i++)
		words[i] =
			gpu_probe_read(rig.gpu, offsetof(struct probe_registers, account) + 8 * i);
	memcpy(&result, words, sizeof(result));
	return result;
}

uint32_t *context_register(const struct context *context, unsigned int dword)
{
	return cpu(context->image + PAGE_SIZE) + dword;
}

/* Sets the engine up afresh too, so make all of its contexts before submitting any. */
struct context new_context(unsigned int engine)
{
	struct context context = { .engine = &rig.engines[engine], .ring = new_batch() };
	uint32_t base = context.engine->base;

	context.status_page = RAM_SIZE - (engine + 1) * PAGE_SIZE;
	write32(context.engine->status_page_register, context.status_page);

	if (!rig.skl) {
		write32(base + RING_MODE_GEN7, MASKED_ENABLE(GFX_PPGTT_ENABLE));
		write32(base + RING_PP_DIR_BASE, (DIRECTORY_ADDRESS / PAGE_SIZE * 4 / 64) << 16);
		write32(base + RING_HEAD, 0);
		write32(base + RING_TAIL, 0);
		write32(base + RING_START, context.ring.start);
		write32(base + RING_CTL, RING_VALID);
		return context;
	}

	write32(base + RING_MODE_GEN7,
		MASKED_ENABLE(rig.gen12 ? GEN11_GFX_DISABLE_LEGACY_MODE : GFX_RUN_LIST_ENABLE));
	write32(base + RING_CONTEXT_STATUS_PTR,
		0xffff0000 | ((rig.gen12 ? GEN11_CSB_ENTRIES : GEN8_CSB_ENTRIES) - 1) * 0x101);
	context.image = new_page();
	context.id = new_page() / PAGE_SIZE; /* the page that holds the registers */
	*context_register(&context, CTX_RING_START) = context.ring.start;
	*context_register(&context, CTX_RING_CTL) = RING_VALID;
	*context_register(&context, CTX_PDP0_UDW) = table_address(top_table) >> 32;
	*context_register(&context, CTX_PDP0_LDW) = (uint32_t)table_address(top_table);
	return context;
}

static void write_port(uint32_t base, unsigned int port, const struct context *context,
		       uint32_t flags)
{
	uint32_t high = context ? context->id : 0;
	uint32_t low = context ? context->image | GEN8_CTX_VALID | flags : 0;

	if (context)
		*context_register(context, CTX_RING_TAIL) = context->ring.used;
	write32(base + (rig.gen12 ? RING_EXECLIST_SQ_CONTENTS + 8 * port + 4 : RING_ELSP), high);
	write32(base + (rig.gen12 ? RING_EXECLIST_SQ_CONTENTS + 8 * port : RING_ELSP), low);
}

void submit_ports(const struct context *first, const struct context *second, uint32_t flags)
{
	write_port(first->engine->base, 1, second, 0);
	write_port(first->engine->base, 0, first, flags);
	if (rig.gen12)
		write32(first->engine->base + RING_EXECLIST_CONTROL, EL_CTRL_LOAD);
}

void submit(const struct context *context)
{
	if (rig.skl)
		submit_ports(context, NULL, 0);
	else
		write32(context->engine->base + RING_TAIL, context->ring.used);
}

void execute(const struct context *context)
{
	submit(context);
	run_for(MS);
}

bool is_idle(const struct context *context)
{
	uint32_t base = context->engine->base;

	return read32(base + RING_HEAD) == context->ring.used &&
	       (read32(base + RING_MI_MODE) & MODE_IDLE) &&
	       !(read32(base + RING_CTL) & (RING_WAIT | RING_WAIT_SEMAPHORE));
}

uint32_t master_irq(void)
{
	return rig.skl ? GEN8_MASTER_IRQ : DEIER;
}

void enable_interrupts(uint32_t isr, uint32_t bits)
{
	write32(isr + IMR, ~bits);
	write32(isr + IER, bits);
	write32(master_irq(), MASTER_IRQ_CONTROL);
}

void emit_dwords(struct buffer *buffer, const uint32_t *dwords, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		*cpu(buffer->start + buffer->used) = dwords[i];
		buffer->used = (buffer->used + 4) % PAGE_SIZE;
	}
}

/* Skylake's second dword is why headers below add rig.skl to their length. */
void emit_address(struct buffer *buffer, uint64_t address)
{
	emit(buffer, address);
	if (rig.skl)
		emit(buffer, address >> 32);
}

void emit_store_in(struct buffer *buffer, uint32_t flags, uint64_t address, uint32_t value)
{
	emit(buffer, MI_STORE_DWORD_IMM_GEN4 | flags);
	if (!rig.skl)
		emit(buffer, 0);
	emit_address(buffer, address);
	emit(buffer, value);
}

void emit_store(struct buffer *buffer, uint32_t address, uint32_t value)
{
	emit_store_in(buffer, MI_USE_GGTT, address, value);
}

void emit_store_register(struct buffer *buffer, uint32_t offset, uint32_t address)
{
	emit(buffer, (MI_STORE_REGISTER_MEM + rig.skl) | MI_USE_GGTT, offset);
	emit_address(buffer, address);
}

void emit_start(struct buffer *buffer, const struct buffer *batch, uint32_t flags)
{
	emit(buffer, (MI_BATCH_BUFFER_START + rig.skl) | MI_BATCH_PPGTT | flags);
	emit_address(buffer, PPGTT(batch->start));
}

void emit_wait_above(struct buffer *buffer, uint32_t address, uint32_t value)
{
	if (rig.skl)
		emit(buffer, MI_SEMAPHORE_WAIT | MI_SEMAPHORE_POLL | MI_USE_GGTT, value);
	else
		emit(buffer, MI_SEMAPHORE_MBOX | MI_SEMAPHORE_COMPARE | MI_USE_GGTT, value);
	emit_address(buffer, address);
}

void emit_pipe_control(struct buffer *buffer, uint32_t flags, uint32_t address, uint64_t value)
{
	emit(buffer, GFX_OP_PIPE_CONTROL(5 + rig.skl), flags);
	emit_address(buffer, address);
	emit(buffer, value, value >> 32);
}

void emit_draw(struct buffer *buffer, enum topology topology, uint32_t count, uint32_t instances)
{
	if (rig.skl)
		emit(buffer, GEN8_3DSTATE_VF_TOPOLOGY, topology);
	emit(buffer, GEN7_3DPRIMITIVE, rig.skl ? 0 : topology, count, 0, instances, 0, 0);
}

uint32_t *emit_spinner(struct buffer *ring)
{
	struct buffer batch = new_batch();

	emit(&batch, MI_ARB_CHECK, MI_NOOP, MI_NOOP);
	emit_start(&batch, &batch, 0);
	emit_start(ring, &batch, 0);
	return cpu(batch.start);
}
