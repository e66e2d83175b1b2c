// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's i915_hwmon.c. The idle figures are a real A380's, and the rest are made up. */
#include "sensors.h"

#define PACKAGE_TEMPERATURE 0x145978
#define PWM_FAN_SPEED 0x138140

#define NANO UINT64_C(1000000000)
#define IDLE_DEGREES 55
#define BUSY_DEGREES 75
#define MAX_DEGREES 255
#define DEGREES_PER_SECOND 2

#define IDLE_RPM 945
#define BUSY_RPM 2100
#define PULSES_PER_TURN 2
#define PULSES_TO_FIRST_WRAP 100U

static bool has_sensors(const struct sensors *sensors)
{
	return sensors->chip->platform->local_memory == LOCAL_DISCRETE;
}

/* It is @busy when an engine works at the highest clock. */
static uint64_t by_load(const struct sensors *sensors, uint64_t idle, uint64_t busy)
{
	if (!rc6_busy_engines(&sensors->gt->rc6))
		return idle;

	return idle + (busy - idle) * rps_actual_mhz(&sensors->gt->rps) /
			      sensors->chip->platform->clock.max_mhz;
}

static uint64_t approach(uint64_t value, uint64_t goal, uint64_t step)
{
	return value < goal ? value + min_u64(step, goal - value) :
			      value - min_u64(step, value - goal);
}

void sensors_account(struct sensors *sensors, uint64_t elapsed)
{
	if (!has_sensors(sensors))
		return;

	sensors->nanodegrees = approach(sensors->nanodegrees,
					by_load(sensors, IDLE_DEGREES * NANO, BUSY_DEGREES * NANO),
					DEGREES_PER_SECOND * elapsed);
	if (sensors->chip->suspended)
		return;

	sensors->fan_rpm_ns += (__uint128_t)by_load(sensors, IDLE_RPM, BUSY_RPM) * elapsed;
	sensors->chip->truth.fan_pulses =
		(uint64_t)(sensors->fan_rpm_ns * PULSES_PER_TURN / 60 / NANO);
}

struct probe_levels sensors_levels(const struct sensors *sensors)
{
	if (!has_sensors(sensors) || sensors->chip->suspended)
		return (struct probe_levels){ 0 };

	return (struct probe_levels){ sensors->nanodegrees / NANO,
				      rps_microvolts(&sensors->gt->rps) };
}

void sensors_set_degrees(struct sensors *sensors, uint64_t degrees)
{
	if (!has_sensors(sensors) || degrees > MAX_DEGREES)
		chip_report(sensors->chip, "probe: no sensor can read that temperature");
	else
		sensors->nanodegrees = degrees * NANO;
}

void sensors_set_fan_counter(struct sensors *sensors, uint32_t pulses)
{
	if (!has_sensors(sensors))
		chip_report(sensors->chip, "probe: there is no fan");
	else
		sensors->fan_offset = pulses - (uint32_t)sensors->chip->truth.fan_pulses;
}

static uint32_t read_register(void *block, uint32_t offset)
{
	const struct sensors *sensors = block;

	if (offset == PACKAGE_TEMPERATURE)
		return (uint32_t)(sensors->nanodegrees / NANO);

	return (uint32_t)sensors->chip->truth.fan_pulses + sensors->fan_offset;
}

void sensors_init(struct sensors *sensors, struct chip *chip, const struct gt_power *gt)
{
	*sensors = (struct sensors){ .chip = chip, .gt = gt, .nanodegrees = IDLE_DEGREES * NANO };
	if (!has_sensors(sensors))
		return;

	sensors_set_fan_counter(sensors, -PULSES_TO_FIRST_WRAP);
	chip_claim(chip, PACKAGE_TEMPERATURE, sensors, read_register, NULL);
	chip_claim(chip, PWM_FAN_SPEED, sensors, read_register, NULL);
}
