# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Every fault on every emulated GPU and kind of submission, under KASAN and lockdep.

need_guest --debug
for setup in $(all_setups); do
	for test in faults allocations; do
		in_parallel check_igt "$setup" "perf_pmu_$test" --debug --cpus 2
	done
done
