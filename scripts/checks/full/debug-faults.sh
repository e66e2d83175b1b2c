# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Every fault on every emulated GPU, under KASAN and lockdep, on two CPUs.

need_guest --debug
for gpu in $(gpu_names); do
	check_igt "$gpu" perf_pmu_faults --debug --cpus 2
	check_igt "$gpu" perf_pmu_allocations --debug --cpus 2
done
