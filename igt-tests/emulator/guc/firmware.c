// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's abi/guc_actions_abi.h, and the code in gt/uc/ that sends each action. */
#include "firmware.h"

#define GENERIC_FAILURE 0xf000
#define RENDER_COMPUTE_YIELD 0x1001

struct request {
	struct firmware *firmware;
	const uint32_t *argument;
	unsigned int count;
	struct context *context; /* that the first argument names, for actions that take one */
	uint32_t answer;
};

static const char *configure(struct request *request)
{
	const uint32_t *argument = request->argument;
	uint32_t length = argument[0] & 0xffff;

	request->answer = 1;
	return transport_configure(&request->firmware->transport, argument[0] >> 16, length,
				   join_dwords(argument[1], length > 1 ? argument[2] : 0));
}

static const char *control_buffers(struct request *request)
{
	if (request->argument[0] > 1)
		return "there is no such mode";

	return transport_enable(&request->firmware->transport, request->argument[0]);
}

static const char *soft_reset(struct request *request)
{
	scheduler_stop(&request->firmware->scheduler);
	return transport_enable(&request->firmware->transport, false);
}

static const char *hardware_table(struct request *request)
{
	/* Keys, lengths and values: one slice, of four subslices, of 16 execution units. */
	static const uint32_t table[] = { 1, 1, 1, 2, 1, 4, 3, 1, 16 };
	struct address address = { .offset = join_dwords(request->argument[0],
							 request->argument[1]) };
	uint32_t room = request->argument[2];

	request->answer = sizeof(table);
	if (room && room < sizeof(table))
		return "the table does not fit";
	if (room)
		gtt_write(request->firmware->ads.space, address, table, sizeof(table));

	return NULL;
}

static const char *authenticate_huc(struct request *request)
{
	if (!request->firmware->has_huc)
		return "no HuC firmware was loaded";

	*gt_reg(request->firmware->gt, HUC_LOAD_INFO) = 1;
	return NULL;
}

static const char *register_context(struct request *request)
{
	struct scheduler *scheduler = &request->firmware->scheduler;
	const uint32_t *argument = request->argument;
	uint32_t id = argument[1], class = argument[2], engines = argument[3];

	if (!engines || (engines & ~scheduler_engines(scheduler, class)))
		return "the GuC has no such engines";
	if (argument[10])
		return "the image is beyond the GGTT";

	return contexts_register(scheduler->contexts, id, (uint8_t) class, engines, argument[9]);
}

static const char *deregister_context(struct request *request)
{
	const char *refusal = contexts_deregister(request->context);

	if (!refusal)
		transport_send_event(&request->firmware->transport, EVENT_DEREGISTERED,
				     request->argument[0], 0);

	return refusal;
}

static const char *set_context_policies(struct request *request)
{
	const char *refusal = NULL;

	for (unsigned int i = 1; i < request->count && !refusal; i += 2) {
		if (i + 1 == request->count || (request->argument[i] & 0xffff) != 1)
			return "a policy is not one dword long";
		refusal = contexts_set_policy(request->context, request->argument[i] >> 16,
					      request->argument[i + 1]);
	}

	return refusal;
}

static const char *set_context_mode(struct request *request)
{
	struct scheduler *scheduler = &request->firmware->scheduler;

	if (request->argument[1] > 1)
		return "there is no such mode";

	return request->argument[1] ? scheduler_enable(scheduler, request->context) :
				      scheduler_disable(scheduler, request->context);
}

static const char *submit(struct request *request)
{
	return scheduler_submit(&request->firmware->scheduler, request->context);
}

static const char *change_global_policies(struct request *request)
{
	struct firmware *firmware = request->firmware;

	firmware->scheduler.resets_engines =
		ads_allows_engine_reset(&firmware->ads, request->argument[0]);
	return NULL;
}

/* Render and compute never have to take turns here, so the one policy has no effect. */
static const char *set_scheduling_policies(struct request *request)
{
	if (request->argument[0] != (RENDER_COMPUTE_YIELD << 16 | 2))
		return "there is no such policy";

	request->answer = 1;
	return NULL;
}

static const char *record_usage(struct request *request)
{
	if (!request->argument[0] || request->argument[1])
		return "the records are not in the GGTT";

	scheduler_record_usage(&request->firmware->scheduler, request->argument[0]);
	return NULL;
}

static const char *control_clock(struct request *request)
{
	uint32_t event = request->argument[0] >> 8, count = request->argument[0] & 0xff;

	if (!request->firmware->has_slpc)
		return "SLPC was not asked for at boot";
	if (count != request->count - 1)
		return "the event has the wrong length";

	return slpc_request(&request->firmware->slpc, event, &request->argument[1], count);
}

static const char *control_sleep(struct request *request)
{
	if (request->argument[0] > 1)
		return "there is no such mode";

	rc6_hand_to_guc(request->firmware->rc6, request->argument[0]);
	return NULL;
}

static const char *invalidate_tlb(struct request *request)
{
	transport_send_event(&request->firmware->transport, EVENT_TLB_INVALIDATED,
			     request->argument[0], 0);
	return NULL;
}

static const struct action {
	const char *name;
	uint16_t number;
	enum channel channel;
	uint8_t min_arguments;
	uint8_t max_arguments; /* the mailbox always has three */
	bool takes_context;
	const char *(*handle)(struct request *request); /* NULL if it has no visible effect */
} actions[] = {
	{ "LOG_BUFFER_FILE_FLUSH_COMPLETE", 0x0030, COMMAND_BUFFER, 1, 1, false, NULL },
	{ "UK_LOG_ENABLE_LOGGING", 0x0040, COMMAND_BUFFER, 1, 1, false, NULL },
	{ "FORCE_LOG_BUFFER_FLUSH", 0x0302, COMMAND_BUFFER, 1, 1, false, NULL },
	{ "GLOBAL_SCHED_POLICY_CHANGE", 0x0506, COMMAND_BUFFER, 1, 1, false,
	  change_global_policies },
	{ "SELF_CFG", 0x0508, MAILBOX, 3, 3, false, configure },
	{ "UPDATE_SCHEDULING_POLICIES", 0x0509, COMMAND_BUFFER, 3, 3, false,
	  set_scheduling_policies },
	{ "SCHED_CONTEXT", 0x1000, COMMAND_BUFFER, 1, 1, true, submit },
	{ "SCHED_CONTEXT_MODE_SET", 0x1001, COMMAND_BUFFER, 2, 2, true, set_context_mode },
	{ "UPDATE_CONTEXT_POLICIES", 0x100b, COMMAND_BUFFER, 1, 11, true, set_context_policies },
	{ "PC_SLPC_REQUEST", 0x3003, COMMAND_BUFFER, 1, 10, false, control_clock },
	{ "SETUP_PC_GUCRC", 0x3004, COMMAND_BUFFER, 1, 1, false, control_sleep },
	{ "AUTHENTICATE_HUC", 0x4000, COMMAND_BUFFER, 1, 1, false, authenticate_huc },
	{ "GET_HWCONFIG", 0x4100, MAILBOX, 3, 3, false, hardware_table },
	{ "REGISTER_CONTEXT", 0x4502, COMMAND_BUFFER, 11, 11, false, register_context },
	{ "DEREGISTER_CONTEXT", 0x4503, COMMAND_BUFFER, 1, 1, true, deregister_context },
	{ "CONTROL_CTB", 0x4509, MAILBOX, 3, 3, false, control_buffers },
	{ "CLIENT_SOFT_RESET", 0x5507, MAILBOX, 3, 3, false, soft_reset },
	{ "SET_ENG_UTIL_BUFF", 0x550a, COMMAND_BUFFER, 2, 2, false, record_usage },
	{ "TLB_INVALIDATION", 0x7000, COMMAND_BUFFER, 2, 2, false, invalidate_tlb },
};

static const struct action *find_action(uint32_t header)
{
	for (size_t i = 0; i < COUNT_OF(actions); i++)
		if (actions[i].number == (header & 0xffff))
			return &actions[i];

	return NULL;
}

static const char *carry_out(struct request *request, const struct action *action,
			     enum channel channel, uint32_t header)
{
	uint32_t type = header & ~0xffffu;

	if (type != MESSAGE_TYPE(REQUEST) &&
	    (type != MESSAGE_TYPE(FAST_REQUEST) || channel == MAILBOX))
		return "it is not a request";
	if (channel != action->channel)
		return "it came the wrong way";
	if (request->count < action->min_arguments || request->count > action->max_arguments)
		return "it has the wrong length";

	if (action->takes_context) {
		request->context =
			contexts_find(request->firmware->scheduler.contexts, request->argument[0]);
		if (!request->context)
			return "the context is not registered";
	}

	return action->handle ? action->handle(request) : NULL;
}

uint32_t firmware_handle(struct firmware *firmware, enum channel channel,
			 const struct message *message)
{
	const struct action *action = find_action(message->dword[0]);
	const char *name = action ? action->name : "message",
		   *refusal = "the model does not know it";
	struct request request = { firmware, &message->dword[1], message->length - 1, NULL, 0 };
	uint32_t first = request.count ? request.argument[0] : 0;
	struct chip *chip = firmware->gt->chip;

	chip->host.trace_guc_message(firmware->gt->index, name, first,
				     request.count > 1 ? request.argument[1] : 0);
	if (action)
		refusal = carry_out(&request, action, channel, message->dword[0]);
	if (!refusal)
		return MESSAGE_FROM_GUC | MESSAGE_TYPE(SUCCESS) | request.answer;

	chip_report(chip, "GuC: refused %s (%#x, %#x): %s", name, message->dword[0], first,
		    refusal);
	return MESSAGE_FROM_GUC | MESSAGE_TYPE(FAILURE) | GENERIC_FAILURE;
}
