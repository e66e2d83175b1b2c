# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What every command needs. Sourced first.

set -euo pipefail
shopt -s inherit_errexit

root=$(cd -- "$(dirname -- "${BASH_SOURCE[0]}")/../.." && pwd -P)

# Set inside git hooks and aliases, these would aim git at the wrong repository.
unset GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE GIT_OBJECT_DIRECTORY GIT_COMMON_DIR

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
	say "$*"
	exit 1
}

# The help text is the comment that follows the command's licence line.
show_help() {
	sed -n '3,/^[^#]\|^$/s/^# \{0,1\}//p' "$0"
	exit 0
}

bad_usage() {
	say "$* (see --help)"
	exit 2
}

# need_value "$@": the option in $1 must be followed by its value.
need_value() { [[ $# -ge 2 && -n $2 ]] || bad_usage "$1 needs a value"; }

# need_number OPTION VALUE MIN MAX
need_number() {
	if ! [[ $2 =~ ^(0|[1-9][0-9]{0,9})$ ]] || (($2 < $3 || $2 > $4)); then
		bad_usage "$1 takes a whole number from $3 to $4, not '$2'"
	fi
}

# need_new_file ABSOLUTE_PATH
need_new_file() {
	[[ ! -e $1 ]] || bad_usage "'$1' exists already"
	[[ -d ${1%/*}/ && -w ${1%/*}/ ]] || bad_usage "cannot write to '${1%/*}/'"
}

# Fills the array "series" with the patch files, in the order in which they apply.
list_series() {
	local LC_ALL=C
	series=("$root"/patches/*/*.patch)
	[[ -f ${series[0]} ]] || die "no patches in $root/patches"
}

is_linux_tree() { [[ -f $1/Kbuild && -f $1/drivers/gpu/drm/i915/i915_pmu.c ]]; }
