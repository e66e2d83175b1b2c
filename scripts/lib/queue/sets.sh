# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The sets of the series, their cover letters, and what each needs.

set_names() {
	local patch
	list_series
	for patch in "${series[@]}"; do
		basename -- "${patch%/*}"
	done | uniq
}

letter_source() { sed 's/\r$//' "$root/patches/$1/cover-letter.txt"; }

# named_needs SET: the sets in the field "Needs:" of its letter, which must come before it.
named_needs() {
	local need earlier
	earlier=$(set_names | sed "/^$1\$/,\$d")
	letter_source "$1" | sed -n 's/^Needs://p' | tr -s ', \t' '\n' | while read -r need; do
		[[ -n $need ]] || continue
		grep -xF -- "$need" <<<"$earlier" || die "patches/$1/cover-letter.txt needs '$need', which is not an earlier set"
	done
}

# cover_letter SET: as it is sent. The list knows a set by its title, not by its folder.
cover_letter() {
	local line need needs
	needs=$(named_needs "$1")
	letter_source "$1" | while IFS= read -r line || [[ -n $line ]]; do
		[[ $line == Needs:* ]] || { printf '%s\n' "$line" && continue; }
		for need in $needs; do
			printf 'It needs "%s".\n' "$(letter_source "$need" | sed -n 1p)"
		done
		needs=''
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
