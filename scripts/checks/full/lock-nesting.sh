# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# What "races" runs, under KASAN and lockdep, with the check of raw lock nesting.

. "$root/scripts/lib/test/parallel.sh"

# This also shows that the check is on.
reports_upstreams_lock() {
	vm --debug --append lockdep.raw_nesting --allow-reports --log log -- \
		sh -c 'perf stat -a -e i915/rcs0-busy/ true; grep "debug_locks: *1" /proc/lockdep_stats'
	grep 'BUG: raw lock nesting: &pmu->lock inside' log
}

need_two_cores
need_guest --debug
check "upstream's pmu->lock is reported, and lockdep goes on" reports_upstreams_lock
# As upstream's pending patch makes it, so that what is taken under it is checked too.
check_in_parallel_guests --debug --append 'lockdep.raw_nesting lockdep.raw_lock=&pmu->lock'
