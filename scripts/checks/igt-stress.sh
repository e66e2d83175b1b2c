# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Faults, bad requests, 10,000 random operations and 1,000 readers, with and without the GuC.

need_guest
for setup in dg2/guc skl; do
	for test in faults allocations requests scale; do
		check_igt "$setup" "perf_pmu_$test"
	done
done
for setup in $(setups_of dg2); do
	check_igt "$setup" perf_pmu_random --cpus 2
done
