# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The benchmark's sweeps of 60 s stay within their limits.

# at_most LIMIT LABEL
at_most() {
	awk -F'\t' -v limit="$1" -v label="$2" '$1 == label { print; found = $2 <= limit } END { exit !found }' "$figures"
}

need_guest
figures=$PWD/figures
for gpu in "${first_gpus[@]}"; do
	vm --gpu "$gpu" -- pmu-bench accuracy 60 >"$figures"
	for sampled in busy semaphore unit; do
		check "emulated $gpu: $sampled is within 1 point on average" at_most 1 "$sampled error, points: mean, without sign"
		check "emulated $gpu: $sampled is within 2.5 points at worst" at_most 2.5 "$sampled error, points: worst"
	done
	check "emulated $gpu: the clock is within 1%" at_most 1 "clock error, %: worst"
done
vm --gpu dg2 -- power-bench 60 >"$figures"
check "emulated dg2: throttle time is within 1 point on average" at_most 1 "throttle error, points: mean, without sign"
check "emulated dg2: throttle time is within 2.5 points at worst" at_most 2.5 "throttle error, points: worst"
