# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# All our tests, and upstream's perf_pmu on both kernels, on every GPU and kind of submission.

warns_at_suspend() {
	fails_with 125 'raw-wakerefs=1' vm --gpu "$1" --kernel base -- run-subtests perf_pmu rc6-suspend
	record KNOWN "perf_pmu on emulated $1 (--kernel base): rc6-suspend: warns on a card with no display. Patch 25/1 fixes that."
}

# A subtest that warns runs alone, so that its warning hides no other.
check_base() {
	if is_discrete "${1%/*}"; then
		check_igt "$1" perf_pmu --kernel base --append LEAVE_OUT=rc6-suspend
		check "rc6-suspend warns as expected on the base kernel, emulated $1" warns_at_suspend "$1"
	else
		check_igt "$1" perf_pmu --kernel base
	fi
}

need_guest
for setup in $(all_setups); do
	for test in perf_pmu $(own_igt_tests); do
		in_parallel check_igt "$setup" "$test"
	done
done
need_base_guest
for setup in $(all_setups); do
	in_parallel check_base "$setup"
done
