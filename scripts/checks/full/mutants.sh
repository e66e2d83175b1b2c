# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A test fails when a fix is taken out, or a counter is miswritten.

. "$root/scripts/lib/test/altered-kernel.sh"

# One kernel holds them all, and a kernel argument chooses.
plant() {
	local number=0 file edit
	while read -r file edit; do
		file=altered/$i915_dir/$file number=$((number + 1))
		cp "$file" before
		sed -i "${edit//MUTANT/(pmu_mutant == $number)}" "$file"
		[[ $(diff before "$file" | grep -c '^>') == 1 ]] || die "mutant $number does not change one line: $edit"
		grep -q '^extern int pmu_mutant' "$file" || sed -i '1i extern int pmu_mutant;' "$file"
	done < <(tr -d '\r' <"$root/igt-tests/expectations/mutants.txt" | grep $'^\t')
	echo 'int pmu_mutant; core_param(pmu_mutant, pmu_mutant, int, 0); EXPORT_SYMBOL(pmu_mutant);' >>altered/kernel/events/core.c
}

# run_mutant NUMBER GPU TEST SUBTEST [VM_OPTION...]
run_mutant() {
	local options=(--append "pmu_mutant=$1" --gpu "$2" "${@:5}")
	case $3@$4 in
	selftest@reset) reset_selftest "${options[@]}" --cpus 2 || echo "$4 fail" ;;
	selftest@*) unregister_selftest "${options[@]}" ;;
	*) vm "${options[@]}" -- run-subtests "$3" "$4" ;;
	esac
}

fails() { same "$4 fail" "$(run_mutant "$@" | tail -n 1)"; }
breaks() { fails_with 125 "" run_mutant "$@"; }

hangs() {
	fails_with 124 "timed out" run_mutant "$@" --timeout 45 --log log
	grep "starting subtest $4" log
}

unpack_for_altering
plant
boot_altered
check "with no fault chosen, that kernel passes" same "separate pass" "$(run_mutant 0 mtl perf_pmu_gts separate 2>/dev/null)"

number=0
while read -r gpu test subtest how fault; do
	number=$((number + 1))
	check "$test@$subtest $how if $fault (emulated $gpu)" "$how" "$number" "$gpu" "$test" "$subtest"
done < <(rows mutants.txt)
