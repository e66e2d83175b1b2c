# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Upstream's perf_pmu and all our tests, on every emulated GPU.

need_guest
for gpu in $(gpu_names); do
	check_upstream_igt "$gpu"
	check_own_igt "$gpu"
done
