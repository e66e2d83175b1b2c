# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# IGT's tightest limits on sampling hold on 20 guest seeds.

semaphores_pass() {
	same "semaphore-wait pass semaphore-busy pass" \
		"$(vm --seed "$1" -- run-subtests perf_pmu semaphore-wait semaphore-busy | xargs)"
}

need_guest
for seed in {1..20}; do
	check "semaphore-wait and semaphore-busy on emulated skl, seed $seed" semaphores_pass "$seed"
done
