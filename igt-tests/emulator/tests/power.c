// SPDX-License-Identifier: GPL-2.0-or-later
/* Forcewake, sleep states, power gating and suspend. */
#include "rig.h"

#define TICK_NS 1280
#define HYSTERESIS_NS (100 * TICK_NS)

static void enable_rc6(uint32_t deeper)
{
	write32(GEN6_RC_IDLE_HYSTERSIS, HYSTERESIS_NS / TICK_NS);
	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_HW_ENABLE | GEN6_RC_CTL_RC6_ENABLE | deeper);
}

TEST(forcewake_is_acknowledged_bit_by_bit, BOTH)
{
	const uint32_t domains[][2] = {
		{ FORCEWAKE_MT, rig.skl ? FORCEWAKE_ACK_GT_GEN9 : FORCEWAKE_MT_ACK },
		{ FORCEWAKE_RENDER_GEN9, FORCEWAKE_ACK_RENDER_GEN9 },
		{ FORCEWAKE_MEDIA_GEN9, FORCEWAKE_ACK_MEDIA_GEN9 },
	};

	enable_rc6(0);
	for (unsigned int i = 0; i < (rig.skl ? 3 : 1); i++) {
		run_for(MS);
		write32(domains[i][0], MASKED_ENABLE(FORCEWAKE_KERNEL));
		expect_equal(read32(domains[i][1]), FORCEWAKE_KERNEL);
		write32(domains[i][0], MASKED_ENABLE(FORCEWAKE_KERNEL_FALLBACK));
		write32(domains[i][0], MASKED_DISABLE(FORCEWAKE_KERNEL));
		expect_equal(read32(domains[i][1]), FORCEWAKE_KERNEL_FALLBACK);
		run_for(MS);
		write32(domains[i][0], MASKED_DISABLE(FORCEWAKE_KERNEL_FALLBACK));
		expect_equal(read32(domains[i][1]), 0);
		expect_equal(account().gt[0].forcewake_ns, (i + 1) * MS);
	}
}

TEST(rc6_begins_after_the_hysteresis, BOTH)
{
	write32(FORCEWAKE_MT, MASKED_ENABLE(FORCEWAKE_KERNEL));
	enable_rc6(0);
	run_for(MS);
	write32(FORCEWAKE_MT, MASKED_DISABLE(FORCEWAKE_KERNEL));
	run_for(HYSTERESIS_NS - 1);
	expect_equal(read32(GEN6_GT_CORE_STATUS), 0);
	run_for(1 + MS);
	expect_equal(read32(GEN6_GT_CORE_STATUS), GEN6_RC6);
	expect_equal(account().gt[0].sleep_ns[PROBE_RC6], MS);
}

TEST(rc6_needs_to_be_enabled_and_idle, BOTH)
{
	struct context context = new_context(VCS);
	uint32_t *spinner = emit_spinner(&context.ring);

	run_for(MS);
	submit(&context);
	enable_rc6(0);
	run_for(MS);
	expect_equal(account().gt[0].sleep_ns[PROBE_RC6], 0);
	*spinner = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect_range(account().gt[0].sleep_ns[PROBE_RC6], 700 * US, MS - HYSTERESIS_NS);
}

TEST(rc6p_follows_rc6_where_it_exists, BOTH)
{
	uint32_t rc6 = read32(GEN6_GT_GFX_RC6), rc6p = read32(GEN6_GT_GFX_RC6p);
	uint32_t rc6pp = read32(GEN6_GT_GFX_RC6pp);

	write32(GEN6_RC6p_THRESHOLD, 400);
	enable_rc6(GEN6_RC_CTL_RC6p_ENABLE);
	run_for(1000 * TICK_NS);
	expect_equal(read32(GEN6_GT_GFX_RC6) - rc6, rig.skl ? 900 : 300);
	expect_equal(read32(GEN6_GT_GFX_RC6p) - rc6p, rig.skl ? 0 : 600);
	expect_equal(read32(GEN6_GT_GFX_RC6pp) - rc6pp, 0);
}

/* As intel_rc6_park() does it */
TEST(rc6_entered_by_software, BOTH)
{
	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_RC6_ENABLE);
	run_for(MS);
	for (unsigned int state = PROBE_RC6; state <= (rig.skl ? PROBE_RC6 : PROBE_RC6PP);
	     state++) {
		write32(GEN6_RC_STATE, (4 + state) << 16);
		run_for(MS);
		expect_equal(account().gt[0].sleep_ns[state], MS);
	}
}

TEST(rc6_registers_read_0_without_forcewake, BOTH)
{
	enable_rc6(0);
	run_for(MS);
	write32(GEN6_RP_UP_THRESHOLD, 11);
	expect_equal(read32(GEN6_RP_UP_THRESHOLD), 0);
	expect_equal(read32(GEN6_RPSTAT1), 0);
	for (unsigned int i = 0; i < rig.engine_count; i++)
		expect_equal(read32(rig.engines[i].base + RING_TIMESTAMP), 0);
	expect(read32(GEN6_RP_STATE_CAP));

	write32(FORCEWAKE_MT, MASKED_ENABLE(FORCEWAKE_KERNEL));
	expect_equal(read32(GEN6_RP_UP_THRESHOLD), 11);
}

static unsigned int readable_engines(void)
{
	unsigned int engines = 0;

	run_for(MS);
	for (unsigned int i = 0; i < rig.engine_count; i++)
		if (read32(rig.engines[i].base + RING_TIMESTAMP))
			engines |= BIT(i);

	return engines;
}

TEST(power_gated_registers_read_0, SKL)
{
	struct context context = new_context(RCS);

	enable_rc6(0);
	write32(FORCEWAKE_MT, MASKED_ENABLE(FORCEWAKE_KERNEL));
	expect_equal(readable_engines(), BIT(RCS) | BIT(BCS) | BIT(VCS) | BIT(VECS));
	write32(GEN9_PG_ENABLE, GEN9_MEDIA_PG_ENABLE);
	expect_equal(readable_engines(), BIT(RCS) | BIT(BCS));
	write32(GEN9_PG_ENABLE, GEN9_MEDIA_PG_ENABLE | GEN9_RENDER_PG_ENABLE);
	expect_equal(readable_engines(), BIT(BCS));
	write32(FORCEWAKE_MEDIA_GEN9, MASKED_ENABLE(FORCEWAKE_KERNEL));
	expect_equal(readable_engines(), BIT(BCS) | BIT(VCS) | BIT(VECS));
	emit_spinner(&context.ring);
	submit(&context);
	expect(readable_engines() & BIT(RCS));
}

TEST(rc6_counter_wraps_within_seconds, BOTH)
{
	uint32_t before = read32(GEN6_GT_GFX_RC6);

	enable_rc6(0);
	run_for(HYSTERESIS_NS + 4000 * MS);
	expect(read32(GEN6_GT_GFX_RC6) < before);
	expect_equal(read32(GEN6_GT_GFX_RC6) - before, 4000 * MS / TICK_NS);
}

TEST(suspended_access_is_reported_and_has_no_effect, BOTH)
{
	uint32_t page = new_page();

	gpu_set_suspended(rig.gpu, true);
	run_for(MS);
	expect(read32(GEN6_GT_GFX_RC6) == UINT32_MAX);
	expect_report("register read at 0x138108 while the device is suspended");
	write32(GEN6_RP_UP_THRESHOLD, 11);
	expect_report("register write at 0xa02c");
	gpu_aperture_write(rig.gpu, page, 11, 4);
	expect_report("aperture access");
	expect_equal(account().suspended_ns, MS);

	gpu_set_suspended(rig.gpu, false);
	run_for(MS);
	expect_equal(read32(GEN6_RP_UP_THRESHOLD), 0);
	expect_equal(*cpu(page), 0);
	expect_equal(account().suspended_ns, MS);
}

TEST(suspend_while_busy_is_reported, BOTH)
{
	struct context context = new_context(BCS);

	emit_spinner(&context.ring);
	execute(&context);
	gpu_set_suspended(rig.gpu, true);
	expect_report("suspended while bcs0 is busy");
}
