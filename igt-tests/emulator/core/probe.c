// SPDX-License-Identifier: GPL-2.0-or-later
/* The emulator's account of the truth, and the conditions that tests can set. */
#include <inttypes.h>
#include <string.h>

#include "state.h"

static void account_engines(struct gpu *gpu, uint64_t elapsed)
{
	bool any_busy = false;

	for (unsigned int i = 0; i < gpu->engine_count; i++) {
		const struct engine *engine = &gpu->engines[i];

		if (!engine_is_busy(engine))
			continue;

		any_busy = true;
		engine->account->busy_ns += elapsed;
		if (engine->state == ENGINE_IN_SEMAPHORE)
			engine->account->semaphore_ns += elapsed;
		if (engine->state == ENGINE_IN_EVENT_WAIT)
			engine->account->event_wait_ns += elapsed;
	}

	if (any_busy)
		gpu->any_engine_busy_ns += elapsed;
}

/* Nothing may change state between gpu->now and @time. */
void account_advance(struct gpu *gpu, uint64_t time)
{
	struct probe_account *account = &gpu->account;
	enum probe_sleep_state state;
	uint64_t elapsed;

	if (time <= gpu->now)
		return;

	elapsed = time - gpu->now;
	state = rc6_state(gpu);
	if (state == GT_AWAKE) {
		account->gt[0].actual_mhz_ns += elapsed * rps_actual_mhz(gpu);
		account->gt[0].requested_mhz_ns += elapsed * rps_requested_mhz(gpu);
	} else {
		account->gt[0].sleep_ns[state] += elapsed;
	}
	if (gpu->suspended)
		account->suspended_ns += elapsed;
	if (gpu->forcewake_wells)
		account->gt[0].forcewake_ns += elapsed;
	account_engines(gpu, elapsed);
	instdone_account(gpu, elapsed);
	account->time_ns = time;

	rc6_note_use(gpu, time);
	gpu->now = time;
}

uint64_t gpu_probe_read(const struct gpu *gpu, uint32_t offset)
{
	size_t within = offset - offsetof(struct probe_registers, account);
	uint64_t value = 0;

	if (within <= sizeof(gpu->latched) - sizeof(value))
		memcpy(&value, (const char *)&gpu->latched + within, sizeof(value));

	return value;
}

static void hang_engine(struct gpu *gpu, uint64_t number)
{
	for (unsigned int i = 0; i < gpu->engine_count; i++) {
		struct engine *engine = &gpu->engines[i];

		if (PROBE_ENGINE(engine->info->class, engine->info->instance) == number) {
			engine->hung = true;
			return;
		}
	}

	gpu_report(gpu, "probe: there is no engine %" PRIu64 " to hang", number);
}

void gpu_probe_write(struct gpu *gpu, uint32_t offset, uint64_t value)
{
	switch (offset) {
	case offsetof(struct probe_registers, latch):
		gpu->latched = gpu->account;
		gpu->latched.cpu_instructions = gpu->host.cpu_instructions(gpu->host.opaque);
		break;
	case offsetof(struct probe_registers, clock_limit_mhz):
		gpu->clock_limit_mhz = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, hang):
		hang_engine(gpu, value);
		break;
	case offsetof(struct probe_registers, display_event):
		for (unsigned int i = 0; i < gpu->engine_count; i++)
			engine_end_event_wait(&gpu->engines[i]);
		break;
	default:
		gpu_report(gpu, "probe: no control at %#x", offset);
	}
}
