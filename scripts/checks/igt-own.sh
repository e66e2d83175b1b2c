# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Our IGT tests on the patched kernel.

need_guest
for gpu in "${gpus[@]}"; do
	check_own_igt "$gpu"
done
