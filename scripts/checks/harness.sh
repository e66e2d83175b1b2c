# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the fakes expand these
# scripts/test hides nothing: tried on fake parts and a fake IGT test, with no guest.

fixture=$PWD/fixture
mkdir -p "$fixture"/{scripts/checks,igt-tests/expectations}
cp -r "$root"/scripts/{lib,test} "$fixture/scripts"
cp -r "$root/igt-tests/guest" "$fixture/igt-tests"

# It runs the command on the host, and notes its options.
cat >"$fixture/scripts/vm" <<-'END'
	#!/bin/sh
	echo "$*" >>"$CALLS"
	while [ "$1" != -- ]; do
		case $1 in *=*) export "$1" ;; esac
		shift
	done
	shift
	PATH=${0%/*}/../igt-tests/guest:$PATH "$@" && exit "${GUEST_STATUS:-0}"
END
cat >"$fixture/igt-tests/guest/perf_pmu_fake" <<-'END'
	#!/bin/sh
	[ "$1" != --list-subtests ] || exec printf '%s\n' $SUBTESTS
	case $2 in
	good) echo "Subtest $2: SUCCESS" ;;
	dynamic) printf '%s\n' 'Dynamic subtest rcs0: SUCCESS' 'Dynamic subtest vcs1: SKIP (0.1s)' "Subtest $2: SUCCESS" ;;
	skips) echo "Subtest $2: SKIP" && exit 77 ;;
	bad) printf '%s\n' 'the clue' "Subtest $2: FAIL" && exit 98 ;;
	aborts) echo "Subtest $2: SUCCESS" && exit 134 ;;
	fails-and-aborts) echo "Subtest $2: FAIL" && exit 134 ;;
	crashes) echo "Subtest $2: SUCCESS" && exit 139 ;;
	skips-and-crashes) echo "Subtest $2: SKIP" && exit 139 ;;
	*) exit 79 ;;
	esac
END
chmod +x "$fixture"/scripts/vm "$fixture"/igt-tests/guest/*

# fake_test STATUS PART_TEXT [ARGUMENT...]: with the expectations in $listed. Leaves ./output and ./calls.
fake_test() {
	local status=0 arguments=("${@:3}")
	rm -rf copy calls tmp
	cp -r "$fixture" copy
	mkdir tmp
	printf '%s\n' "${listed:-}" >copy/igt-tests/expectations/expected.txt
	printf '%s\n' "$2" >copy/scripts/checks/fake.sh
	CALLS=$PWD/calls TMPDIR=$PWD/tmp "$PWD/copy/scripts/test" "${arguments[@]:-fake}" >output 2>&1 || status=$?
	cat output
	same "$1" "$status"
}

# fake_igt STATUS SUBTESTS [SETUP [VM_OPTION...]]: one more check passes, that of the guest's log.
fake_igt() { SUBTESTS=$2 fake_test "$1" "check_igt ${3:-skl} perf_pmu_fake ${*:4}"; }

ends_with() { same "$(printf '%s\n' "$@")" "$(tail -n $# output)"; }

known_failures_stand_apart() {
	local listed=$'all perf_pmu_fake bad fail Its cause.\nall perf_pmu_fake skips skip Not here.'
	fake_igt 0 'good bad skips'
	grep '^KNOWN .*bad.*Its cause' output
	ends_with '1 known failure' '2 passed, 0 failed, 1 skipped'
}

exit_status_counts() {
	local listed='all perf_pmu_fake skips-and-crashes skip Not here.'
	fake_igt 1 'crashes aborts skips-and-crashes'
	ends_with '1 passed, 3 failed, 0 skipped'
}

listed_abort_needs_a_pass() {
	local listed='all perf_pmu_fake * abort Its cause.'
	fake_igt 1 'aborts fails-and-aborts crashes good'
	grep '^KNOWN .*: aborts: ' output
	ends_with '1 known failure' '1 passed, 3 failed, 0 skipped'
}

absent_is_no_failure_to_expect() {
	local listed='all perf_pmu_fake renamed fail Its cause.'
	fake_igt 1 renamed
}

lists_what_did_not_run() {
	fake_igt 0 'dynamic bad' skl --append LEAVE_OUT=bad
	grep '^SKIP .*dynamic@vcs1' output
	grep '^SKIP .*bad: left out' output
	ends_with '2 passed, 0 failed, 2 skipped'
}

# row_holds WHERE SETUP STATUS
row_holds() { listed="$1 perf_pmu_fake bad fail Its cause." fake_igt "$3" bad "$2"; }

rows_choose_setups() {
	row_holds ivb,skl skl 0
	row_holds execlists skl 0
	row_holds execlists ivb 1
	row_holds card/execlists dg2/execlists 0
	row_holds card/execlists skl 1
	row_holds not:ivb,mtl skl 0
	row_holds not:ivb,mtl mtl 1
}

# The file that the output names for the failure with TITLE.
log_of() { grep -A1 "^FAIL .*$1" output | sed -n 's/^    its log is //p' | tail -n 1; }

keeps_logs() {
	SUBTESTS=bad fake_test 1 'check fine touch gone
		check broken sh -c "echo evidence >left; seq 100; false"
		check_igt skl perf_pmu_fake'
	same "$(seq 100)" "$(head -n 100 "$(log_of broken)")"
	grep 'the clue' "$(log_of bad)"
	same evidence "$(find tmp -name left -exec cat {} +)"
	same "" "$(find tmp -name gone)"
	fake_test 0 'check fine true'
	same "" "$(ls tmp)"
}

runs_one_subtest() {
	export SUBTESTS='good bad'
	fake_test 0 false --gpu ivb --debug perf_pmu_fake@good
	ends_with '2 passed, 0 failed, 0 skipped'
	grep -e '--gpu ivb .*--debug .*-- run-subtests perf_pmu_fake good$' calls
	fake_test 1 false perf_pmu_fake
	fake_test 1 false perf_pmu_fake@absent
	grep 'no such subtest' output
	fake_test 2 false --gpu ivb fake
	fake_test 2 false 'perf_pmu_fake@good;reboot'
}

a_splat_fails_a_passing_subtest() {
	GUEST_STATUS=125 fake_test 1 'check one subtests_give pass skl perf_pmu_fake good'
	fake_test 0 'check one subtests_give pass skl perf_pmu_fake good'
}

counts_parallel_checks() {
	fake_test 1 'for n in 1 2 3 4 5; do in_parallel check "$n" sh -c "sleep 0.1; test $n != 5"; done; in_parallel false'
	ends_with '4 passed, 2 failed, 0 skipped'
}

has_the_host_to_itself() {
	local name
	cp -r "$fixture" fixture
	fixture=$PWD/fixture
	for name in before fake after; do
		echo "echo $name >>\"\$CALLS\"; check $name sleep 0.3; echo $name >>\"\$CALLS\"" >"$fixture/scripts/checks/$name.sh"
	done
	fake_test 0 $'need_two_cores() { true; }\nneed_two_cores\n'"$(<"$fixture/scripts/checks/fake.sh")" before fake after
	same 'before before fake fake after after' "$(xargs <calls)"
}

# verdict_on TITLE FRAME: of a report that comes twice, with $listed as the known ones.
verdict_on() {
	local tally=$PWD/tally
	: >"$tally"
	printf '[ 1.0] %s\n' {,}{"BUG: $1"," $2+0x1/0x2 [i915]",======," i915_pmu_event_read+0x1/0x2"} >kernel.log
	judge_reports run . >/dev/null
	grep -oE '^[A-Z]+' "$tally" | xargs
}

sorts_reports() {
	local race='KCSAN: data-race in i915_vma_pin_ww [i915] / i915_vma_unbind.part.0 [i915]' listed=''
	# shellcheck disable=SC2317 # listed_cause calls it
	table_text() { echo "$listed"; }
	same KNOWN "$(verdict_on "$race" vfs_read)"
	same 'FAIL FAIL' "$(verdict_on "$race" i915_pmu_event_read)"
	same 'FAIL FAIL' "$(verdict_on 'KCSAN: data-race in intel_rc6_residency_ns+0x1/0x2 [i915]' vfs_read)"
	same 'FAIL FAIL' "$(verdict_on 'raw lock nesting: &a->lock inside &b->lock' i915_pmu_event_read)"
	listed=$'KCSAN: data-race in i915_vma_pin_ww / i915_vma_unbind\tIts cause.'
	same KNOWN "$(verdict_on "$race" i915_pmu_event_read)"
	grep 'Its cause' tally
}

check "a known failure is neither a skip nor a pass" known_failures_stand_apart
check "a crash after the verdict fails" exit_status_counts
check "a listed abort must follow a pass" listed_abort_needs_a_pass
check "a subtest that does not exist is not the failure that was expected" absent_is_no_failure_to_expect
check "skipped dynamic subtests, and those left out, are listed" lists_what_did_not_run
check "an expectation can name a GPU, its place and a kind of submission" rows_choose_setups
check "a failed check keeps its logs and says where; a pass leaves nothing" keeps_logs
check "one subtest runs by name" runs_one_subtest
check "a splat fails a subtest that passed" a_splat_fails_a_passing_subtest
check "checks that run side by side are all counted" counts_parallel_checks
check "a part that needs two cores runs alone" has_the_host_to_itself
check "a report that touches the PMU or the series fails, unless it is listed" sorts_reports
