// SPDX-License-Identifier: GPL-2.0-or-later
/* The emulator's account of the truth, and the conditions that tests can set. */
#include <inttypes.h>
#include <string.h>

#include "state.h"

/* Returns whether any of the GT's engines is busy. */
static bool account_engines(const struct gt *gt, uint64_t elapsed)
{
	bool any_busy = false;

	for (unsigned int i = 0; i < gt->gpu->engine_count; i++) {
		const struct engine *engine = &gt->gpu->engines[i];

		if (engine->gt != gt || !engine_is_busy(engine))
			continue;

		any_busy = true;
		engine->account->busy_ns += elapsed;
		if (engine->state == ENGINE_IN_SEMAPHORE)
			engine->account->semaphore_ns += elapsed;
		if (engine->state == ENGINE_IN_EVENT_WAIT)
			engine->account->event_wait_ns += elapsed;
	}

	return any_busy;
}

static void account_gt(struct gt *gt, uint64_t elapsed)
{
	enum probe_sleep_state state = rc6_state(gt);

	if (state == GT_AWAKE) {
		gt->account->actual_mhz_ns += elapsed * rps_actual_mhz(gt);
		gt->account->requested_mhz_ns += elapsed * rps_requested_mhz(gt);
		limits_account(gt, elapsed);
	} else {
		gt->account->sleep_ns[state] += elapsed;
	}
	if (gt->forcewake_wells)
		gt->account->forcewake_ns += elapsed;
	if (account_engines(gt, elapsed))
		gt->any_engine_busy_ns += elapsed;

	rc6_note_use(gt, gt->gpu->now + elapsed);
}

/* Nothing may change state between gpu->now and @time. */
void account_advance(struct gpu *gpu, uint64_t time)
{
	uint64_t elapsed;

	if (time <= gpu->now)
		return;

	elapsed = time - gpu->now;
	energy_account(gpu, elapsed);
	instdone_account(gpu, elapsed);
	for (unsigned int i = 0; i < gpu->gt_count; i++)
		account_gt(&gpu->gts[i], elapsed);
	if (gpu->suspended)
		gpu->account.suspended_ns += elapsed;

	gpu->account.time_ns = time;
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

static void throttle_gt(struct gpu *gpu, unsigned int index, uint64_t reasons)
{
	if (index < gpu->gt_count)
		limits_set(&gpu->gts[index], reasons);
	else if (reasons)
		gpu_report(gpu, "probe: there is no GT %u to throttle", index);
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
	case offsetof(struct probe_registers, power_mw):
		gpu->energy.fixed_mw = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, suspended_power_mw):
		gpu->energy.suspended_mw = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, energy_restarts):
		gpu->energy.restarts = value;
		break;
	case offsetof(struct probe_registers, throttle_reasons[0]):
		throttle_gt(gpu, 0, value);
		break;
	case offsetof(struct probe_registers, throttle_reasons[1]):
		throttle_gt(gpu, 1, value);
		break;
	default:
		gpu_report(gpu, "probe: no control at %#x", offset);
	}
}
