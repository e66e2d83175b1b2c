# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# All our tests, and upstream's perf_pmu on both kernels, on every GPU and kind of submission.

need_guest
for setup in $(all_setups); do
	for test in perf_pmu $(own_igt_tests); do
		in_parallel check_igt "$setup" "$test"
	done
done
need_base_guest
for setup in $(all_setups); do
	in_parallel check_igt "$setup" perf_pmu --kernel base
done
