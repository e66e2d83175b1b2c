# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Energy, throttle time, sensors and resets; two GTs; two GPUs.

names_the_second_gt() {
	vm --gpu mtl -- perf stat -a -x, -e i915/rc6-residency-gt1/ -e 'i915/i915_eventid=0x100003,gt=1/' sleep 1 2>&1 |
		grep -v '^vm: ' | tee output
	same 2 "$(wc -l <output)"
	same 2 "$(awk -F, '$1 > 0.9e9 && $1 < 1.1e9' output | wc -l)"
}

# The load goes to the integrated GPU. The emulated card idles at 15 W, which that never reaches.
keeps_two_gpus_apart() {
	local card=i915_0000_00_03.0
	vm --gpu tgl --gpu dg2 -- perf stat --log-fd 1 -a -x, \
		-e "i915/rcs0-busy/,i915/energy/,$card/rcs0-busy/,$card/energy/" gpu-load 10 20 2 | tee output
	cut -d, -f1 output | xargs | awk '{ exit !($1 > 0.9e9 && $1 < 1.1e9 && $2 > 1 && $2 < 15 && $3 == 0 && $4 > 29 && $4 < 31) }'
}

need_guest
for setup in dg2/guc tgl/execlists; do
	check_igt "$setup" perf_pmu_energy
	check_igt "$setup" perf_pmu_throttle
done
check_igt skl perf_pmu_throttle@each-bit,bursts
check_igt dg2/guc perf_pmu_sensors
for setup in $(setups_of mtl); do
	check_igt "$setup" perf_pmu_gts
	check_igt "$setup" perf_pmu_recovery
done
check_igt mtl-a0 perf_pmu_gts@rc6-listed
check_igt mtl-a0 perf_pmu_energy@listed
check "perf takes the second GT's events by name and by number (emulated)" names_the_second_gt
check "an integrated GPU and a card count apart (emulated)" keeps_two_gpus_apart
