# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# scripts/hardware in the guest, where alone it may run: its report, and its refusals.

# in_guest SCRIPT: with the guest's own tests. Leaves ./output.
in_guest() {
	mkdir share
	cp "$root/scripts/hardware" share
	vm --share share -- sh -ec "hardware=/share/hardware; $1" | tee output
}

reports() {
	in_guest '"$hardware" --output /share/out perf_pmu@init-busy perf_pmu@module-unload perf_pmu_rc6@deep-parked'
	cmp output share/out/report.txt
	grep '^GPU: .*, emulated$' output
	grep -E '^idle rc6-residency +(39[5-9]|40[0-4]).\... .* agree$' output
	grep -E '^perf_pmu +1 +0 +0 +1$' output
	grep '^left-out perf_pmu@module-unload' output
	grep '^skip perf_pmu_rc6@deep-parked: .' output
	grep '^Kernel warnings: ' output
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

need_guest
check "the report says emulated, and accounts for each subtest" reports
check "refuses a user, a missing or busy GPU, an unpatched kernel and bad arguments" refusals
