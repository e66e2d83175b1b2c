# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The touched files build without perf, hwmon or PM, for PREEMPT_RT, in xe, and set by set.

. "$root/scripts/lib/test/kernel-checks.sh"
. "$root/scripts/lib/queue/sets.sh"

# x86 always selects perf, and its breakpoints need it.
without_perf() {
	local tree
	tree=$(edited_tree "$series_tree" '/^\sselect (PERF_EVENTS|HAVE_HW_BREAKPOINT)$/d' arch/x86/Kconfig)
	compile_touched "$tree" no-perf
}

# i915 does not allow PREEMPT_RT yet, but the RT tree lifts that.
for_rt() {
	local tree
	tree=$(edited_tree "$series_tree" '/depends on !PREEMPT_RT/d' drivers/gpu/drm/i915/Kconfig)
	compile_touched "$tree" rt
}

on_its_needs() {
	local name tree
	tree=$(source_tree base)
	for name in $(all_needs "$1") "$1"; do
		tree=$(with_patches "$tree" "$root/patches/$name"/*.patch)
	done
	compile_touched "$tree" x86_64
}

series_tree=$(source_tree patched)
check "W=1 -Werror with PERF_EVENTS=n" without_perf
check "W=1 -Werror with HWMON=n" compile_touched "$series_tree" no-hwmon
check "W=1 -Werror with PM=n" compile_touched "$series_tree" no-pm
check "W=1 -Werror with PREEMPT_RT" for_rt
check "W=1 -Werror for the display code in xe" compile_touched "$series_tree" xe
for name in $(set_names); do
	check "W=1 -Werror for $name on only what it needs" on_its_needs "$name"
done
