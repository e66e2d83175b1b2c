// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "guc_rig.h"

struct guc_rig guc;

static uint32_t new_pages(unsigned int count)
{
	uint32_t first = new_page();

	while (--count)
		new_page();
	return first;
}

unsigned int guc_class(unsigned int engine)
{
	static const uint8_t classes[] = { [RCS] = 0, [VCS] = 1, [VECS] = 2, [BCS] = 3, [CCS] = 4 };

	return classes[engine];
}

static uint32_t new_ads(void)
{
	uint32_t address = new_pages(2);
	struct guc_ads *ads = (void *)cpu(address);
	uint8_t(*mapping_table)[32];

	guc.policies = new_page();
	ads->scheduler_policies = guc.policies;
	ads->gt_system_info = new_page();
	mapping_table = (void *)cpu(ads->gt_system_info);
	memset(mapping_table, 32, 16 * sizeof(*mapping_table));
	for (unsigned int engine = RCS; engine <= CCS; engine++)
		mapping_table[guc_class(engine)][0] = 0;
	mapping_table[guc_class(VCS)][1] = 2;

	/* One register of one engine is to outlast a reset. */
	ads->reg_state_list[guc_class(RCS)][0].address = new_page();
	ads->reg_state_list[guc_class(RCS)][0].count = 1;
	*cpu(ads->reg_state_list[guc_class(RCS)][0].address) =
		rig.engines[RCS].status_page_register;

	return address;
}

void prepare_guc(unsigned int gt)
{
	uint32_t firmware = new_page();

	guc = (struct guc_rig){
		.gsi = gt ? MTL_MEDIA_GSI_BASE : 0,
		.mailbox = gt ? MEDIA_SOFT_SCRATCH : GEN11_SOFT_SCRATCH,
		.doorbell = gt ? MEDIA_GUC_HOST_INTERRUPT : GEN11_GUC_HOST_INTERRUPT,
	};
	cpu(firmware)[16] = 70 << 16;
	write32(guc.gsi + GEN6_GDRST, GEN11_GRDOM_GUC);
	write32(guc.gsi + GUC_WOPCM_SIZE, 1 << 20);
	write32(guc.gsi + DMA_GUC_WOPCM_OFFSET, 1 << 19);
	write32(guc.gsi + SOFT_SCRATCH(1 + GUC_CTL_WA), GUC_WA_HOLD_CCS_SWITCHOUT);
	write32(guc.gsi + SOFT_SCRATCH(1 + GUC_CTL_FEATURE), GUC_CTL_ENABLE_SLPC);
	write32(guc.gsi + SOFT_SCRATCH(1 + GUC_CTL_ADS), new_ads() / PAGE_SIZE << 1);
	write32(guc.gsi + DMA_ADDR_0_LOW, firmware);
}

void load_guc(void)
{
	write32(guc.gsi + DMA_CTRL, MASKED_ENABLE(UOS_MOVE | START_DMA));
	write32(guc.gsi + DMA_CTRL, MASKED_DISABLE(UOS_MOVE));
}

static struct guc_ct_buffer_desc *add_buffer(uint32_t key, uint32_t *buffer)
{
	uint32_t descriptor = new_page();

	*buffer = new_page();
	expect_equal(send_mmio(SELF_CFG, KLV(key, 2), *buffer, 0), HXG_SUCCESS | 1);
	expect_equal(send_mmio(SELF_CFG, KLV(key + 1, 2), descriptor, 0), HXG_SUCCESS | 1);
	expect_equal(send_mmio(SELF_CFG, KLV(key + 2, 1), PAGE_SIZE, 0), HXG_SUCCESS | 1);
	return (void *)cpu(descriptor);
}

void boot_guc(unsigned int gt)
{
	prepare_guc(gt);
	load_guc();
	guc.h2g_desc = add_buffer(0x902, &guc.h2g);
	guc.g2h_desc = add_buffer(0x905, &guc.g2h);
	expect_equal(send_mmio(CONTROL_CTB, 1, 0, 0), HXG_SUCCESS);

	guc.records = new_pages(2);
	guc.slpc = new_page();
	expect_equal(ask(SET_ENG_UTIL_BUFF, guc.records, 0), HXG_SUCCESS);
	expect_equal(ask(PC_SLPC_REQUEST, SLPC_EVENT_RESET, guc.slpc, 0), HXG_SUCCESS);
}

uint32_t send_mmio(uint32_t action, uint32_t first, uint32_t second, uint32_t third)
{
	write32(guc.mailbox, action);
	write32(guc.mailbox + 4, first);
	write32(guc.mailbox + 8, second);
	write32(guc.mailbox + 12, third);
	write32(guc.doorbell, 1);
	return read32(guc.mailbox);
}

static void put(uint32_t dword)
{
	cpu(guc.h2g)[guc.h2g_desc->tail % BUFFER_DWORDS] = dword;
	guc.h2g_desc->tail = (guc.h2g_desc->tail + 1) % BUFFER_DWORDS;
}

void post_dwords(const uint32_t *dwords, size_t count)
{
	put(++guc.fence << 16 | count);
	for (size_t i = 0; i < count; i++)
		put(dwords[i]);
	write32(guc.doorbell, 1);
}

void send_dwords(const uint32_t *dwords, size_t count)
{
	post_dwords(dwords, count);
	run_for(20 * US);
}

bool has_message(void)
{
	return guc.g2h_desc->head != guc.g2h_desc->tail;
}

static uint32_t take(void)
{
	uint32_t dword = cpu(guc.g2h)[guc.g2h_desc->head];

	expect(has_message());
	guc.g2h_desc->head = (guc.g2h_desc->head + 1) % BUFFER_DWORDS;
	return dword;
}

uint32_t take_reply(void)
{
	uint32_t header = take();

	expect_equal(header, guc.fence << 16 | 1);
	return take();
}

void expect_event(uint32_t action, uint32_t first)
{
	expect_equal(take(), action == SCHED_CONTEXT_MODE_DONE ? 3 : 2);
	expect_equal(take(), HXG_EVENT | action);
	expect_equal(take(), first);
	if (action == SCHED_CONTEXT_MODE_DONE)
		take();
}

const struct guc_engine_usage_record *usage_record(unsigned int engine, unsigned int logical)
{
	const struct guc_engine_usage_record(*records)[32] = (void *)cpu(guc.records);

	return &records[guc_class(engine)][logical];
}

struct context register_context(unsigned int engine, uint32_t logical_mask)
{
	struct context context = new_context(engine);

	tell(REGISTER_CONTEXT, 1, context.id, guc_class(engine), logical_mask, 0, 0, 0, 0, 0,
	     context.image | GEN8_CTX_VALID, 0);
	return context;
}

void publish_tail(const struct context *context)
{
	*context_register(context, CTX_RING_TAIL) = context->ring.used;
}

void enable_context(const struct context *context)
{
	publish_tail(context);
	tell(SCHED_CONTEXT_MODE_SET, context->id, 1);
	expect_event(SCHED_CONTEXT_MODE_DONE, context->id);
}
