/* SPDX-License-Identifier: MIT */
/* The emulated GPU's own account, for the tests that can use it. */
#ifndef PMU_EMULATOR_H
#define PMU_EMULATOR_H

#include <glob.h>
#include <stddef.h>

#include "emulator_probe.h"
#include "igt.h"
#include "igt_sysfs.h"

/* It is memory-mapped I/O. */
typedef volatile struct probe_registers emulator_t;

static inline emulator_t *map_if_probe(const char *device)
{
	int dir = open(device, O_RDONLY), fd = -1;
	unsigned int vendor = 0, id = 0;
	void *bar;

	igt_sysfs_scanf(dir, "vendor", "%x", &vendor);
	igt_sysfs_scanf(dir, "device", "%x", &id);
	if (vendor == PROBE_VENDOR_ID && id == PROBE_DEVICE_ID)
		fd = openat(dir, "resource0", O_RDWR);
	close(dir);
	if (fd < 0)
		return NULL;

	bar = mmap(NULL, PROBE_BAR_SIZE, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
	igt_assert(bar != MAP_FAILED);
	close(fd);

	return bar;
}

/* NULL on real hardware. */
static inline emulator_t *emulator(void)
{
	static emulator_t *probe;
	static bool searched;
	glob_t devices;

	if (!searched && !glob("/sys/bus/pci/devices/*", 0, NULL, &devices)) {
		for (size_t i = 0; i < devices.gl_pathc && !probe; i++)
			probe = map_if_probe(devices.gl_pathv[i]);
		globfree(&devices);
	}
	searched = true;

	return probe;
}

static inline void require_emulator(void)
{
	igt_require_f(emulator(), "needs the emulated GPU\n");
}

union account_words {
	struct probe_account account;
	uint64_t word[sizeof(struct probe_account) / sizeof(uint64_t)];
};

/* What has been added to the account since @before; all zeroes on real hardware. */
static inline struct probe_account account_since(struct probe_account before)
{
	const size_t first = offsetof(struct probe_registers, account) / sizeof(uint64_t);
	union account_words totals = { before };

	if (!emulator())
		return before;

	emulator()->latch = 1;
	for (size_t i = 0; i < ARRAY_SIZE(totals.word); i++)
		totals.word[i] = ((volatile uint64_t *)emulator())[first + i] - totals.word[i];

	return totals.account;
}

static inline struct probe_account account_now(void)
{
	return account_since((struct probe_account){ 0 });
}

#define PROBE_RENDER PROBE_ENGINE(I915_ENGINE_CLASS_RENDER, 0)

static inline uint64_t account_sleep_ns(const struct probe_account *account)
{
	return account->gt[0].sleep_ns[PROBE_RC6] + account->gt[0].sleep_ns[PROBE_RC6P] +
	       account->gt[0].sleep_ns[PROBE_RC6PP];
}

#endif
