// SPDX-License-Identifier: MIT
#include <fcntl.h>
#include <glob.h>

#include "pmu_emulator.h"

static emulator_t *chosen_emulator;

union account_words {
	struct probe_account account;
	uint64_t word[sizeof(struct probe_account) / sizeof(uint64_t)];
};

static emulator_t *map_if_probe(const char *device)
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

emulator_t *emulator(void)
{
	static bool searched;
	glob_t devices;

	if (!searched && !chosen_emulator && !glob("/sys/bus/pci/devices/*", 0, NULL, &devices)) {
		for (size_t i = 0; i < devices.gl_pathc && !chosen_emulator; i++)
			chosen_emulator = map_if_probe(devices.gl_pathv[i]);
		globfree(&devices);
	}
	searched = true;

	return chosen_emulator;
}

struct pci_address gpu_address(int i915)
{
	struct pci_address address;
	int dir = igt_sysfs_open(i915);
	char link[256] = "";

	igt_assert(readlinkat(dir, "device", link, sizeof(link) - 1) > 0);
	close(dir);
	snprintf(address.text, sizeof(address.text), "%s", strrchr(link, '/') + 1);

	return address;
}

void choose_emulator(int i915)
{
	unsigned long slot = strtoul(strrchr(gpu_address(i915).text, ':') + 1, NULL, 16);
	char probe[64];

	if (!emulator())
		return;

	snprintf(probe, sizeof(probe), "/sys/bus/pci/devices/0000:00:%02lx.0",
		 slot + PROBE_SLOT_DISTANCE);
	chosen_emulator = map_if_probe(probe);
}

void require_emulator(void)
{
	igt_require_f(emulator(), "needs the emulated GPU\n");
}

struct probe_account account_now(void)
{
	const size_t first = offsetof(struct probe_registers, account) / sizeof(uint64_t);
	union account_words totals = { 0 };

	if (!emulator())
		return totals.account;

	emulator()->latch = 1;
	for (size_t i = 0; i < ARRAY_SIZE(totals.word); i++)
		totals.word[i] = ((volatile uint64_t *)emulator())[first + i];

	return totals.account;
}

struct probe_account account_between(struct probe_account before, struct probe_account after)
{
	union account_words start = { before }, totals = { after };

	for (size_t i = 0; i < ARRAY_SIZE(totals.word); i++)
		totals.word[i] -= start.word[i];

	return totals.account;
}

struct probe_account account_since(struct probe_account before)
{
	return account_between(before, account_now());
}

/* The energy that has been used since the counter's last step. */
uint64_t unstepped_nj(struct probe_account account)
{
	return account.energy_nj - account.energy_stepped_nj;
}

uint64_t gt_sleep_ns(const struct probe_gt_account *gt)
{
	return gt->sleep_ns[PROBE_RC6] + gt->sleep_ns[PROBE_RC6P] + gt->sleep_ns[PROBE_RC6PP];
}

uint64_t account_sleep_ns(const struct probe_account *account)
{
	return gt_sleep_ns(&account->gt[0]);
}
