/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Just enough of a driver to boot a GuC and talk to it. */
#ifndef EMULATOR_TESTS_GUC_RIG_H
#define EMULATOR_TESTS_GUC_RIG_H

#include "i915_guc.h"
#include "rig.h"

#define BUFFER_DWORDS (PAGE_SIZE / 4)

extern struct guc_rig {
	uint32_t gsi; /* added to the GT's own registers */
	uint32_t mailbox;
	uint32_t doorbell;
	uint32_t policies;
	uint32_t records;
	uint32_t slpc;
	uint32_t h2g, g2h;
	struct guc_ct_buffer_desc *h2g_desc, *g2h_desc;
	uint32_t fence;
} guc;

/* All that the driver does before it starts the DMA. */
void prepare_guc(unsigned int gt);
void load_guc(void);
/* Both of those; then the command buffers, the usage records and SLPC. */
void boot_guc(unsigned int gt);

#define DWORDS(...) \
	(uint32_t[]){ __VA_ARGS__ }, sizeof((uint32_t[]){ __VA_ARGS__ }) / sizeof(uint32_t)

/* Returns the reply. */
uint32_t send_mmio(uint32_t action, uint32_t first, uint32_t second, uint32_t third);
void post_dwords(const uint32_t *dwords, size_t count);
/* Posts them, and lets 20 us pass. */
void send_dwords(const uint32_t *dwords, size_t count);
/* A fast request, and one that returns its reply. */
#define tell(action, ...) send_dwords(DWORDS(HXG_FAST_REQUEST | (action), __VA_ARGS__))
#define ask(...) (send_dwords(DWORDS(__VA_ARGS__)), take_reply())
uint32_t take_reply(void);
bool has_message(void);
void expect_event(uint32_t action, uint32_t first);

unsigned int guc_class(unsigned int engine);
const struct guc_engine_usage_record *usage_record(unsigned int engine, unsigned int logical);
struct context register_context(unsigned int engine, uint32_t logical_mask);
void publish_tail(const struct context *context);
/* Submits what is in its ring, and takes the answer. */
void enable_context(const struct context *context);

#endif
