# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# 1,000,000 random operations, and thirty days of virtual time.

# passes GPU TEST SUBTEST SETTING [VM_OPTION...]
passes() { same "$3 pass" "$(vm --gpu "$1" --timeout 7200 "${@:5}" -- env "$4" run-subtests "$2" "$3")"; }

need_guest
for gpu in ivb dg2; do
	check "thirty days on emulated $gpu" passes "$gpu" perf_pmu_scale age PMU_DAYS=30
done
check "a million operations on emulated mtl" passes mtl perf_pmu_random operations PMU_OPERATIONS=1000000 --cpus 2
