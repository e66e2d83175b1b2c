// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_lrc.c and intel_lrc_reg.h. */
#include "context_image.h"
#include "context_state.h"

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

bool context_image_is_loaded(const struct engine *engine, uint64_t descriptor)
{
	return engine->run.has_image && engine->run.context == descriptor_page(descriptor);
}

uint32_t context_image_timestamp(const struct engine *engine)
{
	return (uint32_t)chip_timestamp(engine->chip) - engine->run.timestamp_origin;
}

static uint32_t image_page(const struct engine *engine)
{
	return engine->run.context + PAGE_BYTES;
}

static struct address image_address(const struct engine *engine, unsigned int dword)
{
	return (struct address){ .offset = image_page(engine) + dword * sizeof(uint32_t) };
}

static uint32_t image_read(struct engine *engine, unsigned int dword)
{
	return gtt_load(&engine->space, image_address(engine, dword).offset);
}

static void image_write(struct engine *engine, unsigned int dword, uint32_t value)
{
	gtt_store(&engine->space, image_address(engine, dword).offset, value);
}

static void restore_batches(struct engine *engine)
{
	engine->run.batch_depth = 0;

	for (unsigned int at = 0; engine->run.batch_depth < COUNT_OF(engine->run.batch);
	     at += TO_SECOND_LEVEL_BATCH) {
		uint32_t low = image_read(engine, IMAGE_BATCH_LOW + at);

		if (!(low & BATCH_VALID))
			break;

		engine->run.batch[engine->run.batch_depth++] = (struct address){
			.offset = join_dwords(low & ~3u, image_read(engine, IMAGE_BATCH_HIGH + at)),
			.per_process =
				image_read(engine, IMAGE_BATCH_STATE + at) & BATCH_STATE_PPGTT,
		};
		/* After a reset the driver moves the head alone, and expects to resume there. */
		image_write(engine, IMAGE_BATCH_LOW + at, 0);
	}
}

void context_image_load(struct engine *engine, uint64_t descriptor)
{
	uint32_t image[IMAGE_DWORDS] = { 0 };

	engine->run.has_image = true;
	engine->run.context = descriptor_page(descriptor);
	gtt_read(&engine->space, image_address(engine, 0), image, sizeof(image));

	*engine_reg(engine, RING_HEAD) = image[IMAGE_HEAD];
	*engine_reg(engine, RING_TAIL) = image[IMAGE_TAIL];
	*engine_reg(engine, RING_START) = image[IMAGE_START];
	*engine_reg(engine, RING_CTL) = image[IMAGE_RING_CTL];
	*engine_reg(engine, RING_PDP0_LDW) = image[IMAGE_PDP0_LOW];
	*engine_reg(engine, RING_PDP0_UDW) = image[IMAGE_PDP0_HIGH];
	*engine_reg(engine, RING_EXECLIST_STATUS_HI) = (uint32_t)(descriptor >> 32);
	restore_batches(engine);
	if (!(image[IMAGE_CONTROL] & CONTROL_RESTORE_INHIBIT))
		context_state_restore(engine, image_page(engine));

	engine->run.timestamp_origin =
		(uint32_t)chip_timestamp(engine->chip) - image[IMAGE_TIMESTAMP];
	engine->run.arbitration = true;
	engine->run.polling_since = engine->chip->now;
}

void context_image_unload(struct engine *engine)
{
	for (unsigned int i = 0; i < engine->run.batch_depth; i++) {
		const struct address *batch = &engine->run.batch[i];
		unsigned int at = i * TO_SECOND_LEVEL_BATCH;

		image_write(engine, IMAGE_BATCH_HIGH + at, (uint32_t)(batch->offset >> 32));
		image_write(engine, IMAGE_BATCH_LOW + at, (uint32_t)batch->offset | BATCH_VALID);
		image_write(engine, IMAGE_BATCH_STATE + at,
			    batch->per_process ? BATCH_STATE_PPGTT : 0);
	}

	image_write(engine, IMAGE_HEAD, *engine_reg(engine, RING_HEAD));
	image_write(engine, IMAGE_TIMESTAMP, context_image_timestamp(engine));
	image_write(engine, IMAGE_CONTROL,
		    image_read(engine, IMAGE_CONTROL) & ~CONTROL_RESTORE_INHIBIT);
	context_state_save(engine, image_page(engine));

	engine->run.has_image = false;
	engine->run.context = 0;
}

void context_image_load_tail(struct engine *engine)
{
	*engine_reg(engine, RING_TAIL) = image_read(engine, IMAGE_TAIL);
}
