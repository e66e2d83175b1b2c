# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series passes its tests on Debian's other branches of Linux.

. "$root/scripts/lib/other-linux.sh"

passes_here() {
	check_out "$1" "$PWD/source"
	"$root/scripts/test" --tree source igt-own igt-power igt-upstream selftests
}

check_guest() {
	check "IGT and the selftests pass on Linux $1, on emulated GPUs" in_build_dir "linux-other-${1//\~/-}" passes_here "$2"
}

for_other_linux check_guest
