# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Linux sources, as git trees in one repository: a tree's id is the key of its builds.

. "$root/scripts/lib/fetch/debian.sh"
. "$root/scripts/lib/fetch/versions.sh"
. "$root/scripts/lib/queue/generated.sh"

# The user's git settings (line endings, hooks, signing, diff options) must not shape our trees.
plain_git() {
	GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_ATTR_NOSYSTEM=1 git \
		-c core.excludesFile=/dev/null -c core.attributesFile=/dev/null "$@"
}

# Sets linux_repo, whose tag "base" is the unpatched release.
need_linux_repo() {
	linux_repo=$(cached "linux-$linux_version.git" make_linux_repo)
}

make_linux_repo() {
	local commit
	mkdir "$1/import"
	with_suite "$linux_suite" unpack_source "$1/import" linux "$linux_version" "$linux_branch"
	say "importing Linux into git"
	plain_git init -q --bare "$1"
	cd "$1/import"
	export GIT_DIR=$1
	# The trees that we build are named by no commit, so nothing may be pruned.
	git config gc.auto 0
	# A threshold of one byte streams every file into a single pack.
	plain_git --work-tree=. -c core.bigFileThreshold=1 -c core.compression=1 add -Af
	commit=$(GIT_AUTHOR_DATE='@0 +0000' GIT_COMMITTER_DATE='@0 +0000' \
		plain_git -c user.name=import -c user.email=import@invalid \
		commit-tree -m "Linux $(make -s kernelversion)" "$(git write-tree)")
	git update-ref refs/tags/base "$commit"
	cd "$1"
	rm -r import index
}

linux_git() { plain_git --git-dir="$linux_repo" "$@"; }

# need_tree DIR: sets user_tree, for the option --tree.
need_tree() {
	is_linux_tree "$1" || bad_usage "'$1' is not the top of a Linux tree with i915"
	user_tree=$(realpath -- "$1")
}

# snapshot_tree DIR: the id of DIR's files as they are now. DIR is only read.
snapshot_tree() {
	local index
	index=$cache/index-$(key_of "$1" "$linux_repo" </dev/null)
	locked "${index##*/}" write_snapshot "$1" "$index"
}

write_snapshot() {
	cd "$1"
	export GIT_INDEX_FILE=$2
	rm -f "$2.lock"
	# Starting from the release keeps the few files that are both tracked and ignored.
	[[ -f $2 ]] || linux_git read-tree base
	linux_git --work-tree=. add -A
	linux_git write-tree
}

has_series() { linux_git cat-file -e "$1:Documentation/admin-guide/perf/i915.rst" 2>/dev/null; }

# with_patches TREE PATCH...: the id of TREE with the patches applied.
with_patches() {
	local entry
	entry=$(cached "tree-$(cat "${@:2}" | key_of "$1" "$linux_repo")" make_patched_tree "$@") || return
	cat "$entry/id"
}

make_patched_tree() {
	local patch leave_out
	cd "$1"
	export GIT_INDEX_FILE=$1/index
	linux_git read-tree "$2"
	for patch in "${@:3}"; do
		leave_out=()
		! needs_regenerating linux_git "$patch" || leave_out=(--exclude="$generated_file")
		sed 's/\r$//' "$patch" | linux_git apply --cached --3way --quiet "${leave_out[@]}" ||
			die "${patch#"$root"/} does not apply; 'scripts/apply --keep' leaves the conflict open"
		((${#leave_out[@]} == 0)) || regenerate linux_git "$1/events"
	done
	linux_git write-tree >id
	rm index
}

# source_tree patched|base [USER_TREE]: the id of the tree to build.
source_tree() {
	local tree
	if [[ -n ${2:-} ]]; then
		tree=$(snapshot_tree "$2")
	else
		tree=$(linux_git rev-parse 'base^{tree}')
	fi
	if has_series "$tree"; then
		[[ $1 == patched ]] || die "'$2' already has the series, so it cannot give the base kernel"
	elif [[ $1 == patched ]]; then
		list_series
		tree=$(with_patches "$tree" "${series[@]}")
	fi
	echo "$tree"
}

# check_out TREE DIR: makes DIR hold TREE, touching only the files that differ.
check_out() {
	mkdir -p "$2"
	rm -f "$2.index.lock"
	GIT_INDEX_FILE=$2.index linux_git --work-tree="$2" read-tree --reset -u "$1"
}
