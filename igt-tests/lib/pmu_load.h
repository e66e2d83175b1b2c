/* SPDX-License-Identifier: MIT */
/* Loads of a known shape, from batches that real hardware can run. */
#ifndef PMU_LOAD_H
#define PMU_LOAD_H

#include "i915/gem.h"
#include "i915/gem_create.h"
#include "igt.h"
#include "igt_sysfs.h"
#include "pmu_emulator.h"
#include "pmu_time.h"
#include "sw_sync.h"

/* The driver holds forcewake for a millisecond after an access, with as much slack again. */
#define FORCEWAKE_TAIL_NS MSECS(2.5)

#define LOAD_MI(opcode, rest) ((uint32_t)(opcode) << 23 | (uint32_t)(rest))
#define LOAD_END LOAD_MI(0x0a, 0)
#define LOAD_PAGE 4096
#define LOAD_FLAG_DWORD 512

enum load_kind {
	LOAD_NOTHING, /* ends at once */
	LOAD_SPIN,
	LOAD_SEMAPHORE,
	LOAD_DISPLAY_WAIT, /* needs the emulator, to send the event */
};

struct load {
	int i915;
	enum load_kind kind;
	unsigned int ring;
	uint32_t context;
	bool wide; /* gen8 commands */
	bool xehp; /* DG2 or later: other compute commands, compute engines and mesh shading */
	struct drm_i915_gem_exec_object2 object;
	uint32_t *batch;
};

/* Bursts that last @busy_ns of each @period_ns: exactly, or with a @seed on average. */
struct pattern {
	const char *name;
	uint64_t busy_ns;
	uint64_t period_ns;
	unsigned int seed;
};

/* Opens the GPU, for a process that keeps time well and stays on the events' CPU. */
int open_gpu(void);

void move_to_cpu(int cpu);
unsigned int gen_of(int i915);
bool uses_execlists(int i915);
void retire_requests(int i915);
void park_gpu(int i915);

/* In all, from each park_gpu() to the next load. */
uint64_t time_seen_parked_ns(void);

/* How long a GT may stay unparked after its last batch has been retired. */
uint64_t linger_ns(int i915);

uint32_t *emit_address(const struct load *load, uint32_t *cs, unsigned int dword);

/* Ends the batch, from @cs on, with the commands of its kind. */
void emit_load_at(const struct load *load, uint32_t *cs);

/* Gen7's semaphore may be refused to a user's batch on real hardware. */
bool can_load(int i915, enum load_kind kind);

/* With a @fence of -1, the batch runs at once. */
void execute_load(struct load *load, int fence);

struct load create_load(int i915, enum load_kind kind, unsigned int ring);

/* Spinners with a context of their own. The second is balanced over two video engines. */
struct load create_own_load(int i915, unsigned int ring);
struct load create_balanced_load(int i915);
void set_context_parameter(const struct load *load, uint64_t name, uint64_t value, uint32_t size);

void start_load(struct load *load);
void stop_load(const struct load *load);
void destroy_load(const struct load *load);
void run_burst(struct load *load, uint64_t ns);

/* One burst on the render engine. */
void keep_busy(int i915, uint64_t ns);

void run_pattern(int i915, enum load_kind kind, struct pattern pattern, uint64_t duration_ns);

/* The same, but each burst waits for a semaphore for its first third, and then spins. */
void run_mixed_pattern(int i915, struct pattern pattern, uint64_t duration_ns);

/* Keeps the GT unparked with nothing to run, by always having a request wait for a fence. */
void idle_unparked(int i915, uint64_t duration_ns);

#endif
