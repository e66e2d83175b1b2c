# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Upstream's perf_pmu on the unpatched kernel, against the same list.

need_base_guest
check_igt adln perf_pmu --kernel base
