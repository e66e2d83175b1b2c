// SPDX-License-Identifier: GPL-2.0-or-later
/* Evidence: i915's intel_guc_ads.c and intel_guc_fwif.h. */
#include "ads.h"

#define REGISTER_LIST(class, instance) (((uint64_t)(class) * GUC_INSTANCES + (instance)) * 8)
#define REGISTER_ENTRY_BYTES UINT64_C(16)
#define POLICIES 4100
#define SYSTEM_INFO 4104

#define POLICY_FLAGS 76
#define POLICY_NO_ENGINE_RESET FLAG(0)

unsigned int ads_engine_class(const struct engine *engine)
{
	static const uint8_t classes[] = {
		[CLASS_RENDER] = 0, [CLASS_VIDEO] = 1,	 [CLASS_VIDEO_ENHANCE] = 2,
		[CLASS_COPY] = 3,   [CLASS_COMPUTE] = 4, [CLASS_SECURITY] = 5,
	};

	return classes[engine->info->class];
}

/* The hardware's own number for an engine is the one in its interrupts. */
static unsigned int physical_instance(const struct engine *engine)
{
	return engine->info->irq.instance;
}

unsigned int ads_logical_instance(const struct ads *ads, const struct engine *engine)
{
	uint64_t table = gtt_load(ads->space, ads->address + SYSTEM_INFO);
	struct address row = { .offset =
				       table + (uint64_t)ads_engine_class(engine) * GUC_INSTANCES };
	uint8_t physical[GUC_INSTANCES];

	if (gtt_read(ads->space, row, physical, sizeof(physical)))
		for (unsigned int logical = 0; logical < GUC_INSTANCES; logical++)
			if (physical[logical] == physical_instance(engine))
				return logical;

	return GUC_INSTANCES;
}

uint32_t ads_policies(const struct ads *ads)
{
	return gtt_load(ads->space, ads->address + POLICIES);
}

bool ads_allows_engine_reset(const struct ads *ads, uint32_t policies)
{
	return !(gtt_load(ads->space, (uint64_t)policies + POLICY_FLAGS) & POLICY_NO_ENGINE_RESET);
}

void ads_reset_engine(const struct ads *ads, struct engine *engine)
{
	uint64_t list =
		ads->address + REGISTER_LIST(ads_engine_class(engine), physical_instance(engine));
	uint64_t entries = gtt_load(ads->space, list);
	uint32_t count = gtt_load(ads->space, list + 4) & 0xffff;
	uint32_t before[RING_REGISTERS_SIZE / 4];

	for (uint32_t i = 0; i < COUNT_OF(before); i++)
		before[i] = *engine_reg(engine, 4 * i);

	engine_reset(engine);
	gt_truth(engine->rc6->gt)->engine_resets++;

	for (uint32_t i = 0; i < count; i++) {
		uint32_t offset = gtt_load(ads->space, entries + i * REGISTER_ENTRY_BYTES) -
				  engine->info->base;

		if (offset < RING_REGISTERS_SIZE)
			*engine_reg(engine, offset) = before[offset / 4];
	}
}
