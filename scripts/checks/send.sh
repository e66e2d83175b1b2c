# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets root
# scripts/send writes mails that give the series back, and only reads the tree.

. "$root/scripts/lib/build/guest-root.sh"
. "$root/scripts/lib/test/send-checks.sh"

one_mbox() {
	own_tree
	send --mbox series.mbox
	fails_with 1 "exists already" send --mbox series.mbox
	send --mbox - | cmp - series.mbox
	git -C tree am -q <series.mbox
	git -C tree checkout -q --detach base
	git -C tree am -q "$root"/patches/*/*.patch
	same "$(git -C tree log --format='%T %an %B')" "$(git -C tree log --format='%T %an %B' main)"
}

# subtests_in FILE: each is named where it starts, or in a table.
subtests_in() {
	sed -nE 's/.*igt_subtest[a-z_]*\("([^"]*)"\).*/\1/p; /subtests\[\] = \{/,/\};/ s/.*\{ "([^"]*)",.*/\1/p' "$1"
}

# Debian has no source of IGT, so this tree has only the shape of it.
igt_set() {
	local patched file name
	git init -q -b main igt
	mkdir -p igt/{include/drm-uapi,lib,tests/intel}
	echo "subdir('tests')" >igt/lib/meson.build
	echo >igt/tests/intel/perf_pmu.c
	printf "progs = [\n\t'perf_pmu',\n]\nneeds = {\n\t'perf_pmu': [ lib ],\n}\n" >igt/tests/meson.build
	linux_git show base:include/uapi/drm/i915_drm.h >igt/include/drm-uapi/i915_drm.h
	git -C igt add . && git -C igt commit -qm IGT
	send igt
	header Subject outgoing/igt/v1/0000-* | grep -E '^\[(PATCH i-g-t|i-g-t PATCH) 0'
	same igt-dev@lists.freedesktop.org "$(header To outgoing/igt/v1/0000-*)"
	receive outgoing/igt/v1 igt
	patched=$(source_tree patched)
	copy_program_sources ours "$patched"
	cp igt/include/drm-uapi/i915_drm.h ours/linux/include/uapi/drm
	for file in "$root"/igt-tests/tests/perf_pmu_*.c; do
		name=$(basename -s .c "$file")
		diff --strip-trailing-cr "$file" "igt/tests/intel/$name.c"
		same "'$name', '$name': [ lib_igt_i915_pmu ]," "$(grep "'$name'" igt/tests/meson.build | tr -d '\t' | paste -sd ' ')"
		# IGT's build refuses a subtest that is not described.
		same "$(subtests_in "$file" | sort)" \
			"$(tr -d '\r' <"$file" | sed -n 's/^ \* SUBTEST: //p' | sort)"
	done
	grep -x "subdir('i915/pmu')" igt/lib/meson.build
	same "$(basename -a "$root"/igt-tests/lib/*.c | sort)" "$(grep -o 'pmu_[a-z_]*\.c' igt/lib/i915/pmu/meson.build | sort)"
	gcc -fsyntax-only -Werror -D_GNU_SOURCE -D__user= -D__EXPORTED_HEADERS__ -Iours/libigt -Iigt/lib/i915/pmu \
		-isystem ours/linux/include/uapi/drm igt/lib/i915/pmu/*.c igt/tests/intel/perf_pmu_*.c
}

refusals() {
	own_tree
	send --help | grep -e --signoff
	fails_with 2 "name one tree" send
	fails_with 2 "unknown option" send --force tree
	fails_with 2 "there are: $first" send tree 00
	fails_with 2 "checkout of IGT" send tree igt
	fails_with 2 "needs --changes" send -v 2 tree "$first"
	fails_with 2 "cannot read" send -v 2 --changes absent tree "$first"
	fails_with 2 "one address" send --cc $'a@test.example\nBcc: b@test.example' tree
	fails_with 2 "Message-Id" send --test-with 'two words' tree
	fails_with 2 "takes no tree" send --send tree "$first"
	fails_with 1 "has no mails" send --send tree
	fails_with 1 "not a directory" send absent
	fails_with 1 "not a git work tree" send .
	fails_with 1 "not the top" send tree/drivers
	fails_with 1 "not a commit" send --base absent tree
	GIT_CONFIG_GLOBAL=/dev/null fails_with 1 "no identity" send tree
	fails_with 1 "cannot write" send -o tree/Kbuild/mails tree
	mkdir -p "mine/$first/v1"
	fails_with 1 "exists already" send -o mine tree
	touched_paths "$root/patches/$first"/*.patch | (cd tree && xargs git rm -q --ignore-unmatch && git checkout -q HEAD "$pmu")
	git -C tree commit -qm upstream
	fails_with 1 "does not apply" send tree "$first"
	mkdir tree/.git/rebase-apply
	fails_with 1 "in progress" send tree
	test ! -e outgoing
}

# am_reworded SET [FILE]: its first patch gets a new subject, and a new line in FILE.
am_reworded() {
	local patches=("$root/patches/$1"/*.patch)
	git -C tree am -q "${patches[0]}"
	[[ -z ${2:-} ]] || echo >>"tree/$2"
	git -C tree commit -qa --amend -m "Reworded in $1" -m 'Assisted-by: LLM'
	((${#patches[@]} == 1)) || git -C tree am -q "${patches[@]:1}"
}

# sends_whole SET [OPTION...]
sends_whole() {
	rm -rf outgoing
	send "${@:2}" tree "$1"
	same "$(find "$root/patches/$1" -name '*.patch' | wc -l)" "$(grep -l '^diff --git' outgoing/*/v1/*.eml | wc -l)"
	grep "^Subject: .*Reworded in $1" outgoing/*/v1/*.eml
}

reworded() {
	own_tree
	am_reworded "$first" && am_reworded "${all_sets[1]}"
	sends_whole "$first"
	sends_whole "${all_sets[1]}"
}

reworded_and_amended() {
	own_tree
	am_reworded "$first" Kbuild
	fails_with 1 "--base" send tree "$first"
	sends_whole "$first" --base base
	git -C tree tag between
	am_reworded "${all_sets[1]}" MAINTAINERS
	fails_with 1 "set: ${all_sets[1]}" send --base base tree "${all_sets[1]}"
	git -C tree reset -q --hard between
	git -C tree commit -q --allow-empty -m "set: ${all_sets[1]}"
	am_reworded "${all_sets[1]}" MAINTAINERS
	sends_whole "${all_sets[1]}" --base base
	git -C tree reset -q --hard HEAD~
	fails_with 0 "no commit for patches/${all_sets[1]}/" send --base base -o fewer tree "${all_sets[1]}"
}

mails_notes() {
	mkdir -p queue/patches
	cp -r "$root/scripts" queue && cp -r "$root/patches/$first" queue/patches
	sed -i '0,/^---$/s//&\nA note for reviewers.\n/' "queue/patches/$first"/0001-*
	own_tree
	queue/scripts/send -s tree
	sed -n '/^---/,$p' outgoing/*/v1/0001-* | grep 'A note for'
	receive "outgoing/$first/v1" tree
	fails_with 1 "" grep 'A note for' <(git -C tree log)
}

first_with_needs() {
	local name
	for name in "${all_sets[@]}"; do
		[[ -z $(all_needs "$name") ]] || break
	done
	round_trip "$name"
}

check "b4 am gives a set back, on the base and prerequisites that it names" first_with_needs
check "--mbox gives the whole series" one_mbox
check "the IGT set has every test, and all that they need to compile" igt_set
check "refuses bad arguments and wrong trees, and writes nothing" refusals
check "a patch whose subject was reworded stays in its set" reworded
check "a patch that cannot be recognised is never left out in silence" reworded_and_amended
check "a note under a patch's --- line is mailed there" mails_notes
