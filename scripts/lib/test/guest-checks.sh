# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What the parts that boot a guest share.

. "$root/scripts/lib/guest/setups.sh"
. "$root/scripts/lib/test/check.sh"
. "$root/scripts/lib/fetch/linux-source.sh"

# The time-out only catches a hang; a later --timeout replaces it.
vm() { boot --timeout 1800 ${user_tree:+--tree "$user_tree"} "$@"; }

# Builds now, where progress is shown, rather than inside a check.
need_guest() { vm --allow-reports "$@" -- true; }

# Ends the part if the user's tree has the series, and so no unpatched kernel.
need_base_guest() {
	if [[ -n $user_tree ]] && has_series "$(snapshot_tree "$user_tree")"; then
		record SKIP "the tree already has the series, so there is no base kernel"
		exit 0
	fi
	need_guest --kernel base
}

own_igt_tests() { basename -s .c "$root"/igt-tests/tests/perf_pmu_*.c; }

# Between them they have the GuC, execlists, ring submission, RC6p and runtime suspend.
first_gpus=(adln skl ivb)
first_client_gpus=(ivb adln dg2)
first_tests=(frequency lifetime pipeline queue rc6 reset sampling units)

# Freed memory is cleared, so that a use of it shows without KASAN.
unregister_selftest() {
	vm --append init_on_free=1 "$@" -- env PERF_TEST_PMU=i915 \
		PERF_TEST_DEVICE=/sys/bus/pci/devices/0000:00:02.0 selftest-pmu_unregister
}

reset_selftest() { vm "$@" -- selftest-reset; }

# all_pass SELFTEST [VM_OPTION...]: a skip is no pass.
all_pass() {
	"$@" | tee output
	grep -Eq '^# Totals: pass:[1-9][0-9]* fail:0 xfail:0 xpass:0 skip:0 error:0' output
}

# said FILE STATUS TEXT...: FILE has what a command printed, and then "status N".
said() {
	local text
	cat "$1"
	grep -qx "status $2" "$1"
	for text in "${@:3}"; do
		grep -qF -- "$text" "$1"
	done
}
