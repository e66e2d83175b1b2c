/* SPDX-License-Identifier: MIT */
/* Threads that make seeded random operations, on any CPU. */
#ifndef PMU_WORKER_H
#define PMU_WORKER_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>

struct worker {
	void (*operate)(struct worker *worker);
	void (*clean_up)(struct worker *worker);
	void *state;
	unsigned int seed;
	unsigned long operations;
	unsigned int pause_one_in;
	pthread_t thread;
};

unsigned int pick(struct worker *worker, size_t choices);

void start_worker(struct worker *worker);
bool any_worker_runs(void);

/* Fails if any of them has failed. */
void join_workers(struct worker *workers, unsigned int count);

#endif
