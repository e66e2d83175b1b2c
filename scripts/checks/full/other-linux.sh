# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series applies to Debian's other branches of Linux, and the touched files build.

. "$root/scripts/lib/test/kernel-checks.sh"
. "$root/scripts/lib/fetch/other-linux.sh"
. "$root/scripts/lib/test/small-tree.sh"

# With no history there is no merge, so each hunk has to fit as it is.
applies_to() {
	local tree
	tree=$(source_tree base "$1")
	become_test_user
	small_tree linux "$tree"
	"$root/scripts/apply" linux
}

builds_on() {
	local tree
	tree=$(source_tree patched "$1")
	compile_touched "$tree" x86_64
}

check_linux() {
	check "scripts/apply takes Linux $1, with no history" applies_to "$2"
	check "W=1 -Werror on Linux $1" builds_on "$2"
}

for_other_linux check_linux
