// SPDX-License-Identifier: MIT
/* pmu-crosscheck: the PMU's events beside the other interfaces that measure the same. */
#include <glob.h>
#include <stdarg.h>

#include "pmu_device.h"
#include "pmu_event.h"
#include "pmu_load.h"
#include "pmu_throttle.h"

#define PHASE_NS SECS(4)
#define MAX_PAIRS 32
#define MAX_GTS 2
#define LEVEL_READINGS 20

#define MSR_DEVICE "/dev/cpu/0/msr"
#define MSR_GFX_PERF_LIMIT_REASONS 0x6b0

/* A source's reading is brought to the unit in which its event is reported. */
enum source_kind {
	SLEEP_FILE, /* milliseconds */
	SLEEP_FILES, /* the same, summed over the states */
	ENERGY_FILE, /* microjoules */
	ENERGY_EVENT, /* of RAPL's PMU */
	FLAG_FILE, /* 1 while it holds, so it has to be polled */
	FLAG_MSR, /* the same for some bits of the MSR */
	TEMPERATURE_FILE, /* a level, in millidegrees */
	VOLTAGE_FILE, /* a level, in millivolts */
	FAN_FILE, /* rpm, since it was last read */
	GT_RESETS, /* the driver's counts */
	ENGINE_RESETS,
};

/* The two may differ by the sum of a margin and a share of the source's figure. */
static const struct {
	const char *unit;
	double event_scale, margin, share;
} kinds[] = {
	/* As the sleep tests allow. */
	[SLEEP_FILE] = { "ms", 1e-6, 50, 0 },
	[SLEEP_FILES] = { "ms", 1e-6, 50, 0 },
	[ENERGY_FILE] = { "J", 1, 0.05, 0.02 },
	[ENERGY_EVENT] = { "J", 1, 0.05, 0.02 },
	/* 3.5 standard errors of the two samplings. */
	[FLAG_FILE] = { "ms", 1e-6, 0.08 * PHASE_NS / 1e6, 0 },
	[FLAG_MSR] = { "ms", 1e-6, 0.08 * PHASE_NS / 1e6, 0 },
	[TEMPERATURE_FILE] = { "C", 1, 1, 0 },
	[VOLTAGE_FILE] = { "mV", 1, 0, 0.05 },
	/* Two turns. */
	[FAN_FILE] = { "rpm", 60e9 / PHASE_NS, 2 * 60e9 / PHASE_NS, 0.02 },
	[GT_RESETS] = { "", 1, 0, 0 },
	[ENGINE_RESETS] = { "", 1, 0, 0 },
};

struct pair {
	char event[EVENT_NAME_SIZE], file[EVENT_NAME_SIZE];
	const char *source;
	enum source_kind kind;
	int event_fd, source_fd; /* the latter is a directory, an event or the MSRs */
	uint64_t msr_bits;
	double event_scale, source_scale, source_range;
	double by_event, by_source;
};

static const char *const sleep_files[] = { "rc6_residency_ms", "rc6p_residency_ms",
					   "rc6pp_residency_ms" };

static struct pair pairs[MAX_PAIRS];
static unsigned int pair_count;
static int i915, gt_count, hwmon;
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
	pair.event_scale = kinds[pair.kind].event_scale;
	if (igt_sysfs_has_attr(dir, scale_file))
		pair.event_scale *= read_number(dir, scale_file);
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

static void add_throttling_in_sysfs(int gt, int dir)
{
	const struct pair pair = { .source = "sysfs", .kind = FLAG_FILE, .source_fd = dir };

	add_file("throttle-time", gt, "throttle_reason_status", pair);
	for (size_t i = 0; i < ARRAY_SIZE(throttle_reasons); i++)
		add_file(throttle_reasons[i].event, gt, throttle_reasons[i].sysfs, pair);
}

static void add_throttling_in_msr(void)
{
	struct pair pair = { .source = "MSR", .kind = FLAG_MSR };
	uint64_t any = 0;

	pair.source_fd = open(MSR_DEVICE, O_RDONLY);
	if (pair.source_fd < 0) {
		puts("throttle time is not compared: that needs " MSR_DEVICE " (modprobe msr)");
		return;
	}

	for (size_t i = 0; i < ARRAY_SIZE(throttle_reasons); i++) {
		pair.msr_bits = 1U << throttle_reasons[i].bit;
		any |= pair.msr_bits;
		add_pair(throttle_reasons[i].event, -1, pair);
	}
	pair.msr_bits = any;
	add_pair("throttle-time", -1, pair);
}

static void add_throttling(int gt, int dir)
{
	if (igt_sysfs_has_attr(dir, "throttle_reason_status"))
		add_throttling_in_sysfs(gt, dir);
	else if (has_event(i915, "throttle-time"))
		add_throttling_in_msr();
}

/* Of the first GT, where the load is on the render engine. */
static void add_resets(void)
{
	add_pair("resets", 0, (struct pair){ .source = "debugfs", .kind = GT_RESETS });
	add_pair("engine-resets", 0, (struct pair){ .source = "debugfs", .kind = ENGINE_RESETS });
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

static int open_hwmon(void)
{
	char pattern[128];

	snprintf(pattern, sizeof(pattern), "/sys/bus/pci/devices/%s/hwmon/*",
		 gpu_address(i915).text);
	return open_named(pattern, "i915");
}

/* RAPL measures the integrated GPU, which is always at this address. */
static void add_energy(void)
{
	const struct pair pair = { .source = "hwmon", .kind = ENERGY_FILE, .source_fd = hwmon };

	if (hwmon >= 0)
		add_file("energy", -1, "energy1_input", pair);
	else if (!strcmp(gpu_address(i915).text, "0000:00:02.0"))
		add_rapl();
}

static void add_sensors(void)
{
	struct pair pair = { .source = "hwmon", .kind = TEMPERATURE_FILE, .source_fd = hwmon };

	add_file("temperature", -1, "temp1_input", pair);
	pair.kind = VOLTAGE_FILE;
	add_file("voltage", -1, "in0_input", pair);
	pair.kind = FAN_FILE;
	add_file("fan", -1, "fan1_input", pair);
}

static bool is_level(const struct pair *pair)
{
	return pair->kind == TEMPERATURE_FILE || pair->kind == VOLTAGE_FILE;
}

static double read_source(const struct pair *pair)
{
	double sum = 0;

	switch (pair->kind) {
	case SLEEP_FILE:
	case VOLTAGE_FILE:
	case FAN_FILE:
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
	case TEMPERATURE_FILE:
		return read_number(pair->source_fd, pair->file) / 1e3;
	case GT_RESETS:
		return driver_reset_counts(i915, "rcs0").device;
	case ENGINE_RESETS:
		return driver_reset_counts(i915, "rcs0").engine;
	case FLAG_FILE:
	case FLAG_MSR:
		break;
	}

	return 0;
}

/* The source first: reading it may wake the device, which takes a while. */
static void add_reading(struct pair *pair, double weight)
{
	const double source = read_source(pair);

	pair->by_source = pair->kind == FAN_FILE ? source : pair->by_source + weight * source;
	pair->by_event += weight * read_as_double(pair->event_fd) * pair->event_scale;
}

static void add_counts(double sign)
{
	for (struct pair *pair = pairs; pair < pairs + pair_count; pair++)
		if (!is_level(pair))
			add_reading(pair, sign);
}

/* A voltage can change between two reads, so compare means. */
static void add_levels(void)
{
	for (unsigned int i = 0; i < LEVEL_READINGS; i++) {
		for (struct pair *pair = pairs; pair < pairs + pair_count; pair++)
			if (is_level(pair))
				add_reading(pair, 1.0 / LEVEL_READINGS);
		sleep_for(MSECS(3));
	}
}

static bool flag_is_set(const struct pair *pair)
{
	uint64_t msr;

	if (pair->kind != FLAG_MSR)
		return pair->kind == FLAG_FILE && read_number(pair->source_fd, pair->file) != 0;

	igt_assert(pread(pair->source_fd, &msr, sizeof(msr), MSR_GFX_PERF_LIMIT_REASONS) ==
		   sizeof(msr));
	return msr & pair->msr_bits;
}

static void poll_flags(uint64_t duration_ns)
{
	uint64_t last = now_ns(), end = last + duration_ns;

	while (last < end) {
		uint64_t now;

		sleep_for(MSECS(3));
		now = now_ns();
		for (struct pair *pair = pairs; pair < pairs + pair_count; pair++)
			if (flag_is_set(pair))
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
	const char *verdict;
	bool agree;

	if (pair->by_source < 0)
		pair->by_source += pair->source_range;

	agree = fabs(pair->by_event - pair->by_source) <=
		kinds[pair->kind].margin + kinds[pair->kind].share * pair->by_source;
	if (!agree)
		verdict = "DIFFER";
	else
		verdict = pair->by_event == 0 && pair->by_source == 0 ? "both 0" : "agree";

	printf("%-4s %-31s %8.2f %8.2f %-3s %-8s %s\n", phase, pair->event, pair->by_event,
	       pair->by_source, kinds[pair->kind].unit, pair->source, verdict);
	return agree;
}

/* Throttling and resets are compared on the GT that works, and the rest in both phases. */
static bool compare(int gt, bool busy)
{
	struct load load = create_load(i915, LOAD_SPIN, gt ? I915_EXEC_BSD : I915_EXEC_RENDER);
	int dir = igt_sysfs_gt_open(i915, gt);
	bool agree = true;

	pair_count = 0;
	if (!gt)
		add_energy();
	energy_compared |= !gt && pair_count;
	if (!gt && hwmon >= 0)
		add_sensors();
	add_sleep(gt, dir);
	if (busy)
		add_throttling(gt, dir);
	if (busy && !gt)
		add_resets();

	park_gpu(i915);
	if (busy)
		start_load(&load);
	add_counts(-1);
	if (busy)
		stay_busy(gt);
	else
		sleep_for(PHASE_NS);
	add_counts(1);
	add_levels();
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
	hwmon = open_hwmon();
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
