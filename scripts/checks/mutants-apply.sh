# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Every mutant still fits the series, so that the slow part "mutants" can run.

. "$root/scripts/lib/test/mutants.sh"

refuses_idle_edits() {
	printf '%s\n' 'a = 1; /* why */' 'b = 1;' >file.c
	fails_with 1 "exactly one line" plant_edit file.c 7 's/absent/MUTANT/'
	fails_with 1 "exactly one line" plant_edit file.c 7 's/1/MUTANT/'
	fails_with 1 "no switch" plant_edit file.c 7 's/b = 1/b = 2/'
	fails_with 1 "no switch" plant_edit file.c 7 's/why/MUTANT/'
	plant_edit file.c 7 's/b = 1/b = !MUTANT/'
	grep -xF 'b = !(pmu_mutant == 7);' file.c
}

# fits NUMBER SETUP HOW
fits() {
	need_setup "$2"
	[[ $3 =~ ^(fails|hangs|breaks|survives)$ ]]
	plant_mutant "$altered" "$1"
}

check "an edit that misses, matches twice or has no live switch is refused" refuses_idle_edits
unpack_for_altering
altered=$PWD/altered
while read -r number setup _ _ how fault; do
	check "mutant $number applies: $fault" fits "$number" "$setup" "$how"
done < <(list_mutants)
