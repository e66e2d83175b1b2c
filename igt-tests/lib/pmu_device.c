// SPDX-License-Identifier: MIT
#include "igt_kmod.h"
#include "pmu_device.h"
#include "pmu_emulator.h"

#define DRIVER_DIR "/sys/bus/pci/drivers/i915"

static struct pci_address absent_gpu;

bool write_file(const char *directory, const char *name, const char *value)
{
	int dir = open(directory, O_RDONLY);
	bool written = igt_sysfs_set(dir, name, value);

	close(dir);
	return written;
}

static bool gpu_is_bound(struct pci_address address)
{
	char path[96];

	snprintf(path, sizeof(path), DRIVER_DIR "/%s", address.text);
	return !access(path, F_OK);
}

void bring_gpu_back(int signal)
{
	struct pci_address address = absent_gpu;

	if (!address.text[0])
		return;

	absent_gpu.text[0] = '\0';
	if (access(DRIVER_DIR, F_OK))
		igt_kmod_load("i915", NULL);
	if (!gpu_is_bound(address) && !write_file(DRIVER_DIR, "bind", address.text))
		write_file("/sys/bus/pci", "rescan", "1");
	igt_assert(gpu_is_bound(address));
}

void close_to_take_away(int i915)
{
	absent_gpu = gpu_address(i915);
	igt_install_exit_handler(bring_gpu_back);
	/* Not drm_close_driver(), which waits for the GPU to be idle. */
	close(i915);
}

void unbind_closed_gpu(void)
{
	igt_assert(write_file(DRIVER_DIR, "unbind", absent_gpu.text));
}

void close_and_unbind(int i915)
{
	close_to_take_away(i915);
	unbind_closed_gpu();
}

void close_and_remove(int i915)
{
	char device[96];

	close_to_take_away(i915);
	snprintf(device, sizeof(device), "/sys/bus/pci/devices/%s", absent_gpu.text);
	igt_assert(write_file(device, "remove", "1"));
}

void allow_reset(int i915, enum reset reset)
{
	igt_require(igt_params_set(i915, "reset", "%d", reset));
}

struct reset_counts driver_reset_counts(int i915, const char *engine)
{
	int debugfs = igt_debugfs_dir(i915);
	FILE *info = fdopen(openat(debugfs, "i915_engine_info", O_RDONLY), "r");
	struct reset_counts counts;
	bool in_engine = false, found = false;
	char line[256];

	igt_assert(info);
	while (!found && fgets(line, sizeof(line), info)) {
		in_engine |= !strncmp(line, engine, strlen(engine));
		found = in_engine && sscanf(line, " Reset count: %u (global %u)", &counts.engine,
					    &counts.device) == 2;
	}
	fclose(info);
	close(debugfs);
	igt_assert_f(found, "debugfs has no reset count for %s\n", engine);

	return counts;
}
