# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Upstream's perf_pmu on the unpatched kernel, against the same list.

need_base_guest
for gpu in "${first_gpus[@]}"; do
	check_igt "$gpu" perf_pmu --kernel base
done
