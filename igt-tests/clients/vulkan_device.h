/* SPDX-License-Identifier: MIT */
/* A Vulkan device, and the objects that the client's work needs. */
#ifndef VULKAN_DEVICE_H
#define VULKAN_DEVICE_H

#include <vulkan/vulkan.h>

#include "client.h"

#define TYPE(name) .sType = VK_STRUCTURE_TYPE_##name
#define assert_vk(call) check_vk_result(#call, call)
#define vk_function(device, name) ((PFN_##name)vkGetDeviceProcAddr(device, #name))

/* The contents of the one buffer. */
struct vulkan_data {
	VkDrawIndirectCommand draw;
	VkDispatchIndirectCommand dispatch;
	uint32_t zero;
	uint16_t indices[256];
};

struct vulkan_device {
	char description[2 * VK_MAX_DRIVER_INFO_SIZE + 16];
	bool has_mesh, has_predication;
	VkDevice device;
	VkQueue queue; /* of family 0 */
	VkBuffer buffer;
	VkRenderPass pass; /* with no attachment */
	VkFramebuffer framebuffer;
	VkPipelineLayout layout;
};

void check_vk_result(const char *call, VkResult result);
void open_vulkan_device(struct vulkan_device *vk, const char *render_node);
VkPipeline create_pipeline(const struct vulkan_device *vk, enum work work);

#endif
