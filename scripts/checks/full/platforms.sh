# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Upstream's perf_pmu and all our tests, on every emulated GPU, with each kind of submission.

need_guest
for setup in $(all_setups); do
	for test in perf_pmu $(own_igt_tests); do
		in_parallel check_igt "$setup" "$test"
	done
done
