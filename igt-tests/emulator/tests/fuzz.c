// SPDX-License-Identifier: GPL-2.0-or-later
/* Seeded nonsense. The sanitizers and the time limit judge it, and the account must stay sane. */
#include "guc_rig.h"

static uint64_t seed = 0x1915;

static uint32_t random32(void)
{
	seed = seed * 6364136223846793005u + 1442695040888963407u;
	return seed >> 32;
}

#define pick(array) ((array)[random32() % ARRAY_SIZE(array)])

/* Mostly values that mean something, or nothing would get past the first check. */
static uint32_t random_value(void)
{
	switch (random32() % 8) {
	case 0:
		return random32();
	case 1:
		return UINT32_MAX;
	case 2:
		return random32() % 16;
	case 3:
	case 4:
		return 0;
	default:
		return random32() % RAM_SIZE;
	}
}

static uint32_t random_register(void)
{
	static const uint32_t of_engine[] = {
		RING_TAIL,	  RING_HEAD,
		RING_START,	  RING_CTL,
		RING_MI_MODE,	  RING_RESET_CTL,
		RING_MODE_GEN7,	  RING_ELSP,
		RING_PP_DIR_BASE, RING_CONTEXT_STATUS_PTR,
	};
	static const uint32_t blocks[] = { 0x9400,  0xa000,  0xa100,   0xa200,	 0x44000,
					   0x44200, 0x44300, 0x138000, 0x138100, 0x1fff80 };
	uint32_t base = rig.engines[random32() % rig.engine_count].base;

	switch (random32() % 4) {
	case 0:
		return base + random32() % 0x200 * 4;
	case 1:
		return pick(blocks) + random32() % 0x40 * 4;
	default:
		return base + pick(of_engine);
	}
}

static void expect_sane_account(void)
{
	struct probe_account total = account();
	uint64_t awake = rig.now;

	expect_equal(total.time_ns, rig.now);
	for (unsigned int state = 0; state < PROBE_SLEEP_STATES; state++)
		awake -= total.gt[0].sleep_ns[state];
	expect_range(total.gt[0].actual_mhz_ns, 300 * awake, rig.platform->clock.max_mhz * awake);
	expect_range(total.gt[0].forcewake_ns, 0, awake);
	expect_equal(total.interrupts, rig.interrupts);
	for (unsigned int i = 0; i < PROBE_ENGINES; i++)
		expect_range(total.engine[i].busy_ns,
			     total.engine[i].semaphore_ns + total.engine[i].event_wait_ns, awake);
}

static void power_cycle(void)
{
	expect_sane_account();
	power_off();
	power_on(rig.platform->name);
}

TEST(fuzz_register_accesses, BOTH)
{
	for (unsigned int round = 0; round < 10; round++) {
		for (unsigned int i = 0; i < rig.engine_count; i++)
			new_context(i);

		for (unsigned int i = 0; i < 5000; i++) {
			unsigned int size = random32() % 2 ? 4 : 1 << random32() % 4;
			uint32_t offset = random_register();

			offset = (offset + random32() % 4) & ~(size - 1);
			if (random32() % 4)
				gpu_mmio_write(rig.gpu, offset,
					       random_value() * UINT64_C(0x100000001) &
						       UINT64_MAX >> (64 - 8 * size),
					       size);
			else
				expect_range(gpu_mmio_read(rig.gpu, offset, size), 0,
					     UINT64_MAX >> (64 - 8 * size));

			if (i % 100 == 0)
				write32(GEN6_GDRST, random32() % 32);
			if (i % 50 == 0)
				gpu_probe_write(rig.gpu, random32() % 5 * 8, i % 13);
			if (i % 20 == 0)
				gpu_set_suspended(rig.gpu, random32() % 16 == 0);
			run_for(random32() % 500);
		}
		power_cycle();
	}
}

static void emit_random_command(struct buffer *buffer)
{
	static const uint32_t headers[] = {
		MI_USER_INTERRUPT,
		MI_WAIT_FOR_EVENT,
		MI_ARB_CHECK,
		MI_ARB_ON_OFF,
		MI_BATCH_BUFFER_END,
		MI_SEMAPHORE_MBOX,
		MI_SET_CONTEXT,
		MI_SEMAPHORE_WAIT,
		MI_STORE_DWORD_IMM_GEN4,
		MI_STORE_DWORD_INDEX,
		MI_LOAD_REGISTER_IMM(1),
		MI_STORE_REGISTER_MEM,
		MI_FLUSH_DW,
		MI_LOAD_REGISTER_MEM,
		MI_LOAD_REGISTER_REG,
		MI_BATCH_BUFFER_START,
		MI_ATOMIC_INLINE,
		MI_CONDITIONAL_BATCH_BUFFER_END | 1,
		GFX_OP_PIPE_CONTROL(5),
		GFX_OP_3DSTATE_VF_STATISTICS,
		GEN8_3DSTATE_VF_TOPOLOGY,
		GEN7_3DPRIMITIVE,
		MI_INSTR(0x0c, 0), /* MI_PREDICATE */
		MI_INSTR(0x1a, 2), /* MI_MATH */
		MI_INSTR(0x2e, 3), /* MI_COPY_MEM_MEM */
		XY_COLOR_BLT_CMD | 5,
		0x7105000d, /* GPGPU_WALKER */
		0x71280005, /* MFD_AVC_BSD_OBJECT */
	};
	uint32_t header = pick(headers), value = random_value();

	switch (random32() % 8) {
	case 0:
		emit(buffer, MI_LOAD_REGISTER_IMM(1), random_register(), value);
		return;
	case 1:
		emit_draw(buffer, 1 + value % 6, value, value % 5 ? 1 : UINT32_MAX);
		return;
	case 2:
		emit_store(buffer, random32() % RAM_SIZE, value);
		return;
	case 3:
		header |= random32() & (header >> 29 ? 0xffff : 0x7fffff);
		break;
	default:
		header += random32() % 2;
		if (!(header >> 29))
			header |= random32() & 0x70f100;
	}

	emit(buffer, header);
	for (unsigned int i = 0; i <= (header & 7); i++) {
		value = random_value();
		emit(buffer, value);
	}
}

TEST(fuzz_command_streams, BOTH | TGL)
{
	uint64_t batches = 0;

	for (unsigned int round = 0; round < 40; round++) {
		for (unsigned int i = 0; i < 25; i++) {
			unsigned int engine = i % 2 ? RCS : random32() % rig.engine_count;
			struct context contexts[2] = { new_context(engine), new_context(engine) };

			for (size_t n = 0; n < ARRAY_SIZE(contexts); n++) {
				struct buffer batch = new_batch();

				while (batch.used < 100)
					emit_random_command(&batch);
				emit_start(&batch, &batch, 0);
				if (random32() % 4 == 0)
					emit_random_command(&contexts[n].ring);
				emit_start(&contexts[n].ring, &batch, 0);
				submit(&contexts[n]);
				run_for(20 * US);
				probe_set(display_event, 1);
			}
			write32(GEN6_GDRST, GEN6_GRDOM_FULL);
		}
		batches += engine_account(RCS).batches;
		power_cycle();
	}
	expect(batches > 100);
}

static void send_random_message(const struct context *context)
{
	static const struct {
		uint32_t action;
		size_t length;
	} actions[] = {
		{ GLOBAL_SCHED_POLICY_CHANGE, 2 },
		{ UPDATE_SCHEDULING_POLICIES_KLV, 4 },
		{ SCHED_CONTEXT, 2 },
		{ SCHED_CONTEXT_MODE_SET, 3 },
		{ UPDATE_CONTEXT_POLICIES, 4 },
		{ PC_SLPC_REQUEST, 4 },
		{ SETUP_PC_GUCRC, 2 },
		{ AUTHENTICATE_HUC, 2 },
		{ REGISTER_CONTEXT, 12 },
		{ DEREGISTER_CONTEXT, 2 },
		{ SET_ENG_UTIL_BUFF, 3 },
		{ TLB_INVALIDATION, 3 },
	};
	size_t which = random32() % ARRAY_SIZE(actions);
	uint32_t dwords[16] = { actions[which].action };

	for (size_t i = 1; i < ARRAY_SIZE(dwords); i++)
		dwords[i] = random_value();
	if (random32() % 2)
		dwords[1] = context->id;
	send_dwords(dwords, random32() % 8 ? actions[which].length : 1 + random32() % 15);
}

static void disturb_guc(void)
{
	static const uint32_t actions[] = { SELF_CFG, CONTROL_CTB, GET_HWCONFIG,
					    CLIENT_SOFT_RESET };
	uint32_t action = pick(actions), key = KLV(0x902 + random32() % 7, 2),
		 value = random_value();

	switch (random32() % 4) {
	case 0:
		send_mmio(action, action == SELF_CFG ? key : value % 2, value, 0);
		break;
	case 1:
		cpu(guc.h2g)[guc.h2g_desc->tail % BUFFER_DWORDS] = value;
		guc.h2g_desc->tail += 1 + value % 4;
		break;
	case 2:
		write32(GEN6_GDRST, value % 64);
		break;
	default:
		probe_set(hang, value % PROBE_ENGINES);
	}
}

static void drive_guc(struct context *context)
{
	uint32_t choice = random32() % 200, value = random32();

	if (choice < 60) {
		emit(&context->ring, MI_ARB_ON_OFF | (value % 4 != 0), MI_NOOP);
		emit_draw(&context->ring, POINTLIST, value % 20000, 1);
		publish_tail(context);
		tell(SCHED_CONTEXT, context->id);
	} else if (choice < 120) {
		tell(SCHED_CONTEXT_MODE_SET, context->id, value % 4 != 0);
	} else if (choice < 150) {
		tell(UPDATE_CONTEXT_POLICIES, context->id, KLV(0x2001 + choice % 3, 1),
		     value % (choice % 3 == 2 ? 4 : 300));
	} else if (choice < 155) {
		tell(PC_SLPC_REQUEST, SLPC_EVENT_PARAMETER_SET, 6 + choice % 2, value % 3000);
	} else if (choice < 199) {
		send_random_message(context);
	} else {
		disturb_guc();
	}
}

TEST(fuzz_guc_messages, TGL | DG2)
{
	uint64_t busy_ns = 0;

	for (unsigned int round = 0; round < 40; round++) {
		struct context contexts[6];

		boot_guc(0);
		for (size_t n = 0; n < ARRAY_SIZE(contexts); n++)
			contexts[n] = n < 4 ? register_context(RCS, 1) : register_context(VCS, 3);

		for (unsigned int i = 0; i < 500; i++) {
			drive_guc(&pick(contexts));
			guc.g2h_desc->head = guc.g2h_desc->tail;
		}
		busy_ns += engine_account(RCS).busy_ns;
		power_cycle();
	}
	expect(busy_ns > 40 * MS);
}
