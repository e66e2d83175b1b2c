# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# checkpatch, clang-format, shellcheck and licence lines.

linux_git archive base scripts/{checkpatch.pl,spelling.txt,const_structs.checkpatch} | tar -x
checkpatch=(perl "$PWD/scripts/checkpatch.pl" --no-tree -q --emacs --show-types --max-line-length=100)
as_drm_does=(--strict --no-signoff
	'--ignore=BIT_MACRO,SPLIT_STRING,LONG_LINE_STRING,BOOL_MEMBER,FILE_PATH_CHANGES,UNKNOWN_COMMIT_ID')
# Advice that only holds inside the kernel, and the shape of IGT's macros.
outside_the_kernel=(-f '--ignore=SPLIT_STRING,LONG_LINE_STRING,NEW_TYPEDEFS,VOLATILE,ARRAY_SIZE'
	'--ignore=PREFER_DEFINED_ATTRIBUTE_MACRO,CONST_STRUCT,COMPLEX_MACRO,FUNCTION_WITHOUT_ARGS')

mapfile -d '' c_files < <(find "$root"/{igt-tests,packaging} -name '*.[ch]' -print0)
mapfile -d '' shell_files < <(grep -rlZE '^(#!.*sh$|# shellcheck shell=)' "$root"/{scripts,igt-tests,.ci})

# A macro that is a list, as i915's own I915_PARAMS_FOR_EACH, cannot follow the rules for macros.
check_patch() {
	local for_a_list=() for_old_names=() for_generated=()
	! grep -q '^+#define I915_PMU_FAMILIES(' "$1" || for_a_list=('--ignore=COMPLEX_MACRO,MACRO_ARG_REUSE,TRAILING_SEMICOLON')
	# An argument throughout perf's svghelper.c.
	! grep -q '^+.*\bYslot\b' "$1" || for_old_names=(--ignore=CAMELCASE)
	# jevents.py writes this file.
	! grep -q '^+++ .*/empty-pmu-events\.c' "$1" || for_generated=('--ignore=LONG_LINE,LONG_LINE_COMMENT,LINE_SPACING')
	# A Fixes: tag has to quote its commit's subject, spelling and all.
	sed '/^Fixes: /s/useable/usable/' "$1" |
		"${checkpatch[@]}" "${as_drm_does[@]}" "${for_generated[@]}" "${for_a_list[@]}" "${for_old_names[@]}" -
}

# Only a person can certify a patch, and no patch has had one yet.
honest_tags() {
	grep -L '^Assisted-by: LLM' "${series[@]}" >untagged || true
	same "" "$(cat untagged)"
	fails_with 1 "" grep -E '^(Signed-off|Reviewed|Tested|Acked)-by:' "${series[@]}"
}

covered() {
	local set
	for set in "$root"/patches/*/; do
		test -s "$set/cover-letter.txt"
	done
}

licensed() {
	grep -L SPDX-License-Identifier: "${c_files[@]}" "${shell_files[@]}" "$root"/kernel-config/* >bare || true
	same "" "$(cat bare)"
}

# A sourced file is checked together with the files whose variables and options it shares.
check_shell() {
	local programs everything=$PWD/everything
	mapfile -d '' programs < <(grep -lZ '^#!.*sh$' "${shell_files[@]}")
	cd "$root"
	{
		printf '%s\n' '#!/bin/bash' 'set -e' '. scripts/test' '(. scripts/export)'
		printf '(. %s)\n' scripts/checks/{,full/}*.sh
	} >"$everything"
	# Each part has a subshell to itself, so that its changes are lost on purpose.
	shellcheck -x -P scripts:scripts/lib --check-sourced --exclude=SC2030,SC2031 "$everything"
	shellcheck "${programs[@]}"
}

list_series
for patch in "${series[@]}"; do
	check "checkpatch ${patch#"$root"/patches/}" check_patch "$patch"
done
check "the patches say that an LLM helped, and have nobody's tag" honest_tags
check "every set has a cover letter" covered
check "checkpatch on the emulator and the tests" "${checkpatch[@]}" "${outside_the_kernel[@]}" "${c_files[@]}"
check "clang-format" clang-format --dry-run -Werror "${c_files[@]}"
check "shellcheck" check_shell
check "every source file names its licence" licensed
