// SPDX-License-Identifier: MIT
#include <pthread.h>
#include <stdatomic.h>

#include "pmu_load.h"
#include "register_poller.h"

#define POLLER_MAP_SIZE (2 << 20)

struct poller {
	pthread_t thread;
	atomic_bool stop;
	int forcewake;
	void *registers;
	uint64_t samples, render_busy;
};

static bool ring_is_busy(const struct poller *poller, uint32_t base)
{
	const volatile uint32_t *ring = (uint32_t *)poller->registers + base / 4;

	return (ring[0x30 / 4] ^ ring[0x34 / 4]) & 0x1ffffc; /* tail and head */
}

static void *poll_rings(void *data)
{
	struct poller *poller = data;

	for (uint64_t next = now_ns(); !poller->stop; next += USECS(100)) {
		sleep_until(next);
		poller->samples++;
		poller->render_busy += ring_is_busy(poller, 0x2000);
		ring_is_busy(poller, 0x12000);
		ring_is_busy(poller, 0x22000);
	}

	return NULL;
}

struct poller *start_poller(int i915)
{
	struct poller *poller = calloc(1, sizeof(*poller));
	int dir = igt_sysfs_open(i915), bar = openat(dir, "device/resource0", O_RDONLY);

	igt_assert(poller && bar >= 0);
	poller->forcewake = igt_open_forcewake_handle(i915);
	poller->registers = mmap(NULL, POLLER_MAP_SIZE, PROT_READ, MAP_SHARED, bar, 0);
	igt_assert(poller->forcewake >= 0 && poller->registers != MAP_FAILED);
	igt_assert(!pthread_create(&poller->thread, NULL, poll_rings, poller));
	close(bar);
	close(dir);

	return poller;
}

double stop_poller(struct poller *poller)
{
	double busy;

	poller->stop = true;
	pthread_join(poller->thread, NULL);
	busy = 100.0 * (double)poller->render_busy / (double)poller->samples;

	munmap(poller->registers, POLLER_MAP_SIZE);
	close(poller->forcewake);
	free(poller);

	return busy;
}
