// SPDX-License-Identifier: GPL-2.0-or-later
#include <string.h>

#include "platform.h"

static const struct gpu_platform *const platforms[] = {
	&gpu_ivybridge,	 &gpu_skylake,	     &gpu_tigerlake, &gpu_alderlake_n, &gpu_dg1, &gpu_dg2,
	&gpu_meteorlake, &gpu_meteorlake_a0, NULL,
};

const struct gpu_platform *gpu_find_platform(const char *name)
{
	for (size_t i = 0; platforms[i]; i++)
		if (!strcmp(platforms[i]->name, name))
			return platforms[i];

	return NULL;
}
