// SPDX-License-Identifier: GPL-2.0-or-later
/* The GT's clock, its interrupts and the timestamp. */
#include "rig.h"

#define UP GEN6_PM_RP_UP_THRESHOLD
#define DOWN GEN6_PM_RP_DOWN_THRESHOLD

static void request_mhz(uint32_t mhz)
{
	write32(GEN6_RPNSWREQ, rig.skl ? (mhz * 3 / 50) << 23 : (mhz / 50) << 25);
}

static uint32_t actual_mhz(void)
{
	uint32_t status = read32(GEN6_RPSTAT1);

	return rig.skl ? (status >> 23) * 50 / 3 : (status >> 8 & 0x7f) * 50;
}

static uint64_t timestamp_khz(void)
{
	return rig.skl ? 12000 : 12500;
}

TEST(clock_follows_the_request_within_its_range, BOTH)
{
	uint32_t range = read32(GEN6_RP_STATE_CAP);

	expect_equal((range & 0xff) * 50, 1150);
	expect_equal((range >> 16 & 0xff) * 50, 350);
	for (uint32_t mhz = 0; mhz <= 1500; mhz += 50) {
		request_mhz(mhz);
		expect_equal(actual_mhz(), mhz < 350 ? 350 : mhz > 1150 ? 1150 : mhz);
	}
}

TEST(clock_limit_holds_down_the_actual_clock_alone, BOTH)
{
	request_mhz(1000);
	probe_set(clock_limit_mhz, 600);
	expect_equal(actual_mhz(), 600);
	run_for(MS);
	probe_set(clock_limit_mhz, 0);
	expect_equal(actual_mhz(), 1000);
	run_for(MS);
	expect_equal(account().gt[0].actual_mhz_ns, (600 + 1000) * MS);
	expect_equal(account().gt[0].requested_mhz_ns, 2 * 1000 * MS);
}

TEST(clock_sets_how_long_a_draw_takes, BOTH)
{
	struct context context = new_context(RCS);
	uint64_t busy[2];

	for (unsigned int i = 0; i < 2; i++) {
		request_mhz(i ? 1000 : 500);
		emit_draw(&context.ring, POINTLIST, 100000, 1);
		submit(&context);
		run_for(100 * MS);
		busy[i] = engine_account(RCS).busy_ns;
	}
	expect_range(busy[0] * 100 / (busy[1] - busy[0]), 198, 200);
}

/* Intervals of 12 ms, in the unit of intel_gt_ns_to_pm_interval(). Returns the ISR. */
static uint32_t enable_rps(uint32_t interrupts)
{
	uint32_t isr = rig.skl ? GEN8_GT_ISR(2) : GEN6_PMISR, interval = 12 * timestamp_khz() / 16;

	enable_interrupts(isr, UP | DOWN);
	write32(GEN6_RP_UP_EI, interval);
	write32(GEN6_RP_UP_THRESHOLD, interval * 90 / 100);
	write32(GEN6_RP_DOWN_EI, interval);
	write32(GEN6_RP_DOWN_THRESHOLD, interval * 60 / 100);
	write32(GEN6_RP_CONTROL, GEN6_RP_ENABLE);
	write32(GEN6_PMINTRMSK, ~interrupts);
	return isr;
}

TEST(clock_interrupts_follow_the_load, BOTH)
{
	static const uint32_t cases[][2] = { { 11500, UP }, { 9000, 0 }, { 3000, DOWN } };
	struct context context = new_context(BCS);
	uint32_t isr = enable_rps(UP | DOWN);

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		uint32_t *spinner = emit_spinner(&context.ring);

		submit(&context);
		run_for(cases[i][0] * US);
		*spinner = MI_BATCH_BUFFER_END;
		run_for(12 * MS - cases[i][0] * US);
		expect_equal(read32(isr + IIR), cases[i][1]);
		write32(isr + IIR, UP | DOWN);
	}
	expect_equal(rig.interrupts, 2);
}

TEST(clock_interval_has_the_unit_that_the_driver_uses, BOTH)
{
	enable_rps(DOWN);
	run_for(12 * MS - US);
	expect_equal(rig.interrupts, 0);
	run_for(US);
	expect_equal(rig.interrupts, 1);
}

TEST(clock_interrupts_can_be_masked_or_disabled, BOTH)
{
	enable_rps(UP);
	run_for(100 * MS);
	enable_rps(DOWN);
	write32(GEN6_RP_CONTROL, 0);
	run_for(100 * MS);
	expect_equal(rig.interrupts, 0);
	expect_equal(gpu_next_event(rig.gpu), GPU_NEVER);
}

TEST(timestamp_carries_into_its_upper_half_within_seconds, BOTH)
{
	uint32_t offset = rig.engines[RCS].base + RING_TIMESTAMP;
	uint64_t before = gpu_mmio_read(rig.gpu, offset, 8);

	run_for(4000 * MS + MS / 2);
	expect(read32(offset) < (uint32_t)before);
	expect_equal(gpu_mmio_read(rig.gpu, offset, 8) - before, timestamp_khz() * 8001 / 2);
}
