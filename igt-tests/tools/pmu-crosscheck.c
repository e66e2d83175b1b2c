// SPDX-License-Identifier: MIT
/* pmu-crosscheck: the PMU's events beside the other interfaces that measure the same. */
#include <glob.h>
#include <stdarg.h>

#include "pmu_event.h"
#include "pmu_load.h"

#define PHASE_NS SECS(4)
#define MAX_PAIRS 32
#define MAX_GTS 2

/* A source's reading is in the unit of its event: milliseconds or Joules. */
enum source_kind {
	SLEEP_FILE, /* milliseconds */
	SLEEP_FILES, /* the same, summed over the states */
	ENERGY_FILE, /* microjoules */
	ENERGY_EVENT, /* of RAPL's PMU */
	FLAG_FILE, /* 1 while it holds, so it has to be polled */
};

struct pair {
	char event[EVENT_NAME_SIZE], file[EVENT_NAME_SIZE];
	const char *source;
	enum source_kind kind;
	int event_fd, source_fd; /* the latter is a directory, or an event */
	double event_scale, source_scale, source_range;
	double by_event, by_source;
};

static const char *const sleep_files[] = { "rc6_residency_ms", "rc6p_residency_ms",
					   "rc6pp_residency_ms" };

static struct pair pairs[MAX_PAIRS];
static unsigned int pair_count;
static int i915, gt_count;
static bool energy_compared;

static IGT_PRINTF(2) void set_name(char *name, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	igt_assert(vsnprintf(name, EVENT_NAME_SIZE, format, arguments) < EVENT_NAME_SIZE);
	va_end(arguments);
}

static double read_number(int dir, const char *name)
{
	double value = 0;

	igt_assert_f(igt_sysfs_scanf(dir, name, "%lf", &value) == 1, "cannot read %s\n", name);
	return value;
}

/* A @gt of -1 is the whole device. Returns NULL if the GPU has no such event. */
static struct pair *add_pair(const char *event, int gt, struct pair pair)
{
	char scale_file[EVENT_NAME_SIZE];
	uint64_t config;
	int dir;

	if (gt >= 0 && gt_count > 1)
		set_name(pair.event, "%s-gt%d", event, gt);
	else
		set_name(pair.event, "%s", event);
	if (!find_event(i915, pair.event, &config))
		return NULL;

	dir = igt_perf_events_dir(i915);
	set_name(scale_file, "%s.scale", pair.event);
	pair.event_scale =
		igt_sysfs_has_attr(dir, scale_file) ? read_number(dir, scale_file) : 1e-6;
	close(dir);
	pair.event_fd = open_event(i915, pair.event);

	igt_assert(pair_count < MAX_PAIRS);
	pairs[pair_count] = pair;
	return &pairs[pair_count++];
}

static void add_file(const char *event, int gt, const char *file, struct pair pair)
{
	set_name(pair.file, "%s", file);
	if (igt_sysfs_has_attr(pair.source_fd, file))
		add_pair(event, gt, pair);
}

static void add_sleep(int gt, int dir)
{
	struct pair pair = { .source = "sysfs", .kind = SLEEP_FILES, .source_fd = dir };

	add_file("rc6-residency", gt, sleep_files[0], pair);
	pair.kind = SLEEP_FILE;
	add_file("rc6p-residency", gt, sleep_files[1], pair);
	add_file("rc6pp-residency", gt, sleep_files[2], pair);
}

static void add_throttling(int gt, int dir)
{
	static const char *const reasons[][2] = {
		{ "throttle-time", "throttle_reason_status" },
		{ "throttle-prochot-time", "throttle_reason_prochot" },
		{ "throttle-thermal-time", "throttle_reason_thermal" },
		{ "throttle-ratl-time", "throttle_reason_ratl" },
		{ "throttle-vr-thermalert-time", "throttle_reason_vr_thermalert" },
		{ "throttle-vr-tdc-time", "throttle_reason_vr_tdc" },
		{ "throttle-pl4-time", "throttle_reason_pl4" },
		{ "throttle-pl1-time", "throttle_reason_pl1" },
		{ "throttle-pl2-time", "throttle_reason_pl2" },
	};

	for (unsigned int i = 0; i < ARRAY_SIZE(reasons); i++)
		add_file(reasons[i][0], gt, reasons[i][1],
			 (struct pair){ .source = "sysfs", .kind = FLAG_FILE, .source_fd = dir });
}

/* The first directory that matches @pattern and whose file "name" says @name, or -1. */
static int open_named(const char *pattern, const char *name)
{
	char found[EVENT_NAME_SIZE];
	glob_t paths;
	int dir = -1;

	if (glob(pattern, 0, NULL, &paths))
		return -1;

	for (size_t i = 0; i < paths.gl_pathc && dir < 0; i++) {
		dir = open(paths.gl_pathv[i], O_RDONLY);
		if (igt_sysfs_scanf(dir, "name", "%63s", found) != 1 || strcmp(found, name) != 0) {
			close(dir);
			dir = -1;
		}
	}
	globfree(&paths);

	return dir;
}

static void add_rapl(void)
{
	int pmu = open("/sys/bus/event_source/devices/power", O_RDONLY);
	struct pair pair = { .source = "powercap", .kind = ENERGY_FILE };
	struct perf_event_attr attr = { 0 };

	pair.source_fd = open_named("/sys/class/powercap/intel-rapl:0:*", "uncore");
	if (pair.source_fd >= 0) {
		pair.source_range = read_number(pair.source_fd, "max_energy_range_uj") / 1e6;
		add_file("energy", -1, "energy_uj", pair);
	}

	if (pmu >= 0 &&
	    igt_sysfs_scanf(pmu, "events/energy-gpu", "event=%llx", &attr.config) == 1) {
		attr.type = igt_sysfs_get_u32(pmu, "type");
		pair = (struct pair){ .source = "RAPL PMU", .kind = ENERGY_EVENT };
		pair.source_fd = open_attr(attr, -1);
		pair.source_scale = read_number(pmu, "events/energy-gpu.scale");
		add_pair("energy", -1, pair);
	}
}

/* RAPL measures the integrated GPU, which is always at this address. */
static void add_energy(void)
{
	struct pair pair = { .source = "hwmon", .kind = ENERGY_FILE };
	struct pci_address address = gpu_address(i915);
	char pattern[128];

	snprintf(pattern, sizeof(pattern), "/sys/bus/pci/devices/%s/hwmon/*", address.text);
	pair.source_fd = open_named(pattern, "i915");
	if (pair.source_fd >= 0)
		add_file("energy", -1, "energy1_input", pair);
	else if (!strcmp(address.text, "0000:00:02.0"))
		add_rapl();
}

static double read_source(const struct pair *pair)
{
	double sum = 0;

	switch (pair->kind) {
	case SLEEP_FILE:
		return read_number(pair->source_fd, pair->file);
	case SLEEP_FILES:
		for (unsigned int i = 0; i < ARRAY_SIZE(sleep_files); i++)
			if (igt_sysfs_has_attr(pair->source_fd, sleep_files[i]))
				sum += read_number(pair->source_fd, sleep_files[i]);
		return sum;
	case ENERGY_FILE:
		return read_number(pair->source_fd, pair->file) / 1e6;
	case ENERGY_EVENT:
		return read_as_double(pair->source_fd) * pair->source_scale;
	case FLAG_FILE:
		break;
	}

	return 0;
}

/* The source first: reading it may wake the device, which takes a while. */
static void add_readings(double sign)
{
	for (struct pair *pair = pairs; pair < pairs + pair_count; pair++) {
		pair->by_source += sign * read_source(pair);
		pair->by_event += sign * read_as_double(pair->event_fd) * pair->event_scale;
	}
}

static void poll_flags(uint64_t duration_ns)
{
	uint64_t last = now_ns(), end = last + duration_ns;

	while (last < end) {
		uint64_t now;

		sleep_for(MSECS(3));
		now = now_ns();
		for (struct pair *pair = pairs; pair < pairs + pair_count; pair++)
			if (pair->kind == FLAG_FILE &&
			    read_number(pair->source_fd, pair->file) != 0)
				pair->by_source += (double)(now - last) / 1e6;
		last = now;
	}
}

/* A spinning batch seldom throttles a real GPU, but the emulated one can be told to. */
static void stay_busy(int gt)
{
	static const uint64_t reasons[] = { 1 << 1, 1 << 1 | 1 << 10, 1 << 10, 0 };
	uint64_t config;
	bool can_throttle = emulator() && find_event(i915, "throttle-time", &config);

	for (unsigned int i = 0; i < ARRAY_SIZE(reasons); i++) {
		if (can_throttle)
			emulator()->throttle_reasons[gt] = reasons[i];
		poll_flags(PHASE_NS / ARRAY_SIZE(reasons));
	}
}

static bool report(const char *phase, struct pair *pair)
{
	bool energy = pair->kind == ENERGY_FILE || pair->kind == ENERGY_EVENT, agree;
	double tolerance = 50; /* as the sleep tests allow */
	const char *verdict;

	if (pair->by_source < 0)
		pair->by_source += pair->source_range;

	if (energy)
		tolerance = 0.05 + 0.02 * pair->by_source;
	else if (pair->kind == FLAG_FILE)
		tolerance = 0.08 * PHASE_NS / 1e6; /* 3.5 standard errors of the two samplings */

	agree = fabs(pair->by_event - pair->by_source) <= tolerance;
	if (!agree)
		verdict = "DIFFER";
	else
		verdict = pair->by_event == 0 && pair->by_source == 0 ? "both 0" : "agree";

	printf("%-4s %-31s %8.2f %8.2f %-2s %-8s %s\n", phase, pair->event, pair->by_event,
	       pair->by_source, energy ? "J" : "ms", pair->source, verdict);
	return agree;
}

/* Sleep and energy are compared in both phases, and throttling on the GT that works. */
static bool compare(int gt, bool busy)
{
	struct load load = create_load(i915, LOAD_SPIN, gt ? I915_EXEC_BSD : I915_EXEC_RENDER);
	int dir = igt_sysfs_gt_open(i915, gt);
	bool agree = true;

	pair_count = 0;
	if (!gt)
		add_energy();
	energy_compared |= !gt && pair_count;
	add_sleep(gt, dir);
	if (busy)
		add_throttling(gt, dir);

	park_gpu(i915);
	if (busy)
		start_load(&load);
	add_readings(-1);
	if (busy)
		stay_busy(gt);
	else
		sleep_for(PHASE_NS);
	add_readings(1);
	if (busy)
		stop_load(&load);
	destroy_load(&load);

	for (struct pair *pair = pairs; pair < pairs + pair_count; pair++) {
		agree &= report(busy ? "busy" : "idle", pair);
		close(pair->event_fd);
	}

	return agree;
}

int main(void)
{
	const char *device = getenv("IGT_DEVICE");
	bool agree = true;
	uint64_t config;

	/* libigt reads this only for a test. */
	if (device)
		igt_device_filter_add(device);
	i915 = open_gpu();
	gt_count = find_event(i915, "software-gt-awake-time-gt1", &config) ? MAX_GTS : 1;

	printf("%-4s %-31s %8s %8s\n", "GPU", "Event", "PMU", "Source");
	for (int gt = 0; gt < gt_count; gt++) {
		agree &= compare(gt, false);
		agree &= compare(gt, true);
	}
	if (!energy_compared && find_event(i915, "energy", &config))
		puts("energy is not compared: this kernel has neither RAPL nor hwmon for the GPU");

	return !agree;
}
