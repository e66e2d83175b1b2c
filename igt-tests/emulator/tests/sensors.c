// SPDX-License-Identifier: GPL-2.0-or-later
/* A card's temperature, voltage and fan. */
#include "rig.h"

#define SECOND (1000 * MS)

static uint32_t read_microvolts(void)
{
	return (read32(GEN12_RPSTAT1) & GEN12_VOLTAGE_MASK) * 2500;
}

TEST(sensors_of_an_idle_card_and_its_fan_soon_wraps, DG2)
{
	uint32_t before = read32(PCU_PWM_FAN_SPEED);

	run_for(60 * SECOND);
	expect_equal(read32(PCU_PACKAGE_TEMPERATURE), 55);
	expect_equal(read_microvolts(), 602500);
	expect(read32(PCU_PWM_FAN_SPEED) < before);
	expect_equal(read32(PCU_PWM_FAN_SPEED) - before, 2 * 945);

	expect_equal(account().levels.degrees, 55);
	expect_equal(account().levels.microvolts, 602500);
	expect_equal(account().fan_pulses, 2 * 945);
}

TEST(sensors_follow_the_load, DG2)
{
	struct context context = new_context(BCS);
	uint32_t before;

	write32(GEN6_RPNSWREQ, (2450 * 3 / 50) << 23);
	emit_wait_above(&context.ring, new_page(), 0);
	execute(&context);
	before = read32(PCU_PWM_FAN_SPEED);
	expect_equal(read_microvolts(), 1050000);

	run_for(3 * SECOND);
	expect_equal(read32(PCU_PACKAGE_TEMPERATURE), 61);
	expect_equal(read32(PCU_PWM_FAN_SPEED) - before, 210);
	run_for(10 * SECOND);
	expect_equal(read32(PCU_PACKAGE_TEMPERATURE), 75);
}

TEST(sensors_cool_and_the_fan_stops_in_suspend, DG2)
{
	probe_set(degrees, 100);
	probe_set(fan_counter, 7);
	gpu_set_suspended(rig.gpu, true);
	run_for(5 * SECOND);
	expect_equal(account().levels.degrees + account().levels.microvolts, 0);

	gpu_set_suspended(rig.gpu, false);
	expect_equal(read32(PCU_PACKAGE_TEMPERATURE), 90);
	expect_equal(read32(PCU_PWM_FAN_SPEED), 7);
	expect_equal(account().resumes, 1);

	probe_set(degrees, 256);
	expect_report("no sensor");
}

TEST(sensors_are_only_on_cards, TGL)
{
	run_for(SECOND);
	expect_equal(read_microvolts(), 0);
	expect_equal(account().levels.degrees + account().fan_pulses, 0);
	probe_set(degrees, 60);
	expect_report("no sensor");
	probe_set(fan_counter, 0);
	expect_report("no fan");
}
