/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The additional data structure (ADS), in which the driver describes the GT to its GuC. */
#ifndef EMULATOR_GUC_ADS_H
#define EMULATOR_GUC_ADS_H

#include "../engine/engine.h"

#define GUC_INSTANCES 32u

struct ads {
	const struct address_space *space;
	uint64_t address;
};

unsigned int ads_engine_class(const struct engine *engine);
/* Masks and usage records go by this. It is GUC_INSTANCES if the driver does not use the engine. */
unsigned int ads_logical_instance(const struct ads *ads, const struct engine *engine);
uint32_t ads_policies(const struct ads *ads);
bool ads_allows_engine_reset(const struct ads *ads, uint32_t policies);
/* Resets @engine, but for the registers that the driver has listed. */
void ads_reset_engine(const struct ads *ads, struct engine *engine);

#endif
