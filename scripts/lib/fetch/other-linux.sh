# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Other branches of Linux, as a stand-in for drm-tip's drift.

. "$root/scripts/lib/fetch/debian.sh"
. "$root/scripts/lib/fetch/versions.sh"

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

# for_other_linux FUNCTION: calls it with each one's version and its unpatched sources.
for_other_linux() {
	local releases version suite directory
	releases=$(other_releases)
	[[ -n $releases ]] || { record SKIP "Debian has neither Linux $linux_older_branch nor any after $linux_branch" && return; }
	while read -r version suite <&3; do
		directory=$(other_linux "$version" "$suite")
		"$1" "$version" "$directory"
	done 3<<<"$releases"
}
