// SPDX-License-Identifier: GPL-2.0-or-later
/* The life of the device, and the passing of time. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "state.h"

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

	for (const struct engine_info *info = platform->engines; info->name; info++)
		engine_init(gpu, gpu->engine_count++, info);
	mmio_add_simple(gpu, platform->registers);
	mmio_add_simple(gpu, platform->display_registers);
	irq_init(gpu);
	forcewake_init(gpu);
	rc6_init(gpu);
	rps_init(gpu);
	pcode_init(gpu);
	reset_init(gpu);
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
	uint64_t next = rps_next_event(gpu);

	for (unsigned int i = 0; i < gpu->engine_count; i++)
		next = min_u64(next, gpu->engines[i].next_step);

	return next;
}

void gpu_run_until(struct gpu *gpu, uint64_t time)
{
	for (;;) {
		/* Nobody sees the GT fall asleep, so the host needs no timer for that. */
		uint64_t next = min_u64(gpu_next_event(gpu), rc6_next_change(gpu));

		if (next > time)
			break;

		account_advance(gpu, next);
		rps_evaluate(gpu);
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
