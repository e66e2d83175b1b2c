# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/send sets the options
# The commits that are to be sent. They are made in a scratch repository that borrows
# the objects of the user's tree, so that tree is only read.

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

# commit_tree ID: on $tip, with $temp/message.
commit_tree() {
	[[ -z $signoff ]] || add_trailer --trailer "Signed-off-by: $sender"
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

# Fills set_of with the set of each subject in patches/.
list_subjects() {
	local patch
	list_series
	for patch in "${series[@]}"; do
		read_patch "$patch"
		patch=${patch%/*}
		set_of[$subject]=${patch##*/}
	done
}

# The tree's HEAD, or the commit below the series if HEAD has it. A merge is upstream's.
find_base() {
	local commit parents subject found=$head
	while IFS=$'\t' read -r commit parents subject; do
		[[ $parents != *' '* && -n $subject ]] || break
		[[ -z ${set_of[$subject]:-} ]] || found=$parents
	done < <(git -C "$tree" rev-list -n 500 --first-parent --no-commit-header --format='%H%x09%P%x09%s' "$head")
	echo "$found"
}

# Writes the tree's commits as patches. One that patches/ lacks joins the set before it.
take_commits() {
	local commit subject set number=1000
	set=$(set_names | sed -n 1p)
	while read -r commit subject; do
		set=${set_of[${subject:-?}]:-$set}
		[[ -n ${set_of[${subject:-?}]:-} ]] || say "'$subject' is not in patches/; it goes with $set"
		mkdir -p "$temp/patches/$set"
		number=$((number + 1))
		git format-patch -1 --full-index --stdout "$commit" >"$temp/patches/$set/$number.patch"
	done < <(git log --reverse --no-merges --format='%H %s' "$base..$head")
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
			commit_tree "$id"
		elif [[ -n ${set_of[$subject]:-} ]]; then
			add_trailer --where start --trailer 'Assisted-by: LLM'
			commit_tree "$id"
		else
			GIT_AUTHOR_NAME=$author GIT_AUTHOR_EMAIL=$email commit_tree "$id"
		fi
	done
}
