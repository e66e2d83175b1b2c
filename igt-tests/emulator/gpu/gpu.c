// SPDX-License-Identifier: GPL-2.0-or-later
/* Puts the blocks together, and makes time pass for them. */
#include <stdlib.h>

#include "../bus/bus.h"
#include "../bus/simple.h"
#include "../commands/streamer.h"
#include "../engine/instdone.h"
#include "../engine/ring_registers.h"
#include "../guc/guc.h"
#include "../power/pcode.h"
#include "../submission/execlists.h"
#include "../submission/ring.h"
#include "gpu.h"
#include "probe.h"
#include "reset.h"

struct gpu {
	struct chip chip;
	struct irq irq;
	struct energy energy;
	struct sensors sensors;
	struct engines engines;
	struct execlists execlists[PROBE_ENGINES];
	struct simple_registers simple;
	struct bus bus;
	struct probe probe;

	unsigned int gt_count;
	struct gt gts[PROBE_GTS];
	struct gt_power power[PROBE_GTS];
	struct reset resets[PROBE_GTS];
	unsigned int guc_count;
	struct guc gucs[PROBE_GTS];
};

/* Every platform lists the render engine first. */
static struct engine *render_engine(struct gpu *gpu)
{
	return &gpu->engines.engine[0];
}

static void add_engine(struct gpu *gpu, const struct engine_info *info, struct gt_power *power)
{
	struct execlists *execlists = &gpu->execlists[gpu->engines.count];
	struct engine *engine = engines_add(&gpu->engines, info, power);

	ring_registers_init(engine);
	if (gpu->chip.platform->execlists)
		execlists_init(execlists, engine);
	else
		ring_submission_init(engine);
}

static void add_gt(struct gpu *gpu, const struct gt_info *info)
{
	unsigned int index = gpu->gt_count++, engine_count = 0;
	struct engine *engines = &gpu->engines.engine[gpu->engines.count];
	struct gt *gt = &gpu->gts[index];
	struct guc *guc = info->guc ? &gpu->gucs[gpu->guc_count++] : NULL;

	*gt = (struct gt){ &gpu->chip, info, index };
	gt_power_init(&gpu->power[index], gt, &gpu->irq);
	while (info->engines[engine_count].name)
		add_engine(gpu, &info->engines[engine_count++], &gpu->power[index]);
	if (guc)
		guc_init(guc, &gpu->power[index], engines, engine_count);
	reset_init(&gpu->resets[index], gt, engines, engine_count, guc);
	simple_registers_add(&gpu->simple, gt, info->registers);
}

static bool add_blocks(struct gpu *gpu)
{
	struct chip *chip = &gpu->chip;

	irq_init(&gpu->irq, chip);
	gpu->engines.irq = &gpu->irq;
	gpu->engines.port = (struct register_port){ &gpu->bus, bus_load, bus_store };
	for (const struct gt_info *info = chip->platform->gts; info->engines; info++)
		add_gt(gpu, info);

	simple_registers_add(&gpu->simple, &gpu->gts[0], chip->platform->registers);
	simple_registers_add(&gpu->simple, &gpu->gts[0], chip->platform->display_registers);
	pcode_init(chip);
	energy_init(&gpu->energy, chip, gpu->power, gpu->gt_count);
	sensors_init(&gpu->sensors, chip, &gpu->power[0]);
	instdone_init(render_engine(gpu));
	gpu->probe = (struct probe){
		.chip = chip,
		.engines = &gpu->engines,
		.gts = gpu->power,
		.gt_count = gpu->gt_count,
		.energy = &gpu->energy,
		.sensors = &gpu->sensors,
	};

	return bus_init(&gpu->bus, chip, gpu->power, gpu->gt_count);
}

struct gpu *gpu_create(const struct gpu_platform *platform, const struct gpu_host *host)
{
	struct gpu *gpu = calloc(1, sizeof(*gpu));

	if (!gpu)
		return NULL;

	gpu->chip.platform = platform;
	gpu->chip.host = *host;
	gpu->chip.registers = calloc(platform->register_size / 4, sizeof(*gpu->chip.registers));
	if (!gpu->chip.registers || !add_blocks(gpu)) {
		gpu_destroy(gpu);
		return NULL;
	}

	return gpu;
}

void gpu_destroy(struct gpu *gpu)
{
	if (!gpu)
		return;

	bus_destroy(&gpu->bus);
	free(gpu->chip.registers);
	free(gpu);
}

uint64_t gpu_next_event(const struct gpu *gpu)
{
	uint64_t next = GPU_NEVER;

	for (unsigned int i = 0; i < gpu->gt_count; i++)
		next = min_u64(next, rps_next_event(&gpu->power[i].rps));
	for (unsigned int i = 0; i < gpu->guc_count; i++)
		next = min_u64(next, guc_next_event(&gpu->gucs[i]));
	for (unsigned int i = 0; i < gpu->engines.count; i++)
		next = min_u64(next, gpu->engines.engine[i].run.next_step);

	return next;
}

/* Adds to the ground truth. Nothing may change state between now and @time. */
static void advance(struct gpu *gpu, uint64_t time)
{
	struct chip *chip = &gpu->chip;
	uint64_t elapsed;

	if (time <= chip->now)
		return;

	elapsed = time - chip->now;
	energy_account(&gpu->energy, elapsed);
	sensors_account(&gpu->sensors, elapsed);
	instdone_account(render_engine(gpu), elapsed);
	for (unsigned int i = 0; i < gpu->engines.count; i++)
		engine_account(&gpu->engines.engine[i], elapsed);
	for (unsigned int i = 0; i < gpu->gt_count; i++)
		gt_power_account(&gpu->power[i], elapsed);
	if (chip->suspended)
		chip->truth.suspended_ns += elapsed;

	chip->truth.time_ns = time;
	chip->now = time;
}

/* Nobody sees a GT fall asleep, so the host needs no timer for that. */
static uint64_t next_sleep(const struct gpu *gpu)
{
	uint64_t next = GPU_NEVER;

	for (unsigned int i = 0; i < gpu->gt_count; i++)
		next = min_u64(next, rc6_next_change(&gpu->power[i].rc6));

	return next;
}

void gpu_stall_until(struct gpu *gpu, uint64_t time)
{
	while (gpu->chip.now < time)
		advance(gpu, min_u64(next_sleep(gpu), time));
}

void gpu_run_until(struct gpu *gpu, uint64_t time)
{
	for (;;) {
		uint64_t next = min_u64(gpu_next_event(gpu), next_sleep(gpu));

		if (next > time)
			break;

		advance(gpu, next);
		for (unsigned int i = 0; i < gpu->gt_count; i++)
			rps_evaluate(&gpu->power[i].rps);
		for (unsigned int i = 0; i < gpu->guc_count; i++)
			guc_run(&gpu->gucs[i]);
		for (unsigned int i = 0; i < gpu->engines.count; i++)
			if (gpu->engines.engine[i].run.next_step <= gpu->chip.now)
				streamer_step(&gpu->engines.engine[i]);
	}

	advance(gpu, time);
}

void gpu_set_suspended(struct gpu *gpu, bool suspended)
{
	struct chip *chip = &gpu->chip;

	if (suspended && !chip->suspended)
		for (unsigned int i = 0; i < gpu->engines.count; i++)
			if (gpu->engines.engine[i].busy)
				chip_report(chip, "suspended while %s is busy",
					    gpu->engines.engine[i].info->name);

	if (!suspended && chip->suspended) {
		energy_resume(&gpu->energy);
		chip->truth.resumes++;
	}

	chip->suspended = suspended;
}

uint64_t gpu_mmio_read(struct gpu *gpu, uint32_t offset, unsigned int size)
{
	return bus_read(&gpu->bus, offset, size);
}

void gpu_mmio_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size)
{
	bus_write(&gpu->bus, offset, value, size);
}

uint64_t gpu_aperture_read(struct gpu *gpu, uint32_t offset, unsigned int size)
{
	return gtt_aperture_read(&gpu->chip, offset, size);
}

void gpu_aperture_write(struct gpu *gpu, uint32_t offset, uint64_t value, unsigned int size)
{
	gtt_aperture_write(&gpu->chip, offset, value, size);
}

uint64_t gpu_msr_read(const struct gpu *gpu, uint32_t msr)
{
	return energy_read_msr(&gpu->energy, msr) | limits_read_msr(&gpu->power[0].limits, msr);
}

uint64_t gpu_probe_read(const struct gpu *gpu, uint32_t offset)
{
	return probe_load(&gpu->probe, offset);
}

void gpu_probe_write(struct gpu *gpu, uint32_t offset, uint64_t value)
{
	probe_store(&gpu->probe, offset, value);
}
