# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The perf selftests that the series adds.

need_guest
check "software events survive their group's PMU" all_pass unregister_selftest
check "RESET zeroes inherited counts, on two CPUs" all_pass reset_selftest --cpus 2
