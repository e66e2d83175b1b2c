# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A test fails when a fix is taken out, or a counter is miswritten.

. "$root/scripts/lib/test/igt.sh"
. "$root/scripts/lib/test/mutants.sh"

# Each takes SETUP TEST SUBTEST VM_OPTION...
fails() {
	case $2@$3 in
	selftest@reset) fails_with 1 "" reset_selftest --gpu "$1" --cpus 2 "${@:4}" ;;
	selftest@*) fails_with 1 "" unregister_selftest --gpu "$1" "${@:4}" ;;
	*) subtests_give fail "$@" ;;
	esac
}

breaks() {
	if [[ $2 == selftest ]]; then
		fails_with 125 "" unregister_selftest --gpu "$1" "${@:4}"
	else
		fails_with 125 "" vm --gpu "$1" "${@:4}" -- run-subtests "$2" "$3"
	fi
}

hangs() { subtest_hangs "$@"; }

survives() {
	subtests_give pass "$@"
	record KNOWN "$number: no test fails if $fault"
}

numbers=$(chosen_mutants "$chosen")
unpack_for_altering
plant_all_mutants altered
boot_altered
check "with no fault chosen, that kernel passes" subtests_give pass mtl perf_pmu_gts separate

for number in $numbers; do
	read -r _ setup test subtest how fault < <(list_mutants | sed -n "${number}p")
	in_parallel check "$number: $test@$subtest $how if $fault (emulated $(full_setup "$setup"))" \
		"$how" "$setup" "$test" "$subtest" --cpus "$(cpus_for "$test")" --append "pmu_mutant=$number"
done
