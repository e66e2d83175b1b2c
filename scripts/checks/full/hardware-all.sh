# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# scripts/hardware as a pack: with every test, on two GPUs, and with each source of its cross-checks.

remove_probes='for probe in $(grep -l PCI_ID=1234:1915 /sys/bus/pci/devices/*/uevent); do echo 1 >${probe%/*}/remove; done'

# with_pack [VM_OPTION...] -- SCRIPT: with a pack at $hardware, and the guest's own copies
# of the tests gone. Leaves ./output.
with_pack() {
	mkdir -p share
	[[ -d "share/my pack" ]] || "$root/scripts/hardware" --pack "share/my pack"
	# The clients are too large for the share; clients-all tries them.
	rm -rf "share/my pack"/{drivers,programs/perf_pmu_clients}
	vm --share share "${@:1:$#-1}" sh -ec "rm /usr/local/bin/p[em][ru]* /usr/lib/*/libigt*
		hardware='/share/my pack/hardware'
		${*: -1}" | tee output
}

# The driver says so when it binds, resets or suspends.
whole_run() {
	with_pack --log log -- "$remove_probes"'; "$hardware"'
	grep -E '^perf_pmu +3[0-9] +0 ' output
	grep -q 'needs the emulated GPU$' output
	same 1 "$(grep -c 'Initialized i915' log)"
	fails_with 1 "" grep -E 'Resetting|GPU HANG|PM: suspend|now offline' log
}

# With the probe gone the tests take the paths of real hardware; and this sysfs file lies.
without_the_emulator() {
	fails_with 1 "" with_pack -- "$remove_probes"'
		echo 0 >/tmp/zero && mount --bind /tmp/zero /sys/class/drm/card0/gt/gt0/rc6_residency_ms
		"$hardware" perf_pmu_rc6@wrap-parked'
	grep '^GPU: .*virtual machine' output
	grep '^idle rc6-residency .* DIFFER$' output
	grep -x 'skip perf_pmu_rc6@wrap-parked: needs the emulated GPU' output
}

card_beside_two_gts() {
	with_pack --gpu mtl --gpu dg2 -- '"$hardware" --output /share/out perf_pmu_energy@hwmon'
	same "skip pass" "$(cut -d' ' -f1 share/out/*/results | xargs)"
	same 2 "$(grep -c '^GPU: .*, emulated$' output)"
	grep -E '^busy energy .* hwmon +agree$' output
	grep -E '^idle temperature +55.00 +55.00 C +hwmon +agree$' output
	grep -E '^busy voltage .* mV +hwmon +agree$' output
	grep -E '^idle fan +9[3-5].\... .* rpm hwmon +agree$' output
	grep -E '^busy engine-resets-gt0 .* debugfs +both 0$' output
	grep -E '^busy throttle-thermal-time-gt1 +(19|20)..\... .* agree$' output
	grep -E '^busy throttle-time +(29|30)..\... .* agree$' output
	grep -E '^busy throttle-pl2-time .* both 0$' output
}

# The guest's CPU has no RAPL. One mock leads back to our own event, and the other stands still.
mock_rapl() {
	fails_with 1 "" with_pack --gpu ivb -- '
		for dir in /sys/class /sys/bus/event_source/devices; do
			rm -rf /tmp/links && mkdir /tmp/links && cp -a $dir/* /tmp/links/
			mount -t tmpfs none $dir && cp -a /tmp/links/* $dir
		done
		cd /sys/bus/event_source/devices && mkdir -p power/events && cp i915/type power
		sed s/config/event/ i915/events/energy >power/events/energy-gpu
		cp i915/events/energy.scale power/events/energy-gpu.scale
		mkdir -p /sys/class/powercap/intel-rapl:0:1 && cd /sys/class/powercap/*
		echo uncore >name && echo 7 >energy_uj && echo 1000000 >max_energy_range_uj
		"$hardware" perf_pmu@init-wait'
	grep -E '^busy energy .* RAPL PMU agree$' output
	grep -E '^busy energy .* powercap DIFFER$' output
	grep -E '^idle rc6p-residency .* agree$' output
}

# The guest has no driver for MSRs. The mock, a plain file, always has the bit of PL1.
mock_msr() {
	fails_with 1 "" with_pack --gpu skl -- '
		"$hardware" perf_pmu@init-wait
		mkdir -p /dev/cpu/0
		printf "\0\4\0\0\0\0\0\0" | dd of=/dev/cpu/0/msr bs=1 seek=$((0x6b0))
		"$hardware" perf_pmu@init-wait'
	grep '^throttle time is not compared: .*modprobe msr' output
	grep -E '^busy throttle-pl1-time +(19|20)..\... +40..\... ms +MSR +DIFFER$' output
	grep -E '^busy throttle-pl2-time .* MSR +both 0$' output
}

# From the checkout, with the guest's own tests.
disruptive() {
	mkdir share
	cp "$root/scripts/hardware" share
	vm --share share --log log -- /share/hardware --disruptive perf_pmu_lifetime@unbind-final-count | tee output
	grep -E '^perf_pmu_lifetime +1 +0 +0 +0 +0$' output
	same 2 "$(grep -c 'Initialized i915' log)"
}

need_guest
check "with the probe gone, the whole run passes and never resets or unbinds (emulated)" whole_run
check "tests that need the emulator skip, and a source that disagrees fails the run (emulated)" without_the_emulator
check "hwmon and the throttle reasons agree, on a card beside two GTs (emulated)" card_beside_two_gts
check "both of RAPL's interfaces are read (mocks), and RC6p agrees (emulated)" mock_rapl
check "on Skylake the throttle reasons are read from the MSR (a mock)" mock_msr
check "--disruptive lets a subtest unbind the GPU (emulated)" disruptive
