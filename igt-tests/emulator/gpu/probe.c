// SPDX-License-Identifier: GPL-2.0-or-later
#include <inttypes.h>
#include <string.h>

#include "probe.h"

uint64_t probe_load(const struct probe *probe, uint32_t offset)
{
	size_t within = offset - offsetof(struct probe_registers, account);
	uint64_t value = 0;

	if (within <= sizeof(probe->latched) - sizeof(value))
		memcpy(&value, (const char *)&probe->latched + within, sizeof(value));

	return value;
}

static void hang_engine(struct probe *probe, uint64_t number)
{
	for (unsigned int i = 0; i < probe->engines->count; i++) {
		struct engine *engine = &probe->engines->engine[i];

		if (PROBE_ENGINE(engine->info->class, engine->info->instance) == number) {
			engine->run.hung = true;
			return;
		}
	}

	chip_report(probe->chip, "probe: there is no engine %" PRIu64 " to hang", number);
}

static void throttle_gt(struct probe *probe, unsigned int index, uint64_t reasons)
{
	if (index < probe->gt_count)
		limits_set(&probe->gts[index].limits, reasons);
	else if (reasons)
		chip_report(probe->chip, "probe: there is no GT %u to throttle", index);
}

void probe_store(struct probe *probe, uint32_t offset, uint64_t value)
{
	switch (offset) {
	case offsetof(struct probe_registers, latch):
		probe->latched = probe->chip->truth;
		probe->latched.levels = sensors_levels(probe->sensors);
		probe->latched.cpu_instructions =
			probe->chip->host.cpu_instructions(probe->chip->host.opaque);
		break;
	case offsetof(struct probe_registers, clock_limit_mhz):
		for (unsigned int i = 0; i < probe->gt_count; i++)
			probe->gts[i].limits.clock_mhz = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, hang):
		hang_engine(probe, value);
		break;
	case offsetof(struct probe_registers, display_event):
		for (unsigned int i = 0; i < probe->engines->count; i++)
			engine_end_event_wait(&probe->engines->engine[i]);
		break;
	case offsetof(struct probe_registers, power_mw):
		probe->energy->fixed_mw = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, suspended_power_mw):
		probe->energy->suspended_mw = (uint32_t)min_u64(value, UINT32_MAX);
		break;
	case offsetof(struct probe_registers, energy_restarts):
		probe->energy->restarts = value;
		break;
	case offsetof(struct probe_registers, throttle_reasons[0]):
		throttle_gt(probe, 0, value);
		break;
	case offsetof(struct probe_registers, throttle_reasons[1]):
		throttle_gt(probe, 1, value);
		break;
	case offsetof(struct probe_registers, degrees):
		sensors_set_degrees(probe->sensors, value);
		break;
	case offsetof(struct probe_registers, fan_counter):
		sensors_set_fan_counter(probe->sensors, (uint32_t)value);
		break;
	default:
		chip_report(probe->chip, "probe: no control at %#x", offset);
	}
}
