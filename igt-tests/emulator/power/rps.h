/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The GT's clock and voltage, and the interrupts that ask the driver to change them. */
#ifndef EMULATOR_POWER_RPS_H
#define EMULATOR_POWER_RPS_H

#include "../irq/irq.h"
#include "limits.h"

/* An evaluation interval of the power unit. */
struct rps_interval {
	uint64_t end;
	uint64_t busy_at_start;
};

struct rps {
	const struct gt *gt;
	const struct rc6 *rc6;
	const struct limits *limits;
	struct irq *irq;
	struct irq_source irq_source;
	uint64_t any_engine_busy_ns;
	struct rps_interval intervals[2];
};

void rps_init(struct rps *rps, const struct limits *limits, struct irq *irq);
void rps_request(struct rps *rps, uint32_t mhz);
uint32_t rps_requested_mhz(const struct rps *rps);
uint32_t rps_actual_mhz(const struct rps *rps);
uint32_t rps_microvolts(const struct rps *rps);
uint64_t rps_next_event(const struct rps *rps);
void rps_evaluate(struct rps *rps);

#endif
