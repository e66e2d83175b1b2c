// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * The way that the clock follows the load is ours.
 * Evidence: i915's intel_guc_slpc.c and abi/guc_actions_slpc_abi.h.
 */
#include "slpc.h"

enum slpc_event { SLPC_RESET = 0, SLPC_QUERY = 5, SLPC_SET_PARAMETER = 6 };
enum slpc_parameter { MIN_MHZ = 6, MAX_MHZ = 7, IGNORE_EFFICIENT = 28, PARAMETERS = 32 };

/* In the data that is shared with the driver */
#define GLOBAL_STATE 4
#define STATE_RUNNING 3
#define TASK_STATUS 128
#define PERFORMANCE_TASK FLAG(0)
#define TASK_CLOCKS 132

#define INTERVAL_NS (10 * MILLISECOND)
#define SPEED_UP_ABOVE_NS (INTERVAL_NS * 90 / 100)
#define SLOW_DOWN_BELOW_NS (INTERVAL_NS * 60 / 100)
#define STEP_MHZ 300

static const struct clock_info *clock_of(const struct slpc *slpc)
{
	return &slpc->space->chip->platform->clock;
}

/* The efficient clock costs no more than a lower one, so it overrides even the upper limit. */
static uint32_t within_limits(const struct slpc *slpc, uint32_t mhz)
{
	uint64_t limited = min_u64(max_u64(mhz, slpc->min_mhz), slpc->max_mhz);

	return (uint32_t)max_u64(limited,
				 slpc->ignores_efficient ? 0 : clock_of(slpc)->efficient_mhz);
}

static void start(struct slpc *slpc, uint64_t shared)
{
	slpc->running = true;
	slpc->ignores_efficient = false;
	slpc->min_mhz = clock_of(slpc)->min_mhz;
	slpc->max_mhz = clock_of(slpc)->max_mhz;
	slpc->wanted_mhz = 0;
	gtt_store(slpc->space, shared + GLOBAL_STATE, STATE_RUNNING);
}

static void report(const struct slpc *slpc, uint64_t shared)
{
	uint32_t lowest = (within_limits(slpc, 0) * 3 + 25) / 50,
		 highest = (slpc->max_mhz * 3 + 25) / 50;

	gtt_store(slpc->space, shared + TASK_STATUS, PERFORMANCE_TASK);
	gtt_store(slpc->space, shared + TASK_CLOCKS, lowest << 8 | highest);
}

static const char *set_parameter(struct slpc *slpc, uint32_t parameter, uint32_t value)
{
	if (parameter >= PARAMETERS)
		return "there is no such parameter";
	if ((parameter == MIN_MHZ || parameter == MAX_MHZ) &&
	    (value < clock_of(slpc)->min_mhz || value > clock_of(slpc)->max_mhz))
		return "the GT has no such clock";

	if (parameter == MIN_MHZ)
		slpc->min_mhz = value;
	else if (parameter == MAX_MHZ)
		slpc->max_mhz = value;
	else if (parameter == IGNORE_EFFICIENT)
		slpc->ignores_efficient = value;

	return NULL;
}

const char *slpc_request(struct slpc *slpc, uint32_t event, const uint32_t *arguments,
			 unsigned int count)
{
	const char *refusal = NULL;

	if (count != 2)
		return "the event takes two arguments";
	if (!slpc->running && event != SLPC_RESET)
		return "SLPC has not been started";

	if (event == SLPC_RESET)
		start(slpc, arguments[0]);
	else if (event == SLPC_QUERY)
		report(slpc, arguments[0]);
	else if (event == SLPC_SET_PARAMETER)
		refusal = set_parameter(slpc, arguments[0], arguments[1]);
	else
		refusal = "the event is unknown";

	rps_request(slpc->rps, within_limits(slpc, slpc->wanted_mhz));
	return refusal;
}

static void follow_load(struct slpc *slpc)
{
	uint64_t busy = slpc->rps->any_engine_busy_ns - slpc->busy_at_start;

	if (busy > SPEED_UP_ABOVE_NS)
		slpc->wanted_mhz =
			within_limits(slpc, within_limits(slpc, slpc->wanted_mhz) + STEP_MHZ);
	else if (busy < SLOW_DOWN_BELOW_NS)
		slpc->wanted_mhz -= (uint32_t)min_u64(slpc->wanted_mhz, STEP_MHZ);

	rps_request(slpc->rps, within_limits(slpc, slpc->wanted_mhz));
}

void slpc_run(struct slpc *slpc)
{
	uint64_t now = slpc->space->chip->now;

	if (slpc->next_event <= now) {
		follow_load(slpc);
		slpc->next_event = GPU_NEVER;
	}

	/* An idle GT that has slowed down needs no watching. */
	if (slpc->running && slpc->next_event == GPU_NEVER &&
	    (slpc->wanted_mhz || rc6_busy_engines(slpc->rps->rc6))) {
		slpc->next_event = now + INTERVAL_NS;
		slpc->busy_at_start = slpc->rps->any_engine_busy_ns;
	}
}
