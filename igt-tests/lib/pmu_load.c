// SPDX-License-Identifier: MIT
#include <sched.h>
#include <sys/prctl.h>
#include <time.h>

#include "pmu_load.h"

/* From park_gpu() to the next load. */
static uint64_t parked_since, parked_total_ns;

static void note_use(void)
{
	parked_total_ns = time_seen_parked_ns();
	parked_since = 0;
}

uint64_t time_seen_parked_ns(void)
{
	return parked_total_ns + (parked_since ? now_ns() - parked_since : 0);
}

void move_to_cpu(int cpu)
{
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	igt_assert(!sched_setaffinity(0, sizeof(only), &only));
}

int open_gpu(void)
{
	int i915 = __drm_open_driver(DRIVER_INTEL);

	igt_require_gem(i915);
	choose_emulator(i915);
	move_to_cpu(0);
	igt_assert(!prctl(PR_SET_TIMERSLACK, 1));

	return i915;
}

/* Under the GuC, one that ends before anyone waits keeps its GT unparked for a second or two. */
void retire_requests(int i915)
{
	igt_drop_caches_set(i915, DROP_RETIRE);
}

void park_gpu(int i915)
{
	note_use();
	/* Or the wait for the first GT can be one for the second's requests. */
	retire_requests(i915);
	gem_quiescent_gpu(i915);
	parked_since = now_ns();
	/* Until the forcewake that parking took has been released. */
	sleep_for(MSECS(20));
}

/*
 * The driver holds an engine for two ticks after a context's last batch, and before that leaves
 * the context scheduled in the GuC for 34 ms. Each delay is rounded up, and can be a tick late.
 */
uint64_t linger_ns(int i915)
{
	struct timespec tick;
	uint64_t tick_ns;

	igt_assert(!clock_getres(CLOCK_MONOTONIC_COARSE, &tick));
	tick_ns = (uint64_t)tick.tv_nsec;

	return 3 * tick_ns + (gem_using_guc_submission(i915) ? MSECS(34) + 2 * tick_ns : 0);
}

unsigned int gen_of(int i915)
{
	return intel_gen((uint16_t)intel_get_drm_devid(i915));
}

bool uses_execlists(int i915)
{
	return gen_of(i915) >= 8 && !gem_using_guc_submission(i915);
}

uint32_t *emit_address(const struct load *load, uint32_t *cs, unsigned int dword)
{
	uint64_t address = load->object.offset + dword * sizeof(*cs);

	*cs++ = (uint32_t)address;
	if (load->wide)
		*cs++ = (uint32_t)(address >> 32);

	return cs;
}

/*
 * Setting the flag ends a semaphore, and clearing it a gen8 loop, whose batch the command
 * parser may have copied. Gen7 has no such loop, so its first command is overwritten.
 */
void emit_load_at(const struct load *load, uint32_t *cs)
{
	unsigned int start = (unsigned int)(cs - load->batch);

	switch (load->kind) {
	case LOAD_NOTHING:
		break;
	case LOAD_SPIN:
		*cs++ = LOAD_MI(0x05, 0); /* MI_ARB_CHECK */
		if (load->wide) {
			*cs++ = LOAD_MI(0x36, 1 << 21 | 2); /* MI_CONDITIONAL_BATCH_BUFFER_END */
			*cs++ = 0;
			cs = emit_address(load, cs, LOAD_FLAG_DWORD);
		}
		cs += 64; /* MI_NOOP: a tight loop starves the CPU of memory bandwidth */
		*cs++ = LOAD_MI(0x31, 1 << 8 | load->wide); /* MI_BATCH_BUFFER_START */
		cs = emit_address(load, cs, start);
		break;
	case LOAD_SEMAPHORE:
		/* MI_SEMAPHORE_WAIT or MI_SEMAPHORE_MBOX, until the flag is above 0 */
		*cs++ = load->wide ? LOAD_MI(0x1c, 1 << 15 | 2) :
				     LOAD_MI(0x16, 1 << 20 | 3 << 16 | 1);
		*cs++ = 0;
		cs = emit_address(load, cs, LOAD_FLAG_DWORD);
		break;
	case LOAD_DISPLAY_WAIT:
		*cs++ = LOAD_MI(0x03, 1 << 3); /* MI_WAIT_FOR_EVENT, pipe A's vblank */
		break;
	}
	*cs = LOAD_END;
	load->batch[LOAD_FLAG_DWORD] = load->kind == LOAD_SPIN;
}

bool can_load(int i915, enum load_kind kind)
{
	unsigned int gen = gen_of(i915);

	if (kind == LOAD_DISPLAY_WAIT || (kind == LOAD_SEMAPHORE && gen < 8))
		return emulator();

	return gen >= 6;
}

void execute_load(struct load *load, int fence)
{
	struct drm_i915_gem_execbuffer2 execbuf = {
		.buffers_ptr = (uintptr_t)&load->object,
		.buffer_count = 1,
		.flags = load->ring | (fence < 0 ? 0 : I915_EXEC_FENCE_IN),
		.rsvd1 = load->context,
		.rsvd2 = fence < 0 ? 0 : (uint32_t)fence,
	};

	note_use();
	__sync_synchronize();
	gem_execbuf(load->i915, &execbuf);
}

struct load create_load(int i915, enum load_kind kind, unsigned int ring)
{
	static unsigned int slot;
	struct load load = {
		.i915 = i915,
		.kind = kind,
		.ring = ring,
		.wide = gen_of(i915) >= 8,
		.xehp = intel_graphics_ver((uint16_t)intel_get_drm_devid(i915)) >= IP_VER(12, 55),
	};

	igt_require(can_load(i915, kind));
	note_use();
	load.object.handle = gem_create(i915, LOAD_PAGE);
	load.batch = gem_mmap__device_coherent(i915, load.object.handle, 0, LOAD_PAGE,
					       PROT_READ | PROT_WRITE);

	if (load.wide) {
		/* 2 MiB apart, for discrete GPUs. */
		load.object.offset =
			gem_detect_safe_start_offset(i915) + ((256 + slot++ % 256UL) << 21);
	} else {
		/* The address space is shared with the driver, so let that choose a place. */
		load.batch[0] = LOAD_END;
		execute_load(&load, -1);
		gem_sync(i915, load.object.handle);
	}
	load.object.flags = EXEC_OBJECT_PINNED;

	return load;
}

static void submit_load(struct load *load, int fence)
{
	emit_load_at(load, load->batch);
	execute_load(load, fence);
}

void set_context_parameter(const struct load *load, uint64_t name, uint64_t value, uint32_t size)
{
	struct drm_i915_gem_context_param parameter = {
		.ctx_id = load->context, .param = name, .size = size, .value = value
	};

	igt_assert(!ioctl(load->i915, DRM_IOCTL_I915_GEM_CONTEXT_SETPARAM, &parameter));
}

struct load create_own_load(int i915, unsigned int ring)
{
	struct load load = create_load(i915, LOAD_SPIN, ring);

	load.context = gem_context_create(i915);
	return load;
}

struct load create_balanced_load(int i915)
{
	I915_DEFINE_CONTEXT_ENGINES_LOAD_BALANCE(balancer, 2) = {
		.base.name = I915_CONTEXT_ENGINES_EXT_LOAD_BALANCE,
		.num_siblings = 2,
		.engines = { { I915_ENGINE_CLASS_VIDEO, 0 }, { I915_ENGINE_CLASS_VIDEO, 1 } },
	};
	I915_DEFINE_CONTEXT_PARAM_ENGINES(map, 1) = {
		.extensions = (uintptr_t)&balancer,
		.engines = { { (uint16_t)I915_ENGINE_CLASS_INVALID,
			       (uint16_t)I915_ENGINE_CLASS_INVALID_NONE } },
	};
	struct load load = create_own_load(i915, 0);

	set_context_parameter(&load, I915_CONTEXT_PARAM_ENGINES, (uintptr_t)&map, sizeof(map));
	return load;
}

void start_load(struct load *load)
{
	submit_load(load, -1);
}

/* They repeat, because one is lost on a batch that has not begun to wait. */
static void send_vblanks(const struct load *load)
{
	int64_t frame_ns;

	do {
		emulator()->display_event = 1;
		frame_ns = MSECS(16);
	} while (gem_wait(load->i915, load->object.handle, &frame_ns) == -ETIME);
}

void stop_load(const struct load *load)
{
	if (load->kind == LOAD_DISPLAY_WAIT)
		send_vblanks(load);
	else if (load->kind == LOAD_SPIN && !load->wide)
		load->batch[0] = LOAD_END;
	else
		load->batch[LOAD_FLAG_DWORD] = load->kind != LOAD_SPIN;

	__sync_synchronize();
	gem_sync(load->i915, load->object.handle);
}

void destroy_load(const struct load *load)
{
	munmap(load->batch, LOAD_PAGE);
	gem_close(load->i915, load->object.handle);
}

void run_burst(struct load *load, uint64_t ns)
{
	start_load(load);
	sleep_for(ns);
	stop_load(load);
}

void keep_busy(int i915, uint64_t ns)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);

	run_burst(&load, ns);
	destroy_load(&load);
}

/* With a @first load, that takes a third of each burst. */
static void repeat_bursts(struct load *first, struct load *load, struct pattern pattern,
			  uint64_t duration_ns)
{
	uint64_t next = now_ns(), end = next + duration_ns;

	while (next < end) {
		uint64_t busy_ns = vary(pattern.busy_ns, &pattern.seed);

		if (first)
			run_burst(first, busy_ns / 3);
		run_burst(load, first ? busy_ns - busy_ns / 3 : busy_ns);
		next += busy_ns + vary(pattern.period_ns - pattern.busy_ns, &pattern.seed);
		sleep_until(next);
	}
}

void run_pattern(int i915, enum load_kind kind, struct pattern pattern, uint64_t duration_ns)
{
	struct load load = create_load(i915, kind, I915_EXEC_RENDER);

	repeat_bursts(NULL, &load, pattern, duration_ns);
	destroy_load(&load);
}

void run_mixed_pattern(int i915, struct pattern pattern, uint64_t duration_ns)
{
	struct load semaphore = create_load(i915, LOAD_SEMAPHORE, I915_EXEC_RENDER);
	struct load spin = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);

	repeat_bursts(&semaphore, &spin, pattern, duration_ns);
	destroy_load(&spin);
	destroy_load(&semaphore);
}

void idle_unparked(int i915, uint64_t duration_ns)
{
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	uint64_t end = now_ns() + duration_ns;
	int timeline;

	igt_require_sw_sync();
	timeline = sw_sync_timeline_create();

	/* Each wait is short enough not to be taken for a hang. */
	for (uint32_t seqno = 1; now_ns() < end; seqno++) {
		int fence = sw_sync_timeline_create_fence(timeline, seqno);
		uint64_t until = now_ns() + SECS(2);

		submit_load(&load, fence);
		close(fence);
		if (seqno > 1)
			sw_sync_timeline_inc(timeline, 1);
		sleep_until(until < end ? until : end);
	}

	sw_sync_timeline_inc(timeline, 1);
	stop_load(&load);
	close(timeline);
	destroy_load(&load);
}
