# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Each reproduced defect shows on the unpatched kernel.

fails_on_base() { subtests_give fail "$@" --kernel base --cpus "$(cpus_for "$2")"; }

hangs_on_base() { subtest_hangs "$@" --kernel base; }

warns_on_base() { fails_with 125 WARNING vm --gpu "$1" --kernel base -- run-subtests "$2" "$3"; }

# For a subtest that meets a second defect on its way.
fails_and_warns_on_base() {
	vm --gpu "$1" --kernel base --log log -- run-subtests "$2" "$3" >results || true
	same "$3 fail" "$(cat results)"
	grep WARNING log
}

panics_on_base() { fails_with 125 Oops vm --gpu "$1" --kernel base -- run-subtests "$2" "$3"; }

# warnings_at_reboot KERNEL: how many. A guest that reboots has not finished, so the status says nothing.
warnings_at_reboot() {
	vm --gpu dg2 --kernel "$1" --log "$1.log" -- sh -c 'gpu-load 1 2 0.1; reboot -f' >/dev/null 2>&1 || true
	grep -q 'reboot: Restarting' "$1.log" && grep -c 'wakerefs=.* on cleanup' "$1.log"
}

only_base_warns_at_reboot() { same "1 0" "$(warnings_at_reboot base) $(warnings_at_reboot patched)"; }

need_guest
need_base_guest
while read -r setup test subtest how; do
	in_parallel check "$test@$subtest ${how//_/ }s on the base kernel, emulated $(full_setup "$setup")" \
		"${how}s_on_base" "$setup" "$test" "$subtest"
done < <(rows fails-on-base.txt)
check "rebooting emulated dg2 warns on the base kernel alone" only_base_warns_at_reboot
check "the unregister selftest oopses on the base kernel" fails_with 125 Oops unregister_selftest --kernel base
check "the RESET selftest fails on the base kernel" fails_with 1 "" reset_selftest --kernel base --cpus 2
