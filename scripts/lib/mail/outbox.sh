# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/send sets the options
# The commits that are to be sent. They are made in a scratch repository that borrows
# the objects of the user's tree, so that tree is only read.

. "$root/scripts/lib/queue/notes.sh"
. "$root/scripts/lib/queue/sets.sh"

# Enters the scratch repository, with those of the user's settings that concern mail.
enter_outbox() {
	local objects format setting count=0
	objects=$(git -C "$tree" rev-parse --path-format=absolute --git-path objects)
	format=$(git -C "$tree" rev-parse --show-object-format)
	git -C "$tree" config -z --get-regexp '^(user\.(name|email)|sendemail\.from|b4\.email-exclude)$' \
		>"$temp/settings" || true
	# b4 wants a mail server even to write files. This one refuses everything.
	printf '%s\n%s\0' sendemail.smtpserver /bin/false core.attributesFile /dev/null >>"$temp/settings"
	unset GIT_CONFIG_PARAMETERS GIT_DIFF_OPTS
	while IFS= read -rd '' setting; do
		export "GIT_CONFIG_KEY_$count=${setting%%$'\n'*}" "GIT_CONFIG_VALUE_$count=${setting#*$'\n'}"
		count=$((count + 1))
	done <"$temp/settings"
	export GIT_CONFIG_COUNT=$count GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

	git init -q -b base --template= --object-format="$format" "$temp/outbox"
	cd "$temp/outbox"
	echo "$objects" >.git/objects/info/alternates
	echo "$base" >.git/shallow
	git sparse-checkout set --cone --sparse-index
	git reset -q --hard "$base"
}

# git on an index of its own, which needs no files. Split, it is not rewritten for each patch.
stage() {
	GIT_INDEX_FILE=$temp/index git -c index.sparse=false -c core.sparseCheckout=false -c core.splitIndex=true "$@"
}

# start_at COMMIT
start_at() {
	tip=$(git rev-parse "$1")
	stage read-tree "$tip"
}

add_trailer() { git interpret-trailers --in-place --no-divider --if-exists addIfDifferent "$@" "$temp/message"; }

# commit_tree ID [PATCH]: on $tip, with $temp/message, and the note of PATCH.
commit_tree() {
	[[ -z $signoff ]] || add_trailer --trailer "Signed-off-by: $sender"
	[[ -z ${2:-} ]] || ! has_note "$2" || { echo --- && note_of "$2"; } >>"$temp/message"
	tip=$(git commit-tree -p "$tip" -F "$temp/message" "$1")
}

# read_patch FILE: leaves its diff and its message in $temp, and sets subject, author and email.
read_patch() {
	local info
	info=$(sed 's/\r$//' "$1" | git mailinfo -b "$temp/body" "$temp/diff")
	subject=$(sed -n 's/^Subject: //p' <<<"$info")
	author=$(sed -n 's/^Author: //p' <<<"$info")
	email=$(sed -n 's/^Email: //p' <<<"$info")
	[[ -n $subject && -s $temp/diff ]] || die "'$1' is not a patch"
	{ printf '%s\n\n' "$subject" && cat "$temp/body"; } | git stripspace >"$temp/message"
}

# Fills patch_of with the file in patches/ that has each subject, and each patch id.
index_series() {
	local patch
	list_series
	for patch in "${series[@]}"; do
		read_patch "$patch"
		patch_of[$subject]=$patch
		patch_of[$(git patch-id --stable <"$temp/diff" | cut -d' ' -f1)]=$patch
	done
}

# recognise REV_LIST_ARGUMENT...: prints each commit, its parent, its subject and its file in patches/
# or "-", with tabs between. A commit that was reworded still has its patch id. Stops at a merge.
recognise() {
	local commit parents subject id
	local -A id_of=()
	git -C "$tree" rev-list --first-parent --no-commit-header --encoding=UTF-8 --format='%H%x09%P%x09%s' "$@" |
		awk -F'\t' '$2 == "" || $2 ~ / / { done = 1 } !done' >"$temp/commits"
	while read -r id commit; do
		id_of[$commit]=$id
	done < <(cut -f1 "$temp/commits" | git -C "$tree" diff-tree --stdin -p -M | git patch-id --stable)
	while IFS=$'\t' read -r commit parents subject; do
		subject=${subject//$'\t'/ }
		printf '%s\t' "$commit" "$parents" "${subject:-?}"
		echo "${patch_of[${subject:-?}]:-${patch_of[${id_of[$commit]:-?}]:--}}"
	done <"$temp/commits"
}

set_of() { basename -- "${1%/*}"; }

is_chosen() { [[ " ${sets[*]} " == *" $1 "* ]]; }

# patch_before PATCH: in the series. Nothing for the first.
patch_before() {
	local i
	for ((i = 1; i < ${#series[@]}; i++)); do
		[[ ${series[i]} != "$1" ]] || echo "${series[i - 1]}"
	done
}

is_published() { [[ -n $(git -C "$tree" tag --points-at "$1")$(git -C "$tree" branch -r --contains "$1") ]]; }

# The tree's HEAD, or the commit below the series if HEAD has it. A merge is upstream's.
find_base() {
	local found patch missing
	recognise -n 500 "$head" >"$temp/recognised"
	IFS=$'\t' read -r _ found _ patch < <(awk -F'\t' '$4 != "-"' "$temp/recognised" | tail -n 1) || { echo "$head" && return; }
	missing=$(patch_before "$patch")
	if [[ -n $missing ]] && is_chosen "$(set_of "$missing")" && ! grep -qF "$missing" "$temp/recognised" && ! is_published "$found"; then
		die "'$tree' has no commit for ${missing#"$root"/}, unless it is ${found:0:12}; say where the series starts, with --base"
	fi
	echo "$found"
}

# need_clear_border SUBJECT PATCH: the commit SUBJECT, which patches/ lacks, comes just before
# that of PATCH, and after another set's.
need_clear_border() {
	local missing
	missing=$(patch_before "$2")
	[[ -z $missing || $(set_of "$missing") != "$(set_of "$2")" ]] || grep -qF "$missing" "$temp/recognised" ||
		die "cannot tell whether '$1' is ${missing#"$root"/};
put an empty commit 'set: $(set_of "$2")' before the first commit of that set"
}

# Writes the tree's commits as patches. One that patches/ lacks joins the set before it,
# or the set that an empty commit "set: NN-topic" has begun, as in scripts/worktree.
take_commits() {
	local commit subject patch set stranger='' file number=1000
	[[ -z $(git rev-list --merges "$base..$head") ]] || die "'$tree' has a merge above ${base:0:12}; the series must be linear"
	recognise --reverse "$base..$head" >"$temp/recognised"
	set=$(set_names | sed -n 1p)
	while IFS=$'\t' read -r commit _ subject patch; do
		if [[ $subject == 'set: '* ]] && git diff-tree --quiet "$commit^" "$commit"; then
			set=${subject#set: } stranger=''
			set_names | grep -xF -- "$set" >/dev/null || die "the commit '$subject' names no folder of patches/"
			continue
		elif [[ $patch == - ]]; then
			say "'$subject' is not in patches/; it goes with $set"
			stranger=$subject
		else
			[[ -z $stranger || $set == "$(set_of "$patch")" ]] || need_clear_border "$stranger" "$patch"
			set=$(set_of "$patch") stranger=''
		fi
		mkdir -p "$temp/patches/$set"
		file=$temp/patches/$set/$((++number)).patch
		git format-patch -1 --full-index --stdout "$commit" >"$file"
		[[ $patch == - ]] || ! has_note "$patch" || copy_note "$patch" "$file"
		[[ $patch == - ]] || patch_of[$subject]=$patch
	done <"$temp/recognised"
	for patch in "${series[@]}"; do
		! is_chosen "$(set_of "$patch")" || grep -qF "$patch" "$temp/recognised" ||
			say "warning: '$tree' has no commit for ${patch#"$root"/} with its subject or its diff"
	done
}

# commit_set SET: what an LLM wrote becomes the sender's, and says so. Other authors stay.
commit_set() {
	local LC_ALL=C patch id
	for patch in "$patches/$1"/*.patch; do
		[[ -f $patch ]] || continue
		read_patch "$patch"
		stage apply --cached --3way --whitespace=nowarn "$temp/diff" 2>/dev/null ||
			die "'$subject' of $1 does not apply to '$tree'; 'scripts/apply --keep' leaves the conflict open"
		id=$(stage write-tree)
		if [[ $id == "$(git rev-parse "$tip^{tree}")" ]]; then
			say "leaving out '$subject', which '$tree' has already"
		elif grep -q '^Assisted-by: LLM' "$temp/message"; then
			commit_tree "$id" "$patch"
		elif [[ -n ${patch_of[$subject]:-} ]]; then
			add_trailer --where start --trailer 'Assisted-by: LLM'
			commit_tree "$id" "$patch"
		else
			GIT_AUTHOR_NAME=$author GIT_AUTHOR_EMAIL=$email commit_tree "$id" "$patch"
		fi
	done
}
