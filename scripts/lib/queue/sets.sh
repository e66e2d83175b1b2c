# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The sets of the series, and what each needs, as their cover letters tell it.

set_names() {
	local patch
	list_series
	for patch in "${series[@]}"; do
		basename -- "${patch%/*}"
	done | uniq
}

cover_letter() { sed 's/\r$//' "$root/patches/$1/cover-letter.txt"; }

# named_needs SET: the earlier sets whose titles its letter quotes where it speaks of a need.
named_needs() {
	local other title text
	text=$(cover_letter "$1" | awk -v RS= '/[Nn]eeds/ { gsub(/[ \t\n]+/, " "); print }')
	for other in $(set_names); do
		[[ $other != "$1" ]] || break
		title=$(cover_letter "$other" | sed -n 1p)
		[[ $text != *"\"$title\""* ]] || echo "$other"
	done
}

# all_needs SET: those and what they need in turn, in the order in which they apply.
all_needs() {
	local need needs
	needs=$(named_needs "$1")
	for need in $needs; do
		all_needs "$need"
		echo "$need"
	done | LC_ALL=C sort -u
}
