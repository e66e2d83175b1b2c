# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/send sets the options
# One set as a thread of mails, written by b4 in the outbox.

# b4 keeps a cache and data of its own under these.
offline_b4() {
	XDG_CACHE_HOME=$temp XDG_DATA_HOME=$temp b4 --offline-mode "$@" </dev/null >"$temp/b4.log" 2>&1 ||
		die "b4 $1 failed:"$'\n'"$(cat "$temp/b4.log")"
}

# letter_for SET: b4 moves a bracketed word of the title into every subject's prefix.
letter_for() {
	local letter
	if [[ $1 == igt ]]; then
		letter="[i-g-t] $(igt_source cover-letter.txt)"
	else
		letter=$(cover_letter "$1" | sed '1s/^RFC: /[RFC] /')
	fi
	echo "$letter"
	[[ $letter == *LLM* ]] || printf '\n%s\n' 'An LLM wrote the patches and this letter.'
	[[ -z $test_with ]] || printf '\n%s\n' "Test-with: $test_with"
}

# first_mail FOLDER: the cover letter, or the only patch. Nothing if there is none.
first_mail() {
	local LC_ALL=C mails
	mails=("$1"/*.eml)
	[[ ! -f ${mails[0]} ]] || sed 's/\r$//' "${mails[0]}"
}

# change_log PREVIOUS_FOLDER: as a list, so that no line of it is read as a trailer or a diff.
change_log() {
	local id
	echo "Changes in v$version:"
	sed -E 's/\r$//; /^\s*$/d; s/^\s+/  /; /^(- |  )/! s/^/- /' <<<"$changes"
	id=$(first_mail "$1" | sed '/^$/,$d' | tr -d '\n' | sed -nE 's/.*Message-Id: *<([^>]*)>.*/\1/Ip')
	[[ -z $id ]] || echo "- Link to v$((version - 1)): https://lore.kernel.org/r/$id"
	echo
	first_mail "$1" | sed -n '/^diff --git/,$d; /^Changes in v[0-9]*:$/,/^---$/ { /^---$/!p }'
}

# template_for PREVIOUS_FOLDER BOTTOM: b4's own would give the top of the needed sets as the base,
# and b4 has no command to take over an earlier version's change-id.
# shellcheck disable=SC2016 # b4 expands these
template_for() {
	local change_id
	change_id=$(first_mail "$1" | sed -n 's/^change-id: \([[:alnum:]_-]*\)$/\1/p' | tail -n 1)
	printf '%s\n' '${cover}' '' ---
	((version == 1)) || { change_log "$1" | sed 's/\$/$$/g' && echo ---; }
	printf '%s\n' '${shortlog}' '' '${diffstat}' --- "base-commit: $base" "change-id: ${change_id:-\$change_id}"
	git log --reverse -p "$base..$2" | git patch-id --stable | sed 's/ .*//; s/^/prerequisite-patch-id: /'
	printf '%s\n' '' '-- ' '${signature}'
}

# start_thread SET: b4's branch at $tip. The letter is the branch's description.
start_thread() {
	git checkout -q -B base "$tip"
	letter_for "$1" >"$temp/letter"
	git config b4.prep-cover-strategy branch-description
	git config core.editor 'cp ../letter'
	offline_b4 prep --new "${1#[0-9][0-9]-}"
	offline_b4 prep --edit-cover
	((version == 1)) || offline_b4 prep --force-revision "$version"
}

# maintainers OPTION...: of $temp/set.diff, by the tree's own script and list.
maintainers() {
	(cd "$tree" && perl scripts/get_maintainer.pl --no-tree --nogit --nogit-fallback --nogit-chief-penguins \
		--norolestats "$@" <"$temp/set.diff") || die "scripts/get_maintainer.pl failed in '$tree'"
}

# Leaves the files "to" and "cc" in $temp. Whoever has a tag on a patch gets the whole thread.
# Names are quoted, or a comma in one would make two addresses.
find_recipients() {
	if [[ $1 == igt ]]; then
		echo igt-dev@lists.freedesktop.org >"$temp/to"
		echo intel-gfx@lists.freedesktop.org >"$temp/cc"
	else
		git log --reverse -p --format=email "$2..$tip" >"$temp/set.diff"
		maintainers --nol >"$temp/to"
		maintainers --nom >"$temp/cc"
	fi
	{
		git log --format='%an <%ae>%n%(trailers:only,unfold,valueonly)' "$2..$tip" | grep -E '<[^ ]+@[^ ]+>$'
		((${#copies[@]} == 0)) || printf '%s\n' "${copies[@]}"
	} | sed -E 's/["\\]//g; s/^(.*) (<[^<]*)$/"\1" \2/' | sort -u >>"$temp/cc"
}

# write_thread SET FOLDER PREVIOUS_FOLDER
write_thread() {
	local need needs='' bottom to cc
	start_at "$base"
	[[ $1 == igt ]] || needs=$(all_needs "$1")
	for need in $needs; do
		commit_set "$need"
	done
	bottom=$tip
	start_thread "$1"
	if [[ $1 == igt ]]; then commit_igt_set; else commit_set "$1"; fi
	[[ $tip != "$bottom" ]] || { say "$1 has nothing to send" && return; }
	git reset -q --hard "$tip"

	find_recipients "$1" "$bottom"
	# b4 keeps the order within one argument alone.
	to=$(paste -sd, "$temp/to")
	cc=$(paste -sd, "$temp/cc")
	template_for "$3" "$bottom" >"$temp/template"
	git config b4.prep-cover-template "$temp/template"
	offline_b4 send --no-sign --no-trailer-to-cc -o "$2" ${to:+"--to=$to"} "--cc=$cc"
	# "b4 am" 0.12 crashes on a subject of more than one line.
	sed -i -E '1,/^$/ { /^Subject:/ { :more; N; s/\n[ \t]+/ /; t more } }' "$2"/*.eml
}
