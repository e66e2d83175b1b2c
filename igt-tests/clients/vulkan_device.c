// SPDX-License-Identifier: MIT
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "vulkan_device.h"

#include "spirv.h"

#define MAX_GPUS 16

void check_vk_result(const char *call, VkResult result)
{
	igt_assert_f(result == VK_SUCCESS, "%s gave %d\n", call, result);
}

static VkPhysicalDevice find_gpu(struct vulkan_device *vk, const char *render_node)
{
	const VkApplicationInfo application = { TYPE(APPLICATION_INFO),
						.apiVersion = VK_API_VERSION_1_2 };
	const VkInstanceCreateInfo info = { TYPE(INSTANCE_CREATE_INFO),
					    .pApplicationInfo = &application };
	VkPhysicalDevice gpus[MAX_GPUS], found = NULL;
	uint32_t count = MAX_GPUS;
	VkInstance instance;
	struct stat node;

	igt_assert(!stat(render_node, &node));
	assert_vk(vkCreateInstance(&info, NULL, &instance));
	assert_vk(vkEnumeratePhysicalDevices(instance, &count, gpus));
	for (uint32_t i = 0; i < count && !found; i++) {
		VkPhysicalDeviceDriverProperties driver = { TYPE(
			PHYSICAL_DEVICE_DRIVER_PROPERTIES) };
		VkPhysicalDeviceDrmPropertiesEXT drm = { TYPE(PHYSICAL_DEVICE_DRM_PROPERTIES_EXT),
							 .pNext = &driver };
		VkPhysicalDeviceProperties2 all = { TYPE(PHYSICAL_DEVICE_PROPERTIES_2),
						    .pNext = &drm };

		vkGetPhysicalDeviceProperties2(gpus[i], &all);
		snprintf(vk->description, sizeof(vk->description), "%s, Vulkan of %s",
			 all.properties.deviceName, driver.driverInfo);
		if (drm.hasRender && drm.renderMinor == minor(node.st_rdev))
			found = gpus[i];
	}
	igt_assert_f(found, "Vulkan has no driver for %s\n", render_node);

	return found;
}

/* With every feature that the GPU has, of those that are asked about. */
static void create_device(struct vulkan_device *vk, VkPhysicalDevice gpu)
{
	VkPhysicalDeviceMeshShaderFeaturesEXT mesh = { TYPE(
		PHYSICAL_DEVICE_MESH_SHADER_FEATURES_EXT) };
	VkPhysicalDeviceConditionalRenderingFeaturesEXT predication = {
		TYPE(PHYSICAL_DEVICE_CONDITIONAL_RENDERING_FEATURES_EXT), .pNext = &mesh
	};
	VkPhysicalDeviceFeatures2 features = { TYPE(PHYSICAL_DEVICE_FEATURES_2),
					       .pNext = &predication };
	const float priority = 1;
	const VkDeviceQueueCreateInfo queue = { TYPE(DEVICE_QUEUE_CREATE_INFO), .queueCount = 1,
						.pQueuePriorities = &priority };
	const char *extensions[3] = { VK_KHR_EXTERNAL_SEMAPHORE_FD_EXTENSION_NAME };
	VkDeviceCreateInfo info = {
		TYPE(DEVICE_CREATE_INFO),   .pNext = &features,
		.queueCreateInfoCount = 1,  .pQueueCreateInfos = &queue,
		.enabledExtensionCount = 1, .ppEnabledExtensionNames = extensions
	};

	vkGetPhysicalDeviceFeatures2(gpu, &features);
	/* These would need further features. */
	mesh.multiviewMeshShader = VK_FALSE;
	mesh.primitiveFragmentShadingRateMeshShader = VK_FALSE;

	vk->has_mesh = mesh.taskShader && mesh.meshShaderQueries;
	vk->has_predication = predication.conditionalRendering;
	if (vk->has_mesh)
		extensions[info.enabledExtensionCount++] = VK_EXT_MESH_SHADER_EXTENSION_NAME;
	if (vk->has_predication)
		extensions[info.enabledExtensionCount++] =
			VK_EXT_CONDITIONAL_RENDERING_EXTENSION_NAME;

	assert_vk(vkCreateDevice(gpu, &info, NULL, &vk->device));
	vkGetDeviceQueue(vk->device, 0, 0, &vk->queue);
}

static uint32_t mappable_memory(VkPhysicalDevice gpu, uint32_t allowed)
{
	const uint32_t wanted =
		VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
	VkPhysicalDeviceMemoryProperties memory;
	uint32_t type = 0;

	vkGetPhysicalDeviceMemoryProperties(gpu, &memory);
	while (!(allowed >> type & 1) ||
	       (memory.memoryTypes[type].propertyFlags & wanted) != wanted) {
		type++;
		igt_assert(type < memory.memoryTypeCount);
	}

	return type;
}

static void create_buffer(struct vulkan_device *vk, VkPhysicalDevice gpu)
{
	const VkBufferCreateInfo info = {
		TYPE(BUFFER_CREATE_INFO), .size = sizeof(struct vulkan_data),
		.usage = VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
			 (vk->has_predication ? VK_BUFFER_USAGE_CONDITIONAL_RENDERING_BIT_EXT : 0)
	};
	VkMemoryAllocateInfo allocation = { TYPE(MEMORY_ALLOCATE_INFO) };
	VkMemoryRequirements needs;
	struct vulkan_data *data;
	VkDeviceMemory memory;

	assert_vk(vkCreateBuffer(vk->device, &info, NULL, &vk->buffer));
	vkGetBufferMemoryRequirements(vk->device, vk->buffer, &needs);
	allocation.allocationSize = needs.size;
	allocation.memoryTypeIndex = mappable_memory(gpu, needs.memoryTypeBits);
	assert_vk(vkAllocateMemory(vk->device, &allocation, NULL, &memory));
	assert_vk(vkBindBufferMemory(vk->device, vk->buffer, memory, 0));
	assert_vk(vkMapMemory(vk->device, memory, 0, VK_WHOLE_SIZE, 0, (void **)&data));

	memcpy(&data->draw, &works[WORK_INDIRECT].draw, sizeof(data->draw));
	memcpy(&data->dispatch, works[WORK_INDIRECT_COMPUTE].groups, sizeof(data->dispatch));
	data->zero = 0;
	for (unsigned int i = 0; i < ARRAY_SIZE(data->indices); i++)
		data->indices[i] = (uint16_t)i;
}

static void create_target(struct vulkan_device *vk)
{
	const VkSubpassDescription subpass = { .pipelineBindPoint =
						       VK_PIPELINE_BIND_POINT_GRAPHICS };
	const VkRenderPassCreateInfo pass = { TYPE(RENDER_PASS_CREATE_INFO), .subpassCount = 1,
					      .pSubpasses = &subpass };
	VkFramebufferCreateInfo framebuffer = { TYPE(FRAMEBUFFER_CREATE_INFO),
						.width = TARGET_PIXELS, .height = TARGET_PIXELS,
						.layers = 1 };

	assert_vk(vkCreateRenderPass(vk->device, &pass, NULL, &vk->pass));
	framebuffer.renderPass = vk->pass;
	assert_vk(vkCreateFramebuffer(vk->device, &framebuffer, NULL, &vk->framebuffer));
}

void open_vulkan_device(struct vulkan_device *vk, const char *render_node)
{
	const VkPipelineLayoutCreateInfo layout = { TYPE(PIPELINE_LAYOUT_CREATE_INFO) };
	VkPhysicalDevice gpu = find_gpu(vk, render_node);

	create_device(vk, gpu);
	create_buffer(vk, gpu);
	create_target(vk);
	assert_vk(vkCreatePipelineLayout(vk->device, &layout, NULL, &vk->layout));
}

static VkPipelineShaderStageCreateInfo load_stage(const struct vulkan_device *vk,
						  VkShaderStageFlagBits stage, const uint32_t *code,
						  size_t size)
{
	const VkShaderModuleCreateInfo module = { TYPE(SHADER_MODULE_CREATE_INFO), .codeSize = size,
						  .pCode = code };
	VkPipelineShaderStageCreateInfo info = { TYPE(PIPELINE_SHADER_STAGE_CREATE_INFO),
						 .stage = stage, .pName = "main" };

	assert_vk(vkCreateShaderModule(vk->device, &module, NULL, &info.module));
	return info;
}

#define STAGE(vk, stage, name) \
	load_stage(vk, VK_SHADER_STAGE_##stage, spirv_##name, sizeof(spirv_##name))

static uint32_t load_graphics_stages(const struct vulkan_device *vk, enum work work,
				     VkPipelineShaderStageCreateInfo *stages)
{
	uint32_t count = 0;

	if (work == WORK_MESH) {
		stages[count++] = STAGE(vk, TASK_BIT_EXT, task);
		stages[count++] = STAGE(vk, MESH_BIT_EXT, mesh);
	} else {
		stages[count++] = STAGE(vk, VERTEX_BIT, vert);
	}
	if (work == WORK_TESSELLATION) {
		stages[count++] = STAGE(vk, TESSELLATION_CONTROL_BIT, tesc);
		stages[count++] = STAGE(vk, TESSELLATION_EVALUATION_BIT, tese);
	}
	if (work == WORK_GEOMETRY)
		stages[count++] = STAGE(vk, GEOMETRY_BIT, geom);
	stages[count++] = STAGE(vk, FRAGMENT_BIT, frag);

	return count;
}

static VkPrimitiveTopology topology_of(enum work work)
{
	if (work == WORK_INSTANCED)
		return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;

	return work == WORK_TESSELLATION ? VK_PRIMITIVE_TOPOLOGY_PATCH_LIST :
					   VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

static VkPipeline create_graphics_pipeline(const struct vulkan_device *vk, enum work work)
{
	const VkViewport viewport = { 0, 0, TARGET_PIXELS, TARGET_PIXELS, 0, 1 };
	const VkRect2D scissor = { .extent = { TARGET_PIXELS, TARGET_PIXELS } };
	const VkPipelineVertexInputStateCreateInfo input = { TYPE(
		PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO) };
	const VkPipelineInputAssemblyStateCreateInfo assembly = {
		TYPE(PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO), .topology = topology_of(work)
	};
	const VkPipelineTessellationStateCreateInfo tessellation = {
		TYPE(PIPELINE_TESSELLATION_STATE_CREATE_INFO), .patchControlPoints = PATCH_VERTICES
	};
	const VkPipelineViewportStateCreateInfo view = { TYPE(PIPELINE_VIEWPORT_STATE_CREATE_INFO),
							 .viewportCount = 1,
							 .pViewports = &viewport, .scissorCount = 1,
							 .pScissors = &scissor };
	const VkPipelineRasterizationStateCreateInfo raster = {
		TYPE(PIPELINE_RASTERIZATION_STATE_CREATE_INFO), .lineWidth = 1
	};
	const VkPipelineMultisampleStateCreateInfo samples = {
		TYPE(PIPELINE_MULTISAMPLE_STATE_CREATE_INFO), .rasterizationSamples = 1
	};
	VkPipelineShaderStageCreateInfo stages[4];
	const VkGraphicsPipelineCreateInfo info = {
		TYPE(GRAPHICS_PIPELINE_CREATE_INFO),
		.stageCount = load_graphics_stages(vk, work, stages),
		.pStages = stages,
		.pVertexInputState = &input,
		.pInputAssemblyState = &assembly,
		.pTessellationState = &tessellation,
		.pViewportState = &view,
		.pRasterizationState = &raster,
		.pMultisampleState = &samples,
		.layout = vk->layout,
		.renderPass = vk->pass,
	};
	VkPipeline pipeline;

	assert_vk(vkCreateGraphicsPipelines(vk->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
	return pipeline;
}

static VkPipeline create_compute_pipeline(const struct vulkan_device *vk)
{
	const VkComputePipelineCreateInfo info = { TYPE(COMPUTE_PIPELINE_CREATE_INFO),
						   .stage = STAGE(vk, COMPUTE_BIT, comp),
						   .layout = vk->layout };
	VkPipeline pipeline;

	assert_vk(vkCreateComputePipelines(vk->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
	return pipeline;
}

VkPipeline create_pipeline(const struct vulkan_device *vk, enum work work)
{
	return work >= WORK_COMPUTE ? create_compute_pipeline(vk) :
				      create_graphics_pipeline(vk, work);
}
