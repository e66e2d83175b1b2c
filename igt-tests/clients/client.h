/* SPDX-License-Identifier: MIT */
/* Small programs for the real graphics and video drivers, which know nothing of the PMU. */
#ifndef CLIENT_H
#define CLIENT_H

#include "emulator_probe.h"
#include "igt.h"

#define MAX_SUBMISSIONS 128 /* before each finish() */
#define TARGET_PIXELS 64 /* along each side of what is drawn to */

enum work {
	WORK_DIRECT,
	WORK_INSTANCED, /* an indexed strip */
	WORK_INDIRECT,
	WORK_PREDICATED, /* two draws, of which the GPU finds that it must skip one */
	WORK_GEOMETRY,
	WORK_TESSELLATION,
	WORK_MESH,
	WORK_COMPUTE,
	WORK_INDIRECT_COMPUTE,
	WORK_DECODE, /* a 1080p picture of H.264 */
	WORK_SCALE, /* and that to half its size */
	WORKS
};

/* The sizes of a draw come first, as both APIs lay out an indirect one. */
struct work_info {
	const char *name;
	struct {
		uint32_t vertices, instances, first_vertex, first_instance;
	} draw;
	uint32_t groups[3];
	uint64_t implied[PROBE_STATISTICS]; /* by the calls and the shaders, if is_implied() */
};

extern const struct work_info works[WORKS];

#define PATCH_VERTICES 4

/* The PMU's names, in the order of enum probe_statistic. */
extern const char *const statistic_names[PROBE_STATISTICS];

/* Whether the APIs leave a GPU no freedom in this count. */
bool is_implied(enum probe_statistic statistic);

/* What an API's own queries say. */
struct report {
	bool known[PROBE_STATISTICS];
	uint64_t count[PROBE_STATISTICS];
	uint64_t pictures; /* that the video driver took without an error */
};

/* A process opens each at most once. Any failure is an IGT assertion. */
struct client {
	const char *name;
	/* Returns the driver's description of itself. */
	const char *(*open)(const char *render_node);
	bool (*can_do)(enum work work);
	/* Hands the work to the kernel, as one submission. */
	void (*submit)(enum work work);
	/* Takes a sync file, which the next submission waits for on the GPU. */
	void (*wait_for)(int fence);
	/* Waits for all that was submitted since the last call, which was of one kind. */
	struct report (*finish)(void);
};

extern const struct client opengl_client, vulkan_client, video_client;

/* On the same GPU as @i915. */
const char *open_client(const struct client *client, int i915);

#endif
