// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu filters
 * Description: Busy time and the statistics go to the process and cgroup that submitted the work
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <pthread.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "igt.h"
#include "igt_thread.h"
#include "pmu_bpf.h"
#include "pmu_clock.h"
#include "pmu_device.h"
#include "pmu_exercise.h"
#include "pmu_filter.h"
#include "pmu_process.h"

IGT_TEST_DESCRIPTION("Busy time and the statistics go to the process and cgroup that submitted");

#define SAMPLING_PERIOD_NS 5e6

static int i915;

/* What the render engine did, by the ground truth. */
struct work {
	uint64_t busy_ns, vertices, batches;
};

static const struct work nothing;

static struct work work_since(struct probe_account start)
{
	const struct probe_account truth = account_since(start);

	return (struct work){ truth.engine[PROBE_RENDER].busy_ns,
			      truth.statistics[PROBE_IA_VERTICES],
			      truth.engine[PROBE_RENDER].batches };
}

static struct work sum(struct work a, struct work b)
{
	return (struct work){ a.busy_ns + b.busy_ns, a.vertices + b.vertices,
			      a.batches + b.batches };
}

/* The events of one filter. */
struct tally {
	int busy, vertices;
};

static struct tally open_tally(struct filter filter)
{
	return (struct tally){ open_filtered(i915, "rcs0-busy", filter),
			       open_filtered(i915, "ia-vertices", filter) };
}

static struct tally tally_of(pid_t pid)
{
	return open_tally((struct filter){ .pid = pid });
}

static struct tally tally_in(const struct cgroup *cgroup)
{
	return open_tally((struct filter){ .cgroup = cgroup->id });
}

static void close_tally(struct tally tally)
{
	close(tally.busy);
	close(tally.vertices);
}

/* 1%, or on a ring four standard errors: a sample can be wrong at either end of a batch. */
static double busy_tolerance(struct work work)
{
	if (gen_of(i915) >= 8 || !work.busy_ns)
		return (double)work.busy_ns / 100;

	return 4 * SAMPLING_PERIOD_NS / 2 * sqrt(2 * (double)(work.batches + 1));
}

static void check_tally(const char *name, struct tally tally, struct work work)
{
	igt_info("%s\n", name);
	assert_near(read_as_double(tally.busy), work.busy_ns, busy_tolerance(work));
	assert_near(read_as_double(tally.vertices), work.vertices, 0);
	close_tally(tally);
}

/* Closes it too. */
#define assert_tally(tally, work) check_tally(#tally, tally, work)

static int error_of(struct perf_event_attr attr, struct filter filter)
{
	const int fd = try_open_attr(with_filter(attr, filter), -1);

	return fd < 0 ? errno : close(fd);
}

static int busy_error(struct filter filter)
{
	return error_of(event_attr(i915, "rcs0-busy"), filter);
}

/* A batch that draws, and then spins until it is stopped. */
static void prepare_job(struct load *load, uint32_t vertices)
{
	emit_load_at(load, emit_draw(load, load->batch, (struct draw){ .vertices = vertices }));
}

static struct load create_job(int fd, uint32_t vertices)
{
	struct load load = create_load(fd, LOAD_SPIN, I915_EXEC_RENDER);

	prepare_job(&load, vertices);
	return load;
}

static void submit(void *load)
{
	execute_load(load, -1);
}

/* Lets a job that has been submitted run for @ms more. */
static struct work finish_job(const struct load *load, unsigned int ms, struct probe_account start)
{
	sleep_for(MSECS(ms));
	/* A gen7 loop is ended at its first command, which comes after the draw. */
	if (!load->wide) {
		uint32_t *cs = load->batch;

		while (*cs != LOAD_MI(0x05, 0))
			cs++;
		*cs = LOAD_END;
	}
	stop_load(load);

	return work_since(start);
}

/* As a program would, with a file of its own. */
static void run_program(void *ms)
{
	const int fd = open_gpu();
	const struct load load = create_job(fd, 3 * *(unsigned int *)ms);

	submit((void *)&load);
	finish_job(&load, *(unsigned int *)ms, account_now());
	destroy_load(&load);
	close(fd);
}

static struct work run_in(struct process process, unsigned int ms)
{
	const struct probe_account start = account_now();

	call_in(process, run_program, &ms);
	return work_since(start);
}

static struct process start_in(const struct cgroup *cgroup)
{
	const struct process process = start_process();

	move_to_cgroup(process.pid, cgroup);
	return process;
}

static bool has_submitters(uint64_t config)
{
	if (config < __I915_PMU_OTHER(0))
		return (config & I915_PMU_SAMPLE_MASK) == I915_SAMPLE_BUSY;

	return config >= I915_PMU_IA_VERTICES && config <= I915_PMU_MESH_PRIMITIVES;
}

/**
 * SUBTEST: errors
 * Description: Only busyness and the statistics take a filter, and only of what exists
 */
static void errors(void)
{
	const struct cgroup cgroup = create_cgroup(NULL, "errors");
	const struct process gone = start_process();
	static struct event_list list;
	struct perf_event_attr attr;

	list_events(i915, &list);
	for (unsigned int i = 0; i < list.count; i++) {
		int expected;

		attr = event_attr(i915, list.names[i]);
		expected = has_submitters(attr.config) ? 0 : EINVAL;
		igt_assert_f(error_of(attr, (struct filter){ .pid = getpid() }) == expected &&
				     error_of(attr, (struct filter){ .cgroup = cgroup.id }) ==
					     expected,
			     "%s\n", list.names[i]);
	}

	end_process(gone);
	igt_assert(busy_error((struct filter){ .pid = gone.pid }) == ESRCH);
	igt_assert(busy_error((struct filter){ .pid = -1 }) == ESRCH);
	igt_assert(busy_error((struct filter){ gone.pid, true, cgroup.id }) == ESRCH);
	igt_assert(busy_error((struct filter){ .cgroup = UINT64_MAX }) == ENOENT);
	/* The next number is that of a file in the cgroup. */
	igt_assert(busy_error((struct filter){ getpid(), false, cgroup.id + 1 }) == ENOENT);
	igt_assert(busy_error((struct filter){ .children = true }) == EINVAL);
	igt_assert(busy_error((struct filter){ 0, true, cgroup.id }) == EINVAL);

	attr = event_attr(i915, "rcs0-busy");
	for (unsigned int bit = 33; bit < 64; bit++) {
		attr.config1 = (uint64_t)getpid() | 1ULL << bit;
		igt_assert(try_open_attr(attr, -1) < 0 && errno == EINVAL);
	}
}

/**
 * SUBTEST: processes
 * Description: Each process and cgroup has its own work, on its own engine, and keeps it on exit
 */
static void processes(void)
{
	const struct cgroup outer = create_cgroup(NULL, "processes");
	const struct cgroup inner = create_cgroup(&outer, "inner");
	const struct process a = start_in(&outer), b = start_in(&inner);
	const struct tally of_a = tally_of(a.pid), of_b = tally_of(b.pid);
	const struct tally idle = tally_of(getpid()), of_b_too = tally_of(b.pid);
	const struct tally in_outer = tally_in(&outer), in_inner = tally_in(&inner);
	const struct tally a_in_outer = open_tally((struct filter){ a.pid, false, outer.id });
	const struct tally a_in_inner = open_tally((struct filter){ a.pid, false, inner.id });
	const int copying = open_filtered(i915, "bcs0-busy", (struct filter){ .pid = a.pid });
	const struct work by_a = run_in(a, 100), by_b = run_in(b, 300);

	end_process(a);
	end_process(b);
	park_gpu(i915);

	igt_assert(by_a.vertices == 300 && by_b.vertices == 900);
	assert_tally(of_a, by_a);
	assert_tally(of_b, by_b);
	assert_tally(of_b_too, by_b);
	assert_tally(idle, nothing);
	assert_tally(in_outer, sum(by_a, by_b));
	assert_tally(in_inner, by_b);
	assert_tally(a_in_outer, by_a);
	assert_tally(a_in_inner, nothing);
	assert_near(read_as_double(copying), 0, USECS(100));
	close(copying);
}

/**
 * SUBTEST: short-jobs
 * Description: A hundred programs that start and exit between two reads are charged to their cgroup
 */
static void short_jobs(void)
{
	const struct cgroup cgroup = create_cgroup(NULL, "short-jobs");
	const struct tally tally = tally_in(&cgroup);
	struct work total = nothing;

	igt_assert(!read_event(tally.busy) && !read_event(tally.vertices));
	for (unsigned int i = 0; i < 100; i++) {
		const struct process job = start_in(&cgroup);

		total = sum(total, run_in(job, 50));
		end_process(job);
	}

	igt_assert(total.busy_ns > 100 * MSECS(49) && total.vertices == 100ULL * 150);
	assert_tally(tally, total);
}

static void *run_in_thread(void *ms)
{
	igt_assert(busy_error((struct filter){ .pid = gettid() }) == ESRCH);
	run_program(ms);

	return NULL;
}

/**
 * SUBTEST: threads
 * Description: A process has the work of threads that start later, and a thread is no process
 */
static void threads(void)
{
	const struct tally tally = tally_of(getpid());
	const struct probe_account start = account_now();
	unsigned int ms[] = { 100, 200, 300 };
	pthread_t thread;

	for (size_t i = 0; i < ARRAY_SIZE(ms); i++) {
		igt_assert(!pthread_create(&thread, NULL, run_in_thread, &ms[i]));
		igt_assert(!pthread_join(thread, NULL));
	}
	igt_thread_assert_no_failures();

	assert_tally(tally, work_since(start));
}

static void run_in_grandchild(void *work)
{
	const struct process child = start_process();

	*(struct work *)work = run_in(child, 200);
	end_process(child);
}

/* Leaves a child behind, which runs a program once it has a new parent. */
static void abandon_child(void *unused)
{
	const pid_t parent = getpid();
	unsigned int ms = 400;

	if (fork())
		return;

	while (getppid() == parent)
		sleep_for(MSECS(1));
	run_program(&ms);
	_exit(0);
}

static void start_family(void *works)
{
	const struct process child = start_process();
	struct work *work = works;

	work[0] = run_in(child, 100);
	call_in(child, run_in_grandchild, &work[1]);
	end_process(child);
}

/**
 * SUBTEST: children
 * Description: Descendants count only if asked for, and an orphan only in its cgroup
 */
static void children(void)
{
	const struct cgroup cgroup = create_cgroup(NULL, "children");
	const struct process parent = start_in(&cgroup), other = start_process();
	const struct tally alone = tally_of(parent.pid), in_cgroup = tally_in(&cgroup);
	const struct tally family = open_tally((struct filter){ parent.pid, true, 0 });
	struct work own = run_in(parent, 50), descendants[2] = {}, orphan;
	struct probe_account start;
	int status;

	run_in(other, 100);
	end_process(other);
	call_in(parent, start_family, &descendants);

	igt_assert(!prctl(PR_SET_CHILD_SUBREAPER, 1));
	start = account_now();
	call_in(parent, abandon_child, &status);
	end_process(parent);
	igt_assert(wait(&status) > 0 && !status);
	orphan = work_since(start);
	igt_assert(!prctl(PR_SET_CHILD_SUBREAPER, 0));

	assert_tally(alone, own);
	own = sum(own, sum(descendants[0], descendants[1]));
	assert_tally(family, own);
	assert_tally(in_cgroup, sum(own, orphan));
}

static void submit_to_parents_file(void *argument)
{
	const int parent = (int)syscall(SYS_pidfd_open, getppid(), 0);
	struct load load = *(struct load *)argument;

	load.i915 = (int)syscall(SYS_pidfd_getfd, parent, load.i915, 0);
	igt_assert(load.i915 >= 0);
	submit(&load);
	close(load.i915);
	close(parent);
}

/**
 * SUBTEST: shared-file
 * Description: With a passed or an inherited file, each has its own part of one context's queue
 */
static void shared_file(void)
{
	const struct process receiver = start_process();
	const int fd = open_gpu();
	const uint32_t vertices[] = { 3, 30, 300, 3000 };
	struct load jobs[] = { create_job(fd, vertices[0]), create_job(fd, vertices[1]),
			       create_job(fd, vertices[2]), create_job(fd, vertices[3]) };
	const struct process heir = start_process();
	const struct tally of_opener = tally_of(getpid()), of_heir = tally_of(heir.pid);
	const struct tally of_receiver = tally_of(receiver.pid);
	struct work work[ARRAY_SIZE(jobs)];
	struct probe_account start = account_now();

	submit(&jobs[0]);
	call_in(receiver, submit_to_parents_file, &jobs[1]);
	call_in(heir, submit, &jobs[2]);
	submit(&jobs[3]);
	end_process(receiver);
	end_process(heir);

	for (unsigned int i = 0; i < ARRAY_SIZE(jobs); i++) {
		work[i] = finish_job(&jobs[i], 100 << i, start);
		start = account_now();
		destroy_load(&jobs[i]);
		/* The next job draws before we hear that this one has ended. */
		work[i].vertices = vertices[i];
	}

	assert_tally(of_opener, sum(work[0], work[3]));
	assert_tally(of_receiver, work[1]);
	assert_tally(of_heir, work[2]);
	close(fd);
}

/**
 * SUBTEST: pid-reuse
 * Description: A later process with the same number is another process
 */
static void pid_reuse(void)
{
	const struct process first = start_process();
	const struct tally of_first = tally_of(first.pid);
	const struct work by_first = run_in(first, 100);
	struct process second;
	struct tally of_second;
	struct work by_second;

	end_process(first);
	second = clone_process(0, first.pid);
	igt_assert(second.pid == first.pid);
	of_second = tally_of(second.pid);
	by_second = run_in(second, 300);
	end_process(second);

	assert_tally(of_first, by_first);
	assert_tally(of_second, by_second);
}

static void count_own_program(struct filter self)
{
	const struct tally tally = open_tally(self);
	const struct probe_account start = account_now();
	unsigned int ms = 100;

	run_program(&ms);
	assert_tally(tally, work_since(start));
}

static void look_from_pid_namespace(void *outer_pid)
{
	igt_assert(busy_error((struct filter){ .pid = *(pid_t *)outer_pid }) == ESRCH);
	count_own_program((struct filter){ .pid = 1 });
}

/**
 * SUBTEST: pid-namespace
 * Description: A pid is one of the opener's namespace, and matches across namespaces
 */
static void pid_namespace(void)
{
	struct process init = clone_process(CLONE_NEWPID, 0);
	const struct tally from_outside = tally_of(init.pid), of_our_init = tally_of(1);
	const struct probe_account start = account_now();

	call_in(init, look_from_pid_namespace, &init.pid);
	end_process(init);

	assert_tally(from_outside, work_since(start));
	assert_tally(of_our_init, nothing);
}

struct neighbours {
	uint64_t parent, sibling, own;
};

static void look_from_cgroup_namespace(void *argument)
{
	const struct neighbours *ids = argument;

	igt_assert(!busy_error((struct filter){ .cgroup = ids->sibling }));
	igt_assert(!unshare(CLONE_NEWCGROUP));
	igt_assert(busy_error((struct filter){ .cgroup = ids->sibling }) == ENOENT);
	igt_assert(busy_error((struct filter){ .cgroup = ids->parent }) == ENOENT);
	count_own_program((struct filter){ .cgroup = ids->own });
}

/**
 * SUBTEST: cgroup-namespace
 * Description: An opener sees only the cgroups of its namespace, and is seen from outside
 */
static void cgroup_namespace(void)
{
	const struct cgroup parent = create_cgroup(NULL, "cgroup-namespace");
	const struct cgroup own = create_cgroup(&parent, "own");
	struct neighbours ids = { parent.id, create_cgroup(&parent, "sibling").id, own.id };
	const struct process process = start_in(&own);
	const struct tally from_outside = tally_in(&parent);
	const struct probe_account start = account_now();

	call_in(process, look_from_cgroup_namespace, &ids);
	end_process(process);

	assert_tally(from_outside, work_since(start));
}

/**
 * SUBTEST: cgroup-move
 * Description: A move applies from the next batch, and leaves those before it where they were
 */
static void cgroup_move(void)
{
	const struct cgroup from = create_cgroup(NULL, "from"), to = create_cgroup(NULL, "to");
	struct load before = create_job(i915, 3), after = create_job(i915, 30);
	const struct process process = start_in(&from);
	const struct tally in_from = tally_in(&from), in_to = tally_in(&to);
	const struct probe_account start = account_now();
	struct work first, second;

	call_in(process, submit, &before);
	move_to_cgroup(process.pid, &to);
	call_in(process, submit, &after);
	first = finish_job(&before, 100, start);
	second = finish_job(&after, 300, account_now());
	end_process(process);

	/* The second job draws before we hear that the first has ended. */
	first.vertices = 3;
	second.vertices = 30;
	assert_tally(in_from, first);
	assert_tally(in_to, second);
	destroy_load(&before);
	destroy_load(&after);
}

/**
 * SUBTEST: cgroup-removed
 * Description: A removed cgroup gets the work that it left, and none of its namesake's
 */
static void cgroup_removed(void)
{
	const struct cgroup removed = create_cgroup(NULL, "removed");
	struct load job = create_job(i915, 3);
	const struct tally tally = tally_in(&removed);
	struct process process = start_in(&removed);
	const struct probe_account start = account_now();
	struct cgroup namesake;
	struct work left;

	call_in(process, submit, &job);
	end_process(process);
	igt_assert(!rmdir(removed.path));
	igt_assert(busy_error((struct filter){ .cgroup = removed.id }) == ENOENT);
	left = finish_job(&job, 200, start);

	namesake = create_cgroup(NULL, "removed");
	process = start_in(&namesake);
	run_in(process, 100);
	end_process(process);

	assert_tally(tally, left);
	destroy_load(&job);
}

/**
 * SUBTEST: already-running
 * Description: A running batch counts from when each filter is opened, the first or a later one
 */
static void already_running(void)
{
	const int fd = open_gpu();
	struct load job = create_job(fd, 0);

	submit(&job);
	for (unsigned int round = 0; round < 2; round++) {
		struct probe_account start, later;
		struct tally first, second, other;

		sleep_for(MSECS(300));
		first = tally_of(getpid());
		start = account_now();
		sleep_for(MSECS(200));
		second = open_tally((struct filter){ getppid(), true, 0 });
		later = account_now();
		other = tally_of(getppid());
		sleep_for(MSECS(400));

		assert_tally(first, work_since(start));
		assert_tally(second, work_since(later));
		assert_tally(other, nothing);
	}

	finish_job(&job, 0, account_now());
	destroy_load(&job);
	close(fd);
}

/* Work of a fixed size, about 5 ms a draw, which can be preempted between the draws. */
static struct load create_drawing(int fd, unsigned int draws)
{
	struct load load = create_load(fd, LOAD_NOTHING, I915_EXEC_RENDER);
	uint32_t *cs = load.batch;

	while (draws--) {
		cs = emit_draw(&load, cs, (struct draw){ .vertices = 300000 });
		*cs++ = LOAD_MI(0x05, 0); /* MI_ARB_CHECK */
	}
	*cs = LOAD_END;
	load.context = gem_context_create(fd);

	return load;
}

static void destroy_drawing(const struct load *load)
{
	gem_context_destroy(load->i915, load->context);
	destroy_load(load);
}

static struct work draw_alone(struct load *load, unsigned int times)
{
	const struct probe_account start = account_now();

	while (times--)
		submit(load);
	gem_sync(load->i915, load->object.handle);

	return work_since(start);
}

/* By the hardware's clock for each context, which the filters do not use with execlists. */
static uint64_t render_ns_of_file(int fd)
{
	char path[64], line[128];
	uint64_t ns = 0;
	FILE *info;

	snprintf(path, sizeof(path), "/proc/self/fdinfo/%d", fd);
	info = fopen(path, "r");
	igt_assert(info);
	while (fgets(line, sizeof(line), info))
		sscanf(line, "drm-engine-render: %" SCNu64, &ns);
	fclose(info);

	return ns;
}

static bool is_running(const struct load *load)
{
	return gem_bo_busy(load->i915, load->object.handle);
}

/**
 * SUBTEST: concurrent
 * Description: Clients that take turns each have their own time, and never exceed the engine
 */
static void concurrent(void)
{
	const unsigned int times = 10;
	struct load loads[] = { create_drawing(open_gpu(), 4), create_drawing(open_gpu(), 12) };
	const struct process clients[] = { start_process(), start_process() };
	const int device = open_event(i915, "rcs0-busy");
	uint64_t last_clients = 0, last_device = 0, last_skew_ns = 0;
	struct tally tallies[2];
	struct work alone[2];
	uint64_t before_ns[2];

	pin_clock(i915, 650);
	for (unsigned int i = 0; i < 2; i++)
		alone[i] = draw_alone(&loads[i], times);
	park_gpu(i915);
	for (unsigned int i = 0; i < 2; i++) {
		tallies[i] = tally_of(clients[i].pid);
		before_ns[i] = render_ns_of_file(loads[i].i915);
	}
	igt_assert(!ioctl(device, PERF_EVENT_IOC_RESET, 0));

	for (unsigned int i = 0; i < 2 * times; i++)
		call_in(clients[i % 2], submit, &loads[i % 2]);

	while (is_running(&loads[0]) || is_running(&loads[1])) {
		const uint64_t start_ns = now_ns();
		const uint64_t of_clients =
			read_event(tallies[0].busy) + read_event(tallies[1].busy);
		const uint64_t of_device = read_event(device), skew_ns = now_ns() - start_ns;

		igt_assert(of_clients <= of_device);
		igt_assert(!last_device ||
			   of_clients - last_clients <= of_device - last_device + last_skew_ns);
		last_clients = of_clients;
		last_device = of_device;
		last_skew_ns = skew_ns;
		sleep_for(MSECS(7.3));
	}
	igt_assert(last_device > MSECS(500));
	park_gpu(i915);

	for (unsigned int i = 0; i < 2; i++) {
		/* There a client also spins after each batch, while a preemption is pending. */
		if (uses_execlists(i915))
			alone[i].busy_ns = render_ns_of_file(loads[i].i915) - before_ns[i];

		end_process(clients[i]);
		assert_tally(tallies[i], alone[i]);
		destroy_drawing(&loads[i]);
		close(loads[i].i915);
	}
	close(device);
}

/**
 * SUBTEST: periodic
 * Description: Short bursts of two clients, in step with the sampling period, are told apart
 */
static void periodic(void)
{
	const struct process clients[] = { start_process(), start_process() };
	const struct tally tallies[] = { tally_of(clients[0].pid), tally_of(clients[1].pid) };
	const unsigned int periods = 2000, ms[] = { 1, 3 };
	struct work work[2] = {};
	struct load loads[2];
	uint64_t next;

	for (unsigned int i = 0; i < 2; i++)
		loads[i] = create_own_load(i915, I915_EXEC_RENDER);

	next = now_ns();
	for (unsigned int i = 0; i < 2 * periods; i++) {
		const struct probe_account start = account_now();
		struct load *load = &loads[i % 2];

		emit_load_at(load, load->batch);
		call_in(clients[i % 2], submit, load);
		work[i % 2] = sum(work[i % 2], finish_job(load, ms[i % 2], start));
		if (i % 2)
			sleep_until(next += MSECS(5));
	}

	for (unsigned int i = 0; i < 2; i++) {
		end_process(clients[i]);
		/* Each period has one sample, however many ends of batches. */
		work[i].batches /= 2;
		assert_tally(tallies[i], work[i]);
		destroy_drawing(&loads[i]);
	}
}

/**
 * SUBTEST: many-filters
 * Description: A client is charged to every filter that it matches, as they are closed one by one
 */
static void many_filters(void)
{
	struct cgroup cgroup = create_cgroup(NULL, "many-filters");
	struct work total = nothing;
	struct process process;
	struct tally tallies[12];

	for (size_t i = 0; i < ARRAY_SIZE(tallies); i++) {
		cgroup = create_cgroup(&cgroup, "in");
		tallies[i] = tally_in(&cgroup);
	}
	process = start_in(&cgroup);

	for (size_t i = 0; i < ARRAY_SIZE(tallies); i++) {
		struct load job = create_job(i915, 3);
		const struct probe_account start = account_now();

		call_in(process, submit, &job);
		total = sum(total, finish_job(&job, 50, start));
		assert_tally(tallies[i], total);
		destroy_load(&job);
	}
	end_process(process);
}

/**
 * SUBTEST: many-contexts
 * Description: No time is lost with more contexts at work than one read looks at
 */
static void many_contexts(void)
{
	static struct load loads[150];
	struct probe_account start;
	struct tally tally;
	int timeline, fence;

	/* Or on a slow kernel each job would end before the next context is set up. */
	igt_require_sw_sync();
	timeline = sw_sync_timeline_create();
	fence = sw_sync_timeline_create_fence(timeline, 1);

	for (size_t i = 0; i < ARRAY_SIZE(loads); i++)
		loads[i] = create_drawing(i915, 2);
	park_gpu(i915);

	tally = tally_of(getpid());
	start = account_now();
	/* Gen7's one ring cannot hold them all back. */
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++)
		execute_load(&loads[i], gen_of(i915) >= 8 ? fence : -1);
	sw_sync_timeline_inc(timeline, 1);
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++) {
		gem_sync(i915, loads[i].object.handle);
		read_event(tally.busy);
	}
	park_gpu(i915);

	assert_tally(tally, work_since(start));
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++)
		destroy_drawing(&loads[i]);
	close(fence);
	close(timeline);
}

/* Queues @loads behind one fence, and lets them all go at once. */
static void submit_together(struct load *loads, size_t count)
{
	const int timeline = sw_sync_timeline_create();
	const int fence = sw_sync_timeline_create_fence(timeline, 1);

	for (size_t i = 0; i < count; i++)
		execute_load(&loads[i], fence);
	sw_sync_timeline_inc(timeline, 1);
	close(fence);
	close(timeline);
}

/**
 * SUBTEST: late-switch
 * Description: Jobs that are over before the driver hears that they began are still charged
 */
static void late_switch(void)
{
	struct bpf_reader delay;
	struct probe_account start;
	struct load loads[10];
	struct tally tally;
	struct work work;
	uint64_t busy_ns;

	igt_require(uses_execlists(i915));
	igt_require_sw_sync();
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++) {
		loads[i] = create_drawing(i915, 0);
		emit_load_at(&loads[i], emit_draw(&loads[i], loads[i].batch,
						  (struct draw){ .vertices = 30000 }));
	}
	park_gpu(i915);

	tally = tally_of(getpid());
	delay = create_bpf_delay(BPF_ON_RETURN, 0, MSECS(5));
	igt_require(attach_to_function(&delay, "execlists_irq_handler"));
	start = account_now();
	submit_together(loads, ARRAY_SIZE(loads));
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++)
		gem_sync(i915, loads[i].object.handle);
	work = work_since(start);
	park_gpu(i915);
	destroy_bpf_reader(&delay);
	busy_ns = read_event(tally.busy);

	/* Each pair of jobs fills the ports, and is busy until we hear of its end. */
	igt_assert_f(busy_ns >= work.busy_ns && busy_ns >= ARRAY_SIZE(loads) / 2 * MSECS(5),
		     "%" PRIu64 " ns for %" PRIu64 " ns of work\n", busy_ns, work.busy_ns);
	close_tally(tally);
	for (size_t i = 0; i < ARRAY_SIZE(loads); i++)
		destroy_drawing(&loads[i]);
}

struct waiting_load {
	struct load load;
	int fence;
};

static void submit_after_fence(void *waiting)
{
	struct waiting_load *job = waiting;

	execute_load(&job->load, job->fence);
}

/**
 * SUBTEST: next-in-line
 * Description: Of two jobs that an idle engine gets at once, the second has nothing until it runs
 */
static void next_in_line(void)
{
	struct waiting_load first, second;
	struct process other;
	struct tally tally;
	int timeline;

	igt_require(uses_execlists(i915));
	igt_require_sw_sync();
	timeline = sw_sync_timeline_create();
	first.fence = sw_sync_timeline_create_fence(timeline, 1);
	first.load = create_own_load(i915, I915_EXEC_RENDER);
	emit_load_at(&first.load, first.load.batch);
	second = (struct waiting_load){ create_drawing(i915, 1), first.fence };
	set_context_parameter(&second.load, I915_CONTEXT_PARAM_PRIORITY,
			      (uint64_t)I915_CONTEXT_MIN_USER_PRIORITY, 0);
	other = start_process();
	park_gpu(i915);

	tally = tally_of(other.pid);
	submit_after_fence(&first);
	call_in(other, submit_after_fence, &second);
	sw_sync_timeline_inc(timeline, 1);
	sleep_for(MSECS(20));
	assert_near(read_as_double(tally.busy), 0, 0);

	stop_load(&first.load);
	gem_sync(i915, second.load.object.handle);
	igt_assert(read_event(tally.busy));

	close_tally(tally);
	end_process(other);
	destroy_drawing(&first.load);
	destroy_drawing(&second.load);
	close(first.fence);
	close(timeline);
}

/**
 * SUBTEST: wrap
 * Description: A context that is never idle, and never read, outlasts its 32-bit timestamp
 */
static void wrap(void)
{
	struct load turns[] = { create_job(i915, 0), create_job(i915, 0) };
	struct probe_account start;
	struct tally tally;

	igt_require_f(gem_using_guc_submission(i915), "only the GuC's contexts are timed so\n");
	tally = tally_of(getpid());
	start = account_now();

	/* One batch would time out, so each is queued behind the last. */
	submit(&turns[0]);
	for (unsigned int i = 1; i < 48; i++) {
		prepare_job(&turns[i % 2], 0);
		submit(&turns[i % 2]);
		finish_job(&turns[!(i % 2)], 5000, start);
	}

	assert_tally(tally, finish_job(&turns[1], 5000, start));
	destroy_load(&turns[0]);
	destroy_load(&turns[1]);
}

static uint64_t video_ns(struct probe_account start, unsigned int instance)
{
	return account_since(start).engine[PROBE_ENGINE(I915_ENGINE_CLASS_VIDEO, instance)].busy_ns;
}

/**
 * SUBTEST: balanced
 * Description: Two load-balanced clients each have the time of the engine that they ran on
 */
static void balanced(bool read_meanwhile)
{
	static const char *const names[] = { "vcs0-busy", "vcs1-busy" };
	struct probe_account start;
	struct process clients[2];
	unsigned int first_engine;
	struct load loads[2];
	int fds[2][2];

	igt_require(has_event(i915, names[1]));
	for (unsigned int i = 0; i < 2; i++) {
		loads[i] = create_balanced_load(i915);
		emit_load_at(&loads[i], loads[i].batch);
		clients[i] = start_process();
		for (unsigned int engine = 0; engine < 2; engine++)
			fds[i][engine] = open_filtered(i915, names[engine],
						       (struct filter){ .pid = clients[i].pid });
	}

	start = account_now();
	call_in(clients[0], submit, &loads[0]);
	sleep_for(MSECS(5));
	first_engine = video_ns(start, 1) > video_ns(start, 0);
	call_in(clients[1], submit, &loads[1]);

	/* The second ends first, and both within the time that a context stays pinned. */
	for (unsigned int i = 2; i--;) {
		sleep_for(MSECS(i ? 100 : 20));
		if (read_meanwhile)
			read_event(fds[0][0]);
		stop_load(&loads[i]);
	}

	for (unsigned int i = 0; i < 2; i++) {
		const unsigned int own = first_engine ^ i;
		const uint64_t true_ns = video_ns(start, own);

		igt_assert(true_ns > MSECS(99));
		assert_near(read_as_double(fds[i][own]), true_ns, true_ns / 100);
		assert_near(read_as_double(fds[i][!own]), 0, true_ns / 100);
		close(fds[i][0]);
		close(fds[i][1]);
		end_process(clients[i]);
		destroy_drawing(&loads[i]);
	}
}

/**
 * SUBTEST: reset
 * Description: A hung batch's time and its loss go to its submitter alone, and counting goes on
 */
static void reset(enum reset kind, bool read_meanwhile)
{
	const struct process guilty = start_process(), innocent = start_process();
	const struct tally of_guilty = tally_of(guilty.pid), of_innocent = tally_of(innocent.pid);
	const int lost =
		open_filtered(i915, "statistics-lost", (struct filter){ .pid = guilty.pid });
	const int spared =
		open_filtered(i915, "statistics-lost", (struct filter){ .pid = innocent.pid });
	const int debugfs = igt_debugfs_dir(i915);
	struct load hung = create_job(i915, 0);
	struct work by_guilty, by_innocent = run_in(innocent, 100);
	const struct probe_account start = account_now();

	allow_reset(i915, kind);
	hung.context = gem_context_create(i915);
	call_in(guilty, submit, &hung);
	sleep_for(SECS(1));
	if (read_meanwhile)
		read_event(of_guilty.busy);
	sleep_for(SECS(1));
	igt_assert(igt_sysfs_set(debugfs, "i915_wedged", "1"));
	gem_sync(i915, hung.object.handle);
	by_guilty = work_since(start);

	allow_reset(i915, ENGINE_RESET);
	if (kind == NO_RESET)
		igt_force_gpu_reset(i915);
	park_gpu(i915);

	by_guilty = sum(by_guilty, run_in(guilty, 200));
	by_innocent = sum(by_innocent, run_in(innocent, 300));
	end_process(guilty);
	end_process(innocent);

	assert_tally(of_guilty, by_guilty);
	assert_tally(of_innocent, by_innocent);
	igt_assert(read_event(lost) == 1 && !read_event(spared));
	close(lost);
	close(spared);
	close(debugfs);
	destroy_drawing(&hung);
}

/**
 * SUBTEST: any-context
 * Description: A read that interrupts the filters' own code neither hangs nor loses anything
 */
static void any_context(void)
{
	static const char *const functions[] = { "i915_pmu_filter_charge", "i915_pmu_submitter_is",
						 "i915_pmu_submitter_get", "i915_pmu_submitter_put",
						 "__i915_pmu_filter_submit" };
	const struct process process = start_process();
	const struct tally tally = tally_of(process.pid);
	const int fds[] = { tally.busy, tally.vertices };
	struct bpf_reader reader = create_bpf_reader(BPF_ON_BREAKPOINT, fds, 2, false);
	struct work work;

	for (size_t i = 0; i < ARRAY_SIZE(functions); i++)
		igt_require(attach_to_function(&reader, functions[i]));
	work = sum(run_in(process, 100), run_in(process, 200));
	detach_bpf_reader(&reader);
	end_process(process);

	igt_assert(reader.findings->runs && !reader.findings->failed_reads);
	igt_assert(!reader.findings->steps_back[0] && !reader.findings->steps_back[1]);
	destroy_bpf_reader(&reader);
	assert_tally(tally, work);
}

/**
 * SUBTEST: unbind
 * Description: Filters keep their counts through an unbind, even with a change of hands queued
 */
static void unbind(void)
{
	const struct cgroup cgroup = create_cgroup(NULL, "unbind");
	const struct process process = start_in(&cgroup);
	const struct tally tally = tally_in(&cgroup), own = tally_of(getpid());
	const struct work work = run_in(process, 200);
	struct load jobs[] = { create_job(i915, 0), create_job(i915, 0) };
	const struct probe_account start = account_now();
	struct work until_unbind;
	uint64_t final_ns;

	submit(&jobs[0]);
	call_in(process, submit, &jobs[1]);
	end_process(process);
	sleep_for(MSECS(100));
	until_unbind = work_since(start);
	destroy_load(&jobs[0]);
	destroy_load(&jobs[1]);
	close_and_unbind(i915);
	final_ns = read_event(own.busy);

	bring_gpu_back(0);
	i915 = open_gpu();
	count_own_program((struct filter){ .pid = getpid() });

	igt_assert((double)final_ns >= (double)until_unbind.busy_ns - busy_tolerance(until_unbind));
	igt_assert(read_event(own.busy) == final_ns);
	close_tally(own);
	assert_tally(tally, work);
}

int igt_main()
{
	static const struct {
		const char *name;
		void (*run)(void);
	} subtests[] = {
		{ "processes", processes },
		{ "short-jobs", short_jobs },
		{ "threads", threads },
		{ "children", children },
		{ "shared-file", shared_file },
		{ "pid-reuse", pid_reuse },
		{ "pid-namespace", pid_namespace },
		{ "cgroup-namespace", cgroup_namespace },
		{ "cgroup-move", cgroup_move },
		{ "cgroup-removed", cgroup_removed },
		{ "already-running", already_running },
		{ "concurrent", concurrent },
		{ "periodic", periodic },
		{ "many-filters", many_filters },
		{ "many-contexts", many_contexts },
		{ "late-switch", late_switch },
		{ "next-in-line", next_in_line },
		{ "wrap", wrap },
		{ "any-context", any_context },
		{ "unbind", unbind },
	};

	igt_fixture() {
		i915 = open_gpu();
		igt_require(has_filters(i915));
	}

	igt_subtest("errors")
		errors();

	igt_fixture() {
		require_emulator();
		settle_gpu(i915);
	}

	for (size_t i = 0; i < ARRAY_SIZE(subtests); i++) {
		igt_subtest(subtests[i].name)
			subtests[i].run();
	}
	igt_subtest_with_dynamic("balanced") {
		igt_dynamic("read")
			balanced(true);
		igt_dynamic("unread")
			balanced(false);
	}
	igt_subtest_with_dynamic("reset") {
		igt_dynamic("engine")
			reset(ENGINE_RESET, false);
		igt_dynamic("engine-read")
			reset(ENGINE_RESET, true);
		igt_dynamic("gpu")
			reset(FULL_RESET, false);
		igt_dynamic("gpu-read")
			reset(FULL_RESET, true);
		igt_dynamic("wedged")
			reset(NO_RESET, true);
	}

	igt_fixture()
		drm_close_driver(i915);
}
