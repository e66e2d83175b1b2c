// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu queue
 * Description: Open events, and attempts to open them, leave a client's queue alone
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <sys/wait.h>

#include "igt.h"
#include "pmu_draw.h"
#include "pmu_event.h"

IGT_TEST_DESCRIPTION("Open events, and attempts to open them, leave a client's queue alone");

#define NOBODY 65534

static struct event_list list;

static struct load create_client(int i915, bool compute, enum load_kind kind)
{
	struct load client;

	if (compute)
		return create_compute_load(i915, kind);

	client = create_load(i915, kind, I915_EXEC_RENDER);
	client.context = gem_context_create(i915);
	return client;
}

/* How many of these the driver takes before it would block. */
static unsigned int fill_queue(struct load *load)
{
	const int flags = fcntl(load->i915, F_GETFL);
	struct drm_i915_gem_execbuffer2 execbuf = {
		.buffers_ptr = (uintptr_t)&load->object,
		.buffer_count = 1,
		.flags = load->ring,
		.rsvd1 = load->context,
	};
	unsigned int depth = 0;

	igt_assert(!fcntl(load->i915, F_SETFL, flags | O_NONBLOCK));
	while (!ioctl(load->i915, DRM_IOCTL_I915_GEM_EXECBUFFER2, &execbuf))
		depth++;
	igt_assert(errno == EWOULDBLOCK);
	igt_assert(!fcntl(load->i915, F_SETFL, flags));

	return depth;
}

/* Of a new client, behind a batch that waits for a fence or that runs until it is told. */
static unsigned int measure_depth(int i915, bool compute, bool fenced)
{
	struct load blocker = create_client(i915, compute, fenced ? LOAD_NOTHING : LOAD_SPIN);
	struct load queued = create_load(i915, LOAD_NOTHING, blocker.ring);
	int timeline = sw_sync_timeline_create();
	int fence = sw_sync_timeline_create_fence(timeline, 1);
	unsigned int depth;

	queued.context = blocker.context;
	run_burst(&queued, 0);
	park_gpu(i915);

	emit_load_at(&blocker, blocker.batch);
	execute_load(&blocker, fenced ? fence : -1);
	depth = fill_queue(&queued);
	igt_assert(gem_bo_busy(i915, blocker.object.handle));

	sw_sync_timeline_inc(timeline, 1);
	stop_load(&blocker);
	gem_sync(i915, queued.object.handle);

	close(fence);
	close(timeline);
	gem_context_destroy(i915, blocker.context);
	destroy_load(&queued);
	destroy_load(&blocker);
	return depth;
}

/**
 * SUBTEST: depth
 * Description: With every event open, a client queues at least 95% as many batches as with none
 */
static void depth(int i915, bool compute, bool fenced)
{
	const unsigned int closed = measure_depth(i915, compute, fenced);
	const int lost = open_event(i915, "statistics-lost");
	int fds[MAX_EVENTS];
	unsigned int open;

	open_events(i915, &list, -1, fds);
	open = measure_depth(i915, compute, fenced);
	igt_info("%u batches with no event open, %u with all\n", closed, open);
	igt_assert(closed >= 25 && 100 * open >= 95 * closed);
	igt_assert(!read_event(lost));

	close_events(&list, fds);
	close(lost);
}

static void try_each_as(uid_t user, const struct perf_event_attr *attrs, int error)
{
	pid_t child = fork();
	int status;

	igt_assert(child >= 0);
	if (!child) {
		bool right = !setuid(user);

		for (unsigned int i = 0; i < list.count; i++) {
			int fd = try_open_attr(attrs[i], -1);

			right &= (fd < 0 ? errno : 0) == error;
		}
		_exit(!right);
	}

	igt_assert(waitpid(child, &status, 0) == child && !status);
}

/**
 * SUBTEST: refused
 * Description: An open that is refused for lack of permission switches nothing on
 */
static void refused(int i915, const char *event, const char *open_hook)
{
	static struct perf_event_attr attrs[MAX_EVENTS];
	int sysctl = open("/proc/sys/kernel", O_RDONLY), paranoia = 0;
	struct call_counter calls;

	igt_sysfs_scanf(sysctl, "perf_event_paranoid", "%d", &paranoia);
	close(sysctl);
	igt_require(paranoia == 2 && has_event(i915, event));
	calls = count_calls(open_hook);

	/* With the kernel left out, perf lets an ordinary user get as far as the PMU. */
	for (unsigned int i = 0; i < list.count; i++) {
		attrs[i] = event_attr(i915, list.names[i]);
		attrs[i].exclude_kernel = 1;
	}

	try_each_as(NOBODY, attrs, EACCES);
	igt_assert(!read_calls(calls));
	try_each_as(0, attrs, 0);
	igt_assert(read_calls(calls));
	close_calls(calls);
}

int igt_main()
{
	static int i915;

	igt_fixture() {
		i915 = open_gpu();
		igt_require(has_event(i915, "ia-vertices"));
		igt_require_sw_sync();
		list_events(i915, &list);
	}

	igt_subtest_with_dynamic("depth") {
		igt_dynamic("render-fenced")
			depth(i915, false, true);
		igt_dynamic("render-running")
			depth(i915, false, false);
		if (has_event(i915, "ccs0-busy")) {
			igt_dynamic("compute-fenced")
				depth(i915, true, true);
			igt_dynamic("compute-running")
				depth(i915, true, false);
		}
	}
	igt_subtest_with_dynamic("refused") {
		igt_dynamic("statistics")
			refused(i915, "ia-vertices", "pipeline_open");
		igt_dynamic("energy")
			refused(i915, "energy", "energy_open");
	}

	igt_fixture()
		drm_close_driver(i915);
}
