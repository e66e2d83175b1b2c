# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# BPF programs read every event, from timers, from NMIs and on two CPUs.

need_guest
for setup in dg2/guc ivb; do
	check_igt "$setup" perf_pmu_bpf
done
check_igt skl perf_pmu_bpf@no-lead,slow-start
