# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Faults, bad requests, 10,000 random operations and 1,000 readers.

need_guest
for test in faults allocations requests scale; do
	check_igt skl "perf_pmu_$test"
done
check_igt dg2 perf_pmu_random --cpus 2
