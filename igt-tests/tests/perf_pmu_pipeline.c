// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu pipeline
 * Description: The pipeline statistics are exact, over all contexts
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <sched.h>

#include "igt.h"
#include "pmu_device.h"
#include "pmu_draw.h"
#include "pmu_event.h"

IGT_TEST_DESCRIPTION("The pipeline statistics are exact, over all contexts");

#define VERTICES_REGISTER 0x2310
#define STATISTICS (PROBE_CS_INVOCATIONS + 1) /* that every GPU has */
#define MAX_CLIENTS 50

/* In the order of the uapi's configs, which is also the emulator's. */
static const struct event_list statistics = {
	STATISTICS + 1,
	{ "ia-vertices", "ia-primitives", "vs-invocations", "hs-invocations", "ds-invocations",
	  "gs-invocations", "gs-primitives", "cl-invocations", "cl-primitives", "ps-invocations",
	  "ps-depth", "cs-invocations", "statistics-lost" },
};

enum { VERTICES = PROBE_IA_VERTICES, PRIMITIVES = PROBE_IA_PRIMITIVES, LOST = STATISTICS };

static int fds[STATISTICS + 1];
static struct probe_account start;

static void open_statistics(int i915)
{
	open_events(i915, &statistics, -1, fds);
	start = account_now();
}

static void assert_count(unsigned int event, uint64_t expected)
{
	uint64_t count = read_event(fds[event]);

	igt_assert_f(count == expected, "%s is %" PRIu64 ", not %" PRIu64 "\n",
		     statistics.names[event], count, expected);
}

static void assert_exact_and_close(void)
{
	struct probe_account truth = account_since(start);

	igt_assert(truth.statistics[VERTICES]);
	for (unsigned int i = 0; i < STATISTICS; i++)
		assert_count(i, truth.statistics[i]);
	assert_count(LOST, 0);
	close_events(&statistics, fds);
}

static struct load create_client(int i915, enum load_kind kind)
{
	struct load client;

	require_emulator();
	client = create_load(i915, kind, I915_EXEC_RENDER);
	client.context = gem_context_create(i915);

	return client;
}

static void destroy_client(const struct load *client)
{
	gem_sync(client->i915, client->object.handle);
	gem_context_destroy(client->i915, client->context);
	destroy_load(client);
}

static void start_draw(struct load *client, struct draw draw, int fence)
{
	gem_sync(client->i915, client->object.handle);
	submit_commands(client, emit_draw(client, client->batch, draw), fence);
}

static void draw_and_wait(struct load *client, uint32_t vertices)
{
	start_draw(client, (struct draw){ .vertices = vertices }, -1);
	gem_sync(client->i915, client->object.handle);
}

/* Draws, and then waits in a semaphore. */
static void draw_and_block(struct load *client, uint32_t vertices)
{
	emit_load_at(client,
		     emit_draw(client, client->batch, (struct draw){ .vertices = vertices }));
	execute_load(client, -1);
	sleep_for(MSECS(10));
}

static void set_every_counter(struct load *client, uint64_t value)
{
	uint32_t *cs = emit_set_counter(client->batch, 0x2290, value);

	for (uint32_t offset = 0x2300; offset <= 0x2350; offset += 8)
		cs = emit_set_counter(cs, offset, value);
	submit_commands(client, cs, -1);
	gem_sync(client->i915, client->object.handle);
}

/**
 * SUBTEST: render-copy
 * Description: A copy through the real 3D pipeline counts as one rectangle
 */
static void render_copy(int i915)
{
	igt_render_copyfunc_t copy = igt_get_render_copyfunc(i915);
	struct load load = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);
	struct buf_ops *ops = buf_ops_create(i915);
	struct intel_buf *from = intel_buf_create(ops, 64, 64, 32, 0, I915_TILING_NONE, 0);
	struct intel_buf *to = intel_buf_create(ops, 64, 64, 32, 0, I915_TILING_NONE, 0);
	struct intel_bb *bb = intel_bb_create(i915, 4096);

	igt_require(copy);
	for (unsigned int i = 0; i < statistics.count; i++)
		igt_assert(event_attr(i915, statistics.names[i]).config ==
			   I915_PMU_IA_VERTICES + i);

	/* The copy leaves this state as it finds it in the context. */
	submit_commands(&load, emit_statistics(load.batch, true), -1);
	open_statistics(i915);
	for (unsigned int i = 0; i < 5; i++)
		copy(bb, from, 0, 0, 64, 64, to, 0, 0);
	intel_bb_sync(bb);

	assert_count(VERTICES, 15);
	assert_count(PRIMITIVES, 5);
	assert_count(LOST, 0);

	close_events(&statistics, fds);
	intel_bb_destroy(bb);
	intel_buf_destroy(to);
	intel_buf_destroy(from);
	buf_ops_destroy(ops);
	destroy_load(&load);
}

/**
 * SUBTEST: contexts
 * Description: Random draws from 1, 2 and 50 contexts of mixed priority add up exactly
 *
 * SUBTEST: wrap
 * Description: The same when each context's registers start just before a wrap
 */
static void contexts(int i915, unsigned int count, uint64_t initial)
{
	struct load clients[MAX_CLIENTS];
	unsigned int seed = count;

	for (unsigned int i = 0; i < count; i++) {
		clients[i] = create_client(i915, LOAD_NOTHING);
		/* Ring submission has no priorities. */
		__gem_context_set_priority(i915, clients[i].context, rand_r(&seed) % 5 - 2);
		set_every_counter(&clients[i], initial);
	}

	open_statistics(i915);
	for (unsigned int batch = 0; batch < 1000; batch++) {
		start_draw(&clients[(unsigned int)rand_r(&seed) % count],
			   random_draw(&seed, 100000), -1);
		if (batch % 7 == 0)
			read_event(fds[VERTICES]);
	}
	for (unsigned int i = 0; i < count; i++)
		destroy_client(&clients[i]);

	for (unsigned int i = 0; i < STATISTICS; i++)
		igt_assert(read_event(fds[i]));
	assert_exact_and_close();
}

/**
 * SUBTEST: preempted
 * Description: A batch that overtakes another is counted at once, and the other when it ends
 */
static void preempted(int i915)
{
	struct load slow = create_client(i915, LOAD_SEMAPHORE);
	struct load urgent = create_client(i915, LOAD_NOTHING);

	igt_require(!__gem_context_set_priority(i915, urgent.context, 100));
	open_statistics(i915);

	draw_and_block(&slow, 3000);
	draw_and_wait(&urgent, 30);
	igt_assert(gem_bo_busy(i915, slow.object.handle));
	assert_count(VERTICES, 30);

	stop_load(&slow);
	assert_exact_and_close();
	destroy_client(&urgent);
	destroy_client(&slow);
}

/**
 * SUBTEST: unretired
 * Description: A batch that has ended is counted before anyone waits for it, and never again
 */
static void unretired(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);

	open_statistics(i915);
	for (uint32_t round = 1; round <= 100; round++) {
		start_draw(&client, (struct draw){ .vertices = 3 * round }, -1);
		while (gem_bo_busy(i915, client.object.handle))
			;

		if (round % 2)
			assert_count(VERTICES, 3ULL * round);
		igt_assert(!ioctl(fds[VERTICES], PERF_EVENT_IOC_RESET, 0));
		if (round % 10 == 0)
			park_gpu(i915);
		assert_count(VERTICES, 0);
	}

	close_events(&statistics, fds);
	destroy_client(&client);
}

/**
 * SUBTEST: burst
 * Description: A whole queue of batches that nobody waited for is in the first read after it
 */
static void burst(int i915)
{
	struct load blocker = create_client(i915, LOAD_SEMAPHORE);
	struct load queued = create_load(i915, LOAD_NOTHING, I915_EXEC_RENDER);

	queued.context = blocker.context;
	*emit_draw(&queued, queued.batch, (struct draw){ .vertices = 3 }) = LOAD_END;
	open_statistics(i915);
	draw_and_block(&blocker, 3);
	for (unsigned int batch = 0; batch < 25; batch++)
		execute_load(&queued, -1);

	/* Even asking whether it is busy would signal the last one. */
	blocker.batch[LOAD_FLAG_DWORD] = 1;
	sleep_for(MSECS(20));
	igt_assert(account_since(start).statistics[VERTICES] == 26 * 3ULL);

	assert_exact_and_close();
	destroy_load(&queued);
	destroy_client(&blocker);
}

/**
 * SUBTEST: other-events
 * Description: No batch is missed while perf stops and starts the events to add others
 */
static void other_events(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);
	const struct perf_event_attr others[] = { event_attr(i915, "ps-depth"),
						  event_attr(i915, "actual-frequency") };
	unsigned int seed = 3;

	open_statistics(i915);
	for (unsigned int round = 0; round < 500; round++) {
		start_draw(&client, random_draw(&seed, 10000), -1);
		while (gem_bo_busy(i915, client.object.handle))
			close(open_attr(others[round % 2], -1));
	}

	assert_exact_and_close();
	destroy_client(&client);
}

/**
 * SUBTEST: in-flight
 * Description: A batch outlives the events that recorded it, and its context being closed
 */
static void in_flight(int i915)
{
	struct load client = create_client(i915, LOAD_SEMAPHORE);

	open_statistics(i915);
	draw_and_block(&client, 300);
	close_events(&statistics, fds);
	gem_context_destroy(i915, client.context);
	sleep_for(MSECS(100));

	open_statistics(i915);
	stop_load(&client);
	assert_count(VERTICES, 300);
	assert_count(LOST, 0);

	close_events(&statistics, fds);
	destroy_load(&client);
}

/**
 * SUBTEST: hang
 * Description: A batch that hangs is reported lost, and those around it are counted
 */
static void hang(int i915)
{
	struct load guilty = create_client(i915, LOAD_SEMAPHORE);
	struct load innocent = create_client(i915, LOAD_NOTHING);

	open_statistics(i915);
	draw_and_wait(&innocent, 3);
	draw_and_block(&guilty, 3000);
	emulator()->hang = PROBE_RENDER;
	start_draw(&innocent, (struct draw){ .vertices = 30 }, -1);

	/* The driver's heartbeat finds the hang. */
	gem_sync(i915, guilty.object.handle);
	draw_and_wait(&innocent, 300);
	park_gpu(i915);
	assert_count(VERTICES, 333);
	assert_count(LOST, 1);

	close_events(&statistics, fds);
	destroy_client(&innocent);
	destroy_client(&guilty);
}

/**
 * SUBTEST: runtime-suspend
 * Description: The counts go on across runtime suspend, and can be read during it
 */
static void runtime_suspend(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);

	igt_require(igt_setup_runtime_pm(i915));
	open_statistics(i915);
	for (uint32_t round = 1; round <= 5; round++) {
		draw_and_wait(&client, 300);
		igt_assert(igt_wait_for_pm_status(IGT_RUNTIME_PM_STATUS_SUSPENDED));
		assert_count(VERTICES, 300ULL * round);
		igt_assert(igt_get_runtime_pm_status() == IGT_RUNTIME_PM_STATUS_SUSPENDED);
	}

	igt_restore_runtime_pm();
	assert_exact_and_close();
	destroy_client(&client);
}

/**
 * SUBTEST: own-query
 * Description: A client reads the same from its own registers whether or not an event is open
 */
static void own_query(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);
	uint32_t *cs;

	set_every_counter(&client, 1000);
	draw_and_wait(&client, 3);
	open_statistics(i915);
	draw_and_wait(&client, 30);

	cs = client.batch;
	*cs++ = LOAD_MI(0x24, 1 + client.wide); /* MI_STORE_REGISTER_MEM */
	*cs++ = VERTICES_REGISTER;
	submit_commands(&client, emit_address(&client, cs, LOAD_FLAG_DWORD), -1);
	gem_sync(i915, client.object.handle);
	igt_assert(client.batch[LOAD_FLAG_DWORD] == 1033);

	assert_exact_and_close();
	destroy_client(&client);
}

/**
 * SUBTEST: hostile
 * Description: A client that writes the registers cannot make a count step back
 */
static void hostile(int i915)
{
	static const uint64_t values[] = { 1000, 0, INT64_MAX, UINT64_MAX - 5, 1ULL << 62, 7 };
	struct load client = create_client(i915, LOAD_NOTHING);

	set_every_counter(&client, 5000);
	open_statistics(i915);
	for (size_t i = 0; i < ARRAY_SIZE(values); i++) {
		set_every_counter(&client, values[i]);
		assert_count(VERTICES, 0);
		assert_count(LOST, i + 1);
	}

	close_events(&statistics, fds);
	destroy_client(&client);
}

/**
 * SUBTEST: saturation
 * Description: Nor can it with steps that are each plausible, and add up to 2^64
 */
static void saturation(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);
	uint64_t before = 0;

	set_every_counter(&client, 0);
	open_statistics(i915);
	for (uint64_t step = 1; step <= (1 << 16) + 1; step++) {
		uint64_t count;

		submit_commands(&client,
				emit_set_counter(client.batch, VERTICES_REGISTER,
						 step * ((1ULL << 48) - 1)),
				-1);
		gem_sync(i915, client.object.handle);
		count = read_event(fds[VERTICES]);
		igt_assert(count >= before);
		before = count;
	}

	close_events(&statistics, fds);
	open_statistics(i915);
	draw_and_wait(&client, 30);
	assert_exact_and_close();
	destroy_client(&client);
}

/**
 * SUBTEST: many-queued
 * Description: Thousands of batches can be queued at once, and each is counted
 */
static void many_queued(int i915)
{
	enum { CLIENTS = 600, BATCHES = 8 };
	struct load load = create_client(i915, LOAD_NOTHING);
	uint32_t first = load.context, others[CLIENTS];
	int timeline, fence;

	igt_require_f(load.wide, "one ring cannot queue that much\n");
	igt_require_sw_sync();
	timeline = sw_sync_timeline_create();
	fence = sw_sync_timeline_create_fence(timeline, 1);
	open_statistics(i915);

	*emit_draw(&load, load.batch, (struct draw){ .vertices = 3 }) = LOAD_END;
	for (unsigned int i = 0; i < CLIENTS; i++) {
		others[i] = gem_context_create(i915);
		load.context = others[i];
		for (unsigned int batch = 0; batch < BATCHES; batch++)
			execute_load(&load, fence);
	}
	sw_sync_timeline_inc(timeline, 1);
	gem_sync(i915, load.object.handle);

	igt_assert(account_since(start).statistics[VERTICES] == 3ULL * CLIENTS * BATCHES);
	assert_count(VERTICES, 3ULL * CLIENTS * BATCHES);
	assert_count(LOST, 0);

	load.context = first;
	for (unsigned int i = 0; i < CLIENTS; i++)
		gem_context_destroy(i915, others[i]);
	close_events(&statistics, fds);
	close(fence);
	close(timeline);
	destroy_client(&load);
}

/**
 * SUBTEST: counted-between
 * Description: Waiting for a batch counts those before it, though a read has counted some
 */
static void counted_between(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);
	struct load blocked = create_client(i915, LOAD_NOTHING);
	int timeline, fences[3], vertices;
	uint64_t count;

	igt_require_f(client.wide, "on one ring, a blocked batch holds the others up\n");
	igt_require_sw_sync();
	timeline = sw_sync_timeline_create();
	for (unsigned int i = 0; i < ARRAY_SIZE(fences); i++)
		fences[i] = sw_sync_timeline_create_fence(timeline, i + 1);
	vertices = open_event(i915, "ia-vertices");

	/* A read stops after four batches that have not ended, so each sees one of the client's. */
	*emit_draw(&client, client.batch, (struct draw){ .vertices = 3 }) = LOAD_END;
	for (unsigned int i = 0; i < 3; i++) {
		execute_load(&client, fences[i / 2]);
		for (unsigned int batch = 0; batch < (i ? 4 : 3); batch++)
			execute_load(&blocked, fences[2]);
	}
	assert_near(read_event(vertices), 0, 0);
	sw_sync_timeline_inc(timeline, 1);
	sleep_for(MSECS(10));
	igt_assert(read_event(vertices) >= 3);

	/* Ahead of the worker that retires the batches, which would count them too. */
	igt_assert(!sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ 1 }));
	sw_sync_timeline_inc(timeline, 1);
	gem_sync(i915, client.object.handle);
	count = read_event(vertices);
	igt_assert(!sched_setscheduler(0, SCHED_OTHER, &(struct sched_param){ 0 }));
	assert_near(count, 9, 0);

	close(vertices);
	for (size_t i = 0; i < ARRAY_SIZE(fences); i++)
		close(fences[i]);
	close(timeline);
	destroy_client(&blocked);
	destroy_client(&client);
}

/**
 * SUBTEST: replayed
 * Description: A batch that runs again after another engine's reset is counted once
 */
static void replayed(int i915)
{
	struct load client = create_client(i915, LOAD_SEMAPHORE);
	int debugfs = igt_debugfs_dir(i915);

	igt_require_f(gen_of(i915) < 8, "a reset ends each running batch\n");
	open_statistics(i915);
	draw_and_wait(&client, 3);
	draw_and_block(&client, 300);

	allow_reset(i915, FULL_RESET);
	igt_assert(igt_sysfs_set(debugfs, "i915_wedged", "2"));
	allow_reset(i915, ENGINE_RESET);
	sleep_for(MSECS(10));
	stop_load(&client);

	assert_near(account_since(start).statistics[VERTICES], 603, 0);
	assert_count(VERTICES, 303);
	assert_count(LOST, 0);

	close_events(&statistics, fds);
	close(debugfs);
	destroy_client(&client);
}

/**
 * SUBTEST: compute
 * Description: Invocations on a compute engine add up exactly with those on the render engine
 */
static void compute(int i915)
{
	struct load clients[3];
	unsigned int seed = 5;
	uint64_t invocations = 0;

	igt_require(has_event(i915, "ccs0-busy"));
	clients[0] = create_client(i915, LOAD_NOTHING);
	clients[1] = create_compute_load(i915, LOAD_NOTHING);
	clients[2] = create_compute_load(i915, LOAD_NOTHING);

	open_statistics(i915);
	draw_and_wait(&clients[0], 3);
	for (unsigned int batch = 0; batch < 300; batch++) {
		struct load *client = &clients[rand_r(&seed) % 3];
		const uint32_t groups = 1 + (uint32_t)rand_r(&seed) % 100;

		gem_sync(i915, client->object.handle);
		submit_commands(client, emit_compute(client, client->batch, groups, 64), -1);
		invocations += 64ULL * groups;
	}
	for (size_t i = 0; i < ARRAY_SIZE(clients); i++)
		destroy_client(&clients[i]);

	assert_count(PROBE_CS_INVOCATIONS, invocations);
	assert_exact_and_close();
}

/**
 * SUBTEST: mesh
 * Description: Mesh draws move their own three counts, and not the vertices'
 */
static void mesh(int i915)
{
	static const struct event_list list = {
		3, { "task-invocations", "mesh-invocations", "mesh-primitives" }
	};
	struct load client = create_client(i915, LOAD_NOTHING);
	struct probe_account truth;
	int mesh_fds[3];

	igt_require(client.xehp);
	open_statistics(i915);
	open_events(i915, &list, -1, mesh_fds);
	for (uint32_t groups = 1; groups <= 20; groups++) {
		uint32_t *cs = emit_statistics(client.batch, true);

		submit_commands(&client, emit_mesh(cs, (struct mesh){ groups, 3, 32, 7 }), -1);
		gem_sync(i915, client.object.handle);
	}

	truth = account_since(start);
	for (unsigned int i = 0; i < list.count; i++) {
		igt_assert(truth.statistics[PROBE_TASK_INVOCATIONS + i]);
		assert_near(read_event(mesh_fds[i]), truth.statistics[PROBE_TASK_INVOCATIONS + i],
			    0);
	}
	assert_count(VERTICES, 0);

	close_events(&list, mesh_fds);
	close_events(&statistics, fds);
	destroy_client(&client);
}

/* As the sum of their headers. */
static uint64_t commands_around_batch(struct load *client)
{
	struct probe_account truth;

	park_gpu(client->i915);
	truth = account_now();
	draw_and_wait(client, 3);
	park_gpu(client->i915);

	return account_since(truth).ring_header_sum;
}

/**
 * SUBTEST: closed
 * Description: The calls in the ring come with the first open event, and go with the last
 */
static void closed(int i915)
{
	struct load client = create_client(i915, LOAD_NOTHING);
	struct perf_event_attr disabled = event_attr(i915, "ia-vertices");
	uint64_t plain;
	int first, last;

	draw_and_wait(&client, 3);
	plain = commands_around_batch(&client);

	disabled.disabled = 1;
	first = open_attr(disabled, -1);
	last = open_attr(disabled, -1);
	close(first);
	igt_assert(commands_around_batch(&client) != plain);
	close(last);
	igt_assert(commands_around_batch(&client) == plain);

	destroy_client(&client);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("render-copy")
		render_copy(i915);
	igt_subtest_with_dynamic("contexts") {
		igt_dynamic("1")
			contexts(i915, 1, 0);
		igt_dynamic("2")
			contexts(i915, 2, 0);
		igt_dynamic("50")
			contexts(i915, MAX_CLIENTS, 0);
	}
	igt_subtest_with_dynamic("wrap") {
		igt_dynamic("low-dword")
			contexts(i915, MAX_CLIENTS, UINT32_MAX - 1000);
		igt_dynamic("64-bits")
			contexts(i915, MAX_CLIENTS, UINT64_MAX - 1000);
	}
	igt_subtest("preempted")
		preempted(i915);
	igt_subtest("unretired")
		unretired(i915);
	igt_subtest("burst")
		burst(i915);
	igt_subtest("other-events")
		other_events(i915);
	igt_subtest("in-flight")
		in_flight(i915);
	igt_subtest("hang")
		hang(i915);
	igt_subtest("runtime-suspend")
		runtime_suspend(i915);
	igt_subtest("own-query")
		own_query(i915);
	igt_subtest("hostile")
		hostile(i915);
	igt_subtest("saturation")
		saturation(i915);
	igt_subtest("many-queued")
		many_queued(i915);
	igt_subtest("counted-between")
		counted_between(i915);
	igt_subtest("replayed")
		replayed(i915);
	igt_subtest("compute")
		compute(i915);
	igt_subtest("mesh")
		mesh(i915);
	igt_subtest("closed")
		closed(i915);

	igt_fixture()
		drm_close_driver(i915);
}
