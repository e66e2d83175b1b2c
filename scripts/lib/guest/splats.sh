# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernel log gets a verdict of its own, because tests pass through a WARN.

# The log up to the panic with which every run ends.
guest_log() { tr -d '\r' <"$1" | sed '/^\[[ 0-9.]*\] guest: finished$/,$d'; }

first_splat() { grep -am1 -Ef <(tr -d '\r' <"$root/igt-tests/guest/splats") <(guest_log "$1"); }

# A log that is missing or cannot be searched is not clean.
log_is_clean() {
	local status=0
	[[ -s $1 ]] || return 1
	first_splat "$1" >/dev/null || status=$?
	((status == 1))
}
