# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/send sets the options
# The set for igt-dev, made from igt-tests/ in the outbox.

is_igt_tree() { [[ -f $1/tests/intel/perf_pmu.c && -f $1/tests/meson.build && -f $1/lib/meson.build ]]; }

igt_source() { sed 's/\r$//' "$root/igt-tests/$1"; }

# stage_file PATH: with the contents on standard input.
stage_file() {
	local id
	id=$(git hash-object -w --stdin)
	stage update-index --add --cacheinfo "100644,$id,$1"
}

# stage_source FILE DIRECTORY: from igt-tests/, into that directory of IGT.
stage_source() {
	local path=$2/${1##*/}
	! git cat-file -e "$base:$path" 2>/dev/null || die "'$tree' has $path already"
	igt_source "$1" | stage_file "$path"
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

commit_igt_library() {
	local file directory=lib/i915/pmu
	for file in "$root"/igt-tests/{emulator_probe.h,lib/*.[ch],lib/meson.build}; do
		stage_source "${file#"$root"/igt-tests/}" "$directory"
	done
	{ stage show :lib/meson.build && echo "subdir('${directory#lib/}')"; } | stage_file lib/meson.build
	commit_igt 'lib/i915/pmu: Add helpers for tests of the i915 PMU' <<-END
		The tests that follow share these, to open events by name, to run loads of a known
		shape, and to read an emulated GPU's ground truth where there is one.
	END
}

# commit_igt_test NAME PREVIOUS: meson.build names it after PREVIOUS, in both of its lists.
commit_igt_test() {
	stage_source "tests/$1.c" tests/intel
	stage show :tests/meson.build |
		sed -E "/^\s*'$2'[,:]/ { p; s/'$2'/'$1'/; s/:.*/: [ lib_igt_i915_pmu ],/ }" >"$temp/meson.build"
	(($(grep -c "'$1'" "$temp/meson.build") == 2)) || die "cannot add $1 to tests/meson.build in '$tree'"
	stage_file tests/meson.build <"$temp/meson.build"
	igt_source "tests/$1.c" | sed -n '1,/\*\// { /^ \* Description:/,/^ \* [A-Z][a-z -]*:/p }' | sed '$d' |
		sed -E 's/^ \* *(Description: )?//; $s/\.?$/./; 1s/^./Check that \l&/' >"$temp/body"
	commit_igt "tests/intel/$1: Add a test of the i915 PMU" <"$temp/body"
}

commit_igt_set() {
	local LC_ALL=C test previous=perf_pmu
	commit_igt_uapi
	commit_igt_library
	for test in $(basename -s .c "$root"/igt-tests/tests/perf_pmu_*.c); do
		commit_igt_test "$test" "$previous"
		previous=$test
	done
}
