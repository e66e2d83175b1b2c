# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Counting by process and by cgroup, with each kind of submission.

need_guest
for setup in dg2/guc tgl/execlists ivb; do
	check_igt "$setup" perf_pmu_filters
done
