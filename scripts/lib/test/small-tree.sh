# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A user's Linux tree for the checks: real files, but only those that the series needs.

. "$root/scripts/lib/fetch/linux-source.sh"

# Sets up git as a test user has it, whatever the real one's settings are.
become_test_user() {
	unset GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL} EMAIL
	export GIT_CONFIG_GLOBAL=$PWD/gitconfig GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$PWD
	git config --global user.name 'Test Üser'
	git config --global user.email user@test.example
}

# touched_paths [PATCH...]: of the whole series by default.
touched_paths() {
	list_series
	(($#)) || set -- "${series[@]}"
	sed -nE 's,\r$,,; s,^diff --git a/(.*) b/(.*),\1\n\2,p' "$@" | sort -u
}

# files_in TREE PATH...: those that it has.
files_in() { linux_git ls-tree -r --name-only "$@"; }

# small_tree DIR TREE: on the branch main, with the tag base.
small_tree() {
	local paths
	mapfile -t paths < <(touched_paths)
	mapfile -t paths < <(files_in "$2" Kbuild MAINTAINERS scripts/get_maintainer.pl "${paths[@]}" \
		tools/perf/pmu-events/{make_legacy_cache.py,metric.py,arch/common,arch/test})
	git init -q -b main --template= "$1"
	linux_git archive "$2" "${paths[@]}" | tar -xC "$1"
	git -C "$1" add -Af
	git -C "$1" commit -qm Linux
	git -C "$1" tag base
}
