# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# IGT's tightest limits on sampling hold on 20 guest seeds.

need_guest
for seed in {1..20}; do
	check "semaphore-wait and semaphore-busy on emulated skl, seed $seed" \
		subtests_give pass skl perf_pmu semaphore-wait,semaphore-busy --seed "$seed"
done
