// SPDX-License-Identifier: MIT
#include <dirent.h>

#include "pmu_event.h"

void check_near(const char *what, double value, double expected, double tolerance)
{
	igt_info("%s: %.3f, expected %.3f +- %.3f\n", what, value, expected, tolerance);
	igt_assert_f(fabs(value - expected) <= tolerance, "%s is off by %.3f\n", what,
		     value - expected);
}

int try_open_on_cpu(struct perf_event_attr attr, int cpu, int leader)
{
	attr.size = sizeof(attr);
	return (int)syscall(SYS_perf_event_open, &attr, -1, cpu, leader, PERF_FLAG_FD_CLOEXEC);
}

int try_open_attr(struct perf_event_attr attr, int leader)
{
	return try_open_on_cpu(attr, 0, leader);
}

int open_attr(struct perf_event_attr attr, int leader)
{
	int fd = try_open_attr(attr, leader);

	igt_assert_f(fd >= 0, "type %u, config %#llx\n", attr.type, attr.config);
	return fd;
}

uint64_t config_counter(uint64_t config)
{
	return config & ((1ULL << __I915_PMU_GT_SHIFT) - 1);
}

bool find_event(int i915, const char *name, uint64_t *config)
{
	char first_gt[EVENT_NAME_SIZE + 4];
	int dir = igt_perf_events_dir(i915);
	bool found;

	igt_require(dir >= 0);
	snprintf(first_gt, sizeof(first_gt), "%.*s-gt0", EVENT_NAME_SIZE - 1, name);
	found = igt_sysfs_scanf(dir, name, "config=%" SCNx64, config) == 1 ||
		igt_sysfs_scanf(dir, first_gt, "config=%" SCNx64, config) == 1;
	close(dir);

	return found;
}

bool has_event(int i915, const char *name)
{
	uint64_t config;

	return find_event(i915, name, &config);
}

unsigned int count_gts(int i915)
{
	return has_event(i915, "software-gt-awake-time-gt1") ? 2 : 1;
}

struct event_name on_gt(const char *name, unsigned int gt)
{
	struct event_name full;

	snprintf(full.text, sizeof(full.text), gt ? "%.56s-gt%u" : "%.56s", name, gt % 10);
	return full;
}

struct perf_event_attr event_attr(int i915, const char *name)
{
	uint64_t config = 0;

	igt_require_f(find_event(i915, name, &config), "no event %s\n", name);
	return (struct perf_event_attr){ .type = (uint32_t)i915_perf_type_id(i915),
					 .config = config };
}

int open_event(int i915, const char *name)
{
	return open_attr(event_attr(i915, name), -1);
}

uint64_t read_event(int fd)
{
	uint64_t count;

	igt_assert(read(fd, &count, sizeof(count)) == sizeof(count));
	return count;
}

double read_as_double(int fd)
{
	const uint64_t count = read_event(fd);

	return (double)count;
}

void list_events(int i915, struct event_list *list)
{
	DIR *dir = fdopendir(igt_perf_events_dir(i915));
	const struct dirent *file;

	igt_require(dir);
	list->count = 0;
	while ((file = readdir(dir))) {
		size_t size = strlen(file->d_name) + 1;

		if (strchr(file->d_name, '.'))
			continue;

		igt_assert(list->count < MAX_EVENTS && size <= EVENT_NAME_SIZE);
		memcpy(list->names[list->count++], file->d_name, size);
	}
	closedir(dir);
	igt_assert(list->count);
}

static void list_kind(int i915, struct event_list *list, bool levels)
{
	int dir = igt_perf_events_dir(i915);
	unsigned int kept = 0;

	list_events(i915, list);
	for (unsigned int i = 0; i < list->count; i++) {
		char file[EVENT_NAME_SIZE + sizeof(".snapshot")];

		snprintf(file, sizeof(file), "%s.snapshot", list->names[i]);
		if (igt_sysfs_has_attr(dir, file) == levels)
			memmove(list->names[kept++], list->names[i], EVENT_NAME_SIZE);
	}
	list->count = kept;
	close(dir);
}

void list_counts(int i915, struct event_list *list)
{
	list_kind(i915, list, false);
}

void list_levels(int i915, struct event_list *list)
{
	list_kind(i915, list, true);
}

void open_events(int i915, const struct event_list *list, int leader, int *fds)
{
	for (unsigned int i = 0; i < list->count; i++)
		fds[i] = open_attr(event_attr(i915, list->names[i]), leader);
}

void close_events(const struct event_list *list, const int *fds)
{
	for (unsigned int i = 0; i < list->count; i++)
		close(fds[i]);
}

int open_tracepoint(const char *name, const char *filter, struct perf_event_attr attr)
{
	int dir = open("/sys/kernel/tracing/events", O_RDONLY), fd;
	char id_file[128];

	snprintf(id_file, sizeof(id_file), "%s/id", name);
	igt_require_f(dir >= 0 && igt_sysfs_scanf(dir, id_file, "%llu", &attr.config) == 1,
		      "no tracepoint %s\n", name);
	close(dir);

	attr.type = PERF_TYPE_TRACEPOINT;
	fd = open_attr(attr, -1);
	igt_require(!filter || !ioctl(fd, PERF_EVENT_IOC_SET_FILTER, filter));
	igt_assert(!ioctl(fd, PERF_EVENT_IOC_RESET, 0));

	return fd;
}

struct perf_event_attr kprobe_attr(const char *function, bool on_return)
{
	int dir = open("/sys/bus/event_source/devices/kprobe", O_RDONLY);
	struct perf_event_attr attr = { .config = on_return, .kprobe_func = (uintptr_t)function };

	igt_require_f(dir >= 0, "no kprobes\n");
	attr.type = igt_sysfs_get_u32(dir, "type");
	close(dir);

	return attr;
}

struct call_counter count_calls(const char *function)
{
	const int possible = (int)sysconf(_SC_NPROCESSORS_CONF);
	struct call_counter counter = { .fds = calloc(possible, sizeof(*counter.fds)) };

	igt_assert(counter.fds);
	for (int cpu = 0; cpu < possible; cpu++) {
		int fd = try_open_on_cpu(kprobe_attr(function, false), cpu, -1);

		/* An offline CPU gives ENODEV. */
		igt_require_f(fd >= 0 || errno == ENODEV, "%s cannot be probed\n", function);
		if (fd >= 0)
			counter.fds[counter.cpus++] = fd;
	}
	return counter;
}

uint64_t read_calls(struct call_counter counter)
{
	uint64_t calls = 0;

	for (int i = 0; i < counter.cpus; i++)
		calls += read_event(counter.fds[i]);
	return calls;
}

void close_calls(struct call_counter counter)
{
	for (int i = 0; i < counter.cpus; i++)
		close(counter.fds[i]);
	free(counter.fds);
}

int open_tick_counter(void)
{
	return open_tracepoint("timer/hrtimer_expire_entry", "function.function == i915_sample",
			       (struct perf_event_attr){ 0 });
}

struct perf_event_attr group_sampler(uint64_t period)
{
	return (struct perf_event_attr){ .sample_period = period,
					 .sample_type = PERF_SAMPLE_READ,
					 .read_format = PERF_FORMAT_GROUP };
}

struct perf_event_mmap_page *map_samples(int leader)
{
	void *buffer =
		mmap(NULL, SAMPLE_BUFFER_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, leader, 0);

	igt_assert(buffer != MAP_FAILED);
	return buffer;
}

unsigned int count_records(const struct perf_event_mmap_page *buffer, uint32_t type)
{
	uint64_t head = __atomic_load_n(&buffer->data_head, __ATOMIC_ACQUIRE);
	const struct perf_event_header *record;
	unsigned int count = 0;

	for (uint64_t at = 0; at < head; at += record->size) {
		record = (const void *)((const char *)buffer + buffer->data_offset + at);
		count += record->type == type;
	}

	return count;
}
