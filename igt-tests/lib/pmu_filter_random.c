// SPDX-License-Identifier: MIT
/* This process does all the GPU's work, from one of two cgroups. */
#include <math.h>
#include <sys/ioctl.h>

#include "pmu_exercise.h"
#include "pmu_filter.h"
#include "pmu_truth.h"
#include "pmu_worker.h"

#define THREADS 3
#define READERS 2 /* few, so that the last filter is often closed under load */
#define ROUNDS 4

/* The GuC's clock is read once in 10 ms, and estimated in between. */
#define CLOCK_ERROR_NS USECS(10)

static const struct event_list events = {
	5,
	{ "rcs0-busy", "bcs0-busy", "vcs0-busy", "ia-vertices", "cs-invocations" },
};

static struct perf_event_attr attrs[MAX_EVENTS];
static int witnesses[MAX_EVENTS]; /* with no filter */
static struct cgroup both, cgroups[2], empty;
static unsigned int first_seed;

struct reader {
	int fd; /* 0 if it is not open */
	unsigned int event;
	bool can_match;
	uint64_t count, witness_before;
};

static bool is_busy_time(unsigned int event)
{
	return strstr(events.names[event], "-busy");
}

static void open_reader(struct worker *worker, struct reader *reader)
{
	const pid_t pids[] = { 0, getpid(), getppid() };
	const uint64_t ids[] = { 0, both.id, cgroups[0].id, cgroups[1].id, empty.id };
	struct filter filter = { .pid = pids[pick(worker, ARRAY_SIZE(pids))] };

	filter.children = filter.pid && pick(worker, 2);
	filter.cgroup = ids[pick(worker, ARRAY_SIZE(ids))];

	*reader = (struct reader){
		.event = pick(worker, events.count),
		.can_match =
			filter.cgroup != empty.id && (filter.pid != pids[2] || filter.children),
	};
	reader->witness_before = read_event(witnesses[reader->event]);
	reader->fd = open_attr(with_filter(attrs[reader->event], filter), -1);
}

static void check(struct reader *reader)
{
	const uint64_t count = read_event(reader->fd);
	uint64_t most = 0;

	if (reader->can_match)
		most = read_event(witnesses[reader->event]) - reader->witness_before +
		       (is_busy_time(reader->event) ? CLOCK_ERROR_NS : 0);

	igt_assert_f(reader->count <= count && count <= most,
		     "%s: %" PRIu64 " is not from %" PRIu64 " to %" PRIu64
		     "; replay with PMU_SEED=%u\n",
		     events.names[reader->event], count, reader->count, most, first_seed);
	reader->count = count;
}

static void close_reader(struct reader *reader)
{
	if (reader->fd) {
		check(reader);
		close(reader->fd);
		reader->fd = 0;
	}
}

static void operate(struct worker *worker)
{
	struct reader *reader = (struct reader *)worker->state + pick(worker, READERS);
	const unsigned int choice = pick(worker, 20);

	if (choice == 0)
		move_to_cgroup(0, &cgroups[pick(worker, 2)]);
	else if (!reader->fd && choice < 4)
		open_reader(worker, reader);
	else if (choice < 8)
		close_reader(reader);
	else if (reader->fd)
		check(reader);
}

static void close_readers(struct worker *worker)
{
	for (unsigned int i = 0; i < READERS; i++)
		close_reader((struct reader *)worker->state + i);
}

static void run_round(int i915, unsigned int *seed, unsigned long operations)
{
	static struct reader readers[THREADS][READERS];
	static struct worker workers[THREADS];

	for (unsigned int i = 0; i < THREADS; i++) {
		workers[i] = (struct worker){ .operate = operate,
					      .clean_up = close_readers,
					      .state = readers[i],
					      .seed = (unsigned int)rand_r(seed),
					      .operations = operations / THREADS,
					      .pause_one_in = 4 };
		start_worker(&workers[i]);
	}

	while (any_worker_runs())
		exercise(i915, vary(MSECS(15), seed));
	join_workers(workers, THREADS);
}

static double least_charged(int i915, unsigned int event, double device,
			    const struct probe_account *truth)
{
	uint64_t ns;

	if (!true_state_time(attrs[event].config, truth, &ns))
		return device;

	/* There the engine is also busy with parking, which is nobody's and can be held up. */
	if (uses_execlists(i915)) {
		ns = true_batch_time(attrs[event].config, truth);
		return (double)ns;
	}

	return 0.995 * fmin(device, (double)ns);
}

/* Filters that stay open lose nothing to those that come and go. */
static void run_watched_round(int i915, unsigned int *seed, unsigned long operations)
{
	const struct filter filters[] = {
		{ .cgroup = cgroups[0].id }, { .cgroup = cgroups[1].id }, { .pid = getpid() }, { 0 }
	};
	static int fds[ARRAY_SIZE(filters)][MAX_EVENTS];
	struct probe_account truth;

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		for (unsigned int event = 0; event < events.count; event++)
			fds[i][event] = open_attr(with_filter(attrs[event], filters[i]), -1);

	/* On a ring, a sample from before the filters is nobody's, and can hold for 10 ms more. */
	exercise(i915, MSECS(15));
	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		for (unsigned int event = 0; event < events.count; event++)
			igt_assert(!ioctl(fds[i][event], PERF_EVENT_IOC_RESET, 0));

	truth = account_now();
	run_round(i915, seed, operations);
	truth = account_since(truth);

	for (unsigned int event = 0; event < events.count; event++) {
		const double process = read_as_double(fds[2][event]);
		const double device = read_as_double(fds[3][event]);

		igt_info("%s\n", events.names[event]);
		igt_assert_f(device > 0 && process <= device, "%.0f of %.0f\n", process, device);
		assert_near(read_as_double(fds[0][event]) + read_as_double(fds[1][event]), process,
			    0);
		igt_assert_f(process >= least_charged(i915, event, device, &truth),
			     "%.0f of %.0f\n", process, device);
	}

	for (size_t i = 0; i < ARRAY_SIZE(filters); i++)
		close_events(&events, fds[i]);
}

void operate_on_filters(int i915, unsigned int seed, unsigned long operations)
{
	require_emulator();
	igt_require(has_filters(i915));
	igt_info("PMU_SEED=%u PMU_OPERATIONS=%lu\n", seed, operations);
	first_seed = seed;

	both = create_cgroup(NULL, "both");
	cgroups[0] = create_cgroup(&both, "first");
	cgroups[1] = create_cgroup(&both, "second");
	empty = create_cgroup(NULL, "empty");
	move_to_cgroup(0, &cgroups[0]);

	settle_gpu(i915);
	for (unsigned int event = 0; event < events.count; event++)
		attrs[event] = event_attr(i915, events.names[event]);
	open_events(i915, &events, -1, witnesses);

	for (unsigned int round = 0; round < ROUNDS; round += 2) {
		run_round(i915, &seed, operations / ROUNDS);
		run_watched_round(i915, &seed, operations / ROUNDS);
	}

	close_events(&events, witnesses);
	move_to_cgroup(0, NULL);
}
