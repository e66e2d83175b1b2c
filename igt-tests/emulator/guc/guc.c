// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Evidence: i915's intel_guc_reg.h, intel_uc.c, intel_uc_fw.c, intel_guc_fw.c, intel_guc.c
 * and intel_wopcm.c.
 */
#include "guc.h"

#define GUC_STATUS 0xc000
#define STATUS_IN_RESET 1
#define STATUS_READY 0x8000f0ec
#define STATUS_BAD_SIGNATURE 0x400000a0

#define WOPCM_SIZE 0xc050
#define WOPCM_OFFSET 0xc340
#define WOPCM_LOCKED FLAG(0)

#define DMA_SOURCE 0xc300
#define DMA_CONTROL 0xc314
#define DMA_START FLAG(0)
#define DMA_GUC FLAG(4)
#define DMA_HUC FLAG(9)

/* What the driver tells the firmware at boot */
#define BOOT_PARAMETERS 0xc180
#define BOOT_WORKAROUNDS 0xc188
#define HOLD_SWITCHOUT (FLAG(16) | FLAG(17))
#define BOOT_FEATURES 0xc18c
#define FEATURE_SLPC FLAG(2)
#define FEATURE_NO_SCHEDULER FLAG(14)
#define BOOT_ADS 0xc194

/* In a firmware file's header */
#define HEADER_VERSION 64
#define MAJOR_VERSION 70

/* The clock of the usage records */
#define MISC_STATUS0 0xa500

#define MAILBOX_DWORDS 4
#define MESSAGE_LATENCY_NS (5 * MICROSECOND)

void guc_reset(struct guc *guc)
{
	struct firmware *firmware = &guc->firmware;

	if (guc->running)
		scheduler_stop(&firmware->scheduler);
	rc6_hand_to_guc(&guc->power->rc6, false);

	guc->running = false;
	guc->next_look = GPU_NEVER;
	*gt_reg(guc->gt, GUC_STATUS) = STATUS_IN_RESET;
	*gt_reg(guc->gt, HUC_LOAD_INFO) = 0;
	*firmware = (struct firmware){
		.gt = guc->gt,
		.rc6 = &guc->power->rc6,
		.ads.space = &guc->space,
		.transport = {
			.gt = guc->gt,
			.space = &guc->space,
			.irq = guc->engines->all->irq,
			.irq_source = &guc->irq_source,
		},
		.scheduler = {
			.chip = guc->gt->chip,
			.transport = &firmware->transport,
			.ads = &firmware->ads,
			.contexts = &guc->contexts,
			.next_event = GPU_NEVER,
		},
		.slpc = { .space = &guc->space, .rps = &guc->power->rps, .next_event = GPU_NEVER },
	};
}

static const char *obstacle_to_boot(const struct guc *guc)
{
	uint64_t header = *gt_reg(guc->gt, DMA_SOURCE);

	if (*gt_reg(guc->gt, GUC_STATUS) != STATUS_IN_RESET)
		return "it was not reset first";
	if (!(*gt_reg(guc->gt, WOPCM_SIZE) & *gt_reg(guc->gt, WOPCM_OFFSET) & WOPCM_LOCKED))
		return "it has no memory in the WOPCM";
	if (gtt_load(&guc->space, header + HEADER_VERSION) >> 16 != MAJOR_VERSION)
		return "the firmware is not of version 70";

	return NULL;
}

static void start_firmware(struct guc *guc)
{
	struct firmware *firmware = &guc->firmware;
	uint32_t features = *gt_reg(guc->gt, BOOT_FEATURES);
	const char *obstacle = obstacle_to_boot(guc);

	*gt_reg(guc->gt, GUC_STATUS) = obstacle ? STATUS_BAD_SIGNATURE : STATUS_READY;
	if (obstacle) {
		chip_report(guc->gt->chip, "GuC: cannot boot: %s", obstacle);
		return;
	}

	guc->running = true;
	firmware->has_slpc = features & FEATURE_SLPC;
	firmware->ads.address = (uint64_t)(*gt_reg(guc->gt, BOOT_ADS) >> 1) * PAGE_BYTES;
	if (features & FEATURE_NO_SCHEDULER)
		return;

	firmware->scheduler.holds_switchout = *gt_reg(guc->gt, BOOT_WORKAROUNDS) & HOLD_SWITCHOUT;
	firmware->scheduler.resets_engines =
		ads_allows_engine_reset(&firmware->ads, ads_policies(&firmware->ads));
	for (unsigned int i = 0; i < guc->engine_count; i++)
		scheduler_take_engine(&firmware->scheduler, &guc->engines[i]);
}

static void write_dma_control(void *block, uint32_t offset, uint32_t value)
{
	struct guc *guc = block;
	uint32_t *control = gt_reg(guc->gt, DMA_CONTROL);

	chip_write_masked(guc->gt->chip, offset, value);
	if (!(*control & DMA_START))
		return;

	*control &= ~DMA_START;
	if (*control & DMA_GUC)
		start_firmware(guc);
	else if (*control & DMA_HUC)
		guc->firmware.has_huc = true;
}

static void write_once(void *chip, uint32_t offset, uint32_t value)
{
	if (!(*reg(chip, offset) & WOPCM_LOCKED))
		*reg(chip, offset) = value | WOPCM_LOCKED;
}

static uint32_t read_clock(void *chip, uint32_t offset)
{
	return (uint32_t)(chip_timestamp(chip) >> (offset % 8 * 8));
}

static void read_command_buffer(struct guc *guc)
{
	struct firmware *firmware = &guc->firmware;
	struct message message;

	guc->next_look = GPU_NEVER;
	/* A request can write to the buffer, so that it might never be empty. */
	for (uint32_t left = firmware->transport.from_host.dwords;
	     left && transport_receive(&firmware->transport, &message); left--) {
		uint32_t reply = firmware_handle(firmware, COMMAND_BUFFER, &message);

		if (message.dword[0] >> 28 != FAST_REQUEST || (reply >> 28 & 7) != SUCCESS)
			transport_reply(&firmware->transport, message.fence, reply);
	}

	scheduler_run(&firmware->scheduler);
	slpc_run(&firmware->slpc);
}

static void write_doorbell(void *block, uint32_t offset, uint32_t value)
{
	struct guc *guc = block;
	uint32_t *mailbox = gt_reg(guc->gt, guc->gt->info->guc->mailbox);
	struct message message = { .length = MAILBOX_DWORDS };

	if (!guc->running)
		return;

	/* On a card the driver stores 0 there, as a write barrier. */
	if (!mailbox[0] || (mailbox[0] & MESSAGE_FROM_GUC)) {
		guc->next_look = min_u64(guc->next_look, guc->gt->chip->now + MESSAGE_LATENCY_NS);
		return;
	}

	for (unsigned int i = 0; i < MAILBOX_DWORDS; i++)
		message.dword[i] = mailbox[i];
	/* What was sent earlier comes first, since this may disable the buffers. */
	read_command_buffer(guc);
	mailbox[0] = firmware_handle(&guc->firmware, MAILBOX, &message);
}

uint64_t guc_next_event(const struct guc *guc)
{
	const struct firmware *firmware = &guc->firmware;

	return min_u64(guc->next_look,
		       min_u64(firmware->scheduler.next_event, firmware->slpc.next_event));
}

void guc_run(struct guc *guc)
{
	uint64_t now = guc->gt->chip->now;

	if (guc->next_look <= now)
		read_command_buffer(guc);
	if (guc->firmware.scheduler.next_event <= now)
		scheduler_run(&guc->firmware.scheduler);
	slpc_run(&guc->firmware.slpc);
}

static void claim_registers(struct guc *guc)
{
	const struct gt *gt = guc->gt;
	const struct claim claims[] = {
		{ gt_offset(gt, MISC_STATUS0), 2, gt->chip, read_clock, NULL },
		{ gt_offset(gt, GUC_STATUS), 1, gt->chip, NULL, chip_write_ignored },
		{ gt_offset(gt, WOPCM_SIZE), 1, gt->chip, NULL, write_once },
		{ gt_offset(gt, BOOT_PARAMETERS), 16, guc, NULL, NULL },
		{ gt_offset(gt, HUC_LOAD_INFO), 1, gt->chip, NULL, chip_write_ignored },
		{ gt_offset(gt, DMA_SOURCE), 5, guc, NULL, NULL },
		{ gt_offset(gt, DMA_CONTROL), 1, guc, NULL, write_dma_control },
		{ gt_offset(gt, WOPCM_OFFSET), 1, gt->chip, NULL, write_once },
		{ gt->info->guc->mailbox, MAILBOX_DWORDS, guc, NULL, NULL },
		{ gt->info->guc->doorbell, 1, guc, NULL, write_doorbell },
	};

	for (size_t i = 0; i < COUNT_OF(claims); i++)
		chip_claim_range(gt->chip, claims[i]);
}

void guc_init(struct guc *guc, struct gt_power *power, struct engine *engines,
	      unsigned int engine_count)
{
	const struct gt *gt = power->rc6.gt;
	const struct guc_info *info = gt->info->guc;

	guc->gt = gt;
	guc->power = power;
	guc->engines = engines;
	guc->engine_count = engine_count;
	guc->irq_source = (struct irq_source){ .shift = info->irq_shift, .identity = &info->irq };
	guc->space = (struct address_space){ .chip = gt->chip, .user = "GuC" };
	irq_add_source(engines->all->irq, &guc->irq_source);
	claim_registers(guc);
	guc_reset(guc);

	if (info->bios_owns_wopcm && gt->chip->host.bios_locks_wopcm) {
		*gt_reg(gt, WOPCM_OFFSET) = (512 << 10) | WOPCM_LOCKED;
		*gt_reg(gt, WOPCM_SIZE) = (1024 << 10) | WOPCM_LOCKED;
	}
}
