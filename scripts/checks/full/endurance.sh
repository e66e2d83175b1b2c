# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# 1,000,000 random operations, and thirty days of virtual time.

need_guest
for setup in $(setups_of dg2 ivb); do
	in_parallel check "thirty days on emulated $setup" \
		subtests_give pass "$setup" perf_pmu_scale age --timeout 7200 --append PMU_DAYS=30
done
for setup in $(setups_of mtl); do
	in_parallel check "a million operations on emulated $setup" \
		subtests_give pass "$setup" perf_pmu_random operations --timeout 7200 --append PMU_OPERATIONS=1000000 --cpus 2
done
