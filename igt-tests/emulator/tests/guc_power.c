// SPDX-License-Identifier: GPL-2.0-or-later
/* The clock and RC6, when the GuC is in charge of them. */
#include "guc_rig.h"

static uint32_t requested_mhz(void)
{
	return ((read32(GEN6_RPNSWREQ) >> 23) * 50 + 1) / 3;
}

static void set(uint32_t parameter, uint32_t value)
{
	expect_equal(ask(PC_SLPC_REQUEST, SLPC_EVENT_PARAMETER_SET, parameter, value), HXG_SUCCESS);
}

TEST(slpc_follows_the_load_and_then_rests, DG2)
{
	struct context context;
	uint32_t *spinner;

	boot_guc(0);
	expect_equal(cpu(guc.slpc)[1], 3);
	expect_equal(requested_mhz(), 600);

	context = register_context(RCS, 1);
	spinner = emit_spinner(&context.ring);
	enable_context(&context);
	run_for(15 * MS);
	expect_range(requested_mhz(), 650, 2400);
	run_for(100 * MS);
	expect_equal(requested_mhz(), 2450);
	set(SLPC_PARAM_MAX, 1100);
	expect_equal(requested_mhz(), 1100);

	*spinner = MI_BATCH_BUFFER_END;
	run_for(200 * MS);
	expect_equal(requested_mhz(), 600);
	expect_equal(gpu_next_event(rig.gpu), GPU_NEVER);
}

TEST(slpc_stays_at_the_efficient_clock_unless_told_to_ignore_it, DG2)
{
	boot_guc(0);
	set(SLPC_PARAM_MIN, 400);
	set(SLPC_PARAM_MAX, 400);
	expect_equal(requested_mhz(), 600);
	set(SLPC_PARAM_IGNORE_EFFICIENT_FREQUENCY, 1);
	expect_equal(requested_mhz(), 400);

	set(SLPC_PARAM_MAX, 1100);
	ask(PC_SLPC_REQUEST, SLPC_EVENT_QUERY_TASK_STATE, guc.slpc, 0);
	expect_equal(cpu(guc.slpc)[33], (400 * 3 / 50) << 8 | 1100 * 3 / 50);
}

TEST(guc_rc_sleeps_when_idle_and_hides_the_request, GEN12)
{
	boot_guc(0);
	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_RC6_ENABLE);
	write32(GEN6_RC_STATE, 0);
	run_for(MS);
	expect_equal(account().gt[0].sleep_ns[PROBE_RC6], 0);

	write32(FORCEWAKE_MT, MASKED_ENABLE(FORCEWAKE_KERNEL));
	expect_equal(ask(SETUP_PC_GUCRC, 1), HXG_SUCCESS);
	write32(FORCEWAKE_MT, MASKED_DISABLE(FORCEWAKE_KERNEL));
	run_for(MS);
	expect_equal(account().gt[0].sleep_ns[PROBE_RC6], MS - 32 * US);
	expect_equal(read32(GEN6_RPNSWREQ), 0);
	expect_equal(read32(MISC_STATUS0), 0);

	write32(FORCEWAKE_MT, MASKED_ENABLE(FORCEWAKE_KERNEL));
	expect(read32(GEN6_RPNSWREQ) && read32(MISC_STATUS0));
}

TEST(guc_rc_ends_when_the_guc_is_reset, TGL)
{
	boot_guc(0);
	expect_equal(ask(SETUP_PC_GUCRC, 1), HXG_SUCCESS);
	write32(GEN6_GDRST, GEN11_GRDOM_GUC);
	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_RC6_ENABLE);
	run_for(MS);
	expect_equal(account().gt[0].sleep_ns[PROBE_RC6], 0);
}
