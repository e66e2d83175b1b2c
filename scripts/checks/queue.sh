# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets root and the Linux variables
# the series applies, and scripts/worktree and scripts/export lose no work and no byte

unset GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL} EMAIL
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
fixture=$PWD/fixture pmu=drivers/gpu/drm/i915/i915_pmu.c

# Makes a checkout without patches, and a cache, of the check's own.
private_checkout() {
	export XDG_CACHE_HOME=$PWD/cache
	queue="$PWD/my queue" work=$PWD/cache/i915-pmu/work repo=$PWD/cache/i915-pmu/linux-$linux_version.git
	mkdir -p "${work%/*}"
	git init -q --template= "$queue"
	git -C "$queue" config user.name Maintainer
	git -C "$queue" config user.email maintainer@example.org
	cp -r "$root/scripts" "$queue"
}

worktree() { "$queue/scripts/worktree"; }
export_series() { "$queue/scripts/export"; }
marker() { git commit -q --allow-empty -m "set: $1"; }
subjects() { git log --reverse --format=%s base.. | paste -sd,; }
patch_files() { (cd "$queue/patches" && find . -type f -exec cksum {} + -o -print | sort); }
pull() { sed -i 's/^Why\.$/Because./' "$queue"/patches/10-a/0001-*; }

# commit SUBJECT [OPTION...]
commit() { echo "$1" >>Kbuild && git commit -qam "$@"; }

make_fixture() (
	mkdir -p "$fixture/linux/${pmu%/*}"
	cd "$fixture/linux" || exit
	git init -q -b main --template=
	git config user.name Author && git config user.email author@example.org
	{ echo 'int main(void)' && echo 'label:' && seq 40; } | tee Kbuild >$pmu
	echo '*.c diff=cpp' >.gitattributes
	git add . && git commit -qm Linux && git tag base
	local format=(git format-patch -q --zero-commit --no-signature --full-index --no-numbered)
	sed -i 's/^10$/ten /' $pmu
	git commit -qam one -m Why. --author='Zoë O. Ther <zoe@example.org>' --date='2013-08-01 12:00 +0530'
	git mv Kbuild Kbuild.old && seq 3 >Kbuild && printf '\0\1' >blob && git add . && git commit -qm two
	"${format[@]}" -o ../patches/10-a base
	commit three
	"${format[@]}" -o ../patches/20-b -1
	echo Letter | tee ../patches/10-a/cover-letter.txt >../patches/20-b/cover-letter.txt
)

with_fake_linux() {
	private_checkout
	git clone -q --bare --template= "$fixture/linux" "$repo"
	cp -r "$fixture/patches" "$queue"
	"$@"
}

in_work_tree() { with_fake_linux enter "$@"; }

enter() {
	same "$work" "$(worktree)"
	cd "$work" || return
	"$@"
}

# export_refuses TEXT
export_refuses() {
	local before
	before=$(patch_files)
	fails_with 1 "$1" export_series
	same "$before" "$(patch_files)"
}

# worktree_refuses TEXT
worktree_refuses() {
	local before
	before=$(git show-ref --head && git status && git diff HEAD)
	fails_with 1 "$1" worktree
	same "$before" "$(git show-ref --head && git status && git diff HEAD)"
}

imports() {
	same 'set: 10-a,one,two,set: 20-b,three' "$(subjects)"
	git diff --exit-code base HEAD~4
	same 'Zoë O. Ther, Maintainer' "$(git log -1 --format='%an, %cn' HEAD~3)"
	same maintainer@example.org "$(git config user.email)"
	same "$repo/objects" "$(<.git/objects/info/alternates)"
	same '' "$(git status --short)"
}

from_nothing() {
	rm -r "$queue/patches"
	enter export_series
	same '' "$(subjects)"
	marker 10-a && commit first
	export_series
	same 0001-first.patch "$(ls "$queue/patches/10-a")"
}

interrupted_creation() {
	mkdir -p "$work.part/.git" && touch "$work.part/"{junk,.git/index.lock}
	enter imports
}

round_trip() {
	rm -r "$queue/.git"
	export_series
	diff -r "$fixture/patches" "$queue/patches"
}

odd_settings() {
	printf '%s\n' '[format]' 'signOff' 'thread' 'coverLetter' 'subjectPrefix=RFC' 'suffix=.txt' \
		'[diff]' 'noprefix' 'context=1' 'renames=false' '[core]' 'autocrlf' >settings
	export GIT_CONFIG_GLOBAL=$PWD/settings GIT_DIFF_OPTS=-u7
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=format.to GIT_CONFIG_VALUE_0=list@example.org
	sed -i 's/$/\r/' "$queue"/patches/*/*.patch
	worktree
	cat settings >>"$work/.git/config"
	export_series
	diff -r "$fixture/patches" "$queue/patches"
}

stale_patches() {
	git reset -q --hard HEAD~3
	marker 30-c && commit four && commit five
	echo edit >>Kbuild
	export_series 2>../said
	grep "uncommitted changes" ../said
	grep "removed.*20-b/0001-three" ../said
	cd "$queue/patches" || return
	same '10-a/0001-one.patch 10-a/cover-letter.txt 20-b/cover-letter.txt 30-c/0001-four.patch 30-c/0002-five.patch' \
		"$(echo ./*/* | sed 's|\./||g')"
}

updates() {
	local old
	commit four && export_series
	old=$(git rev-parse HEAD)
	pull && worktree
	same Because. "$(git log -1 --format=%b HEAD~4)"
	git reflog --format=%H series | grep -x "$old"
	export_series
}

new_release() {
	git -C "$repo" tag -f base "$(git -C "$repo" -c user.name=a -c user.email=a@b commit-tree -m Next 'base^{tree}')"
	worktree
	same Next "$(git log -1 --format=%s base)"
	imports
}

keeps_commits() {
	commit mine
	worktree
	same mine "$(git log -1 --format=%s)"
	pull
	worktree_refuses "unexported commits"
	export_refuses "patches/ has changed"
	git branch mine && git reset -q --keep exported
	worktree
	git cherry-pick mine
	export_series
	grep -r Because "$queue/patches"
	test -f "$queue/patches/20-b/0002-mine.patch"
}

keeps_other_work() {
	pull
	export_refuses "patches/ has changed"
	echo edit >>Kbuild
	worktree_refuses "uncommitted changes"
	git checkout -q -f --detach HEAD~2
	worktree_refuses "detached HEAD"
	export_refuses "detached HEAD"
	git checkout -q series
	GIT_SEQUENCE_EDITOR='sed -i 1ibreak' git rebase -qi base
	worktree_refuses "a rebase in progress"
	export_refuses "a rebase in progress"
	git rebase --abort
	git am "$queue"/patches/10-a/0001-* || worktree_refuses "an am in progress"
	git am --abort
}

broken_patch() {
	sed -i 's/^-10$/-eleven/' "$queue"/patches/10-a/0001-*
	worktree_refuses "patches/10-a/0001-one.patch does not apply"
	export_refuses "patches/ has changed"
}

# bad_history TEXT COMMAND...
bad_history() {
	"${@:2}"
	export_refuses "$1"
	git reset -q --hard exported
}

bad_histories() {
	bad_history "bad set name" marker ../up
	bad_history "duplicate set" marker 20-b
	bad_history "out of order" marker 15-c
	bad_history "must be empty" commit 'set: 30-c'
	bad_history "is empty" git commit -q --allow-empty -m nothing
	bad_history "would alter the message" commit four -m $'Why.\n---\nLost.'
	bad_history "CRLF" commit $'four\r'
	git reset -q --hard base
	bad_history "before the first marker" commit early
	git reset -q --hard HEAD~2
	bad_history "is a merge" git merge -q --no-ff -m merge exported
}

note_on() { sed -i "0,/^---\$/s//&\nv2: $1\n\n size | 3\n/" "$queue"/patches/"$2"-*; }

keeps_notes() {
	local before
	note_on 'First note.' 10-a/0001 && note_on 'Last note.' 20-b/0001
	before=$(patch_files)
	worktree && export_series
	same "$before" "$(patch_files)"
	git commit -q --amend -m reworded && export_series
	grep -A3 -x -e --- "$queue/patches/20-b/0001-reworded.patch" | grep 'Last note'
	commit reworded --amend
	export_series
	grep 'Last note' "$queue/patches/20-b/0001-reworded.patch"
	git reset -q --hard HEAD~ && commit other
	export_refuses "has a note"
	sed -i '/^v2: Last/,+3d' "$queue"/patches/20-b/0001-*
	export_series
	grep -r 'First note' "$queue/patches"
}

keeps_the_series() {
	git checkout -q -b topic base
	export_refuses "none of the patches"
	marker 10-a && commit unrelated
	export_refuses "none of the patches"
}

# As on Windows, or with a ~/.gitconfig that came from there.
autocrlf_clone() {
	cp -r "$root"/{.ci,patches,igt-tests} "$queue"
	[[ ! -f $root/.gitattributes ]] || cp "$root/.gitattributes" "$queue"
	git -C "$queue" add -A && git -C "$queue" commit -qm all
	git clone -q -c core.autocrlf=true "$queue" clone
	clone/scripts/apply --help
	diff -rq -x .git "$queue" clone
}

failed_write() {
	git commit -q --amend -m renamed
	marker 30-c && commit four
	touch "$queue/patches/30-c"
	export_refuses "as it was"
}

# Leaves a private checkout of the real series, whose repositories check out only what it touches.
with_real_linux() {
	private_checkout
	cp -r "$root/patches" "$queue"
	ln -s "$linux_repo" "$repo"
	list_series
	mkdir -p template/info
	git config -f template/config core.sparseCheckout true
	{ printf '/%s\n' Kbuild "$pmu" && sed -nE 's,^(--- a|\+\+\+ b)/,/,p' "${series[@]}"; } >template/info/sparse-checkout
	GIT_TEMPLATE_DIR=$PWD/template "$@"
}

real_apply() {
	local wanted
	wanted=$(source_tree patched)
	git init -q linux
	echo "$linux_repo/objects" >linux/.git/objects/info/alternates
	git -C linux checkout -q --detach "$(linux_git rev-parse base)"
	GIT_COMMITTER_NAME=User GIT_COMMITTER_EMAIL=user@example.org "$root/scripts/apply" linux
	same "$wanted" "$(git -C linux rev-parse 'HEAD^{tree}')"
}

real_round_trip() {
	worktree
	export_series
	diff -ru "$root/patches" "$queue/patches" || {
		echo "to repair this, run: scripts/worktree && scripts/export"
		return 1
	}
}

make_fixture
check "worktree makes the series into commits" in_work_tree imports
check "a queue can start from no patches" with_fake_linux from_nothing
check "an interrupted creation is redone" with_fake_linux interrupted_creation
check "export makes its work tree and gives the same bytes, with no identity" with_fake_linux round_trip
check "git settings and CRLF copies change no byte" with_fake_linux odd_settings
check "export renumbers, removes stale patches alone, and warns of edits" in_work_tree stale_patches
check "worktree follows patches/ and keeps the old tip" in_work_tree updates
check "worktree follows the Linux release" in_work_tree new_release
check "unexported commits and edited patches both survive" in_work_tree keeps_commits
check "edits and unfinished operations survive" in_work_tree keeps_other_work
check "a patch that does not apply changes nothing" in_work_tree broken_patch
check "export refuses what is not a series" in_work_tree bad_histories
check "a failed export changes nothing" in_work_tree failed_write
check "notes under a patch's --- line survive, also rewording and amending" in_work_tree keeps_notes
check "a branch without the series deletes no patch" in_work_tree keeps_the_series
check "a clone with core.autocrlf has the same bytes, and runs" with_fake_linux autocrlf_clone

check "scripts/apply gives the tree that is built and tested" with_real_linux real_apply
if [[ $(linux_git log -1 --format=%s base) == "Linux $linux_version" ]]; then
	check "patches/ is what scripts/export writes" with_real_linux real_round_trip
else
	record SKIP "patches/ is what scripts/export writes: the base is not Linux $linux_version"
fi
