// SPDX-License-Identifier: MIT
#include <sched.h>

#include "igt.h"
#include "igt_thread.h"
#include "pmu_time.h"
#include "pmu_worker.h"

static unsigned int running;

unsigned int pick(struct worker *worker, size_t choices)
{
	return (unsigned int)((size_t)rand_r(&worker->seed) % choices);
}

static void stop_working(void *unused)
{
	__atomic_fetch_sub(&running, 1, __ATOMIC_RELAXED);
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	cpu_set_t anywhere;

	memset(&anywhere, 0xff, sizeof(anywhere));
	igt_assert(!sched_setaffinity(0, sizeof(anywhere), &anywhere));

	/* A failed assertion ends the thread. */
	pthread_cleanup_push(stop_working, NULL);
	for (unsigned long i = 0; i < worker->operations; i++) {
		worker->operate(worker);
		if (!pick(worker, worker->pause_one_in))
			sleep_for(USECS(pick(worker, 4000)));
	}
	worker->clean_up(worker);
	pthread_cleanup_pop(true);

	return NULL;
}

void start_worker(struct worker *worker)
{
	__atomic_fetch_add(&running, 1, __ATOMIC_RELAXED);
	igt_assert(!pthread_create(&worker->thread, NULL, work, worker));
}

bool any_worker_runs(void)
{
	return __atomic_load_n(&running, __ATOMIC_RELAXED);
}

void join_workers(struct worker *workers, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++)
		pthread_join(workers[i].thread, NULL);
	igt_thread_assert_no_failures();
}
