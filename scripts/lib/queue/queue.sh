# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernel work tree: the series as commits on the tag "base", each set led by an
# empty commit "set: NN-topic". The tag "exported" is the tip that last agreed with
# patches/, and its message is the key that patches/ had then, less its notes.

. "$root/scripts/lib/fetch/linux-source.sh"
. "$root/scripts/lib/queue/notes.sh"

work=$cache/work

# These carry settings past plain_git.
unset GIT_CONFIG_COUNT GIT_CONFIG_PARAMETERS GIT_DIFF_OPTS

work_git() { plain_git -C "$work" -c core.hooksPath=/dev/null "$@"; }

# The work tree's objects without its settings, index or files.
object_git() { GIT_OBJECT_DIRECTORY=$work/.git/objects plain_git -C "$temp/git" --git-dir=. "$@"; }

# with_work_tree COMMAND...: runs COMMAND once the work tree exists, one at a time.
with_work_tree() {
	need_linux_repo
	locked queue enter_work_tree "$@"
}

enter_work_tree() {
	export LC_ALL=C
	shopt -s nullglob
	temp=$(mktemp -d)
	trap 'rm -rf "$temp"' EXIT
	plain_git init -q --bare --template= "$temp/git"
	# Everything works on these copies, so that a key and its commits cannot disagree.
	copy_patches "$root/patches" "$temp/noted"
	cp -r "$temp/noted" "$temp/old"
	strip_notes "$temp/old"
	work=$(cached work make_work_tree)
	borrow_objects
	copy_identity
	"$@"
}

# copy_patches FROM TO: only the files that differ are written.
copy_patches() {
	local patch copy
	mkdir -p "$2" || return
	for patch in "$1"/*/*.patch; do
		copy=$2/${patch#"$1"/}
		cmp -s "$patch" "$copy" || { mkdir -p "${copy%/*}" && cp -T "$patch" "$copy"; } || return
	done
}

patches_key() { (cd "$1" && sha256sum /dev/null ./*/*.patch) | key_of; }

synced_key() { work_git for-each-ref --format='%(subject)' refs/tags/exported; }

# record_sync TIP PATCHES_DIR
record_sync() {
	local key
	key=$(patches_key "$2")
	as_queue work_git -c tag.gpgSign=false tag -f -m "$key" exported "$1" >/dev/null
}

as_queue() { GIT_COMMITTER_NAME=queue GIT_COMMITTER_EMAIL=queue@invalid "$@"; }

make_work_tree() {
	local work=$1 tip
	say "making the kernel work tree"
	plain_git init -q -b series "$work"
	work_git config core.autocrlf false
	work_git config gc.reflogExpire never
	work_git config gc.reflogExpireUnreachable never
	borrow_objects
	tip=$(import_series)
	move_to "$tip"
}

# Earlier releases stay listed, because the reflog needs them.
borrow_objects() {
	local list=$work/.git/objects/info/alternates
	grep -qsxF "$linux_repo/objects" "$list" || echo "$linux_repo/objects" >>"$list"
}

# Without an identity none is made up, or it would end in the From: of new patches.
copy_identity() {
	local name value
	for name in user.name user.email; do
		if ! work_git config --local "$name" >/dev/null && value=$(git -C "$root" config "$name"); then
			work_git config "$name" "$value"
		fi
	done
}

# move_to TIP: makes TIP, which import_series made, the current branch.
move_to() {
	local branch
	branch=$(work_git symbolic-ref HEAD)
	work_git checkout -q --no-overwrite-ignore -B "${branch#refs/heads/}" "$1" ||
		die "cannot update $work; move the files named above away"
	work_git update-ref refs/tags/base "$(linux_git rev-parse base)"
	record_sync "$1" "$temp/old"
}

# need_set_name NAME PREVIOUS
need_set_name() {
	[[ $1 =~ ^[0-9]{2}-[a-z0-9][a-z0-9_-]*$ ]] ||
		die "bad set name '$1': use two digits, a dash and a lower-case topic, as in 10-fixes"
	[[ $1 != "$2" ]] || die "duplicate set '$1'"
	[[ ${1:0:2} > ${2:0:2} ]] || die "set '$1' is out of order: its number must be above that of '$2'"
}

# read_mail PATCH: splits it as git am does, into info, message and diff in $temp.
read_mail() {
	sed 's/\r$//' "$1" | object_git mailinfo "$temp/body" "$temp/diff" >"$temp/info"
	{ mail_field Subject && echo && cat "$temp/body"; } | object_git stripspace >"$temp/message"
}

mail_field() { sed -n "s/^$1: //p" "$temp/info"; }

# Prints the tip of the series as commits. No file of the work tree is touched, so a
# failure or an interrupt leaves nothing to undo.
import_series() {
	local tip tree patch name set=''
	tip=$(linux_git rev-parse base)
	object_git read-tree "$tip"
	for patch in "$temp"/old/*/*.patch; do
		name=${patch#"$temp"/old/}
		read_mail "$patch"
		[[ -n $(mail_field Email) && -n $(mail_field Date) ]] ||
			die "patches/$name is not a mail with From: and Date:"
		if [[ ${name%/*} != "$set" ]]; then
			need_set_name "${name%/*}" "$set"
			set=${name%/*}
			tip=$(commit_mail "$tip^{tree}" -p "$tip" -m "set: $set")
		fi
		object_git apply --cached --3way --quiet --whitespace=nowarn "$temp/diff" ||
			die "patches/$name does not apply; 'scripts/apply --keep' leaves the conflict open"
		tree=$(object_git write-tree)
		tip=$(commit_mail "$tree" -p "$tip" -F "$temp/message")
	done
	echo "$tip"
}

# commit_mail ARG...: commit-tree by the author of the last mail read, at its date.
commit_mail() {
	local name email date
	name=$(mail_field Author) email=$(mail_field Email) date=$(mail_field Date)
	GIT_AUTHOR_NAME=$name GIT_AUTHOR_EMAIL=$email GIT_AUTHOR_DATE=$date GIT_COMMITTER_DATE=$date \
		GIT_COMMITTER_NAME=$(git -C "$root" config user.name || echo "$name") \
		GIT_COMMITTER_EMAIL=$(git -C "$root" config user.email || echo "$email") \
		object_git commit-tree "$@"
}

# same_commits TIP TIP: equal but for their committers.
same_commits() {
	local describe=(object_git log --date=raw --format='%T %an %ae %ad%n%B') first second
	first=$("${describe[@]}" "$(work_git rev-parse "$1")") || die "cannot read $1 in $work"
	second=$("${describe[@]}" "$(work_git rev-parse "$2")") || die "cannot read $2 in $work"
	[[ $first == "$second" ]]
}

# Prints why HEAD may not be the whole series, if there is a reason.
unfinished_operation() {
	local state
	for state in 'rebase-apply/applying:an am' 'rebase-apply:a rebase' 'rebase-merge:a rebase' \
		'MERGE_HEAD:a merge' 'CHERRY_PICK_HEAD:a cherry-pick' 'REVERT_HEAD:a revert' \
		'sequencer:a cherry-pick or revert' 'BISECT_LOG:a bisection'; do
		[[ ! -e $work/.git/${state%:*} ]] || { echo "${state#*:} in progress" && return; }
	done
	work_git symbolic-ref -q HEAD >/dev/null || echo "a detached HEAD"
}

uncommitted_changes() { work_git --no-optional-locks status --porcelain --untracked-files=no; }
