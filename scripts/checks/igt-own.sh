# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Our IGT tests of the counters that every GPU has, with each kind of submission.

need_guest
for gpu in "${first_gpus[@]}"; do
	for test in "${first_tests[@]}"; do
		check_igt "$gpu" "perf_pmu_$test"
	done
done
