// SPDX-License-Identifier: MIT
/**
 * TEST: perf pmu units
 * Description: Unit activity follows INSTDONE, without bias
 * Category: Core
 * Mega feature: Performance interface
 * Sub-category: Performance tests
 * Functionality: pmu
 */
#include <ctype.h>

#include "igt.h"
#include "pmu_clock.h"
#include "pmu_draw.h"
#include "pmu_event.h"
#include "pmu_exercise.h"

IGT_TEST_DESCRIPTION("Unit activity follows INSTDONE, without bias");

#define PINNED_MHZ 650
#define BITS 32

static int open_unit(int i915, unsigned int instdone, unsigned int bit)
{
	struct perf_event_attr attr = { .type = (uint32_t)i915_perf_type_id(i915),
					.config = I915_PMU_UNIT_ACTIVE(instdone, bit) };

	return try_open_attr(attr, -1);
}

static unsigned int instdone_registers(int i915)
{
	return gen_of(i915) == 7 ? PROBE_INSTDONE_REGISTERS : 1;
}

/* What Mesa's gen70.xml and gen75.xml add to libigt's names, from bit 0 of each register up. */
static const char *const mesa_names[2][PROBE_INSTDONE_REGISTERS] = {
	{
		"- - - - - - - - - - - - - - - - - - - - - - sde rccfbc",
		"svl wmfe wmbe hiz stc iz sbe - rcz rcc rcpbe rcpfe dapb daprbe iecp sarb vsc",
		"vme pl0 so0 dg0 ft0 dm0 sc fl0 qc svsm si0 mt0 avs ief vdi",
		"bc psd dc dapr - - tdl - gw - - - ic - - - "
		"eu00 eu01 eu02 eu03 ma0 eu10 eu11 eu12 eu13 ma1",
	},
	{
		"- - - - - - - - - - - - - - - - - - - - rs cs sde rccfbc",
		"svl wmfe wmbe hiz stc iz sbe - rcz rcc rcpbe rcpfe dapb daprbe - sarb",
		"ime pl0 so0 dg0 ft0 dm0 sc fl0 qc svsm si0 mt0 avs ief cre - - - - ft1 dm1 mt1",
		"bc psd dc dapr - - tdl - gw - - - ic - - ma0 "
		"eu00 eu01 eu02 eu03 eu04 eu10 eu11 eu12 eu13 eu14 ma1",
	},
};

/* Returns their number. */
static int assert_mesa_names(int i915)
{
	/* Of gen7, only Haswell has the video enhancement engine. */
	const bool is_haswell = has_event(i915, "vecs0-busy");
	int count = 0;

	for (unsigned int instdone = 0; instdone < PROBE_INSTDONE_REGISTERS; instdone++) {
		const char *next = mesa_names[is_haswell][instdone];
		char unit[16], name[EVENT_NAME_SIZE];
		int length;

		for (unsigned int bit = 0; sscanf(next, "%15s%n", unit, &length) == 1; bit++) {
			next += length;
			if (unit[0] == '-')
				continue;

			snprintf(name, sizeof(name), "unit-%s-active", unit);
			igt_assert_f(has_event(i915, name), "no %s\n", name);
			igt_assert(event_attr(i915, name).config ==
				   I915_PMU_UNIT_ACTIVE(instdone, bit));
			count++;
		}
	}

	return count;
}

/**
 * SUBTEST: names
 * Description: The events in sysfs are the bits that libigt, and on gen7 Mesa, names for this GPU
 */
static void names(int i915)
{
	static struct event_list list;
	unsigned int listed = 0;

	igt_require(gen_of(i915) >= 7 && init_instdone_definitions(intel_get_drm_devid(i915)));
	for (int i = 0; i < num_instdone_bits; i++) {
		char name[EVENT_NAME_SIZE];
		uint64_t config;

		snprintf(name, sizeof(name), "unit-%.*s-active",
			 (int)strcspn(instdone_bits[i].name, " "), instdone_bits[i].name);
		for (char *letter = name; *letter; letter++)
			*letter = (char)tolower(*letter);

		igt_assert_f(find_event(i915, name, &config), "no %s\n", name);
		igt_assert(config == I915_PMU_UNIT_ACTIVE(0, __builtin_ctz(instdone_bits[i].bit)));
	}

	list_events(i915, &list);
	for (unsigned int i = 0; i < list.count; i++)
		listed += !strncmp(list.names[i], "unit-", strlen("unit-"));
	assert_near(listed, num_instdone_bits + (gen_of(i915) == 7 ? assert_mesa_names(i915) : 0),
		    0);
}

/**
 * SUBTEST: by-config
 * Description: Every bit opens by its config, in the further registers on gen7 alone
 */
static void by_config(int i915)
{
	igt_require(gen_of(i915) >= 7);

	for (unsigned int instdone = 0; instdone <= PROBE_INSTDONE_REGISTERS; instdone++) {
		for (unsigned int bit = 0; bit < BITS; bit++) {
			bool exists = instdone < instdone_registers(i915);
			int fd = open_unit(i915, instdone, bit);

			igt_assert((fd >= 0) == exists);
			igt_assert(exists ||
				   errno ==
					   (instdone < PROBE_INSTDONE_REGISTERS ? ENODEV : ENOENT));
			close(fd);
		}
	}
}

/**
 * SUBTEST: asleep
 * Description: An engine that is powered down, and so reads 0, has no active unit
 */
static void asleep(int i915)
{
	int unit = open_event(i915, "unit-vfe-active"), ticks = open_tick_counter();
	struct load copy = create_load(i915, LOAD_SPIN, I915_EXEC_BLT);
	struct probe_account truth = account_now();

	/* With the GuC, a GT that has no work at all is seldom sampled. */
	if (gem_using_guc_submission(i915))
		start_load(&copy);
	idle_unparked(i915, SECS(1));
	truth = account_since(truth);
	stop_load(&copy);
	destroy_load(&copy);
	assert_near(read_event(unit), 0, 0);

	/* It was not for want of samples, and the event does count when the unit works. */
	igt_assert(read_event(ticks) >= 199);
	if (emulator()) {
		igt_assert(truth.register_reads >= 199);
		pin_clock(i915, PINNED_MHZ);
		start_drawing(i915, MSECS(100));
		keep_busy(i915, 0);
		igt_assert(read_event(unit) >= MSECS(20));
	}

	close(ticks);
	close(unit);
}

/**
 * SUBTEST: unbiased
 * Description: Every bit of every register agrees with the emulator, for each kind of load
 */
static void unbiased(int i915, struct pattern pattern)
{
	const unsigned int registers = instdone_registers(i915);
	int fds[PROBE_INSTDONE_REGISTERS][BITS];
	struct probe_account truth;

	require_emulator();
	pin_clock(i915, PINNED_MHZ);
	for (unsigned int i = 0; i < registers * BITS; i++)
		fds[i / BITS][i % BITS] = open_unit(i915, i / BITS, i % BITS);

	truth = account_now();
	draw_pattern(i915, pattern, PINNED_MHZ, SECS(20));
	truth = account_since(truth);
	igt_assert(truth.unit_active_ns[0][1] > truth.time_ns / 10);

	for (unsigned int i = 0; i < registers * BITS; i++) {
		uint64_t true_ns = truth.unit_active_ns[i / BITS][i % BITS];
		uint64_t ns = read_event(fds[i / BITS][i % BITS]);

		if (ns || true_ns) {
			igt_info("register %u, bit %u\n", i / BITS, i % BITS);
			assert_near(ns, true_ns, true_ns ? truth.time_ns / 40 : 0);
		}
		close(fds[i / BITS][i % BITS]);
	}
}

static uint64_t reads_in_a_busy_second(int i915)
{
	struct load load = create_load(i915, LOAD_SPIN, I915_EXEC_RENDER);
	struct probe_account truth;

	/* Or the GuC's answers about earlier contexts are read in the same second. */
	park_gpu(i915);
	start_load(&load);
	sleep_for(MSECS(10));
	truth = account_now();
	sleep_for(SECS(1));
	truth = account_since(truth);
	stop_load(&load);
	destroy_load(&load);

	/* The driver takes a millisecond now and then; a tick that did would make it 200. */
	assert_near(truth.gt[0].forcewake_ns, 0, MSECS(10));
	return truth.register_reads;
}

/**
 * SUBTEST: one-read
 * Description: A tick reads each register that has an event once, and no other
 */
static void one_read(int i915)
{
	const unsigned int registers = instdone_registers(i915);
	int fds[PROBE_INSTDONE_REGISTERS][BITS];
	uint64_t unwatched;

	require_emulator();
	pin_clock(i915, PINNED_MHZ);
	unwatched = reads_in_a_busy_second(i915);

	for (unsigned int open = 1; open <= registers; open++) {
		for (unsigned int bit = 0; bit < BITS; bit++)
			fds[open - 1][bit] = open_unit(i915, open - 1, bit);
		assert_near(reads_in_a_busy_second(i915), unwatched + 200ULL * open, 20);
	}

	for (unsigned int i = BITS; i < registers * BITS; i++)
		close(fds[i / BITS][i % BITS]);
	assert_near(reads_in_a_busy_second(i915), unwatched + 200, 20);

	for (unsigned int bit = 0; bit < BITS; bit++)
		close(fds[0][bit]);
	assert_near(reads_in_a_busy_second(i915), unwatched, 20);
}

int igt_main()
{
	static int i915;

	igt_fixture()
		i915 = open_gpu();

	igt_subtest("names")
		names(i915);
	igt_subtest("by-config")
		by_config(i915);
	igt_subtest("asleep")
		asleep(i915);
	igt_subtest_with_dynamic("unbiased") {
		igt_dynamic("periodic")
			unbiased(i915, (struct pattern){ "", MSECS(2), MSECS(5), 0 });
		igt_dynamic("random")
			unbiased(i915, (struct pattern){ "", MSECS(4), MSECS(12), 42 });
	}
	igt_subtest("one-read")
		one_read(i915);

	igt_fixture()
		drm_close_driver(i915);
}
