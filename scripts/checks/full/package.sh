# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# scripts/package in Debian 13, and then every command of monitoring.md, in that system booted.

. "$root/scripts/lib/build/guest-root.sh"
. "$root/scripts/lib/build/kernel.sh"
. "$root/scripts/lib/test/debian-root.sh"

if ((EUID)); then
	record SKIP "installing packages needs root"
	exit 0
fi
here=$PWD system=$PWD/system seen=$PWD/seen

# commands_under FIRST_HEADING [LAST_HEADING]
commands_under() {
	sed -n "/^## $1/,/^## ${2:-none}/p" "$root/MAINTAINERS-notes/monitoring.md" | sed -n '/^```sh/,/^```$/ { /^```/!p }'
}

# The first run has an empty cache. The configuration is a small one, to save hours.
build_packages_in() {
	local home=$1/root/root tree
	tree=$(source_tree patched)
	check_out "$tree" "$PWD/source"
	configure_kernel objects kernel-config/{pmu,guest,debian}.config
	rm -rf "$home"/{"my project",packages}
	mkdir "$home/my project"
	cp -r "$root"/{kernel-config,packaging,patches,scripts} "$home/my project"
	cp objects/.config "$home/my config"
	in_debian "$1/root" 'time "my project/scripts/package" --config "my config"'
	cp -r "$home/packages" "$here"
}

builds() {
	local builder
	builder=$(cached debian-13-builder make_debian)
	locked debian-13-builder build_packages_in "$builder"
	same "linux-headers linux-image perf-i915" "$(cd "$here/packages" && printf '%s\n' * | sed -E 's/(-[0-9]|_).*//' | xargs)"
}

# Its version tells its packages from the others.
build_from_a_tree_in() {
	local home=$1/root/root
	rm -rf "$home"/{"my tree","tree packages"}
	mkdir "$home/my tree"
	linux_git archive base | tar -xC "$home/my tree"
	sed -i 's/^EXTRAVERSION =.*/EXTRAVERSION = -mine/' "$home/my tree/Makefile"
	in_debian "$1/root" '"my project/scripts/package" --config "my config" --tree "my tree" --output "tree packages"'
	dpkg-deb -c "$home/tree packages"/linux-image-*-mine-pmu_*.deb | grep /i915.ko
	dpkg-deb -c "$home/tree packages"/perf-i915_*~mine+*.deb | grep /perf_i915
}

builds_from_a_tree() {
	local builder
	builder=$(cached debian-13-builder make_debian)
	locked debian-13-builder build_from_a_tree_in "$builder"
}

installed_files() { (cd "$system" && find boot usr/lib/modules usr/src usr/bin/*perf* usr/lib/*perf* -maxdepth 1 2>/dev/null | sort); }

installs_beside_debians() {
	local clean packages=(curl dbus initramfs-tools jq linux-{image-cloud-amd64,perf} podman
		prometheus-node-exporter promtool systemd-sysv udev)
	clean=$(cached "debian-13-system-$(recipe make_debian | key_of "${packages[@]}")" make_debian "${packages[@]}")
	cp -a "$clean/root" "$system"
	installed_files >"$here/before" || true
	cp -r "$here/packages" "$system/root"
	in_debian "$system" "apt-get update; $(commands_under Installing Several | grep ^apt)"
	in_debian "$system" 'perf --version; dpkg --verify linux-perf; ls /boot/initrd.img-*{cloud-amd64,pmu}'
	fails_with 1 "" test -e "$system/etc/systemd/system/multi-user.target.wants/gpu-exporter.service"
}

has_libraries_and_json() {
	local feature
	in_debian "$system" 'perf_i915 version --build-options' | tee features
	for feature in dwarf libelf libtraceevent libpython libslang libnuma libpfm4 libcapstone zstd lzma; do
		grep -E "^ *$feature: \[ on " features
	done
	in_debian "$system" 'PERF_CPUID=GenuineIntel-6-4E perf_i915 list metricgroup' | grep TopdownL1
}

# A container of Podman's keeps a render engine 30% busy meanwhile.
runs_the_page() {
	local debian own
	debian=$(debian_root)
	own=$(own_root "$debian")
	mkdir "$system/client"
	cpio -idu --quiet -D "$system/client" <"$debian/root.cpio"
	cpio -idu --quiet -D "$system/client" <"$own/root.cpio"
	{
		echo 'udevadm settle; podman run -d --privileged --network none --rootfs /client /usr/local/bin/gpu-load 30 100 1000'
		echo 'set -v'
		commands_under Installing Removing | grep -v 'packages/'
		cat <<-'END'
			set +v
			promtool check metrics </var/lib/prometheus/node-exporter/gpu.prom
			promtool check metrics </tmp/services.prom
			systemctl stop gpu-exporter
			count='perf_i915 stat -a -e i915/interrupts/ true' user='setpriv --reuid=65534 --clear-groups'
			try() { "$@" $count >/dev/null 2>&1 && echo yes || echo no; }
			for level in 0 1 2 3; do
				echo $level >/proc/sys/kernel/perf_event_paranoid
				echo "level $level: $(try $user) $(try $user --inh-caps=+perfmon --ambient-caps=+perfmon)"
			done
			echo 0 >/proc/sys/kernel/perf_event_paranoid
			container='podman run --rm --network none --rootfs'
			echo "seccomp: $(try $container /:O) $(try $container --security-opt seccomp=unconfined /:O)"
		END
	} >script
	boot_debian "$system" "$(basename "$system"/usr/lib/modules/*-pmu)" script | tee "$seen"
	grep '^status 0 ' "$seen"
}

counts_by_container() {
	grep -E '^gpu_engine_busy_ratio\{cgroup="machine.slice/libpod-[0-9a-f]+.scope",engine="rcs0",[^ ]* 0\.(29|30)' "$seen"
	# It is that GPU's only client.
	awk '/^gpu_power_estimate_watts.*libpod-.*gpu="i915"/ { part = $2 } /^gpu_power_watts.*"i915"/ { all = $2 }
		END { exit !(all > 0 && (part / all - 1) ^ 2 < 1e-4) }' "$seen"
	same 2 "$(grep -c '^gpu_power_watts{' "$seen")"
}

permissions_are_as_described() {
	same "yes yes no yes no yes no yes no yes" "$(sed -nE 's/^(level .|seccomp): //p' "$seen" | xargs)"
}

removes_cleanly() {
	in_debian "$system" "$(commands_under Removing)"
	diff "$here/before" <(installed_files)
}

check "it builds a kernel, its headers and perf" builds
check "they install beside Debian's kernel and perf" installs_beside_debians
check "perf has the usual libraries, and its JSON events" has_libraries_and_json
check "the kernel boots, and the page's commands run (emulated)" runs_the_page
check "node_exporter shows a container's load and watts (emulated)" counts_by_container
check "the page is right about capabilities, seccomp and each level (emulated)" permissions_are_as_described
check "they remove cleanly" removes_cleanly
check "it builds from a tree that the user names" builds_from_a_tree
