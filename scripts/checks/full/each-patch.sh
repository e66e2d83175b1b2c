# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The files that the series touches build after each patch, and for i386.

. "$root/scripts/lib/test/kernel-checks.sh"

list_series
tree=$(source_tree base)
for patch in "${series[@]}"; do
	tree=$(with_patches "$tree" "$patch")
	check "W=1 -Werror after ${patch#"$root"/patches/}" compile_touched "$tree" x86_64
done
check "W=1 -Werror for i386" compile_touched "$tree" i386
