# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The tests that give a race its chance, on two CPUs that truly run at once.

. "$root/scripts/lib/test/igt.sh"

# Every kind of submission, a card, two GTs, and busyness that is sampled.
parallel_setups=(dg2/guc mtl/guc mtl/execlists ivb)

need_two_cores() { (($(nproc) >= 2)) || { record SKIP "the host has one CPU" && exit 0; }; }

# check_in_parallel_guests VM_OPTION...: one after the other, because each needs two cores.
check_in_parallel_guests() {
	local setup test
	need_guest "$@"
	for setup in "${parallel_setups[@]}"; do
		for test in faults random bpf@timer,two-cpus; do
			check_igt "$setup" "perf_pmu_$test" --parallel --cpus 2 "$@"
		done
	done
}
