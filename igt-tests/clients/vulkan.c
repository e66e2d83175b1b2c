// SPDX-License-Identifier: MIT
/* Vulkan, with a command buffer and a set of queries for each submission. */
#include <stddef.h>

#include "vulkan_device.h"

/* In the order of VkQueryPipelineStatisticFlagBits, which is that of the results. */
static const enum probe_statistic result_order[] = {
	PROBE_IA_VERTICES,	PROBE_IA_PRIMITIVES,  PROBE_VS_INVOCATIONS, PROBE_GS_INVOCATIONS,
	PROBE_GS_PRIMITIVES,	PROBE_CL_INVOCATIONS, PROBE_CL_PRIMITIVES,  PROBE_PS_INVOCATIONS,
	PROBE_HS_INVOCATIONS,	PROBE_DS_INVOCATIONS, PROBE_CS_INVOCATIONS, PROBE_TASK_INVOCATIONS,
	PROBE_MESH_INVOCATIONS,
};

struct query {
	VkQueryPool pool;
	VkQueryControlFlags flags;
	const enum probe_statistic *results;
	unsigned int count;
};

static struct vulkan_device vk;
static struct query queries[3];
static unsigned int query_count, submissions;
static VkPipeline pipelines[WORKS];
static VkCommandPool command_pool;
static VkCommandBuffer command_buffers[MAX_SUBMISSIONS];
static VkSemaphore semaphore;
static bool must_wait;

static void add_query(VkQueryType type, const enum probe_statistic *results, unsigned int count)
{
	const VkQueryPoolCreateInfo info = { TYPE(QUERY_POOL_CREATE_INFO), .queryType = type,
					     .queryCount = MAX_SUBMISSIONS,
					     .pipelineStatistics = (1U << count) - 1 };
	struct query *query = &queries[query_count++];

	*query = (struct query){ .results = results, .count = count };
	if (type == VK_QUERY_TYPE_OCCLUSION)
		query->flags = VK_QUERY_CONTROL_PRECISE_BIT;
	assert_vk(vkCreateQueryPool(vk.device, &info, NULL, &query->pool));
}

static const char *open_vulkan(const char *render_node)
{
	static const enum probe_statistic samples = PROBE_PS_DEPTH, meshes = PROBE_MESH_PRIMITIVES;
	const VkCommandPoolCreateInfo pool = { TYPE(COMMAND_POOL_CREATE_INFO) };
	const VkSemaphoreCreateInfo plain = { TYPE(SEMAPHORE_CREATE_INFO) };

	open_vulkan_device(&vk, render_node);
	assert_vk(vkCreateCommandPool(vk.device, &pool, NULL, &command_pool));
	assert_vk(vkCreateSemaphore(vk.device, &plain, NULL, &semaphore));

	add_query(VK_QUERY_TYPE_PIPELINE_STATISTICS, result_order,
		  ARRAY_SIZE(result_order) - (vk.has_mesh ? 0 : 2));
	add_query(VK_QUERY_TYPE_OCCLUSION, &samples, 1);
	if (vk.has_mesh)
		add_query(VK_QUERY_TYPE_MESH_PRIMITIVES_GENERATED_EXT, &meshes, 1);

	return vk.description;
}

static bool can_do(enum work work)
{
	if (work == WORK_MESH)
		return vk.has_mesh;

	return work == WORK_PREDICATED ? vk.has_predication : work <= WORK_INDIRECT_COMPUTE;
}

static void draw_if_zero_is(VkCommandBuffer commands, bool truth, uint32_t vertices)
{
	const VkConditionalRenderingBeginInfoEXT condition = {
		TYPE(CONDITIONAL_RENDERING_BEGIN_INFO_EXT), .buffer = vk.buffer,
		.offset = offsetof(struct vulkan_data, zero),
		.flags = truth ? VK_CONDITIONAL_RENDERING_INVERTED_BIT_EXT : 0
	};

	vk_function(vk.device, vkCmdBeginConditionalRenderingEXT)(commands, &condition);
	vkCmdDraw(commands, vertices, 1, 0, 0);
	vk_function(vk.device, vkCmdEndConditionalRenderingEXT)(commands);
}

static void record_draw(VkCommandBuffer commands, enum work work)
{
	const VkRenderPassBeginInfo pass = {
		TYPE(RENDER_PASS_BEGIN_INFO), .renderPass = vk.pass, .framebuffer = vk.framebuffer,
		.renderArea.extent = { TARGET_PIXELS, TARGET_PIXELS }
	};
	const struct work_info *info = &works[work];

	vkCmdBeginRenderPass(commands, &pass, VK_SUBPASS_CONTENTS_INLINE);
	vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines[work]);
	switch (work) {
	case WORK_INSTANCED:
		vkCmdBindIndexBuffer(commands, vk.buffer, offsetof(struct vulkan_data, indices),
				     VK_INDEX_TYPE_UINT16);
		vkCmdDrawIndexed(commands, info->draw.vertices, info->draw.instances, 0, 0, 0);
		break;
	case WORK_INDIRECT:
		vkCmdDrawIndirect(commands, vk.buffer, offsetof(struct vulkan_data, draw), 1, 0);
		break;
	case WORK_PREDICATED:
		draw_if_zero_is(commands, false, 2 * info->draw.vertices);
		draw_if_zero_is(commands, true, info->draw.vertices);
		break;
	case WORK_MESH:
		vk_function(vk.device, vkCmdDrawMeshTasksEXT)(commands, info->groups[0],
							      info->groups[1], info->groups[2]);
		break;
	default:
		vkCmdDraw(commands, info->draw.vertices, 1, 0, 0);
	}
	vkCmdEndRenderPass(commands);
}

static void record_dispatch(VkCommandBuffer commands, enum work work)
{
	const uint32_t *groups = works[work].groups;

	vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipelines[work]);
	if (work == WORK_INDIRECT_COMPUTE)
		vkCmdDispatchIndirect(commands, vk.buffer, offsetof(struct vulkan_data, dispatch));
	else
		vkCmdDispatch(commands, groups[0], groups[1], groups[2]);
}

static void record(VkCommandBuffer commands, enum work work, uint32_t slot)
{
	const VkCommandBufferBeginInfo begin = { TYPE(COMMAND_BUFFER_BEGIN_INFO) };

	assert_vk(vkBeginCommandBuffer(commands, &begin));
	for (unsigned int i = 0; i < query_count; i++) {
		vkCmdResetQueryPool(commands, queries[i].pool, slot, 1);
		vkCmdBeginQuery(commands, queries[i].pool, slot, queries[i].flags);
	}

	if (work >= WORK_COMPUTE)
		record_dispatch(commands, work);
	else
		record_draw(commands, work);

	for (unsigned int i = 0; i < query_count; i++)
		vkCmdEndQuery(commands, queries[i].pool, slot);
	assert_vk(vkEndCommandBuffer(commands));
}

static void submit(enum work work)
{
	const VkCommandBufferAllocateInfo allocation = { TYPE(COMMAND_BUFFER_ALLOCATE_INFO),
							 .commandPool = command_pool,
							 .commandBufferCount = 1 };
	const VkPipelineStageFlags everything = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
	VkCommandBuffer *commands = &command_buffers[submissions];
	const VkSubmitInfo info = { TYPE(SUBMIT_INFO),
				    .waitSemaphoreCount = must_wait,
				    .pWaitSemaphores = &semaphore,
				    .pWaitDstStageMask = &everything,
				    .commandBufferCount = 1,
				    .pCommandBuffers = commands };

	igt_assert(submissions < MAX_SUBMISSIONS);
	if (!pipelines[work])
		pipelines[work] = create_pipeline(&vk, work);

	assert_vk(vkAllocateCommandBuffers(vk.device, &allocation, commands));
	record(*commands, work, submissions++);
	assert_vk(vkQueueSubmit(vk.queue, 1, &info, VK_NULL_HANDLE));
	must_wait = false;
}

static void wait_for(int fence)
{
	const VkImportSemaphoreFdInfoKHR info = {
		TYPE(IMPORT_SEMAPHORE_FD_INFO_KHR), .semaphore = semaphore,
		.flags = VK_SEMAPHORE_IMPORT_TEMPORARY_BIT,
		.handleType = VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_SYNC_FD_BIT, .fd = fence
	};

	assert_vk(vk_function(vk.device, vkImportSemaphoreFdKHR)(vk.device, &info));
	must_wait = true;
}

static void add_results(struct report *report, const struct query *query, uint32_t slot)
{
	uint64_t results[ARRAY_SIZE(result_order)];

	assert_vk(vkGetQueryPoolResults(vk.device, query->pool, slot, 1, sizeof(results), results,
					sizeof(results), VK_QUERY_RESULT_64_BIT));
	for (unsigned int i = 0; i < query->count; i++) {
		report->known[query->results[i]] = true;
		report->count[query->results[i]] += results[i];
	}
}

static struct report finish(void)
{
	struct report report = { 0 };

	assert_vk(vkQueueWaitIdle(vk.queue));
	for (uint32_t slot = 0; slot < submissions; slot++)
		for (unsigned int i = 0; i < query_count; i++)
			add_results(&report, &queries[i], slot);

	vkFreeCommandBuffers(vk.device, command_pool, submissions, command_buffers);
	submissions = 0;

	return report;
}

const struct client vulkan_client = { "vulkan", open_vulkan, can_do, submit, wait_for, finish };
