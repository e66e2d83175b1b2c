// SPDX-License-Identifier: MIT
#include <ftw.h>
#include <sys/mount.h>
#include <sys/stat.h>

#include "pmu_device.h"
#include "pmu_filter.h"

static char mount_point[32];
static struct cgroup top;
static pid_t mounter;

bool has_filters(int i915)
{
	int events = igt_perf_events_dir(i915);
	bool found = igt_sysfs_has_attr(events, "../format/pid");

	close(events);
	return found;
}

struct perf_event_attr with_filter(struct perf_event_attr attr, struct filter filter)
{
	attr.config1 = (uint32_t)filter.pid | (uint64_t)filter.children << 32;
	attr.config2 = filter.cgroup;

	return attr;
}

int open_filtered(int i915, const char *name, struct filter filter)
{
	return open_attr(with_filter(event_attr(i915, name), filter), -1);
}

void move_to_cgroup(pid_t pid, const struct cgroup *cgroup)
{
	char number[16];

	snprintf(number, sizeof(number), "%d", pid);
	igt_assert(write_file(cgroup ? cgroup->path : mount_point, "cgroup.procs", number));
}

static int remove_if_cgroup(const char *path, const struct stat *status, int type, struct FTW *at)
{
	if (type == FTW_DP)
		rmdir(path);

	return 0;
}

static void remove_cgroups(int signal)
{
	if (getpid() != mounter)
		return;

	if (top.id) {
		write_file(mount_point, "cgroup.procs", "0");
		nftw(top.path, remove_if_cgroup, 16, FTW_DEPTH);
	}
	umount2(mount_point, MNT_DETACH);
	rmdir(mount_point);
}

static struct cgroup make_directory(const char *parent, const char *name)
{
	struct cgroup cgroup;
	struct stat status;

	igt_assert(snprintf(cgroup.path, sizeof(cgroup.path), "%s/%s", parent, name) <
		   (int)sizeof(cgroup.path));
	igt_assert(!mkdir(cgroup.path, 0755) && !stat(cgroup.path, &status));
	cgroup.id = status.st_ino;

	return cgroup;
}

static void mount_cgroups(void)
{
	snprintf(mount_point, sizeof(mount_point), "/tmp/pmu-cgroups-XXXXXX");
	igt_assert(mkdtemp(mount_point));
	mounter = getpid();
	igt_install_exit_handler(remove_cgroups);
	igt_require_f(!mount("none", mount_point, "cgroup2", 0, NULL), "no cgroup v2\n");
	top = make_directory(mount_point, strrchr(mount_point, '/') + 1);
}

struct cgroup create_cgroup(const struct cgroup *parent, const char *name)
{
	if (!mounter)
		mount_cgroups();
	igt_require_f(top.id, "no cgroup v2\n");

	return make_directory(parent ? parent->path : top.path, name);
}
