# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The defects that only a debug kernel reports show when their fixes are left out.

# reports SUBTEST TEXT
reports() { fails_with 125 "$2" vm --debug --gpu mtl/execlists --cpus 2 -- run-subtests perf_pmu_faults "$1"; }

list_series
mapfile -t others < <(printf '%s\n' "${series[@]}" | grep -v '/25-i915-other-fixes/000[23]-[^/]*$')
base=$(source_tree base)
I915_PMU_TREE_ID=$(with_patches "$base" "${others[@]}")
export I915_PMU_TREE_ID

need_guest --debug
check "without 25/2, engine reset sleeps in atomic context on emulated mtl/execlists" reports engine-reset "sleeping function called"
check "without 25/3, resume takes an uninitialised lock on emulated mtl/execlists" reports system-suspend "non-static key"
