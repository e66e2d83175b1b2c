# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The generated file that the series changes. It is full of offsets into one string, so any
# change to perf's common events makes it conflict, and no merge of it would be right.
# GIT is a function that runs git on the index in question.

generated_file=tools/perf/pmu-events/empty-pmu-events.c

# needs_regenerating GIT PATCH
needs_regenerating() {
	grep -q "^+++ b/$generated_file" "$2" &&
		! sed 's/\r$//' "$2" | "$1" apply --cached --check --include="$generated_file" 2>/dev/null
}

# regenerate GIT NEW_DIRECTORY: makes the file anew in the index, with the generator that the index has.
regenerate() {
	local blob=''
	mkdir "$2" && "$1" archive "$("$1" write-tree):${generated_file%/*}" | tar -xC "$2" &&
		(cd "$2" && python3 make_legacy_cache.py >arch/common/common/legacy-cache.json &&
			python3 jevents.py none none arch made.c) &&
		blob=$("$1" hash-object -w --stdin <"$2/made.c")
	rm -rf "$2"
	[[ -n $blob ]] || die "$generated_file conflicts, and cannot be generated again"
	"$1" update-index --cacheinfo "100644,$blob,$generated_file"
	say "generated $generated_file again, since the tree's events differ"
}
