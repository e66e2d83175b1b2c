# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Putting the faults of mutants.txt into the kernel. One kernel holds them all, and the
# kernel argument pmu_mutant chooses.

. "$root/scripts/lib/test/altered-kernel.sh"
. "$root/scripts/lib/test/expectations.sh"

# Prints "NUMBER SETUP TEST SUBTEST HOW FAULT" for each.
list_mutants() { rows mutants.txt | awk '{ print NR, $0 }'; }

# edits_of NUMBER: the lines "FILE SED_COMMAND" under it.
edits_of() { table_text mutants.txt | awk -v wanted="$1" '/^[a-z]/ { number++ } /^\t/ && number == wanted'; }

# plant_edit FILE NUMBER SED_COMMAND: it must change one line, and leave the switch outside any comment.
plant_edit() {
	local switch="(pmu_mutant == $2)" changes
	sed "${3//MUTANT/$switch}" "$1" >"$1.new"
	changes=$(diff "$1" "$1.new" | grep '^[<>]' || true)
	[[ $(cut -c1 <<<"$changes" | tr -d '\n') == '<>' ]] || die "mutant $2 does not change exactly one line: $3"$'\n'"$changes"
	gcc -xc -fpreprocessed -dD -E -w "$1.new" | grep -F "$switch" >/dev/null ||
		die "mutant $2 leaves no switch in the code: $3"$'\n'"$changes"
	mv "$1.new" "$1"
	grep -q '^extern int pmu_mutant' "$1" || sed -i '1i extern int pmu_mutant;' "$1"
}

# plant_mutant ALTERED_DIRECTORY NUMBER
plant_mutant() {
	local edits file edit
	edits=$(edits_of "$2")
	[[ -n $edits ]] || die "mutant $2 has no edit"
	while read -r file edit; do
		plant_edit "$1/$i915_dir/$file" "$2" "$edit"
	done <<<"$edits"
}

# plant_all_mutants ALTERED_DIRECTORY
plant_all_mutants() {
	local number
	for number in $(list_mutants | cut -d' ' -f1); do
		plant_mutant "$1" "$number"
	done
	echo 'int pmu_mutant; core_param(pmu_mutant, pmu_mutant, int, 0); EXPORT_SYMBOL(pmu_mutant);' >>"$1/kernel/events/core.c"
}

# chosen_mutants CHOICE: the numbers in a list such as 3,10-12. All of them if it is empty.
chosen_mutants() {
	local count range
	count=$(list_mutants | wc -l)
	for range in $(tr , ' ' <<<"${1:-1-$count}"); do
		need_number mutants@ "${range%%-*}" 1 "$count"
		need_number mutants@ "${range#*-}" "${range%%-*}" "$count"
		seq "${range%%-*}" "${range#*-}"
	done
}
