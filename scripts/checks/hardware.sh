# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# scripts/hardware in the guest, where alone it may run: its report, and its refusals.

# in_guest SCRIPT [VM_OPTION...]: with the guest's own tests. Leaves ./output.
in_guest() {
	mkdir -p share
	cp "$root/scripts/hardware" share
	vm --share share "${@:2}" -- sh -ec "hardware=/share/hardware; $1" | tee output
}

# reports SETUP
reports() {
	in_guest '"$hardware" --output /share/out perf_pmu@init-busy perf_pmu@module-unload perf_pmu@rc6 perf_pmu_rc6@deep-parked' \
		--gpu "$1"
	cmp output share/out/report.txt
	grep '^GPU: .*, emulated$' output
	grep -x "Submission: ${1#*/}" output
	grep -E '^idle rc6-residency +(39[5-9]|40[0-4]).\... .* agree$' output
	grep -E '^perf_pmu +1 +0 +3 +1 +1$' output
	grep '^left-out perf_pmu@module-unload' output
	grep '^known perf_pmu@rc6: passes, then' output
	grep '^skip perf_pmu_rc6@deep-parked: .' output
	grep '^Kernel warnings: ' output
}

# The fake's splat is of a kind that has no "WARNING:" or "BUG:", and it also ends the guest with 125.
hides_nothing() {
	mkdir share
	cat >share/perf_pmu_fake <<-'END'
		#!/bin/sh
		[ "$1" != --list-subtests ] || exec printf '%s\n' crashes dynamic
		[ "$2" != dynamic ] || echo 'Dynamic subtest vcs1: SKIP (0.0s)'
		echo "Subtest $2: SUCCESS"
		[ "$2" != crashes ] || { echo '<3>UBSAN: planted' >/dev/kmsg; kill -ABRT $$; }
	END
	fails_with 125 UBSAN in_guest 'install /share/perf_pmu_fake /usr/local/bin; "$hardware" perf_pmu_fake || echo "status $?"'
	grep '^FAIL perf_pmu_fake@crashes: .*134' output
	grep '^skip perf_pmu_fake@dynamic@vcs1' output
	grep '^FAIL .*splat.*UBSAN' output
	grep -x 'status 1' output
}

refusals() {
	in_guest '
		try() { "$@" 2>&1 && exit 1 || true; }
		install "$hardware" /tmp && try su nobody -c /tmp/hardware
		try "$hardware" --device 0000:09:00.0
		try "$hardware" --output /share
		try "$hardware" perf_pmu@absent
		try "$hardware" "perf_pmu; reboot"
		try "$hardware" 9</dev/dri/card0
		events=/sys/bus/event_source/devices/i915/events
		mkdir /tmp/upstream && touch /tmp/upstream/rc6-residency && mount --bind /tmp/upstream $events
		try "$hardware"
		echo 0000:00:02.0 >/sys/bus/pci/drivers/i915/unbind
		try "$hardware"'
	printf '%s\n' 'need root' 'no GPU at' 'exists already' 'no subtest' 'no test is called' 'in use by' \
		"none of the series'" 'no GPU on this' | paste - output | awk -F'\t' '!index($2, $1) { exit 1 }'
}

# The guest has no lockdown. Like it, a read-only mount leaves debugfs readable, and refuses to open for writing.
guards_the_machine() {
	in_guest '
		try() { "$@" 2>&1 && exit 1 || true; }
		caches=/sys/kernel/debug/dri/0000:00:02.0/i915_gem_drop_caches
		mount --bind $caches $caches && mount -o remount,bind,ro $caches
		try "$hardware" perf_pmu@init-busy
		umount $caches
		try "$hardware" --disruptive perf_pmu@absent
		grep -v moved_event /proc/kallsyms >/tmp/symbols && mount --bind /tmp/symbols /proc/kallsyms
		try "$hardware" --disruptive perf_pmu@absent
		try "$hardware" perf_pmu@absent
		umount /sys/kernel/debug/tracing 2>/dev/null || true
		umount /sys/kernel/debug
		try "$hardware"'
	same 5 "$(wc -l <output)"
	printf '%s\n' 'without lockdown' 'no subtest' '10-perf-core-fixes' 'no subtest' 'mount debugfs' |
		paste - output | awk -F'\t' '!index($2, $1) { exit 1 }'
}

need_guest
for setup in $(setups_of tgl); do
	check "the report says emulated, and accounts for each subtest, on $setup" reports "$setup"
done
check "a crash after a pass, a skipped dynamic subtest and every kind of splat are reported" hides_nothing
check "refuses a user, a missing or busy GPU, an unpatched kernel and bad arguments" refusals
check "refuses a debugfs that cannot be written, and --disruptive without the fix in perf's core" guards_the_machine
