# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Busyness with and without the GuC, and the clocks under SLPC.

need_guest
check_igt dg2/guc perf_pmu_busy
check_igt dg2/guc perf_pmu_slpc
check_igt skl perf_pmu_busy
