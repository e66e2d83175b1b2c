# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A guest whose kernel is the series with some files edited, for a test's own ends.

. "$root/scripts/lib/test/guest-checks.sh"

i915_dir=drivers/gpu/drm/i915

# Puts the patched tree's kernel files in ./altered, to be edited. Sets patched_tree.
unpack_for_altering() {
	patched_tree=$(source_tree patched "$user_tree")
	mkdir altered
	linux_git archive "$patched_tree" "$i915_dir" kernel/events | tar -xC altered
}

# boot_altered [VM_OPTION...]: makes vm() boot the edited files from now on.
boot_altered() {
	GIT_INDEX_FILE=$PWD/index linux_git read-tree "$patched_tree"
	GIT_INDEX_FILE=$PWD/index linux_git --work-tree=altered add --no-all -f .
	I915_PMU_TREE_ID=$(GIT_INDEX_FILE=$PWD/index linux_git write-tree)
	export I915_PMU_TREE_ID
	need_guest "$@"
}
