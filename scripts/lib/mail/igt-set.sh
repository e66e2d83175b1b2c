# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/send sets the options
# The set for igt-dev, made from igt-tests/ in the outbox.

is_igt_tree() { [[ -f $1/tests/intel/perf_pmu.c && -f $1/tests/meson.build ]]; }

igt_source() { sed 's/\r$//' "$root/igt-tests/$1"; }

# headers_of FILE...: the headers of ours that they include, directly or not.
headers_of() {
	local files=("$@") i header
	for ((i = 0; i < ${#files[@]}; i++)); do
		for header in $(igt_source "${files[i]}" | sed -n 's/^#include "\([^"/]*\)".*/\1/p'); do
			[[ ! -f $root/igt-tests/$header || " ${files[*]} " == *" $header "* ]] || files+=("$header")
		done
	done
	printf '%s\n' "${files[@]:$#}" | LC_ALL=C sort
}

# stage_file PATH: with the contents on standard input.
stage_file() {
	local id
	id=$(git hash-object -w --stdin)
	stage update-index --add --cacheinfo "100644,$id,$1"
}

stage_source() {
	! git cat-file -e "$base:tests/intel/$1" 2>/dev/null || die "'$tree' has tests/intel/$1 already"
	igt_source "$1" | stage_file "tests/intel/$1"
}

# commit_igt SUBJECT: with the body on standard input.
commit_igt() {
	local id
	id=$(stage write-tree)
	{ printf '%s\n\n' "$1" && fmt -w 72 && printf '\n%s\n' 'Assisted-by: LLM'; } >"$temp/message"
	commit_tree "$id"
}

commit_igt_uapi() {
	local patch
	list_series
	for patch in "${series[@]}"; do
		sed 's/\r$//; s,/include/uapi/drm/i915_drm\.h,/include/drm-uapi/i915_drm.h,g' "$patch"
	done >"$temp/diff"
	stage apply --cached -C1 --include=include/drm-uapi/i915_drm.h "$temp/diff" 2>/dev/null ||
		die "the series does not apply to include/drm-uapi/i915_drm.h in '$tree'"
	commit_igt 'DO NOT MERGE: drm-uapi: Add the new events of the i915 PMU' <<-END
		The tests that follow need these definitions, which are copied from the kernel
		patches. The usual import of the header replaces this once those are in drm-next.
	END
}

commit_igt_headers() {
	local header
	for header; do
		stage_source "$header"
	done
	commit_igt 'tests/intel: Add helpers for tests of the i915 PMU' <<-END
		The tests that follow share these, to open events by name, to run loads of a known
		shape, and to read an emulated GPU's own account where there is one.
	END
}

# commit_igt_test NAME PREVIOUS: meson.build names it after PREVIOUS, in both of its lists.
commit_igt_test() {
	stage_source "$1.c"
	stage show :tests/meson.build | sed -E "/^\s*'$2'[,:]/ { p; s/'$2'/'$1'/ }" >"$temp/meson.build"
	(($(grep -c "'$1'" "$temp/meson.build") == 2)) || die "cannot add $1 to tests/meson.build in '$tree'"
	stage_file tests/meson.build <"$temp/meson.build"
	igt_source "$1.c" | sed -n '1,/\*\// { /^ \* Description:/,/^ \* [A-Z][a-z -]*:/p }' | sed '$d' |
		sed -E 's/^ \* *(Description: )?//; $s/\.?$/./; 1s/^./Check that \l&/' >"$temp/body"
	commit_igt "tests/intel/$1: Add a test of the i915 PMU" <"$temp/body"
}

commit_igt_set() {
	local LC_ALL=C tests headers test previous=perf_pmu
	mapfile -t tests < <(basename -a "$root"/igt-tests/perf_pmu_*.c)
	mapfile -t headers < <(headers_of "${tests[@]}")
	commit_igt_uapi
	commit_igt_headers "${headers[@]}"
	for test in "${tests[@]%.c}"; do
		commit_igt_test "$test" "$previous"
		previous=$test
	done
}
