/* SPDX-License-Identifier: MIT */
/* Opening and reading perf events, the i915 PMU's by the names that sysfs lists. */
#ifndef PMU_EVENT_H
#define PMU_EVENT_H

#include <fcntl.h>
#include <linux/perf_event.h>
#include <math.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>

#include "igt.h"
#include "igt_perf.h"
#include "igt_sysfs.h"

#define MAX_EVENTS 256
#define EVENT_NAME_SIZE 64

#define assert_near(value, expected, tolerance) check_near(#value, value, expected, tolerance)

void check_near(const char *what, double value, double expected, double tolerance);

/* Returns -1, with errno, if it is refused. */
int try_open_on_cpu(struct perf_event_attr attr, int cpu, int leader);

/* All the rest open their events on CPU 0. */
int try_open_attr(struct perf_event_attr attr, int leader);
int open_attr(struct perf_event_attr attr, int leader);

/* Without its GT. */
uint64_t config_counter(uint64_t config);

/* With two GTs, a name without a suffix means the first one's event. */
bool find_event(int i915, const char *name, uint64_t *config);

bool has_event(int i915, const char *name);
unsigned int count_gts(int i915);

struct event_name {
	char text[EVENT_NAME_SIZE];
};

/* Its name on @gt, for find_event() and the like. */
struct event_name on_gt(const char *name, unsigned int gt);

struct perf_event_attr event_attr(int i915, const char *name);
int open_event(int i915, const char *name);
uint64_t read_event(int fd);
double read_as_double(int fd);

struct event_list {
	unsigned int count;
	char names[MAX_EVENTS][EVENT_NAME_SIZE];
};

void list_events(int i915, struct event_list *list);

/* Each event is either a count, which only rises, or a level. */
void list_counts(int i915, struct event_list *list);
void list_levels(int i915, struct event_list *list);

/* Opens each event by itself, in a group of its own if @leader is -1. */
void open_events(int i915, const struct event_list *list, int leader, int *fds);

void close_events(const struct event_list *list, const int *fds);

/* @name is as in tracefs, such as "timer/hrtimer_start". */
int open_tracepoint(const char *name, const char *filter, struct perf_event_attr attr);

struct perf_event_attr kprobe_attr(const char *function, bool on_return);

/* Counts the calls of a kernel function on every CPU, since a worker can make them on any. */
struct call_counter {
	int cpus, *fds;
};

struct call_counter count_calls(const char *function);
uint64_t read_calls(struct call_counter counter);
void close_calls(struct call_counter counter);

/* Counts the expiries of the PMU's timer; the caller stays on CPU 0, and so does that timer. */
int open_tick_counter(void);

/* A leader that reads its whole group at each sample. */
struct perf_event_attr group_sampler(uint64_t period);

#define SAMPLE_BUFFER_SIZE ((size_t)4096 * (1 + 64))

/* perf takes no sample without somewhere to put it. */
struct perf_event_mmap_page *map_samples(int leader);

/* The tail is never moved, so the buffer does not wrap. */
unsigned int count_records(const struct perf_event_mmap_page *buffer, uint32_t type);

#endif
