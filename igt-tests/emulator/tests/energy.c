// SPDX-License-Identifier: GPL-2.0-or-later
/* Energy, and the reasons for throttling. */
#include "rig.h"

#define SECOND (1000 * MS)

static bool is_card(void)
{
	return rig.platform->local_memory == LOCAL_DISCRETE;
}

static uint32_t read_energy(void)
{
	return is_card() ? read32(PCU_PACKAGE_ENERGY_STATUS) :
			   gpu_msr_read(rig.gpu, MSR_PP1_ENERGY_STATUS);
}

static uint32_t units_per_joule(void)
{
	uint32_t units = is_card() ? read32(PCU_PACKAGE_POWER_SKU_UNIT) :
				     gpu_msr_read(rig.gpu, MSR_RAPL_POWER_UNIT);

	return 1u << (units >> 8 & 0x1f);
}

TEST(energy_counts_in_its_unit_and_soon_wraps, BOTH | GEN12)
{
	uint32_t before = read_energy();

	probe_set(power_mw, 25000);
	run_for(2 * SECOND);
	expect(read_energy() < before);
	expect_equal(read_energy() - before,
		     account().energy_stepped_nj * units_per_joule() / SECOND);
	expect_equal(account().energy_nj, 50 * SECOND);
	expect_equal(!gpu_msr_read(rig.gpu, MSR_RAPL_POWER_UNIT), is_card());
}

TEST(energy_counts_in_steps_but_is_used_steadily, BOTH | GEN12)
{
	const uint64_t watts = 25, look_ns = MS / 10;
	unsigned int steps = 0;

	probe_set(power_mw, 1000 * watts);
	for (uint64_t ns = look_ns; ns <= SECOND; ns += look_ns) {
		uint32_t before = read_energy();

		run_for(look_ns);
		steps += read_energy() != before;
		expect_equal(account().energy_nj, watts * ns);
		expect_equal(account().energy_stepped_nj, watts * (ns - ns % PROBE_ENERGY_STEP_NS));
	}
	expect_equal(steps, 1024);
}

TEST(energy_follows_the_load, BOTH | GEN12)
{
	struct context context = new_context(BCS);
	uint64_t idle;

	run_for(MS);
	idle = account().energy_nj;
	emit_wait_above(&context.ring, new_page(), 0);
	execute(&context);
	expect(idle && account().energy_nj - idle > idle * 3 / 2);
}

TEST(energy_can_run_and_restart_in_suspend, DG2)
{
	uint32_t before = read_energy();

	probe_set(suspended_power_mw, 2000);
	for (unsigned int restarts = 0; restarts < 2; restarts++) {
		probe_set(energy_restarts, restarts);
		gpu_set_suspended(rig.gpu, true);
		run_for(SECOND);
		gpu_set_suspended(rig.gpu, false);
		expect_equal(read_energy(), restarts ? 0 : before + 2 * units_per_joule());
	}
	expect_equal(account().energy_nj, 4 * SECOND);
}

TEST(throttling_halves_the_clock_and_is_logged, GEN12)
{
	write32(GEN6_RPNSWREQ, (1200 * 3 / 50) << 23);
	probe_set(throttle_reasons[0], BIT(1) | BIT(10));
	run_for(MS);
	expect_equal(read32(GT0_PERF_LIMIT_REASONS), 0x04020402);
	expect_equal(read32(MTL_MEDIA_PERF_LIMIT_REASONS), 0);

	/* A bit that is no known reason */
	probe_set(throttle_reasons[0], BIT(2));
	run_for(MS);
	probe_set(throttle_reasons[0], 0);
	write32(GT0_PERF_LIMIT_REASONS, ~BIT(17));
	expect_equal(read32(GT0_PERF_LIMIT_REASONS), 0x04040000);

	expect_equal(account().gt[0].actual_mhz_ns, 2 * 600 * MS);
	expect_equal(account().gt[0].throttled_ns, MS);
	expect_equal(account().gt[0].throttled_idle_ns, MS);
	expect_equal(account().gt[0].throttle_reason_ns[10], MS);
}

TEST(throttling_shows_in_an_msr_on_skylake, SKL)
{
	write32(GEN6_RPNSWREQ, (1100 * 3 / 50) << 23);
	probe_set(throttle_reasons[0], BIT(1) | BIT(10));
	run_for(MS);
	expect_equal(gpu_msr_read(rig.gpu, MSR_GFX_PERF_LIMIT_REASONS), 0x04020402);
	expect_equal(read32(GT0_PERF_LIMIT_REASONS), 0);
	expect_equal(account().gt[0].actual_mhz_ns, 550 * MS);
	expect_equal(account().gt[0].throttled_ns, MS);

	probe_set(throttle_reasons[0], 0);
	expect_equal(gpu_msr_read(rig.gpu, MSR_GFX_PERF_LIMIT_REASONS), 0x04020000);
}

TEST(throttling_needs_a_gt_that_reports_it, IVB)
{
	probe_set(throttle_reasons[0], 1);
	expect_report("cannot be throttled");
	probe_set(throttle_reasons[1], 1);
	expect_report("no GT 1");
}
