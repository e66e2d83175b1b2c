# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Running IGT tests in the guest, and judging each subtest against expected.txt.

. "$root/scripts/lib/test/expectations.sh"
. "$root/scripts/lib/test/guest-checks.sh"
. "$root/scripts/lib/test/reports.sh"

upstream_subtests=41

# cpus_for TEST: one takes a CPU offline, and the other reads from two.
cpus_for() { if [[ $1 == *_faults || $1 == *_bpf ]]; then echo 2; else echo 1; fi; }

# judge_subtest SETUP TEST SUBTEST RESULT TITLE DIRECTORY: which has the log of run-subtests.
judge_subtest() {
	local expected cause dynamic log=$6/$3.log
	read -r expected cause < <(expected_result "$1" "$2" "$3")
	grep -a "^$3: " "$6/log" | grep -av DEBUG >"$log" || true
	case $4 in
	left-out) record SKIP "$5: left out of this part" ;;
	absent) record FAIL "$5: there is no such subtest" "$log" ;;
	"$expected")
		case $4 in
		pass) record PASS "$5" ;;
		skip) record SKIP "$5: $cause" ;;
		abort) record KNOWN "$5: passes, then aborts. $cause" ;;
		*) record KNOWN "$5: fails. $cause" ;;
		esac
		;;
	*) record FAIL "$5: $4, not $expected" "$log" ;;
	esac
	[[ $4 == skip ]] || skipped_dynamic_subtests "$log" | while read -r dynamic; do
		record SKIP "$5@$dynamic"
	done
}

# skipped_dynamic_subtests LOG: prints "NAME: CAUSE" for each.
skipped_dynamic_subtests() {
	cut -d' ' -f2- "$1" | awk '
		/^Starting dynamic/ { cause = "" }
		/^Test requirement: / { cause = " for want of " substr($0, 19) }
		/^Dynamic subtest .*: SKIP/ { print $3, "the test skips this dynamic subtest" cause }'
}

# check_igt SETUP TEST[@SUBTEST,...] [VM_OPTION...]
check_igt() {
	local test=${2%@*} named=() clients=() status=0 kernel_trait='' subtest result title directory
	[[ " ${*:3} " != *' --debug '* ]] || kernel_trait=debug
	[[ $test != perf_pmu_clients ]] || clients=(--clients)
	[[ $2 != *@* ]] || IFS=, read -ra named <<<"${2#*@}"
	title="$test on emulated $(full_setup "$1")${3:+ (${*:3})}"
	directory=$(mktemp -d -p "$PWD" "$test.XXXX")
	vm --gpu "$1" --cpus "$(cpus_for "$test")" --log "$directory/kernel.log" --allow-reports "${clients[@]}" "${@:3}" -- \
		run-subtests "$test" "${named[@]}" >"$directory/results" 2>"$directory/log" || status=$?
	while read -r subtest result; do
		judge_subtest "$1" "$test" "$subtest" "$result" "$title: $subtest" "$directory"
	done <"$directory/results"
	judge_reports "$title" "$directory"
	if ((status)); then
		record FAIL "$title: the guest ended with status $status" "$directory/log"
	elif [[ ! -s $directory/results || $2 == perf_pmu && $(wc -l <"$directory/results") -lt $upstream_subtests ]]; then
		record FAIL "$title: it lists too few subtests" "$directory/log"
	else
		record PASS "$title: no splat, and no hardware rule broken"
	fi
}

# subtests_give RESULT SETUP TEST SUBTEST,... [VM_OPTION...]: for use in a check.
subtests_give() {
	local named results
	IFS=, read -ra named <<<"$4"
	results=$(vm --gpu "$2" "${@:5}" -- run-subtests "$3" "${named[@]}")
	same "$(printf "%s $1\n" "${named[@]}")" "$results"
}

# subtest_hangs SETUP TEST SUBTEST [VM_OPTION...]: one that takes seconds where it does not lock up.
subtest_hangs() {
	fails_with 124 "timed out" vm --gpu "$1" --timeout 60 --log log "${@:4}" -- run-subtests "$2" "$3"
	grep "starting subtest $3" log
}
