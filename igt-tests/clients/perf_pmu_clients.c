// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu clients
 * Description: Real OpenGL, Vulkan and video clients are counted exactly, and notice nothing
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <pthread.h>
#include <stdatomic.h>

#include "client.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION(
	"Real OpenGL, Vulkan and video clients are counted exactly, and notice nothing");

#define TIMES 3
#define BLOCKED_NS MSECS(300)

static int i915;

static void need_client(const struct client *client)
{
	static const struct client *opened[3];
	unsigned int i = 0;

	while (opened[i] && opened[i] != client)
		i++;
	if (!opened[i])
		igt_info("%s\n", open_client(client, i915));
	opened[i] = client;
}

static struct report run(const struct client *client, enum work work, unsigned int times)
{
	while (times--)
		client->submit(work);

	return client->finish();
}

static bool is_equal(const char *name, uint64_t counted, const char *source, uint64_t expected)
{
	if (counted != expected)
		igt_info("%s is %" PRIu64 ", but %s %" PRIu64 "\n", name, counted, source,
			 expected);

	return counted == expected;
}

/**
 * SUBTEST: opengl
 * Description: Each kind of work counts as its calls imply, and as OpenGL's own queries say
 *
 * SUBTEST: vulkan
 * Description: The same with Vulkan, and mesh shading too
 */
static void counts(const struct client *client, enum work work)
{
	const int lost = open_event(i915, "statistics-lost");
	int fds[PROBE_STATISTICS];
	struct report report;
	bool equal = true;

	for (unsigned int i = 0; i < PROBE_STATISTICS; i++)
		fds[i] = has_event(i915, statistic_names[i]) ?
				 open_event(i915, statistic_names[i]) :
				 -1;
	report = run(client, work, TIMES);

	for (unsigned int i = 0; i < PROBE_STATISTICS; i++) {
		/* An event may be missing only if there was nothing for it to count. */
		const uint64_t count = fds[i] < 0 ? 0 : read_event(fds[i]);

		if (is_implied(i))
			equal &= is_equal(statistic_names[i], count, "the calls imply",
					  TIMES * works[work].implied[i]);
		if (report.known[i])
			equal &= is_equal(statistic_names[i], count, "the query says",
					  report.count[i]);
		if (fds[i] >= 0)
			close(fds[i]);
	}
	equal &= is_equal("statistics-lost", read_event(lost), "should be", 0);
	close(lost);

	igt_assert(report.known[PROBE_IA_VERTICES]);
	igt_assert(equal);
}

static void list_busy_events(struct event_list *list, const char *engine_prefix)
{
	struct event_list all;

	list_events(i915, &all);
	list->count = 0;
	for (unsigned int i = 0; i < all.count; i++)
		if (!strncmp(all.names[i], engine_prefix, strlen(engine_prefix)) &&
		    strstr(all.names[i], "-busy"))
			memcpy(list->names[list->count++], all.names[i], EVENT_NAME_SIZE);
}

/* Of the engines whose names start so, while the video client works for half a second. */
static void measure_busy(enum work work, const char *const prefixes[2], uint64_t busy_ns[2])
{
	const uint64_t end = now_ns() + MSECS(500);
	struct event_list events[2];
	int fds[2][MAX_EVENTS];

	for (unsigned int i = 0; i < 2; i++) {
		list_busy_events(&events[i], prefixes[i]);
		open_events(i915, &events[i], -1, fds[i]);
	}
	while (now_ns() < end)
		run(&video_client, work, 16);

	for (unsigned int i = 0; i < 2; i++) {
		busy_ns[i] = 0;
		for (unsigned int engine = 0; engine < events[i].count; engine++)
			busy_ns[i] += read_event(fds[i][engine]);
		close_events(&events[i], fds[i]);
	}
}

/**
 * SUBTEST: video
 * Description: Decoding shows on a video engine, and scaling on a video enhancement engine
 */
static void video(enum work work, const char *engines, unsigned int class)
{
	const char *const prefixes[] = { engines, "" };
	struct probe_account truth;
	uint64_t busy_ns[2], true_ns;

	igt_require_f(work != WORK_SCALE || gen_of(i915) >= 12,
		      "the driver may scale with shaders\n");
	igt_assert(video_client.can_do(work));
	/* A driver clears its new surfaces with other engines. */
	run(&video_client, work, MAX_SUBMISSIONS / 2);
	park_gpu(i915);

	truth = account_now();
	measure_busy(work, prefixes, busy_ns);
	truth = account_since(truth);
	true_ns = truth.engine[PROBE_ENGINE(class, 0)].busy_ns +
		  truth.engine[PROBE_ENGINE(class, 1)].busy_ns;
	igt_info("%s: %.1f ms of all the engines' %.1f\n", engines, (double)busy_ns[0] / 1e6,
		 (double)busy_ns[1] / 1e6);

	igt_assert(busy_ns[0] > MSECS(25));
	igt_assert(busy_ns[0] > busy_ns[1] / 10 * 9);
	if (emulator())
		assert_near((double)busy_ns[0], (double)true_ns, 0.05 * (double)true_ns);
}

/* A queue of submissions behind a fence, which is signalled once the client stops getting on. */
struct queue {
	int timeline;
	atomic_uint submitted;
	unsigned int depth;
	uint64_t early_batches; /* that ran before the signal; only the emulator can tell */
	struct report report;
	struct probe_account start;
};

static uint64_t count_batches(struct probe_account account)
{
	uint64_t batches = 0;

	for (unsigned int engine = 0; engine < PROBE_ENGINES; engine++)
		batches += account.engine[engine].batches;

	return batches;
}

static void *release_when_blocked(void *argument)
{
	struct queue *queue = argument;

	do {
		queue->depth = queue->submitted;
		sleep_for(BLOCKED_NS);
	} while (queue->submitted != queue->depth);

	queue->early_batches = count_batches(account_since(queue->start));
	sw_sync_timeline_inc(queue->timeline, 1);
	return NULL;
}

static void fill_queue(struct queue *queue, const struct client *client, enum work work)
{
	pthread_t releaser;

	park_gpu(i915);
	*queue = (struct queue){ .timeline = sw_sync_timeline_create(), .start = account_now() };
	client->wait_for(sw_sync_timeline_create_fence(queue->timeline, 1));

	igt_assert(!pthread_create(&releaser, NULL, release_when_blocked, queue));
	for (; queue->submitted < MAX_SUBMISSIONS; queue->submitted++)
		client->submit(work);
	igt_assert(!pthread_join(releaser, NULL));

	queue->report = client->finish();
	close(queue->timeline);
}

/**
 * SUBTEST: unperturbed
 * Description: With every event open, each client queues as deep and gets the same results
 */
static void unperturbed(const struct client *client, enum work work)
{
	struct queue closed, open;
	struct event_list events;
	int fds[MAX_EVENTS];

	igt_require_sw_sync();
	need_client(client);
	igt_assert(client->can_do(work));
	/* So that both queues find their shaders compiled and their buffers made. */
	run(client, work, 1);
	fill_queue(&closed, client, work);

	fill_queue(&closed, client, work);
	list_events(i915, &events);
	open_events(i915, &events, -1, fds);
	fill_queue(&open, client, work);
	close_events(&events, fds);
	igt_info("%u submissions queue with no event open, and %u with all %u\n", closed.depth,
		 open.depth, events.count);

	igt_assert_f(closed.depth >= 10, "the queue is short already\n");
	igt_assert(open.depth * 100 >= closed.depth * 95);
	igt_assert(!closed.early_batches && !open.early_batches);
	igt_assert(open.report.pictures == closed.report.pictures);
	for (unsigned int i = 0; i < PROBE_STATISTICS; i++) {
		/* A real GPU's other counts may differ from one run to the next. */
		if (is_implied(i) || emulator())
			igt_assert(is_equal(statistic_names[i], open.report.count[i],
					    "with none open it is", closed.report.count[i]));
		if (is_implied(i))
			igt_assert(open.report.count[i] ==
				   MAX_SUBMISSIONS * works[work].implied[i]);
	}
}

static void count_work(const struct client *client, enum work work)
{
	const bool is_xehp =
		intel_graphics_ver((uint16_t)intel_get_drm_devid(i915)) >= IP_VER(12, 55);
	const struct probe_account start = account_now();

	/* Else a driver that lacked it would hide that it is not counted. */
	igt_assert(client->can_do(work) || work != WORK_MESH || !is_xehp);
	igt_require(client->can_do(work));
	counts(client, work);

	/* Where Mesa can use a compute engine, be sure that this has tested one. */
	if (emulator() && is_xehp && gem_using_guc_submission(i915) && client == &opengl_client &&
	    work >= WORK_COMPUTE)
		igt_assert(account_since(start)
				   .engine[PROBE_ENGINE(I915_ENGINE_CLASS_COMPUTE, 0)]
				   .batches >= TIMES);
}

static void count_each_work(const struct client *client)
{
	need_client(client);
	for (volatile enum work work = 0; work <= WORK_INDIRECT_COMPUTE; work++)
		if (work != WORK_MESH || client == &vulkan_client)
			igt_dynamic(works[work].name)
				count_work(client, work);
}

int igt_main()
{
	igt_fixture()
		i915 = open_gpu();

	igt_subtest_with_dynamic("opengl")
		count_each_work(&opengl_client);
	igt_subtest_with_dynamic("vulkan")
		count_each_work(&vulkan_client);
	igt_subtest_with_dynamic("video") {
		need_client(&video_client);
		igt_dynamic("decode")
			video(WORK_DECODE, "vcs", I915_ENGINE_CLASS_VIDEO);
		igt_dynamic("scale")
			video(WORK_SCALE, "vecs", I915_ENGINE_CLASS_VIDEO_ENHANCE);
	}
	igt_subtest_with_dynamic("unperturbed") {
		igt_dynamic("opengl")
			unperturbed(&opengl_client, WORK_DIRECT);
		igt_dynamic("opengl-compute")
			unperturbed(&opengl_client, WORK_COMPUTE);
		igt_dynamic("vulkan")
			unperturbed(&vulkan_client, WORK_DIRECT);
		igt_dynamic("video")
			unperturbed(&video_client, WORK_DECODE);
	}

	igt_fixture()
		drm_close_driver(i915);
}
