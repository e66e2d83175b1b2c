# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets root
# scripts/apply applies the series, or names the cause and leaves the tree alone

unset GIT_{AUTHOR,COMMITTER}_{NAME,EMAIL} EMAIL
export GIT_CONFIG_GLOBAL=$PWD/gitconfig GIT_CONFIG_NOSYSTEM=1 GIT_CEILING_DIRECTORIES=$PWD
git config --global user.name User
git config --global user.email user@example.org
fixture=$PWD/fixture pmu=drivers/gpu/drm/i915/i915_pmu.c

# Three patches: the second rewrites a line of the first, and adds trailing white space.
make_fixture() (
	mkdir -p "$fixture/my queue/scripts" "$fixture/my linux/${pmu%/*}"
	cp -r "$root"/scripts/{apply,lib} "$fixture/my queue/scripts"
	cd "$fixture/my linux" || exit
	git init -q -b main --template=
	seq 40 | tee Kbuild >$pmu
	git add . && git commit -qm Linux && git tag base
	sed -i 's/^10$/ten/' $pmu && git commit -qam one
	sed -i 's/^ten$/TEN /' $pmu && mkdir new && echo new >new/file
	git add . && git commit -qm two
	git format-patch -q --full-index -o "../my queue/patches/10-a" base
	sed -i 's/^30$/thirty/' Kbuild && git commit -qam three
	git format-patch -q --full-index -o "../my queue/patches/20-b" -1
	git tag patched && git reset -q --hard base
)

in_tree() {
	cp -a "$fixture"/* .
	queue="$PWD/my queue"
	cd "my linux" || return
	"$@"
}

apply() { "$queue/scripts/apply" "$@" "$PWD"; }

state() {
	git rev-parse HEAD --symbolic-full-name HEAD
	git rev-parse -q --verify ORIG_HEAD || true
	git for-each-ref
	git worktree list
	git ls-files -sv
	git status --ignored
	find . -name .git -prune -o -type f -exec cksum {} + -o -print | sort
}

# refuses TEXT [STATUS]
refuses() {
	local before
	before=$(state)
	fails_with "${2:-1}" "$1" apply
	same "$before" "$(state)"
}

# applies [BRANCH]
applies() {
	fails_with 0 "3 patches to '$PWD', on the new branch ${1:-i915-pmu}" apply
	same "${1:-i915-pmu}" "$(git branch --show-current)"
	same "$(git log --format='%T %an %ad %B' patched)" "$(git log --format='%T %an %ad %B')"
	same "$(git rev-parse base)" "$(git rev-parse main)"
}

change() { sed -i "$1" "$2" && git commit -qam upstream; }

hook() {
	mkdir -p .git/hooks
	printf '#!/bin/sh\n%s\n' "$2" >".git/hooks/$1"
	chmod +x ".git/hooks/$1"
}

taken_names() {
	git branch i915-pmu patched~
	git branch i915-pmu-2/topic
	applies i915-pmu-3
	same "$(git rev-parse patched~)" "$(git rev-parse i915-pmu)"
}

linked_worktree() {
	git worktree add -q --detach ../linked
	cd ../linked || return
	change 's/^30$/other/' Kbuild
	refuses conflicts
	git reset -q --hard base
	applies
}

odd_settings() {
	sed -i 's/$/\r/' "$queue"/patches/*/*.patch
	git config am.keepcr true
	git config apply.whitespace error
	git config status.branch true
	git config color.ui always
	applies
}

three_way() {
	change 's/^28$/near/' Kbuild
	apply
	same 'near thirty' "$(grep '[a-z]' Kbuild | xargs)"
}

follows_a_rename() {
	seq 100 140 >old && git add old && git commit -qm old
	sed -i 's/^130$/thirty/' old && git commit -qam four
	git format-patch -q --full-index -o "$queue/patches/30-c" -1
	git reset -q --hard HEAD~ && git mv old Moved && git commit -qm moved
	apply
	grep -x thirty Moved
}

bad_arguments() {
	local command=$queue/scripts/apply
	"$command" --help | grep -e --keep
	fails_with 2 "name one Linux tree" "$command"
	fails_with 2 "name one Linux tree" "$command" . .
	fails_with 2 "unknown option" "$command" --force .
	fails_with 1 "not a directory" "$command" absent
	fails_with 1 "not a git work tree" "$command" "$queue"
	fails_with 1 "not the top" "$command" drivers
	git rm -q Kbuild && git commit -qm other
	refuses "not a Linux tree"
}

dirty() {
	echo edit >>Kbuild
	refuses "uncommitted changes"
	git update-index --assume-unchanged Kbuild
	refuses "uncommitted changes"
	git update-index --no-assume-unchanged Kbuild
	git add Kbuild
	refuses "uncommitted changes"
}

in_the_way() {
	echo mine >new
	refuses "untracked or ignored 'new'"
	rm new && mkdir new && echo mine >new/file
	refuses "untracked or ignored 'new/file'"
	echo file >.gitignore
	refuses "untracked or ignored 'new/file'"
	mv new/file new/other
	applies
}

in_progress() {
	change 's/^10$/other/' "$pmu"
	git am "$queue"/patches/10-a/0001-* || refuses "an am in progress"
	git am --abort
	for operation in rebase merge cherry-pick; do
		git "$operation" patched~2 || refuses "a $operation in progress"
		git "$operation" --abort
	done
}

already_applied() {
	apply
	refuses "already applied"
	git reset -q --soft base && git commit -qm squashed
	refuses "already applied"
	change 's/^28$/near/' Kbuild
	refuses "already applied"
}

# skips PATCH...: names these, and applies the others.
skips() {
	local start patch
	start=$(git rev-parse HEAD)
	apply 2>../said
	same "$*" "$(sed -n 's,.*skipping patches/.*/\(.*\)\.patch.*,\1,p' ../said | xargs)"
	same $((3 - $#)) "$(git rev-list --count "$start..i915-pmu")"
	git diff --exit-code patched -- "$pmu" new
	grep -x thirty Kbuild
	git checkout -q main && git branch -qD i915-pmu
}

partly_applied() {
	git reset -q --hard patched~2 && git commit -q --amend -m reworded
	skips 0001-one
	git reset -q --hard patched~
	skips 0001-one 0002-two
	git reset -q --hard base
	change 's/^28$/near/; s/^30$/thirty/' Kbuild
	skips 0001-three
}

# Between blank lines, a merge takes the paragraph for another one, and adds it again.
taken_and_changed_beside() {
	printf '%s\n' 1 2 3 '' 4 5 6 >manual && git add manual && git commit -qm manual
	sed -i 's/^4$/paragraph\n\n4/' manual
	git commit -qam 'manual: Add a [long] paragraph, under a subject that is too long for one line'
	git format-patch -q --full-index -o "$queue/patches/30-c" -1
	change 's/^3$/three/' manual
	fails_with 0 "skipping patches/30-c/0001-manual" apply
	git diff --exit-code main -- manual
	git checkout -q main
	change '/^paragraph$/,+1d' manual
	apply
	same 1 "$(grep -c paragraph manual)"
}

# Without its context, a patch that only deletes can be taken off any tree.
take_and_revert_a_deletion() {
	sed -i '/^5$/d' Kbuild && git commit -qam four
	git format-patch -q --full-index -o "$queue/patches/30-c" -1
	git revert --no-edit HEAD
}

taken_and_reverted() {
	take_and_revert_a_deletion
	change 's/^28$/near/' Kbuild
	fails_with 0 "applied 4 patches" apply
}

taken_again_after_a_revert() {
	take_and_revert_a_deletion
	git revert --no-commit HEAD && git commit -qm 'Reapply "four"'
	change 's/^6$/beside/' Kbuild
	fails_with 0 "applied 3 patches" apply
}

keeps_the_rest_after_a_skip() {
	git reset -q --hard patched~
	change 's/^30$/other/' Kbuild
	fails_with 1 "git am --continue" apply --keep
	git checkout --theirs Kbuild && git add Kbuild
	git am --continue
	git diff --exit-code patched
}

no_identity() {
	git config user.useConfigOnly true
	GIT_CONFIG_GLOBAL=/dev/null refuses "no identity"
}

conflict() {
	local said="patches/20-b/0001-three.patch conflicts with '$PWD' in:"$'\n    Kbuild'
	change 's/^30$/other/' Kbuild
	echo mine >untracked
	refuses "$said"
	git checkout -q --detach
	refuses "$said"
	sed -i '/^index /d' "$queue"/patches/20-b/*
	refuses "$said"
}

kept_conflict() {
	local before said
	change 's/^30$/other/' Kbuild
	before=$(git for-each-ref && git status)
	said=$(apply --keep 2>&1) && return 1
	eval "${said##*To back out:}"
	same "$before" "$(git for-each-ref && git status)"
	fails_with 1 "git am --continue" apply --keep
	git checkout --theirs Kbuild && git add Kbuild
	git am --continue
	git diff --exit-code patched
}

# The hook stands for an editor that saves FILE while the series is being applied.
edit_meanwhile() { hook post-applypatch "echo mine >>'$PWD/$1'"; }

keeps_an_edit_made_meanwhile() {
	local file
	echo notes >notes && git add notes && git commit -qm notes
	edit_meanwhile "$pmu"
	fails_with 1 "" apply
	grep -x mine "$pmu"
	same main "$(git for-each-ref --format='%(refname:short)' refs/heads)"
	git checkout -q .
	change 's/^30$/other/' Kbuild
	for file in notes "$pmu"; do
		edit_meanwhile "$file"
		fails_with 1 conflicts apply
		grep -x mine "$file"
		git checkout -q .
	done
}

goes_back() {
	git checkout -q -b topic
	apply
	git checkout -q -
	same topic "$(git branch --show-current)"
}

blames_the_depth() {
	change 's/^1$/far/' "$pmu"
	change 's/^28$/near/' Kbuild
	git clone -q --depth 1 --no-tags "file://$PWD" ../shallow
	cd ../shallow || return
	refuses "--unshallow"
	git fetch -q --unshallow
	apply
}

# As a terminal does: to the whole process group, here whenever git has moved a ref or is about to.
repeated_interrupts() {
	local before
	before=$(state)
	hook pre-applypatch "[ ! -e new/file ] || touch '$PWD/../pressed'"
	hook reference-transaction "[ ! -e '$PWD/../pressed' ] || kill -INT -\$APPLY_PID"
	# shellcheck disable=SC2016 # the inner shell expands these
	fails_with 130 "as it was" env --default-signal setsid -w bash -c 'APPLY_PID=$$ exec "$0" .' "$queue/scripts/apply"
	rm ../pressed
	same "$before" "$(state)"
}

# Once the tree's own files are being written, stopping would leave half of them.
late_interrupt() {
	hook post-index-change "[ \"\$PWD\" != '$PWD' ] || [ ! -e new/file ] || kill -INT -\$APPLY_PID"
	# shellcheck disable=SC2016
	env --default-signal setsid -w bash -c 'APPLY_PID=$$ exec "$0" .' "$queue/scripts/apply"
	rm .git/hooks/*
	same i915-pmu "$(git branch --show-current)"
	git diff --exit-code patched
}

refusing_hook() {
	hook pre-applypatch 'echo not today; exit 1'
	refuses "not today"
}

# interrupted SIGNAL STATUS: the script and its git get the signal during the second patch.
interrupted() {
	hook pre-applypatch "[ ! -e new/file ] || kill -$1 \$APPLY_PID \$PPID"
	# Parts run in the background, where SIGINT starts out ignored.
	# shellcheck disable=SC2016,SC2317
	apply() { env --default-signal bash -c 'APPLY_PID=$$ exec "$0" .' "$queue/scripts/apply"; }
	refuses "as it was" "$2"
}

make_fixture
check "applies on a new branch" in_tree applies
check "never takes a name in use" in_tree taken_names
check "works in a linked work tree" in_tree linked_worktree
check "copes with CRLF patches and the user's settings" in_tree odd_settings
check "merges where the context has changed" in_tree three_way
check "merges into a file that has been renamed" in_tree follows_a_rename
check "refuses bad arguments and wrong trees" in_tree bad_arguments
check "refuses a dirty tree" in_tree dirty
check "overwrites no untracked or ignored file" in_tree in_the_way
check "refuses during an am, rebase, merge or cherry-pick" in_tree in_progress
check "notices the series, also squashed" in_tree already_applied
check "skips the patches that upstream has taken, and names them" in_tree partly_applied
check "skips one after a line beside it has changed, but not after its removal" in_tree taken_and_changed_beside
check "applies one that upstream has reverted" in_tree taken_and_reverted
check "skips one that upstream has reverted and applied again" in_tree taken_again_after_a_revert
check "--keep goes on past the patches that upstream has taken" in_tree keeps_the_rest_after_a_skip
check "asks for an identity" in_tree no_identity
check "names a conflict and undoes it" in_tree conflict
check "--keep says how to go on and how to back out" in_tree kept_conflict
check "shows why a hook refused" in_tree refusing_hook
check "undoes everything on SIGINT" in_tree interrupted INT 130
check "undoes everything on SIGTERM" in_tree interrupted TERM 143
check "undoes everything on repeated interrupts" in_tree repeated_interrupts
check "finishes once it has begun to write the tree" in_tree late_interrupt
check "keeps an edit that is made meanwhile" in_tree keeps_an_edit_made_meanwhile
check "'git checkout -' goes back" in_tree goes_back
check "says that a shallow clone may be the cause of a conflict" in_tree blames_the_depth
