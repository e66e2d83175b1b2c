// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_guc_ct.c, abi/guc_communication_ctb_abi.h and abi/guc_klvs_abi.h. */
#include "transport.h"

/* In a descriptor */
#define HEAD 0
#define TAIL 4
#define STATUS 8
#define STATUS_OVERFLOW FLAG(0)
#define STATUS_UNDERFLOW FLAG(1)

/* Each buffer has three keys: its address, its descriptor's address and its size. */
#define FIRST_KEY 0x902

#define IRQ_GUC_TO_HOST FLAG(15)

const char *transport_configure(struct transport *transport, uint32_t key, uint32_t length,
				uint64_t value)
{
	uint32_t index = key - FIRST_KEY;
	struct command_buffer *buffer = index < 3 ? &transport->from_host : &transport->to_host;
	bool is_size = index % 3 == 2;

	if (index >= 6 || length != (is_size ? 1 : 2))
		return "unknown key, or the wrong length for it";
	if (transport->enabled)
		return "the command buffers are in use";
	if (value > UINT32_MAX || value % (is_size ? PAGE_BYTES : sizeof(uint32_t)))
		return "the value is too large or not aligned";

	if (is_size)
		buffer->dwords = (uint32_t)value / 4;
	else if (index % 3)
		buffer->descriptor = (uint32_t)value;
	else
		buffer->address = (uint32_t)value;

	return NULL;
}

static bool is_configured(const struct command_buffer *buffer)
{
	return buffer->address && buffer->descriptor && buffer->dwords;
}

const char *transport_enable(struct transport *transport, bool enable)
{
	if (enable && !(is_configured(&transport->from_host) && is_configured(&transport->to_host)))
		return "the command buffers are not configured";

	transport->enabled = enable;
	return NULL;
}

static bool give_up(struct transport *transport, const struct command_buffer *buffer,
		    uint32_t status, const char *why)
{
	chip_report(transport->gt->chip, "GuC: the command buffer %s the driver %s",
		    buffer == &transport->to_host ? "to" : "from", why);
	gtt_store(transport->space, (uint64_t)buffer->descriptor + STATUS, status);
	transport->enabled = false;
	return false;
}

struct extent {
	uint32_t head;
	uint32_t tail;
	uint32_t used;
};

static bool measure(struct transport *transport, const struct command_buffer *buffer,
		    struct extent *extent)
{
	if (!transport->enabled)
		return false;

	extent->head = gtt_load(transport->space, (uint64_t)buffer->descriptor + HEAD);
	extent->tail = gtt_load(transport->space, (uint64_t)buffer->descriptor + TAIL);
	if (extent->head >= buffer->dwords || extent->tail >= buffer->dwords)
		return give_up(transport, buffer, STATUS_OVERFLOW,
			       "has its head or tail outside it");

	extent->used = (extent->tail + buffer->dwords - extent->head) % buffer->dwords;
	return true;
}

static uint64_t slot(const struct command_buffer *buffer, uint32_t index)
{
	return buffer->address + (uint64_t)(index % buffer->dwords) * sizeof(uint32_t);
}

bool transport_receive(struct transport *transport, struct message *message)
{
	const struct command_buffer *buffer = &transport->from_host;
	struct extent extent;
	uint32_t header;

	if (!measure(transport, buffer, &extent) || !extent.used)
		return false;

	header = gtt_load(transport->space, slot(buffer, extent.head));
	message->fence = (uint16_t)(header >> 16);
	message->length = header & 0xff;
	if (!message->length || message->length >= extent.used || (header & 0xff00))
		return give_up(transport, buffer, STATUS_UNDERFLOW, "has a malformed message");

	for (unsigned int i = 0; i < message->length; i++)
		message->dword[i] = gtt_load(transport->space, slot(buffer, extent.head + 1 + i));
	gtt_store(transport->space, (uint64_t)buffer->descriptor + HEAD,
		  (extent.head + 1 + message->length) % buffer->dwords);

	return true;
}

static void send(struct transport *transport, uint16_t fence, const uint32_t *dwords,
		 uint32_t length)
{
	const struct command_buffer *buffer = &transport->to_host;
	struct extent extent;

	if (!measure(transport, buffer, &extent))
		return;
	/* The driver reserves room for every answer before it asks. */
	if (extent.used + 1 + length >= buffer->dwords) {
		give_up(transport, buffer, STATUS_OVERFLOW, "is full");
		return;
	}

	gtt_store(transport->space, slot(buffer, extent.tail), (uint32_t)fence << 16 | length);
	for (uint32_t i = 0; i < length; i++)
		gtt_store(transport->space, slot(buffer, extent.tail + 1 + i), dwords[i]);
	gtt_store(transport->space, (uint64_t)buffer->descriptor + TAIL,
		  (extent.tail + 1 + length) % buffer->dwords);
	irq_raise(transport->irq, transport->irq_source, IRQ_GUC_TO_HOST);
}

void transport_reply(struct transport *transport, uint16_t fence, uint32_t reply)
{
	send(transport, fence, &reply, 1);
}

void transport_send_event(struct transport *transport, enum guc_event event, uint32_t first,
			  uint32_t second)
{
	static const struct {
		const char *name;
		uint32_t action;
		bool has_second;
	} events[] = {
		[EVENT_MODE_DONE] = { "SCHED_CONTEXT_MODE_DONE", 0x1002, true },
		[EVENT_CONTEXT_RESET] = { "CONTEXT_RESET_NOTIFICATION", 0x1008, false },
		[EVENT_DEREGISTERED] = { "DEREGISTER_CONTEXT_DONE", 0x4600, false },
		[EVENT_TLB_INVALIDATED] = { "TLB_INVALIDATION_DONE", 0x7001, false },
	};
	const uint32_t dwords[] = { MESSAGE_FROM_GUC | MESSAGE_TYPE(EVENT) | events[event].action,
				    first, second };

	transport->gt->chip->host.trace_guc_message(transport->gt->index, events[event].name, first,
						    second);
	send(transport, 0, dwords, events[event].has_second ? 3 : 2);
}
