// SPDX-License-Identifier: GPL-2.0-or-later
/* The life of the device, and the passing of time. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "state.h"

static void add_gt(struct gpu *gpu, const struct gt_info *info)
{
	struct gt *gt = &gpu->gts[gpu->gt_count];

	*gt = (struct gt){ .gpu = gpu, .info = info, .account = &gpu->account.gt[gpu->gt_count] };
	gpu->gt_count++;

	for (const struct engine_info *engine = info->engines; engine->name; engine++)
		engine_init(gt, gpu->engine_count++, engine);
	if (info->registers)
		mmio_add_simple(gt, info->registers);
	forcewake_init(gt);
	rc6_init(gt);
	rps_init(gt);
	limits_init(gt);
	reset_init(gt);
}

struct gpu *gpu_create(const struct gpu_platform *platform, const struct gpu_host *host)
{
	struct gpu *gpu = calloc(1, sizeof(*gpu));

	if (!gpu)
		return NULL;

	gpu->platform = platform;
	gpu->host = *host;
	gpu->registers = calloc(platform->register_size / 4, sizeof(*gpu->registers));
	gpu->hook_of = calloc(platform->register_size / 4, sizeof(*gpu->hook_of));
	if (!gpu->registers || !gpu->hook_of) {
		gpu_destroy(gpu);
		return NULL;
	}

	for (const struct gt_info *info = platform->gts; info->engines; info++)
		add_gt(gpu, info);
	mmio_add_simple(&gpu->gts[0], platform->registers);
	mmio_add_simple(&gpu->gts[0], platform->display_registers);
	irq_init(gpu);
	pcode_init(gpu);
	energy_init(gpu);
	instdone_init(gpu);

	return gpu;
}

void gpu_destroy(struct gpu *gpu)
{
	if (!gpu)
		return;

	free(gpu->hook_of);
	free(gpu->registers);
	free(gpu);
}

uint64_t gpu_next_event(const struct gpu *gpu)
{
	uint64_t next = GPU_NEVER;

	for (unsigned int i = 0; i < gpu->gt_count; i++)
		next = min_u64(next, rps_next_event(&gpu->gts[i]));
	for (unsigned int i = 0; i < gpu->engine_count; i++)
		next = min_u64(next, gpu->engines[i].next_step);

	return next;
}

void gpu_run_until(struct gpu *gpu, uint64_t time)
{
	for (;;) {
		uint64_t next = gpu_next_event(gpu);

		/* Nobody sees a GT fall asleep, so the host needs no timer for that. */
		for (unsigned int i = 0; i < gpu->gt_count; i++)
			next = min_u64(next, rc6_next_change(&gpu->gts[i]));
		if (next > time)
			break;

		account_advance(gpu, next);
		for (unsigned int i = 0; i < gpu->gt_count; i++)
			rps_evaluate(&gpu->gts[i]);
		for (unsigned int i = 0; i < gpu->engine_count; i++)
			if (gpu->engines[i].next_step <= gpu->now)
				engine_step(&gpu->engines[i]);
	}

	account_advance(gpu, time);
}

void gpu_set_suspended(struct gpu *gpu, bool suspended)
{
	if (suspended && !gpu->suspended)
		for (unsigned int i = 0; i < gpu->engine_count; i++)
			if (engine_is_busy(&gpu->engines[i]))
				gpu_report(gpu, "suspended while %s is busy",
					   gpu->engines[i].info->name);

	if (!suspended && gpu->suspended)
		energy_resume(gpu);

	gpu->suspended = suspended;
}

bool gpu_check_powered(struct gpu *gpu, const char *access, uint32_t offset)
{
	if (gpu->suspended)
		gpu_report(gpu, "%s at %#x while the device is suspended", access, offset);

	return !gpu->suspended;
}

void gpu_report(struct gpu *gpu, const char *format, ...)
{
	char message[160];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);

	gpu->host.rule_broken(gpu->host.opaque, message);
}
