# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The kernel log gets a verdict of its own, because tests pass through a WARN.

# The log up to the panic with which every run ends.
guest_log() { tr -d '\r' <"$1" | sed '/^\[[ 0-9.]*\] guest: finished$/,$d'; }

# The splats after which the kernel, and the checker that printed them, go on unharmed.
report_titles='BUG: (KCSAN|raw lock nesting): '

# first_splat LOG [ALLOWED_PATTERN]
first_splat() {
	grep -am1 -Ef <(tr -d '\r' <"$root/igt-tests/guest/splats") <(guest_log "$1" | sed -E "${2:+/$2/d}")
}

# log_is_clean LOG [ALLOWED_PATTERN]: one that is missing or cannot be searched is not clean.
log_is_clean() {
	local status=0
	[[ -s $1 ]] || return 1
	first_splat "$@" >/dev/null || status=$?
	((status == 1))
}
