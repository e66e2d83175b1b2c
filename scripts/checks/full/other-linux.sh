# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series applies to Debian's other branches of Linux, and the touched files build.

. "$root/scripts/lib/kernel-checks.sh"
. "$root/scripts/lib/other-linux.sh"

builds_on() {
	local tree
	tree=$(source_tree patched "$1")
	compile_touched "$tree" x86_64
}

check_build() { check "the series applies to Linux $1, and builds with W=1 -Werror" builds_on "$2"; }

for_other_linux check_build
