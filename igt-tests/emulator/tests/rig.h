/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A host for the core, and just enough of a driver to submit commands. */
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "../../emulator_probe.h"
#include "../gpu/gpu.h"
#include "i915.h"

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define US UINT64_C(1000)
#define MS (1000 * US)

/*
 * A buffer is known by its GGTT address, below RAM_SIZE. Its PPGTT and physical
 * addresses differ from that, so using the wrong address space is a fault.
 */
#define RAM_SIZE (1u << 20)
#define PHYSICAL(address) (UINT64_C(0x300000000) + (address))
#define PPGTT(address) ((rig.skl ? UINT64_C(0x8140200000) : 0x40100000) + (address))
#define UNMAPPED_ADDRESS (2 * RAM_SIZE)

enum { IVB = 1, SKL = 2, BOTH = IVB | SKL, TGL = 4, DG2 = 8, MTL = 16, GEN12 = TGL | DG2 | MTL };
enum { RCS, BCS, VCS, VECS, CCS };

struct engine {
	uint32_t base;
	uint32_t status_page_register;
	uint32_t reset_domain;
	uint32_t isr;
	uint32_t user_interrupt;
	uint32_t master_bit;
};

/* One page of commands. A ring wraps. */
struct buffer {
	uint32_t start;
	uint32_t used;
};

/* Without execlists this is the engine's one ring. */
struct context {
	const struct engine *engine;
	struct buffer ring;
	uint32_t status_page; /* the engine's */
	uint32_t image;
	uint32_t id;
};

extern struct rig {
	struct gpu *gpu;
	const struct gpu_platform *platform;
	bool skl; /* or later */
	bool gen12;
	char *local_memory;
	const struct engine *engines;
	unsigned int engine_count;
	uint64_t now;
	uint32_t page_directory; /* the PPGTT's, with execlists */
	uint32_t page_table;
	uint64_t last_write; /* physical */
	unsigned int interrupts;
	unsigned int reports; /* a test fails if it leaves any */
	char report[200]; /* the first of them */
	const char *last_command;
	const char *last_guc_message;
	uint32_t last_unknown_register;
} rig;

struct test {
	const char *name;
	unsigned int platforms;
	void (*run)(void);
	struct test *next;
};

void add_test(struct test *test);

#define TEST(name, platforms)                                               \
	static void name(void);                                             \
	static void __attribute__((constructor)) add_##name(void)           \
	{                                                                   \
		static struct test test = { #name, platforms, name, NULL }; \
		add_test(&test);                                            \
	}                                                                   \
	static void name(void)

void check_range(const char *file, int line, const char *text, uint64_t value, uint64_t low,
		 uint64_t high);
void check_report(const char *file, int line, const char *text);

#define expect_range(value, low, high) check_range(__FILE__, __LINE__, #value, value, low, high)
#define expect_equal(value, wanted) check_range(__FILE__, __LINE__, #value, value, wanted, wanted)
#define expect(condition) check_range(__FILE__, __LINE__, #condition, !!(condition), 1, 1)
#define expect_report(text) check_report(__FILE__, __LINE__, text)

/* The host */
void power_on(const char *platform);
void power_off(void);
void run_for(uint64_t ns);
uint32_t read32(uint32_t offset);
void write32(uint32_t offset, uint32_t value);
struct probe_account account(void);
#define engine_account(class) (account().engine[PROBE_ENGINE(class, 0)])
#define probe_set(field, value) \
	gpu_probe_write(rig.gpu, offsetof(struct probe_registers, field), value)

/* Memory */
uint32_t *cpu(uint32_t address);
uint64_t *cpu64(uint32_t address);
uint32_t new_page(void);
struct buffer new_batch(void);
uint64_t pte(uint64_t physical);
void set_ggtt(uint32_t address, uint64_t entry);

/* Submission */
struct context new_context(unsigned int engine);
uint32_t *context_register(const struct context *context, unsigned int dword);
void submit_ports(const struct context *first, const struct context *second, uint32_t flags);
void submit(const struct context *context);
void execute(const struct context *context); /* submits, and lets 1 ms pass */
bool is_idle(const struct context *context);
uint32_t master_irq(void);
void enable_interrupts(uint32_t isr, uint32_t bits);

/* Commands. Addresses are in the GGTT unless flags say otherwise. */
void emit_dwords(struct buffer *buffer, const uint32_t *dwords, size_t count);
#define emit(buffer, ...)                                \
	emit_dwords(buffer, (uint32_t[]){ __VA_ARGS__ }, \
		    sizeof((uint32_t[]){ __VA_ARGS__ }) / sizeof(uint32_t))
void emit_address(struct buffer *buffer, uint64_t address);
void emit_store_in(struct buffer *buffer, uint32_t flags, uint64_t address, uint32_t value);
void emit_store(struct buffer *buffer, uint32_t address, uint32_t value);
void emit_store_register(struct buffer *buffer, uint32_t offset, uint32_t address);
void emit_start(struct buffer *buffer, const struct buffer *batch, uint32_t flags); /* PPGTT */
void emit_wait_above(struct buffer *buffer, uint32_t address, uint32_t value);
void emit_pipe_control(struct buffer *buffer, uint32_t flags, uint32_t address, uint64_t value);
void emit_draw(struct buffer *buffer, enum topology topology, uint32_t count, uint32_t instances);

/* A preemptible batch that loops until MI_BATCH_BUFFER_END is written to the result. */
uint32_t *emit_spinner(struct buffer *ring);

#endif
