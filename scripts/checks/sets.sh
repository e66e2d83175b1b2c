# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Each set applies on what it names, and the series survives the raw spinlock conversion and new events in perf.

. "$root/scripts/lib/queue/sets.sh"
. "$root/scripts/lib/test/small-tree.sh"

become_test_user
fixture=$PWD/linux
small_tree "$fixture" base

applies_on_its_needs() {
	local name
	cp -a "$fixture/." .
	for name in $(all_needs "$1") "$1"; do
		git am -q "$root/patches/$name"/*.patch
	done
}

# Another tree takes these.
needs_no_driver_patch() { same "" "$(all_needs "$1" | grep i915 || true)"; }

# What upstream's pending patch does, as MAINTAINERS-notes/rebasing.md gives it.
make_lock_raw() {
	sed -i -E 's/\b(spin(lock)?_[a-z_]+\)?\(&[a-z>.-]*pmu->lock)/raw_\1/; s/\bspinlock_t lock;/raw_&/' \
		drivers/gpu/drm/i915/i915_pmu*.[ch]
}

rehearse_conflict() {
	local wanted
	cp -a "$fixture" plain
	git -C plain am -q "$root"/patches/*/*.patch
	wanted=$(cd plain && make_lock_raw && git add -u && git write-tree)
	# A tree that has never seen the series, and so none of its files' versions.
	cp -a "$fixture" tree
	cd tree || return
	make_lock_raw
	git commit -qam 'Make the lock raw'
	fails_with 1 "the conflict is open" "$root/scripts/apply" --keep .
	while [[ -d .git/rebase-apply ]]; do
		git diff --name-only --diff-filter=U | grep .
		sed -i '/^<<<<<<< /,/^=======$/d; /^>>>>>>> /d' drivers/gpu/drm/i915/i915_pmu*.[ch]
		make_lock_raw
		git add -u
		git am -q --continue || true
	done
	make_lock_raw
	git add -u
	same "$wanted" "$(git write-tree)"
}

# One more letter moves every later offset in the generated file.
reword_an_event() {
	sed -i 's/Stalled cycles during issue/Stalled cycles during issues/' tools/perf/pmu-events/arch/common/common/legacy-hardware.json
	git add -u
	regenerate git "$PWD/events"
	git commit -qm 'Reword an event'
	git reset -q --hard
}

regenerates_events() {
	local made
	cp -a "$fixture" tree
	cd tree || return
	reword_an_event
	git tag reworded
	fails_with 0 "generated $generated_file again" "$root/scripts/apply" .
	grep -c 'during issues' "$generated_file"
	grep -c i915_rcs0_busy "$generated_file"
	same "perf vendor events: Add metrics for i915 GPUs" "$(git log --format=%s reworded.. -- "$generated_file")"
	same "" "$(git status --porcelain)"
	fails_with 1 "already applied" "$root/scripts/apply" .

	# What --tree builds.
	made=$(git rev-parse 'HEAD^{tree}')
	git checkout -q reworded
	same "$made" "$(linux_repo=$PWD/.git source_tree patched "$PWD")"
}

keeps_upstreams_commit() {
	cp -a "$fixture/." .
	git am -q "$root"/patches/{58-*/*,60-*/000[1-4]-*}.patch
	sed -i 's/ali_drw/ali_ddr/g' tools/perf/pmu-events/jevents.py
	git commit -qam 'Rename a PMU'
	fails_with 0 "skipping patches/60-perf-tools/0004" "$root/scripts/apply" .
	same 1 "$(git log --format=%s | grep -c 'Add metrics for i915')"
}

# In a queue of three sets, with CRLF line ends.
reads_the_field() {
	local root=$PWD name
	for name in 10-a 20-b 30-c; do
		mkdir -p "patches/$name" && touch "patches/$name/1.patch"
		printf '%s\r\n' "Title $name" '' 'Nobody needs "Title 10-a".' >"patches/$name/cover-letter.txt"
	done
	same "" "$(all_needs 20-b)"
	printf 'Needs: 10-a, 20-b\r\n' >>patches/30-c/cover-letter.txt
	same "10-a 20-b" "$(all_needs 30-c | xargs)"
	same $'It needs "Title 10-a".\nIt needs "Title 20-b".' "$(cover_letter 30-c | tail -n +4)"
	echo 'Needs: 30-c' >>patches/20-b/cover-letter.txt
	fails_with 1 "not an earlier set" named_needs 20-b
}

check "a set's needs are a field, which the mail gives as titles" reads_the_field
for name in $(set_names); do
	needs=$(all_needs "$name" | xargs)
	check "$name applies on ${needs:-the base alone}" applies_on_its_needs "$name"
	! touched_paths "$root/patches/$name"/*.patch | grep -q ^kernel/events/ ||
		check "$name needs no i915 patch" needs_no_driver_patch "$name"
done
check "after pmu->lock becomes raw, each conflict is open to a three-way merge" rehearse_conflict
check "perf's generated events are made again if the tree's differ" regenerates_events
check "but not if the tree has that patch, in another context" keeps_upstreams_commit
