// SPDX-License-Identifier: MIT
#include <glob.h>

#include "client.h"
#include "pmu_emulator.h"

#define ASSEMBLED(vertices, primitives) \
	[PROBE_IA_VERTICES] = (vertices), [PROBE_IA_PRIMITIVES] = (primitives)

const struct work_info works[WORKS] = {
	[WORK_DIRECT] = { "direct", .draw = { 3000, 1 }, .implied = { ASSEMBLED(3000, 1000) } },
	[WORK_INSTANCED] = { "instanced", .draw = { 102, 7 }, .implied = { ASSEMBLED(714, 700) } },
	[WORK_INDIRECT] = { "indirect", .draw = { 630, 5 }, .implied = { ASSEMBLED(3150, 1050) } },
	[WORK_PREDICATED] = { "predicated", .draw = { 90, 1 }, .implied = { ASSEMBLED(90, 30) } },
	[WORK_GEOMETRY] = { "geometry", .draw = { 330, 1 },
			    .implied = { ASSEMBLED(330, 110), [PROBE_GS_INVOCATIONS] = 330 } },
	[WORK_TESSELLATION] = { "tessellation", .draw = { 400, 1 },
				.implied = { ASSEMBLED(400, 100), [PROBE_HS_INVOCATIONS] = 100 } },
	[WORK_MESH] = { "mesh", .groups = { 5, 4, 1 },
			.implied = { [PROBE_TASK_INVOCATIONS] = 160,
				     [PROBE_MESH_INVOCATIONS] = 640,
				     [PROBE_MESH_PRIMITIVES] = 40 } },
	[WORK_COMPUTE] = { "compute", .groups = { 8, 5, 8 },
			   .implied = { [PROBE_CS_INVOCATIONS] = 32000 } },
	[WORK_INDIRECT_COMPUTE] = { "indirect-compute", .groups = { 3, 2, 7 },
				    .implied = { [PROBE_CS_INVOCATIONS] = 4200 } },
	[WORK_DECODE] = { .name = "decode" },
	[WORK_SCALE] = { .name = "scale" },
};

const char *const statistic_names[PROBE_STATISTICS] = {
	"ia-vertices",	    "ia-primitives",	"vs-invocations",  "hs-invocations",
	"ds-invocations",   "gs-invocations",	"gs-primitives",   "cl-invocations",
	"cl-primitives",    "ps-invocations",	"ps-depth",	   "cs-invocations",
	"task-invocations", "mesh-invocations", "mesh-primitives",
};

bool is_implied(enum probe_statistic statistic)
{
	return statistic <= PROBE_IA_PRIMITIVES || statistic == PROBE_HS_INVOCATIONS ||
	       statistic == PROBE_GS_INVOCATIONS || statistic >= PROBE_CS_INVOCATIONS;
}

const char *open_client(const struct client *client, int i915)
{
	char path[128];
	glob_t nodes;

	snprintf(path, sizeof(path), "/sys/bus/pci/devices/%s/drm/renderD*",
		 gpu_address(i915).text);
	igt_assert(!glob(path, 0, NULL, &nodes));
	snprintf(path, sizeof(path), "/dev/dri%s", strrchr(nodes.gl_pathv[0], '/'));
	globfree(&nodes);

	/* Leave nothing in the user's home. */
	igt_assert(!setenv("MESA_SHADER_CACHE_DISABLE", "true", 0));
	return client->open(path);
}
