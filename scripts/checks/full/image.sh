# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# scripts/image boots an emulated UEFI PC from USB, and leaves its reports on the stick.

. "$root/scripts/lib/test/uefi-pc.sh"

image="$PWD/my image"
menu='image: waiting for a choice'
integrated=(-device 'i915-gpu,platform=adln,addr=2.0,bios-locks-wopcm=on')
card=(-device 'i915-gpu,platform=dg2,addr=3.0,bios-locks-wopcm=on')

read_reports() { rm -rf reports && mcopy -s -i stick@@1M ::reports .; }

# passes QEMU_OPTION...: with an internal disk and Debian's firmware for the GuC.
passes() {
	cp "$image" stick
	truncate -s 8M disk
	switch_on tests=perf_pmu@busy,perf_pmu@module-unload,perf_pmu_clients@opengl "$@" \
		-drive if=none,id=disk,format=raw,file=disk -device ide-hd,drive=disk
	await "$menu"
	type_line s
	type_line 'ls /sys/block /sys/class/net'
	type_line exit
	read_screen
	cut_power
	grep -F 'hardware: [1/3] perf_pmu@busy' screen
	grep '^PASSED: the report is in reports/001-patched' screen
	same "sda" "$(grep -xE '(sd|nvme|eth).*' screen)"
	read_reports
	cat reports/001-patched/report.txt
	grep -x 'Submission: guc' reports/001-patched/report.txt
	grep -E '^idle rc6-residency .* agree$' reports/001-patched/report.txt
	same "pass left-out pass" "$(cut -d' ' -f1 reports/001-patched/*/results | xargs)"
	fails_with 1 "" grep -r SERIAL-OF reports
	mtype -i stick@@1M ::licences/intel-firmware.txt | grep 'LICENSE.i915'
}

survives_a_power_cut() {
	cp "$image" stick
	switch_on tests=perf_pmu@init-busy,perf_pmu@init-wait,perf_pmu@busy "${integrated[@]}"
	await 'starting subtest busy'
	cut_power
	read_reports
	same "pass perf_pmu@init-busy pass perf_pmu@init-wait" "$(cat reports/001-patched/*/results | xargs)"
	same perf_pmu@busy "$(cat reports/001-patched/*/running)"
	grep '^GPU: ' reports/001-patched/report.txt
	mv reports/001-patched first

	switch_on tests=perf_pmu_lifetime@unbind-final-count "${integrated[@]}"
	await "$menu"
	type_line d && type_line no && await "$menu" 2
	type_line d && type_line yes && await "$menu" 3
	type_line q && wait "$pc"
	read_reports
	diff -r first reports/001-patched
	same "left-out pass" "$(cut -d' ' -f1 reports/00[2-9]-patched/*/results | xargs)"
}

has_the_unpatched_kernel() {
	cp "$image" stick
	echo 'default unpatched.conf' | mcopy -o -i stick@@1M - ::loader/loader.conf
	switch_on tests=perf_pmu@init-busy "${integrated[@]}"
	await "$menu"
	type_line s
	type_line 'perf --no-pager list gpu >/dev/ttyS0'
	await software-gt-awake-time
	fails_with 1 "" grep -a ia-vertices serial
	cut_power
	read_reports
	same "pass perf_pmu@init-busy" "$(cat reports/001-unpatched/*/results)"
}

# says TEXT [QEMU_OPTION...]
says() {
	[[ -e stick ]] || cp "$image" stick
	switch_on '' "${@:2}"
	await "$menu"
	read_screen
	grep "^NOT TESTED: $1" screen
}

stick_is_full() {
	local free
	cp "$image" stick
	free=$(mdir -i stick@@1M | sed -n 's/ bytes free//p' | tr -d ' ')
	head -c $((free - 1000000)) /dev/zero | mcopy -i stick@@1M - ::film
	says 'the stick is full' "${integrated[@]}"
}

check "it builds" "$root/scripts/image" --output "$image" ${user_tree:+--tree "$user_tree"}
check "it is at most 512 MiB" test "$(stat -c %s "$image")" -le $((512 << 20))
in_parallel check "emulated adln passes; the PC's disk is not seen" passes "${integrated[@]}"
in_parallel check "so does emulated dg2" passes "${card[@]}"
in_parallel check "a report survives a power cut and later runs; disruptive tests wait to be asked" survives_a_power_cut
in_parallel check "the unpatched kernel runs upstream's test" has_the_unpatched_kernel
in_parallel check "it says when there is no Intel GPU" says 'this machine has no Intel GPU'
in_parallel check "it says when the stick is full" stick_is_full
