// SPDX-License-Identifier: MIT
#include "pmu_throttle.h"

const struct throttle_reason throttle_reasons[] = {
	{ "throttle-prochot-time", "throttle_reason_prochot", 0 },
	{ "throttle-thermal-time", "throttle_reason_thermal", 1 },
	{ "throttle-ratl-time", "throttle_reason_ratl", 5 },
	{ "throttle-vr-thermalert-time", "throttle_reason_vr_thermalert", 6 },
	{ "throttle-vr-tdc-time", "throttle_reason_vr_tdc", 7 },
	{ "throttle-pl4-time", "throttle_reason_pl4", 8 },
	{ "throttle-pl1-time", "throttle_reason_pl1", 10 },
	{ "throttle-pl2-time", "throttle_reason_pl2", 11 },
};

void throttle_pattern(unsigned int gt, struct pattern pattern, uint64_t duration_ns)
{
	static const uint64_t thirds[] = { 1 << THROTTLE_PL1_BIT,
					   1 << THROTTLE_PL1_BIT | 1 << THROTTLE_THERMAL_BIT,
					   1 << THROTTLE_THERMAL_BIT };
	uint64_t next = now_ns(), end = next + duration_ns;

	while (next < end) {
		uint64_t episode_ns = vary(pattern.busy_ns, &pattern.seed);

		for (size_t i = 0; i < ARRAY_SIZE(thirds); i++) {
			emulator()->throttle_reasons[gt] = thirds[i];
			sleep_until(next + episode_ns * (i + 1) / 3);
		}
		emulator()->throttle_reasons[gt] = 0;
		next += episode_ns + vary(pattern.period_ns - pattern.busy_ns, &pattern.seed);
		sleep_until(next);
	}
}
