/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The state of the GPU, and what its blocks ask of each other. */
#ifndef EMULATOR_STATE_H
#define EMULATOR_STATE_H

#include "../../emulator_probe.h"
#include "gpu.h"
#include "registers.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define PAGE_BYTES 4096u
#define MAX_HOOKS 512
#define MICROSECOND UINT64_C(1000)
#define MILLISECOND (1000 * MICROSECOND)

/* Every counter starts this close to its wrap, so that any run can cross it. */
#define FIRST_WRAP_NS (3000 * MILLISECOND)

struct address {
	uint64_t offset;
	bool per_process; /* in the engine's PPGTT rather than the GGTT */
};

enum engine_state { ENGINE_IDLE, ENGINE_RUNNING, ENGINE_IN_SEMAPHORE, ENGINE_IN_EVENT_WAIT };

struct execlists {
	uint32_t elsp[4];
	unsigned int elsp_writes;
	/* Context descriptors; 0 is an empty port. */
	uint64_t submitted[2];
	uint64_t active[2];
	unsigned int csb_pointer;
	uint32_t timestamp_origin;
};

/* Saved with the context. */
struct pipeline_state {
	uint32_t statistics_enabled;
	uint32_t topology;
	uint32_t optional_stages; /* ACTIVITY_TESSELLATING and ACTIVITY_GEOMETRY */
};

struct pipeline {
	struct pipeline_state state;
	unsigned int activity; /* of the latest draw */
	/* Not in the registers until the pipeline is drained. */
	uint64_t undrained[PROBE_STATISTICS];
};

struct engine {
	struct gpu *gpu;
	struct gt *gt;
	const struct engine_info *info;
	struct probe_engine_account *account;

	enum engine_state state;
	bool hung;
	bool arbitration;
	bool drawing; /* until its next step */
	uint64_t next_step;
	uint64_t occupied_until; /* by the commands that it has already executed */
	uint64_t polling_since;

	unsigned int batch_depth; /* 0 in the ring */
	struct address batch[2];
	uint32_t ring_context; /* the image that MI_SET_CONTEXT last named */
	struct execlists execlists;
	struct pipeline pipeline;
	uint32_t irq_causes; /* not yet collected through its identity */
};

/* An evaluation interval of the power unit. */
struct rps_interval {
	uint64_t end;
	uint64_t busy_at_start;
};

struct gt {
	struct gpu *gpu;
	const struct gt_info *info;
	struct probe_gt_account *account;

	unsigned int forcewake_wells;
	uint64_t well_idle_since[WELL_COUNT];
	uint64_t any_engine_busy_ns;
	struct rps_interval rps_intervals[2];
	uint32_t throttle_reasons;
};

struct energy {
	unsigned __int128 total_pj;
	unsigned __int128 counter_pj; /* since the counter was last 0 */
	uint32_t fixed_mw;
	uint32_t suspended_mw;
	bool restarts;
};

/* @index tells a handler which engine, GT, bank or table row it was installed for. */
typedef uint32_t read_hook(struct gpu *gpu, uint32_t offset, unsigned int index);
typedef void write_hook(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index);

struct hook {
	read_hook *read;
	write_hook *write;
	unsigned int index;
};

struct gpu {
	const struct gpu_platform *platform;
	struct gpu_host host;
	uint64_t now;
	bool suspended;

	uint32_t *registers;
	uint16_t *hook_of; /* for each register; 0 is plain storage */
	struct hook hooks[MAX_HOOKS];
	unsigned int hook_count;

	struct engine engines[PROBE_ENGINES];
	unsigned int engine_count;
	struct gt gts[PROBE_GTS];
	unsigned int gt_count;
	bool irq_asserted;
	uint32_t clock_limit_mhz;
	struct energy energy;

	struct probe_account account;
	struct probe_account latched;
};

static inline uint64_t min_u64(uint64_t a, uint64_t b)
{
	return a < b ? a : b;
}

static inline uint64_t max_u64(uint64_t a, uint64_t b)
{
	return a > b ? a : b;
}

static inline uint64_t join_dwords(uint32_t low, uint32_t high)
{
	return (uint64_t)high << 32 | low;
}

/* A register's stored value, with none of the effects of an access. */
static inline uint32_t *reg(const struct gpu *gpu, uint32_t offset)
{
	return &gpu->registers[offset / 4];
}

static inline uint32_t *engine_reg(const struct engine *engine, uint32_t offset)
{
	return reg(engine->gpu, engine->info->base + offset);
}

static inline uint32_t gt_offset(const struct gt *gt, uint32_t offset)
{
	return offset < GT_REGISTERS_END ? offset + gt->info->register_offset : offset;
}

static inline uint32_t *gt_reg(const struct gt *gt, uint32_t offset)
{
	return reg(gt->gpu, gt_offset(gt, offset));
}

/* gpu.c */
void gpu_report(struct gpu *gpu, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool gpu_check_powered(struct gpu *gpu, const char *access, uint32_t offset);

/* mmio.c */
void mmio_hook(struct gpu *gpu, uint32_t offset, read_hook *read, write_hook *write,
	       unsigned int index);
void mmio_hook_gt(struct gt *gt, uint32_t offset, read_hook *read, write_hook *write);
void mmio_add_simple(struct gt *gt, const struct simple_register *registers);
uint32_t mmio_load(struct gpu *gpu, uint32_t offset);
void mmio_store(struct gpu *gpu, uint32_t offset, uint32_t value);
write_hook mmio_write_ignored, mmio_write_masked, mmio_write_1_to_clear;

/* gtt.c: these report an unmapped page and return false. */
bool gtt_read(struct engine *engine, struct address address, void *data, size_t size);
bool gtt_write(struct engine *engine, struct address address, const void *data, size_t size);
bool gtt_set_global_entries(struct gpu *gpu, uint32_t address, const void *entries, size_t size);

/* irq.c */
void irq_init(struct gpu *gpu);
void irq_update_line(struct gpu *gpu);
void irq_raise(struct gpu *gpu, unsigned int bank, uint32_t bits);
void irq_raise_engine(struct engine *engine, uint32_t bits);

/* irq_identity.c */
void irq_identity_init(struct gpu *gpu);
void irq_identity_raise(struct engine *engine, uint32_t bits);
uint32_t irq_identity_summary(const struct gpu *gpu);

/* forcewake.c */
void forcewake_init(struct gt *gt);

/* rc6.c */
#define GT_AWAKE PROBE_SLEEP_STATES
void rc6_init(struct gt *gt);
enum probe_sleep_state rc6_state(const struct gt *gt);
uint64_t rc6_next_change(const struct gt *gt);
void rc6_note_use(struct gt *gt, uint64_t until);
bool rc6_register_is_down(const struct gpu *gpu, uint32_t offset);

/* rps.c */
void rps_init(struct gt *gt);
uint32_t rps_requested_mhz(const struct gt *gt);
uint32_t rps_actual_mhz(const struct gt *gt);
uint64_t rps_next_event(const struct gt *gt);
void rps_evaluate(struct gt *gt);

/* limits.c */
void limits_init(struct gt *gt);
void limits_set(struct gt *gt, uint64_t reasons);
void limits_account(struct gt *gt, uint64_t elapsed);

/* energy.c */
void energy_init(struct gpu *gpu);
void energy_account(struct gpu *gpu, uint64_t elapsed);
void energy_resume(struct gpu *gpu);

/* pcode.c */
void pcode_init(struct gpu *gpu);

/* reset.c */
void reset_init(struct gt *gt);

/* engine_registers.c */
void engine_registers_init(struct engine *engine, unsigned int index);
uint32_t engine_context_timestamp(const struct engine *engine);
uint64_t gpu_timestamp(const struct gpu *gpu);

/* engine.c */
void engine_init(struct gt *gt, unsigned int index, const struct engine_info *info);
bool engine_is_stopped(const struct engine *engine);
bool engine_is_busy(const struct engine *engine);
void engine_kick(struct engine *engine);
void engine_end_event_wait(struct engine *engine);
void engine_step(struct engine *engine);

/* execlists.c: the bool functions return whether the engine now runs another context. */
void execlists_init(struct engine *engine, unsigned int index);
void execlists_accept(struct engine *engine);
bool execlists_preempt(struct engine *engine);
bool execlists_complete(struct engine *engine);
uint32_t execlists_context_page(const struct engine *engine);

/* pipeline.c: drawing and computing return how long they take. */
uint64_t pipeline_draw(struct engine *engine, uint64_t vertices, uint64_t primitives);
uint64_t pipeline_compute(struct engine *engine, uint64_t threads);
void pipeline_drain(struct engine *engine);
uint64_t pipeline_counter(const struct engine *engine, enum probe_statistic statistic);

/* instdone.c */
void instdone_init(struct gpu *gpu);
void instdone_account(struct gpu *gpu, uint64_t elapsed);

/* context.c */
void context_save(struct engine *engine, uint32_t image);
void context_restore(struct engine *engine, uint32_t image);

/* probe.c */
void account_advance(struct gpu *gpu, uint64_t time);

#endif
