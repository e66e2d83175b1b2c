# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A patch's note: what stands between its "---" line and its diff, but for the diffstat.
# git am drops it, so it is in no commit.

# split_patch note|rest PATCH
split_patch() {
	LC_ALL=C awk -v wanted="$1" '
		function flush(i, first, last) {
			for (i = 1; i <= count; i++) if (held[i] ~ /^ [0-9]+ files? changed/) first = last = i
			while (first > 1 && held[first - 1] ~ /^ .* \| +([0-9]|Bin)/) first--
			while (last && held[last + 1] ~ /^ (create|delete|rename|copy|mode|rewrite) /) last++
			if (last < count && held[last + 1] ~ /^\r?$/) last++
			for (i = 1; i <= count; i++) if ((i >= first && i <= last) == (wanted == "rest")) print held[i]
		}
		place == "note" && /^diff / { flush(); place = "diff" }
		place == "note" { held[++count] = $0; next }
		wanted == "rest" { print }
		!place && /^---\r?$/ { place = "note" }' "$2"
}

note_of() { split_patch note "$1" | tr -d '\r'; }

has_note() { [[ $(note_of "$1") == *[![:space:]]* ]]; }

# strip_notes PATCHES_DIR
strip_notes() {
	local patch
	for patch in "$1"/*/*.patch; do
		has_note "$patch" || continue
		split_patch rest "$patch" >"$patch.rest"
		mv "$patch.rest" "$patch"
	done
}

# copy_note FROM_PATCH TO_PATCH
copy_note() { note_of "$1" | sed -i "$(grep -anxm1 -e --- "$2" | cut -d: -f1)r /dev/stdin" "$2"; }
