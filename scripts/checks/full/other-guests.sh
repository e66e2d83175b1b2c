# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series passes its tests on Debian's other branches of Linux.

. "$root/scripts/lib/fetch/other-linux.sh"

# with_export DIR TREE: a copy of TREE in which a module can call perf_allow_cpu().
with_export() {
	cp -al "$2/." "$1"
	# shellcheck disable=SC2016 # sed's last line
	sed -i '$a EXPORT_SYMBOL_GPL(sysctl_perf_event_paranoid);' "$1/kernel/events/core.c"
}

check_guest() {
	local tree=$2
	if ! grep -qF 'EXPORT_SYMBOL_GPL(perf_allow_cpu)' "$tree/kernel/events/core.c"; then
		record KNOWN "Linux $1 does not export perf_allow_cpu(), so i915.ko does not link. It is tested with one line added."
		tree=$(cached "${tree##*/}-with-export" with_export "$tree")
	fi
	check "IGT, the selftests and perf pass on Linux $1, on emulated GPUs" \
		"$root/scripts/test" --tree "$tree" igt-own igt-power igt-stress igt-upstream perf selftests
}

for_other_linux check_guest
