# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Faults, random operations and BPF on two CPUs that truly run at once, under KCSAN.

. "$root/scripts/lib/test/altered-kernel.sh"
. "$root/scripts/lib/test/parallel.sh"

finds_a_planted_race() {
	unpack_for_altering
	sed -i '/^static void i915_pmu_event_read(/ { s/^/int planted;\n/; n; s/$/ planted++;/ }' "altered/$i915_dir/i915_pmu.c"
	boot_altered --flavour kcsan
	fails_with 125 'KCSAN: data-race in i915_pmu_event_read' \
		vm --flavour kcsan --parallel --cpus 2 --timeout 60 -- run-subtests perf_pmu_bpf two-cpus
}

need_two_cores
check_in_parallel_guests --flavour kcsan
check "a race that is planted in the PMU's read is reported" finds_a_planted_race
