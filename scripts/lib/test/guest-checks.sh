# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What the parts that boot a guest share.

. "$root/scripts/lib/guest/gpus.sh"
. "$root/scripts/lib/fetch/linux-source.sh"

# The time-out only catches a hang; a later --timeout replaces it.
vm() { "$root/scripts/vm" --timeout 1800 ${user_tree:+--tree "$user_tree"} "$@"; }

# Builds now, where progress is shown, rather than inside a check.
need_guest() { vm "$@" -- true; }

# Ends the part if the user's tree has the series, and so no unpatched kernel.
need_base_guest() {
	if [[ -n $user_tree ]] && has_series "$(snapshot_tree "$user_tree")"; then
		record SKIP "the tree already has the series, so there is no base kernel"
		exit 0
	fi
	need_guest --kernel base
}

# rows FILE: a table in igt-tests/expectations/, without its comments.
rows() { tr -d '\r' <"$root/igt-tests/expectations/$1" | grep '^[a-z]'; }

own_igt_tests() { basename -s .c "$root"/igt-tests/tests/perf_pmu_*.c; }

# Between them they have ring submission, execlists, RC6p and runtime suspend.
first_gpus=(ivb skl)
first_tests=(frequency lifetime pipeline rc6 reset sampling units)

# judge_subtest GPU TEST SUBTEST RESULT TITLE: reads the logs of run-subtests from ./log.
judge_subtest() {
	local expected cause
	read -r expected cause < <(rows expected.txt | awk -v gpu="$1" -v test="$2" -v subtest="$3" '
		($1 == "all" || index("," $1 ",", "," gpu ",")) && $2 == test && ($3 == subtest || $3 == "*") { $1 = $2 = $3 = ""; print }
		END { print "pass" }')
	if [[ $4 != "$expected" ]]; then
		grep -a "^$3: " log | grep -av DEBUG >subtest.log || true
		record FAIL "$5: $4, not $expected" subtest.log
	elif [[ $4 == pass ]]; then
		record PASS "$5"
	else
		record SKIP "$5: $4, as expected. $cause"
	fi
}

# check_igt GPU TEST [VM_OPTION...]: every subtest, against the list. Leaves ./results.
check_igt() {
	local status=0 subtest result title="$2 on emulated $1${3:+ (${*:3})}" cpus=1
	[[ $1 != dg* && $1 != mtl* ]] || title+=" with enable_guc=0"
	[[ $2 != *_faults && $2 != *_bpf ]] || cpus=2
	vm --gpu "$1" --cpus "$cpus" "${@:3}" -- run-subtests "$2" >results 2>log || status=$?
	while read -r subtest result; do
		judge_subtest "$1" "$2" "$subtest" "$result" "$title: $subtest"
	done <results
	if ((status)) || [[ ! -s results ]]; then
		record FAIL "$title: the guest ended with status $status" log
	else
		record PASS "$title: no splat, and no hardware rule broken"
	fi
}

# check_upstream_igt GPU [VM_OPTION...]
check_upstream_igt() {
	local -A least=([ivb]=31 [skl]=38 [tgl]=38 [dg1]=36 [dg2]=36 [mtl]=39)
	check_igt "$1" perf_pmu "${@:2}"
	check "at least ${least[$1]} of perf_pmu pass on emulated $1" \
		test "$(grep -c ' pass$' results)" -ge "${least[$1]}"
}

# check_own_igt GPU [VM_OPTION...]
check_own_igt() {
	local test
	for test in $(own_igt_tests); do
		check_igt "$1" "$test" "${@:2}"
	done
}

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
