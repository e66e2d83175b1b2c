/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The two command buffers, through which the driver and the GuC send each other messages. */
#ifndef EMULATOR_GUC_TRANSPORT_H
#define EMULATOR_GUC_TRANSPORT_H

#include "../chip/gt.h"
#include "../irq/irq.h"
#include "../memory/gtt.h"

/* The first dword of a message */
#define MESSAGE_FROM_GUC FLAG(31)
#define MESSAGE_TYPE(type) ((uint32_t)(type) << 28)
enum message_type { REQUEST = 0, EVENT = 1, FAST_REQUEST = 2, FAILURE = 6, SUCCESS = 7 };

#define MAX_MESSAGE_DWORDS 255

struct message {
	uint16_t fence;
	unsigned int length;
	uint32_t dword[MAX_MESSAGE_DWORDS];
};

struct command_buffer {
	uint32_t address;
	uint32_t descriptor;
	uint32_t dwords;
};

struct transport {
	const struct gt *gt;
	const struct address_space *space;
	struct irq *irq;
	struct irq_source *irq_source;

	bool enabled;
	struct command_buffer from_host, to_host;
};

/* Here and in the other parts of the GuC, a string is the reason for a refusal, and NULL is success. */
const char *transport_configure(struct transport *transport, uint32_t key, uint32_t length,
				uint64_t value);
const char *transport_enable(struct transport *transport, bool enable);

/* Returns false if there is no further message. */
bool transport_receive(struct transport *transport, struct message *message);
void transport_reply(struct transport *transport, uint16_t fence, uint32_t reply);

enum guc_event { EVENT_MODE_DONE, EVENT_CONTEXT_RESET, EVENT_DEREGISTERED, EVENT_TLB_INVALIDATED };
void transport_send_event(struct transport *transport, enum guc_event event, uint32_t first,
			  uint32_t second);

#endif
