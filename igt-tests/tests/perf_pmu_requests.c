// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu requests
 * Description: What the uapi does not define is refused, as is a reader without privilege
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "igt.h"
#include "pmu_event.h"
#include "pmu_load.h"

IGT_TEST_DESCRIPTION("What the uapi does not define is refused, as is a reader without privilege");

#define NOBODY 65534

static struct event_list list;
static struct perf_event_attr attrs[MAX_EVENTS];

/* 0 if it opens. */
static int error_of(struct perf_event_attr attr, pid_t pid, int cpu)
{
	int fd;

	attr.size = sizeof(attr);
	fd = (int)syscall(SYS_perf_event_open, &attr, pid, cpu, -1, 0);
	if (fd < 0)
		return errno;

	close(fd);
	return 0;
}

static bool is_listed(uint64_t config)
{
	for (unsigned int i = 0; i < list.count; i++)
		if (attrs[i].config == config)
			return true;

	return false;
}

static bool in_range(uint64_t config, uint64_t first, uint64_t last)
{
	return config >= first && config <= last;
}

/* As upstream has it: ENODEV for what this GPU lacks, and ENOENT for what none has. */
static int expected_error(int i915, uint64_t config)
{
	const uint64_t gt = config >> __I915_PMU_GT_SHIFT,
		       counter = config ^ gt << __I915_PMU_GT_SHIFT;
	const bool per_gt =
		counter != I915_PMU_INTERRUPTS && counter != I915_PMU_ENERGY &&
		(in_range(counter, I915_PMU_ACTUAL_FREQUENCY, I915_PMU_SOFTWARE_GT_AWAKE_TIME) ||
		 in_range(counter, I915_PMU_RC6P_RESIDENCY, I915_PMU_ENGINE_RESETS));
	const bool per_device =
		config == I915_PMU_ENERGY || in_range(config, I915_PMU_IA_VERTICES, I915_PMU_FAN);
	const unsigned int gen = gen_of(i915);

	if (is_listed(config))
		return 0;
	if (config < __I915_PMU_OTHER(0))
		return is_listed(config & ~(uint64_t)I915_PMU_SAMPLE_MASK) &&
				       (config & I915_PMU_SAMPLE_MASK) > I915_SAMPLE_SEMA ?
			       ENOENT :
			       ENODEV;
	if (in_range(config, I915_PMU_UNIT_ACTIVE(0, 0), I915_PMU_UNIT_ACTIVE(3, 31)))
		return gen == 7 || (gen > 7 && config <= I915_PMU_UNIT_ACTIVE(0, 31)) ? 0 : ENODEV;

	return per_device || (per_gt && gt < 2 &&
			      is_listed(__I915_PMU_SOFTWARE_GT_AWAKE_TIME(gt))) ?
		       ENODEV :
		       ENOENT;
}

static void check_config(int i915, uint64_t config)
{
	struct perf_event_attr attr = attrs[0];
	int expected = expected_error(i915, config), error;

	attr.config = config;
	error = error_of(attr, -1, 0);
	igt_assert_f(error == expected, "%#" PRIx64 " gives %d, not %d\n", config, error, expected);
}

/**
 * SUBTEST: configs
 * Description: Each config opens if this GPU has it, and otherwise gets upstream's errno
 */
static void configs(int i915)
{
	static const uint8_t numbers[] = { 0, 1, 2, 3, 4, 5, 6, 8, 16, 128, 255 };

	for (size_t kind = 0; kind < ARRAY_SIZE(numbers); kind++)
		for (size_t instance = 0; instance < ARRAY_SIZE(numbers); instance++)
			for (unsigned int sample = 0; sample <= I915_PMU_SAMPLE_MASK; sample++)
				check_config(i915, __I915_PMU_ENGINE(numbers[kind],
								     numbers[instance], sample));

	for (uint64_t gt = 0; gt < 16; gt++)
		for (unsigned int other = 0; other < (gt < 2 ? 1100 : 64); other++)
			check_config(i915, ___I915_PMU_OTHER(gt, other));

	for (unsigned int i = 0; i < list.count; i++)
		for (unsigned int bit = 0; bit < 64; bit++)
			check_config(i915, attrs[i].config ^ 1ULL << bit);
	check_config(i915, UINT64_MAX);
}

/**
 * SUBTEST: attributes
 * Description: Every event answers each flag and field as upstream's interrupts event does
 */
static void attributes(int i915)
{
	/* From the sample period to the flags, 64 bits at a time. */
	const size_t first = offsetof(struct perf_event_attr, sample_period), words = 4;
	const struct perf_event_attr reference = event_attr(i915, "interrupts");

	for (unsigned int bit = 0; bit < 64 * words; bit++) {
		struct perf_event_attr attr = reference;
		int expected;

		((uint8_t *)&attr)[first + bit / 8] |= (uint8_t)(1 << bit % 8);
		expected = error_of(attr, -1, 0);
		igt_assert(!attr.sample_period || expected == EINVAL);

		/* Few enough to be quick: every event in turn for what perf itself refuses. */
		for (unsigned int i = expected ? bit % list.count : 0; i < list.count;
		     i += expected ? list.count : 1) {
			attr.config = attrs[i].config;
			igt_assert_f(error_of(attr, -1, 0) == expected, "%s, bit %u\n",
				     list.names[i], bit);
		}
	}

	for (unsigned int i = 0; i < list.count; i++) {
		struct perf_event_attr sampling = attrs[i], branches = attrs[i];

		sampling.sample_period = 1000;
		branches.sample_type = PERF_SAMPLE_BRANCH_STACK;
		branches.branch_sample_type = PERF_SAMPLE_BRANCH_ANY;
		igt_assert(error_of(sampling, -1, 0) == EINVAL);
		igt_assert(error_of(branches, -1, 0) == EOPNOTSUPP);
		igt_assert(error_of(attrs[i], 0, -1) == EINVAL);
		igt_assert(error_of(attrs[i], 0, 0) == EINVAL);
	}
}

static bool become_nobody(uint64_t capabilities)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct data[2] = {
		{ (uint32_t)capabilities, (uint32_t)capabilities, 0 },
		{ (uint32_t)(capabilities >> 32), (uint32_t)(capabilities >> 32), 0 },
	};

	return !prctl(PR_SET_KEEPCAPS, 1) && !setuid(NOBODY) && !syscall(SYS_capset, &header, data);
}

/* In a process with only these @capabilities, every event gives @error. */
static void assert_opens_as_nobody(uint64_t capabilities, int error)
{
	pid_t child = fork();
	int status;

	igt_assert(child >= 0);
	if (!child) {
		bool right = become_nobody(capabilities);

		for (unsigned int i = 0; i < list.count; i++) {
			struct perf_event_attr user_only = attrs[i];

			user_only.exclude_kernel = 1;
			right &= error_of(attrs[i], -1, 0) == error;
			right &= error_of(user_only, -1, 0) == error;
			right &= error_of(user_only, 0, 0) != 0;
		}
		_exit(!right);
	}

	igt_assert(waitpid(child, &status, 0) == child && !status);
}

/**
 * SUBTEST: privilege
 * Description: No event opens without CAP_PERFMON, and that alone is enough
 */
static void privilege(void)
{
	int sysctl = open("/proc/sys/kernel", O_RDONLY), paranoia = 0;

	igt_sysfs_scanf(sysctl, "perf_event_paranoid", "%d", &paranoia);
	close(sysctl);
	igt_require(paranoia == 2);

	assert_opens_as_nobody(0, EACCES);
	assert_opens_as_nobody(1ULL << CAP_PERFMON, 0);
}

int igt_main()
{
	static int i915;

	igt_fixture() {
		i915 = open_gpu();
		list_events(i915, &list);
		for (unsigned int i = 0; i < list.count; i++)
			attrs[i] = event_attr(i915, list.names[i]);
	}

	igt_subtest("configs")
		configs(i915);
	igt_subtest("attributes")
		attributes(i915);
	igt_subtest("privilege")
		privilege();

	igt_fixture()
		drm_close_driver(i915);
}
