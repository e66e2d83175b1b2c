// SPDX-License-Identifier: GPL-2.0-or-later
/*
 * Execlist submission: two ports, preemption and the context status buffer.
 * Evidence: i915's intel_execlists_submission.c, intel_lrc.c and intel_lrc_reg.h.
 */
#include "state.h"

#define DESCRIPTOR_VALID FLAG(0)
#define DESCRIPTOR_FORCE_RESTORE FLAG(2)

#define CSB_OFFSET 0x40
#define CSB_IDLE_TO_ACTIVE FLAG(0)
#define CSB_PREEMPTED FLAG(1)
#define CSB_ELEMENT_SWITCH FLAG(2)
#define CSB_ACTIVE_TO_IDLE FLAG(3)
#define CSB_COMPLETE FLAG(4)
#define CSB_LITE_RESTORE FLAG(15)

/* Dwords of the register image */
enum {
	IMAGE_CONTROL = 0x03,
	IMAGE_HEAD = 0x05,
	IMAGE_TAIL = 0x07,
	IMAGE_START = 0x09,
	IMAGE_RING_CTL = 0x0b,
	IMAGE_BATCH_HIGH = 0x0d,
	IMAGE_BATCH_LOW = 0x0f,
	IMAGE_BATCH_STATE = 0x11,
	IMAGE_TIMESTAMP = 0x23,
	IMAGE_PDP0_HIGH = 0x31,
	IMAGE_PDP0_LOW = 0x33,
	IMAGE_DWORDS
};

/* Its place differs by platform, and the driver never looks at it, so we choose our own. */
#define TO_SECOND_LEVEL_BATCH 0x2e0

#define CONTROL_RESTORE_INHIBIT FLAG(0)
#define BATCH_VALID FLAG(0)
#define BATCH_STATE_PPGTT FLAG(5)

static uint32_t descriptor_page(uint64_t descriptor)
{
	return (uint32_t)descriptor & ~0xfffu;
}

uint32_t execlists_context_page(const struct engine *engine)
{
	return descriptor_page(engine->execlists.active[0]);
}

static uint32_t image_page(const struct engine *engine)
{
	return execlists_context_page(engine) + PAGE_BYTES;
}

static struct address image_address(const struct engine *engine, unsigned int dword)
{
	return (struct address){ .offset = image_page(engine) + dword * sizeof(uint32_t) };
}

static uint32_t image_read(struct engine *engine, unsigned int dword)
{
	uint32_t value = 0;

	gtt_read(engine, image_address(engine, dword), &value, sizeof(value));
	return value;
}

static void image_write(struct engine *engine, unsigned int dword, uint32_t value)
{
	gtt_write(engine, image_address(engine, dword), &value, sizeof(value));
}

static void restore_batches(struct engine *engine)
{
	engine->batch_depth = 0;

	for (unsigned int at = 0; engine->batch_depth < COUNT_OF(engine->batch);
	     at += TO_SECOND_LEVEL_BATCH) {
		uint32_t low = image_read(engine, IMAGE_BATCH_LOW + at);

		if (!(low & BATCH_VALID))
			break;

		engine->batch[engine->batch_depth++] = (struct address){
			.offset = join_dwords(low & ~3u, image_read(engine, IMAGE_BATCH_HIGH + at)),
			.per_process =
				image_read(engine, IMAGE_BATCH_STATE + at) & BATCH_STATE_PPGTT,
		};
		/* After a reset the driver moves the head alone, and expects to resume there. */
		image_write(engine, IMAGE_BATCH_LOW + at, 0);
	}
}

static void restore(struct engine *engine)
{
	uint32_t image[IMAGE_DWORDS] = { 0 };

	gtt_read(engine, image_address(engine, 0), image, sizeof(image));

	*engine_reg(engine, RING_HEAD) = image[IMAGE_HEAD];
	*engine_reg(engine, RING_TAIL) = image[IMAGE_TAIL];
	*engine_reg(engine, RING_START) = image[IMAGE_START];
	*engine_reg(engine, RING_CTL) = image[IMAGE_RING_CTL];
	*engine_reg(engine, RING_PDP0_LDW) = image[IMAGE_PDP0_LOW];
	*engine_reg(engine, RING_PDP0_UDW) = image[IMAGE_PDP0_HIGH];
	*engine_reg(engine, RING_EXECLIST_STATUS_HI) =
		(uint32_t)(engine->execlists.active[0] >> 32);
	restore_batches(engine);
	if (!(image[IMAGE_CONTROL] & CONTROL_RESTORE_INHIBIT))
		context_restore(engine, image_page(engine));

	engine->execlists.timestamp_origin =
		(uint32_t)gpu_timestamp(engine->gpu) - image[IMAGE_TIMESTAMP];
	engine->arbitration = true;
	engine->polling_since = engine->gpu->now;
}

static void save(struct engine *engine)
{
	for (unsigned int i = 0; i < engine->batch_depth; i++) {
		const struct address *batch = &engine->batch[i];
		unsigned int at = i * TO_SECOND_LEVEL_BATCH;

		image_write(engine, IMAGE_BATCH_HIGH + at, (uint32_t)(batch->offset >> 32));
		image_write(engine, IMAGE_BATCH_LOW + at, (uint32_t)batch->offset | BATCH_VALID);
		image_write(engine, IMAGE_BATCH_STATE + at,
			    batch->per_process ? BATCH_STATE_PPGTT : 0);
	}

	image_write(engine, IMAGE_HEAD, *engine_reg(engine, RING_HEAD));
	image_write(engine, IMAGE_TIMESTAMP, engine_context_timestamp(engine));
	image_write(engine, IMAGE_CONTROL,
		    image_read(engine, IMAGE_CONTROL) & ~CONTROL_RESTORE_INHIBIT);
	context_save(engine, image_page(engine));
}

static uint32_t status_id(const struct execlists_info *info, uint64_t descriptor)
{
	uint32_t id = descriptor ? (uint32_t)(descriptor >> info->descriptor_id_shift) : UINT32_MAX;

	return (id & info->id_mask) << info->status_id_shift;
}

static uint64_t status_entry(const struct engine *engine, uint32_t event)
{
	const struct execlists_info *info = engine->gpu->platform->execlists;
	const struct execlists *execlists = &engine->execlists;
	bool new_queue = event & (CSB_IDLE_TO_ACTIVE | CSB_PREEMPTED);
	uint64_t incoming = new_queue ? execlists->submitted[0] : execlists->active[1];

	if (!info->id_mask)
		return join_dwords(event, (uint32_t)(execlists->active[0] >> 32));

	return join_dwords(status_id(info, incoming), status_id(info, execlists->active[0])) |
	       (new_queue ? info->status_new_queue : 0);
}

static void post_status(struct engine *engine, uint32_t event)
{
	const struct execlists_info *info = engine->gpu->platform->execlists;
	struct execlists *execlists = &engine->execlists;
	uint64_t page = *reg(engine->gpu, engine->info->status_page_register) & ~0xfffu;
	uint64_t entry = status_entry(engine, event);
	uint32_t pointer = (execlists->csb_pointer + 1) % info->csb_entries;
	struct address slot = { .offset = page + CSB_OFFSET + pointer * sizeof(entry) };
	struct address tail = { .offset = page + info->csb_pointer_dword * sizeof(pointer) };

	gtt_write(engine, slot, &entry, sizeof(entry));
	gtt_write(engine, tail, &pointer, sizeof(pointer));
	execlists->csb_pointer = pointer;
	irq_raise_engine(engine, IRQ_CONTEXT_SWITCH);
}

static void promote(struct execlists *execlists)
{
	for (size_t port = 0; port < COUNT_OF(execlists->active); port++) {
		execlists->active[port] = execlists->submitted[port];
		execlists->submitted[port] = 0;
	}
}

/* Takes a new submission, if that needs no preemption. */
void execlists_accept(struct engine *engine)
{
	struct execlists *execlists = &engine->execlists;
	uint64_t incoming = execlists->submitted[0];

	if (!incoming)
		return;

	if (!execlists->active[0]) {
		post_status(engine, CSB_IDLE_TO_ACTIVE);
		promote(execlists);
		restore(engine);
	} else if (descriptor_page(incoming) == execlists_context_page(engine) &&
		   !(incoming & DESCRIPTOR_FORCE_RESTORE)) {
		post_status(engine, CSB_PREEMPTED | CSB_LITE_RESTORE);
		promote(execlists);
		*engine_reg(engine, RING_TAIL) = image_read(engine, IMAGE_TAIL);
	}
}

bool execlists_preempt(struct engine *engine)
{
	if (!engine->execlists.submitted[0])
		return false;

	save(engine);
	post_status(engine, CSB_PREEMPTED);
	promote(&engine->execlists);
	restore(engine);

	return true;
}

/* The running context has no commands left. */
bool execlists_complete(struct engine *engine)
{
	struct execlists *execlists = &engine->execlists;
	uint64_t next = execlists->active[1];

	if (!execlists->active[0])
		return false;
	if (execlists_preempt(engine))
		return true;

	save(engine);
	post_status(engine, CSB_COMPLETE | (next ? CSB_ELEMENT_SWITCH : CSB_ACTIVE_TO_IDLE));
	execlists->active[0] = next;
	execlists->active[1] = 0;
	if (next)
		restore(engine);

	return next;
}

static void submit(struct engine *engine, uint64_t first, uint64_t second)
{
	if (!(*engine_reg(engine, RING_MODE) & engine->gpu->platform->execlists->enable) ||
	    !(first & DESCRIPTOR_VALID)) {
		gpu_report(engine->gpu, "%s: submission with execlists off or with port 0 empty",
			   engine->info->name);
		return;
	}

	engine->execlists.submitted[0] = first;
	engine->execlists.submitted[1] = second & DESCRIPTOR_VALID ? second : 0;
	engine_kick(engine);
}

/* Four writes: port 1 then port 0, the high dword first. */
static void write_submit_port(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	struct execlists *execlists = &gpu->engines[index].execlists;
	const uint32_t *elsp = execlists->elsp;

	execlists->elsp[execlists->elsp_writes++] = value;
	execlists->elsp_writes %= COUNT_OF(execlists->elsp);
	if (!execlists->elsp_writes)
		submit(&gpu->engines[index], join_dwords(elsp[3], elsp[2]),
		       join_dwords(elsp[1], elsp[0]));
}

/* The driver uses two of the queue's eight ports. */
static void write_load_queue(struct gpu *gpu, uint32_t offset, uint32_t value, unsigned int index)
{
	const uint32_t *queue = engine_reg(&gpu->engines[index], RING_SUBMIT_QUEUE);

	if (value & 1)
		submit(&gpu->engines[index], join_dwords(queue[0], queue[1]),
		       join_dwords(queue[2], queue[3]));
}

static uint32_t read_status_pointer(struct gpu *gpu, uint32_t offset, unsigned int index)
{
	return (*reg(gpu, offset) & 0xff00) | gpu->engines[index].execlists.csb_pointer;
}

static void write_status_pointer(struct gpu *gpu, uint32_t offset, uint32_t value,
				 unsigned int index)
{
	*reg(gpu, offset) = read_status_pointer(gpu, offset, index);
	mmio_write_masked(gpu, offset, value, index);
	gpu->engines[index].execlists.csb_pointer = *reg(gpu, offset) & 0xff;
}

void execlists_init(struct engine *engine, unsigned int index)
{
	uint32_t base = engine->info->base;

	if (engine->gpu->platform->execlists->submit_queue)
		mmio_hook(engine->gpu, base + RING_EXECLIST_CONTROL, NULL, write_load_queue, index);
	else
		mmio_hook(engine->gpu, base + RING_ELSP, NULL, write_submit_port, index);
	mmio_hook(engine->gpu, base + RING_CONTEXT_STATUS_PTR, read_status_pointer,
		  write_status_pointer, index);
}
