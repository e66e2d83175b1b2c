# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series passes its tests on Debian's other branches of Linux.

. "$root/scripts/lib/fetch/other-linux.sh"

check_guest() {
	check "IGT, the selftests and perf pass on Linux $1, on emulated GPUs" \
		"$root/scripts/test" --tree "$2" igt-own igt-power igt-stress igt-upstream perf selftests
}

for_other_linux check_guest
