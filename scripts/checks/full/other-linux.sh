# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series applies to Debian's other branches of Linux, and the touched files build.

. "$root/scripts/lib/test/kernel-checks.sh"
. "$root/scripts/lib/fetch/other-linux.sh"
. "$root/scripts/lib/test/small-tree.sh"

# users_tree_of SOURCES: makes ./linux.
users_tree_of() {
	local tree
	tree=$(source_tree base "$1")
	become_test_user
	small_tree linux "$tree"
}

# As in a clone of Linux, the files that the series was written on are there to merge with.
applies_to() {
	users_tree_of "$1"
	small_tree ours base
	git -C linux fetch -q --no-tags ../ours main
	"$root/scripts/apply" linux
}

# With no history there is no merge, so each hunk has to fit as it is.
kernel_patches_fit() {
	users_tree_of "$1"
	list_series
	git -C linux apply --cached --exclude='tools/perf/*' "${series[@]}"
}

builds_on() {
	local tree
	tree=$(source_tree patched "$1")
	compile_touched "$tree" x86_64
}

check_linux() {
	check "scripts/apply takes Linux $1" applies_to "$2"
	check "the kernel's patches fit Linux $1 with no merge" kernel_patches_fit "$2"
	check "W=1 -Werror on Linux $1" builds_on "$2"
}

for_other_linux check_linux
