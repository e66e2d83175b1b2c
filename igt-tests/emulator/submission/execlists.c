// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_execlists_submission.c. */
#include "../engine/context_image.h"
#include "execlists.h"

#define DESCRIPTOR_VALID FLAG(0)
#define DESCRIPTOR_FORCE_RESTORE FLAG(2)

#define CSB_OFFSET 0x40
#define CSB_IDLE_TO_ACTIVE FLAG(0)
#define CSB_PREEMPTED FLAG(1)
#define CSB_ELEMENT_SWITCH FLAG(2)
#define CSB_ACTIVE_TO_IDLE FLAG(3)
#define CSB_COMPLETE FLAG(4)
#define CSB_LITE_RESTORE FLAG(15)

static uint32_t status_id(const struct execlists_info *info, uint64_t descriptor)
{
	uint32_t id = descriptor ? (uint32_t)(descriptor >> info->descriptor_id_shift) : UINT32_MAX;

	return (id & info->id_mask) << info->status_id_shift;
}

static uint64_t status_entry(const struct engine *engine, uint32_t event)
{
	const struct execlists_info *info = engine->chip->platform->execlists;
	const struct execlists *execlists = engine->scheduler;
	bool new_queue = event & (CSB_IDLE_TO_ACTIVE | CSB_PREEMPTED);
	uint64_t incoming = new_queue ? execlists->submitted[0] : execlists->active[1];

	if (!info->id_mask)
		return join_dwords(event, (uint32_t)(execlists->active[0] >> 32));

	return join_dwords(status_id(info, incoming), status_id(info, execlists->active[0])) |
	       (new_queue ? info->status_new_queue : 0);
}

static void post_status(struct engine *engine, uint32_t event)
{
	const struct execlists_info *info = engine->chip->platform->execlists;
	struct execlists *execlists = engine->scheduler;
	uint64_t page = *reg(engine->chip, engine->info->status_page_register) & ~0xfffu;
	uint64_t entry = status_entry(engine, event);
	uint32_t pointer = (execlists->csb_pointer + 1) % info->csb_entries;
	struct address slot = { .offset = page + CSB_OFFSET + pointer * sizeof(entry) };
	struct address tail = { .offset = page + info->csb_pointer_dword * sizeof(pointer) };

	gtt_write(&engine->space, slot, &entry, sizeof(entry));
	gtt_write(&engine->space, tail, &pointer, sizeof(pointer));
	execlists->csb_pointer = pointer;
	engine_interrupt(engine, IRQ_CONTEXT_SWITCH);
}

static void promote(struct execlists *execlists)
{
	for (size_t port = 0; port < COUNT_OF(execlists->active); port++) {
		execlists->active[port] = execlists->submitted[port];
		execlists->submitted[port] = 0;
	}
}

static bool is_pending(const struct engine *engine)
{
	const struct execlists *execlists = engine->scheduler;

	return execlists->submitted[0];
}

static void accept(struct engine *engine)
{
	struct execlists *execlists = engine->scheduler;
	uint64_t incoming = execlists->submitted[0];

	if (!incoming)
		return;

	if (!execlists->active[0]) {
		post_status(engine, CSB_IDLE_TO_ACTIVE);
		promote(execlists);
		context_image_load(engine, incoming);
	} else if (context_image_is_loaded(engine, incoming) &&
		   !(incoming & DESCRIPTOR_FORCE_RESTORE)) {
		post_status(engine, CSB_PREEMPTED | CSB_LITE_RESTORE);
		promote(execlists);
		context_image_load_tail(engine);
	}
}

static bool preempt(struct engine *engine)
{
	struct execlists *execlists = engine->scheduler;

	if (!execlists->submitted[0])
		return false;

	context_image_unload(engine);
	post_status(engine, CSB_PREEMPTED);
	promote(execlists);
	context_image_load(engine, execlists->active[0]);

	return true;
}

static bool complete(struct engine *engine)
{
	struct execlists *execlists = engine->scheduler;
	uint64_t next = execlists->active[1];

	if (!execlists->active[0])
		return false;
	if (preempt(engine))
		return true;

	context_image_unload(engine);
	post_status(engine, CSB_COMPLETE | (next ? CSB_ELEMENT_SWITCH : CSB_ACTIVE_TO_IDLE));
	execlists->active[0] = next;
	execlists->active[1] = 0;
	if (next)
		context_image_load(engine, next);

	return next;
}

static void semaphore_blocked(struct engine *engine)
{
	engine_interrupt(engine, IRQ_WAIT_SEMAPHORE);
}

static void reset(struct engine *engine)
{
	struct execlists *execlists = engine->scheduler;

	*execlists = (struct execlists){ .engine = engine };
}

static const struct submission_ops execlists_ops = {
	.uses_images = true,
	.is_pending = is_pending,
	.accept = accept,
	.preempt = preempt,
	.complete = complete,
	.semaphore_blocked = semaphore_blocked,
	.reset = reset,
};

static void submit(struct execlists *execlists, uint64_t first, uint64_t second)
{
	struct engine *engine = execlists->engine;

	if (engine->scheduler != execlists) {
		chip_report(engine->chip, "%s: submission behind the GuC's back",
			    engine->info->name);
		return;
	}
	if (!(*engine_reg(engine, RING_MODE) & engine->chip->platform->execlists->enable) ||
	    !(first & DESCRIPTOR_VALID)) {
		chip_report(engine->chip, "%s: submission with execlists off or with port 0 empty",
			    engine->info->name);
		return;
	}

	execlists->submitted[0] = first;
	execlists->submitted[1] = second & DESCRIPTOR_VALID ? second : 0;
	engine_kick(engine);
}

/* Four writes: port 1 then port 0, the high dword first. */
static void write_submit_port(void *block, uint32_t offset, uint32_t value)
{
	struct execlists *execlists = block;
	const uint32_t *elsp = execlists->elsp;

	execlists->elsp[execlists->elsp_writes++] = value;
	execlists->elsp_writes %= COUNT_OF(execlists->elsp);
	if (!execlists->elsp_writes)
		submit(execlists, join_dwords(elsp[3], elsp[2]), join_dwords(elsp[1], elsp[0]));
}

/* The driver uses two of the queue's eight ports. */
static void write_load_queue(void *block, uint32_t offset, uint32_t value)
{
	struct execlists *execlists = block;
	const uint32_t *queue = engine_reg(execlists->engine, RING_SUBMIT_QUEUE);

	if (value & 1)
		submit(execlists, join_dwords(queue[0], queue[1]), join_dwords(queue[2], queue[3]));
}

static uint32_t read_status_pointer(void *block, uint32_t offset)
{
	const struct execlists *execlists = block;

	return (*reg(execlists->engine->chip, offset) & 0xff00) | execlists->csb_pointer;
}

static void write_status_pointer(void *block, uint32_t offset, uint32_t value)
{
	struct execlists *execlists = block;
	struct chip *chip = execlists->engine->chip;

	*reg(chip, offset) = read_status_pointer(execlists, offset);
	chip_write_masked(chip, offset, value);
	execlists->csb_pointer = *reg(chip, offset) & 0xff;
}

void execlists_init(struct execlists *execlists, struct engine *engine)
{
	struct chip *chip = engine->chip;
	uint32_t base = engine->info->base;

	execlists->engine = engine;
	engine->submission = &execlists_ops;
	engine->scheduler = execlists;

	if (chip->platform->execlists->submit_queue) {
		chip_claim_stored(chip, base + RING_SUBMIT_QUEUE, 4);
		chip_claim(chip, base + RING_EXECLIST_CONTROL, execlists, NULL, write_load_queue);
	} else {
		chip_claim(chip, base + RING_ELSP, execlists, NULL, write_submit_port);
	}
	chip_claim(chip, base + RING_CONTEXT_STATUS_PTR, execlists, read_status_pointer,
		   write_status_pointer);
}
