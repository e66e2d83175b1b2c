# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Our tests under KASAN and lockdep, on two CPUs.

need_guest --debug
check "software events survive their group's PMU" all_pass unregister_selftest --debug --cpus 2
check "RESET zeroes inherited counts" all_pass reset_selftest --debug --cpus 2
for gpu in "${first_gpus[@]}"; do
	for test in "${first_tests[@]}"; do
		# Its 65,000 batches would take longer than all the rest.
		check_igt "$gpu" "perf_pmu_$test" --debug --cpus 2 --append LEAVE_OUT=saturation
	done
done
check_igt ivb perf_pmu_filters --debug --cpus 2
for setup in $(setups_of dg2); do
	for test in filters recovery sensors energy throttle requests scale random; do
		check_igt "$setup" "perf_pmu_$test" --debug --cpus 2
	done
done
