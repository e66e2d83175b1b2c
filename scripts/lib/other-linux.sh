# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Other branches of Linux, as a stand-in for drm-tip's drift.

. "$root/scripts/lib/sets.sh"

list_linux_versions() {
	apt-cache "${apt_options[@]}" showsrc --only-source linux | sed -n "s/^Version: \\(.*\\)/\\1 $1/p"
}

# Prints "VERSION SUITE" for the newest release of the older branch, and of each newer one,
# in the first suite that has that branch.
other_releases() {
	local suite
	for suite in "$linux_suite" "$guest_suite" experimental; do
		(with_suite "$suite" list_linux_versions "$suite") | sort -rV || say "cannot list Debian $suite"
	done | sed -E 's/-[^ ]* / /' | awk -v ours="$linux_branch" -v older="$linux_older_branch" '
		function rank(version, parts) { split(version, parts, /[.~]/); return parts[1] * 1000 + parts[2] }
		(rank($1) == rank(older) || rank($1) > rank(ours)) && !seen[rank($1)]++'
}

# other_linux VERSION SUITE: prints a directory with its sources.
other_linux() { cached "linux-source-${1//\~/-}" make_other_linux "$@"; }

make_other_linux() { with_suite "$3" unpack_source "$1" linux "$2" "$2"; }

# What these sets change was rewritten after the older branch, so no patch can fit both.
sets_too_new=(25-i915-other-fixes 60-perf-tools)

# patch_other_linux VERSION DIR: sets other_tree, or records why not.
patch_other_linux() {
	local name patches next
	other_tree=$(source_tree base "$2")
	# This leaves the versions of the files that a merge needs.
	source_tree patched >/dev/null
	for name in $(set_names); do
		patches=("$root/patches/$name"/*.patch)
		if next=$(with_patches "$other_tree" "${patches[@]}" 2>log); then
			other_tree=$next
		elif [[ $1 == "$linux_older_branch".* && " ${sets_too_new[*]} " == *" $name "* ]]; then
			record SKIP "$name changes code that Linux $1 does not have yet"
		else
			record FAIL "$name applies to Linux $1" log
			other_tree=''
			return
		fi
	done
}

# for_other_linux FUNCTION: calls it with each one's version and the id of its patched tree.
for_other_linux() {
	local releases version suite directory
	releases=$(other_releases)
	[[ -n $releases ]] || { record SKIP "Debian has neither Linux $linux_older_branch nor any after $linux_branch" && return; }
	while read -r version suite <&3; do
		directory=$(other_linux "$version" "$suite")
		patch_other_linux "$version" "$directory"
		[[ -z $other_tree ]] || "$1" "$version" "$other_tree"
	done 3<<<"$releases"
}
