// SPDX-License-Identifier: MIT
#include <pthread.h>

#include "bench.h"
#include "interval_errors.h"
#include "pmu_truth.h"

struct reading {
	uint64_t count, true_ns, time_ns;
};

static struct interval_length {
	const char *measure;
	unsigned int readings;
	struct reading last;
	double squares;
	unsigned int intervals;
} lengths[] = { { .measure = "RMS over 100 ms", .readings = 1 },
		{ .measure = "RMS over 1 s", .readings = 10 } };

static struct {
	pthread_t thread;
	int fd;
	uint64_t config;
	struct reading first;
} watch;

static struct reading take_reading(void)
{
	const struct probe_account truth = account_now();
	struct reading reading = { .count = read_event(watch.fd), .time_ns = truth.time_ns };

	igt_assert(true_state_time(watch.config, &truth, &reading.true_ns));

	return reading;
}

static double error_between(struct reading from, struct reading to)
{
	const uint64_t ns = to.time_ns - from.time_ns;

	return percent(to.count - from.count, ns) - percent(to.true_ns - from.true_ns, ns);
}

static void *read_regularly(void *unused)
{
	const uint64_t start_ns = now_ns();

	for (unsigned int readings = 1;; readings++) {
		struct reading reading;

		sleep_until(start_ns + readings * MSECS(100));
		reading = take_reading();
		for (size_t i = 0; i < ARRAY_SIZE(lengths); i++) {
			if (readings % lengths[i].readings)
				continue;

			lengths[i].squares += pow(error_between(lengths[i].last, reading), 2);
			lengths[i].intervals++;
			lengths[i].last = reading;
		}
	}

	return NULL;
}

void begin_errors(int i915, const char *event)
{
	watch.config = event_attr(i915, event).config;
	watch.fd = open_event(i915, event);
	watch.first = take_reading();
	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++)
		lengths[i].last = watch.first;
	igt_assert(!pthread_create(&watch.thread, NULL, read_regularly, NULL));
}

double end_errors(void)
{
	double error;

	igt_assert(!pthread_cancel(watch.thread) && !pthread_join(watch.thread, NULL));
	error = error_between(watch.first, take_reading());
	close(watch.fd);

	return error;
}

void report_errors(const char *subject)
{
	for (size_t i = 0; i < ARRAY_SIZE(lengths); i++) {
		if (lengths[i].intervals)
			report(subject, lengths[i].measure,
			       sqrt(lengths[i].squares / lengths[i].intervals));
		lengths[i].squares = 0;
		lengths[i].intervals = 0;
	}
}
