# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Each reproduced defect shows on the unpatched kernel.

fails_on_base() {
	same "$3 fail" "$(vm --gpu "$1" --kernel base -- run-subtests "$2" "$3")"
}

# The subtest takes a second where it does not lock up.
hangs_on_base() {
	fails_with 124 "timed out" vm --gpu "$1" --kernel base --timeout 30 --log log -- run-subtests "$2" "$3"
	grep "starting subtest $3" log
}

warns_on_base() { fails_with 125 WARNING vm --gpu "$1" --kernel base -- run-subtests "$2" "$3"; }

need_base_guest
while read -r gpu test subtest how; do
	check "$test@$subtest ${how}s on the base kernel, emulated $gpu" "${how}s_on_base" "$gpu" "$test" "$subtest"
done < <(rows fails-on-base.txt)
check "the unregister selftest oopses on the base kernel" fails_with 125 Oops unregister_selftest --kernel base
check "the RESET selftest fails on the base kernel" fails_with 1 "" reset_selftest --kernel base --cpus 2
