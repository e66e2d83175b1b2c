// SPDX-License-Identifier: GPL-2.0-or-later
/* Register access, and the account that the probe shows. */
#include <string.h>

#include "rig.h"

TEST(registers_take_every_width_and_are_counted, BOTH)
{
	uint32_t offset = rig.engines[RCS].base + RING_CS_GPR(0);

	gpu_mmio_write(rig.gpu, offset, 0x1122334455667788, 8);
	gpu_mmio_write(rig.gpu, offset + 1, 0xaa, 1);
	gpu_mmio_write(rig.gpu, offset + 6, 0xbbcc, 2);
	expect(gpu_mmio_read(rig.gpu, offset, 8) == 0xbbcc33445566aa88);
	expect(gpu_mmio_read(rig.gpu, offset + 2, 1) == 0x66);
	expect_equal(account().register_writes, 3);
	expect_equal(account().register_reads, 2);

	expect(!read32(2 << 20));
	expect_report("no register at 0x200000");
}

TEST(pcode_answers_at_once, BOTH)
{
	write32(GEN6_PCODE_DATA, 11);
	write32(GEN6_PCODE_MAILBOX, GEN6_PCODE_READY | 0x1a);
	expect_equal(read32(GEN6_PCODE_MAILBOX), 0);
	expect_equal(read32(GEN6_PCODE_DATA), rig.skl ? 350 / 50 << 8 : 0);
}

TEST(probe_shows_the_latched_account_and_refuses_nonsense, BOTH)
{
	run_for(MS);
	expect_equal(account().cpu_instructions, 3 * MS);
	run_for(MS);
	expect_equal(gpu_probe_read(rig.gpu, offsetof(struct probe_registers, account.time_ns)),
		     MS);
	expect_equal(gpu_probe_read(rig.gpu, sizeof(struct probe_registers)), 0);

	probe_set(hang, PROBE_ENGINE(RCS, 1));
	expect_report("no engine 1");
	probe_set(account, 1);
	expect_report("no control");
}

TEST(a_late_host_does_not_end_a_batch_in_the_past, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t *end = emit_spinner(&context.ring);
	uint64_t before;

	execute(&context);
	before = engine_account(RCS).busy_ns;
	*end = MI_BATCH_BUFFER_END;
	gpu_stall_until(rig.gpu, rig.now += 4 * MS);
	expect(!is_idle(&context));

	run_for(MS);
	expect(is_idle(&context));
	expect_range(engine_account(RCS).busy_ns - before, 4 * MS, 4 * MS + 20 * US);
}

TEST(time_in_the_ring_is_busy_but_no_batch_time, BOTH)
{
	struct context context = new_context(RCS);
	uint32_t *end = emit_spinner(&context.ring);

	execute(&context);
	run_for(2 * MS);
	*end = MI_BATCH_BUFFER_END;
	run_for(MS);
	expect(is_idle(&context));
	expect_range(engine_account(RCS).batch_ns, 2 * MS, engine_account(RCS).busy_ns - 1);
}

static void run_in_steps(uint64_t ns, uint64_t step)
{
	for (uint64_t done = 0; done < ns; done += step)
		run_for(step);
}

/* Asleep, a semaphore for 2 ms, the display for 3 ms, and asleep again. */
static struct probe_account mixed_load(uint64_t step)
{
	struct context context = new_context(RCS);
	uint32_t page = new_page();

	write32(GEN6_RC_IDLE_HYSTERSIS, 100);
	write32(GEN6_RC_CONTROL, GEN6_RC_CTL_HW_ENABLE | GEN6_RC_CTL_RC6_ENABLE);
	run_in_steps(MS, step);
	emit_wait_above(&context.ring, page, 0);
	emit(&context.ring, MI_WAIT_FOR_EVENT | BIT(3));
	submit(&context);
	run_in_steps(2 * MS, step);
	*cpu(page) = 1;
	run_in_steps(3 * MS, step);
	probe_set(display_event, 1);
	run_in_steps(4 * MS, step);
	return account();
}

TEST(account_adds_up, BOTH)
{
	struct probe_account total = mixed_load(MS);
	const struct probe_engine_account *render = &total.engine[PROBE_ENGINE(RCS, 0)];
	uint64_t awake = render->busy_ns + 2 * 100 * 1280;

	expect_equal(total.time_ns, 10 * MS);
	expect_equal(total.gt[0].sleep_ns[PROBE_RC6] + awake, total.time_ns);
	expect_equal(total.gt[0].actual_mhz_ns, 350 * awake);
	expect_range(render->busy_ns, 5 * MS, 5 * MS + 5 * US);
	expect_range(render->semaphore_ns, 2 * MS - 5 * US, 2 * MS + 100 * US);
	expect_range(render->busy_ns - render->semaphore_ns - render->event_wait_ns, 0, 5 * US);
	expect_equal(total.engine[PROBE_ENGINE(BCS, 0)].busy_ns, 0);
}

TEST(account_is_the_same_however_often_the_host_calls, BOTH)
{
	struct probe_account coarse = mixed_load(MS), fine;

	power_off();
	power_on(rig.skl ? "skl" : "ivb");
	fine = mixed_load(500);
	expect(!memcmp(&coarse, &fine, sizeof(fine)));
}
