# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# scripts/run, perf and intel_gpu_top on the patched kernel.

count_of() { awk -v event="i915/$1/" '$2 == event || $3 == event { print $1; exit }' output; }

run_shows_counters() {
	local busy
	"$root/scripts/run" ${user_tree:+--tree "$user_tree"} --output 'a b.svg' | tee output
	grep -q emulated output
	busy=$(count_of rcs0-busy)
	((busy > 1300000000 && busy < 1700000000))
	(($(count_of actual-frequency) > 0))
	(($(count_of rc6p-residency) > 0 && $(count_of rc6p-residency) <= $(count_of rc6-residency)))
	grep -q ' MHz  i915_frequency' output
	grep -E '^ +300000 +ia-vertices, by the API' output
	grep -E '^ +300000 +i915/ia-vertices/' output
	sed -n '/^Another decodes/,$p' output | awk '$3 == "i915/vcs0-busy/" && $1 > 1e8 { found = 1 } END { exit !found }'
	grep -E '^ +300000 +i915/ia-vertices/ +game ' output
	grep -E '^ +0 +i915/ia-vertices/ +player ' output
	grep -E '^ +0 ns +i915/vcs0-busy/ +game ' output
	grep -E '^ +[0-9]{9} ns +i915/vcs0-busy/ +player ' output
	grep -qF "is in $PWD/a b.svg" output
	grep -q 'class="busy"><title>' 'a b.svg'
}

top_fields() {
	vm "$@" -- sh -c 'gpu-load 5 10 2 & intel_gpu_top -J -s 500 -n 3' | grep -o '"[^"]*":' | sort -u
}

same_top_fields() {
	top_fields --gpu "$1" --kernel base >before
	top_fields --gpu "$1" >patched
	grep -q '"Render/3D' patched
	diff before patched
}

# The page's example.
records_a_group() {
	vm -- sh -c "perf record -q -C 0 -F 10 -o /tmp/data -e '{cpu-clock,i915/rcs0-busy/}:S' -- gpu-load 5 10 2 &&
		perf script -i /tmp/data -F period,event" | tee output
	(($(awk '/rcs0-busy/ && $1 > 45e6 && $1 < 55e6' output | wc -l) >= 15))
}

# The page's account of permissions. perf would print "not supported", or fail.
needs_perfmon() {
	vm >output <<-'END'
		try() { "$@" 'perf stat -a -x, -e i915/interrupts/ true' 2>&1 | grep -c '^[0-9]*,,i915/interrupts/'; }
		try sh -c
		try su nobody -c
		try unshare -r sh -c
		echo 0 >/proc/sys/kernel/perf_event_paranoid
		try su nobody -c
	END
	same "1 0 0 1" "$(xargs <output)"
}

# About 10,000 batches need only a few pages of records, and those go again.
records_are_freed() {
	local binds unbinds
	vm "$@" >output <<-'END'
		gpu-load 1 2 0.1; sleep 3
		perf stat --log-fd 1 -a -x, -e i915:i915_vma_bind,i915:i915_vma_unbind,i915/ia-vertices/ -- \
			sh -c 'gpu-load 0.1 0.2 2; sleep 3'
		perf stat -a -e i915/ia-vertices/ -- \
			sh -c 'gpu-load 1 2 0.1; echo 0000:00:02.0 >/sys/bus/pci/drivers/i915/unbind'
	END
	binds=$(awk -F, '/vma_bind/ { print $1 }' output)
	unbinds=$(awk -F, '/vma_unbind/ { print $1 }' output)
	cat output
	((binds > 0 && binds < 200 && unbinds == binds))
}

debugfs_agrees_on_rc6() {
	vm -- sh -c 'sleep 2; cat /sys/kernel/debug/dri/0/gt0/drpc /sys/class/drm/card0/gt/gt0/rc6_residency_ms' | tee output
	awk -F'[( ]+' '/^RC6 residency/ { us = $(NF - 1) } { ms = $1 } END { exit !(us > 1e6 && (us / 1000 - ms) ^ 2 < 50 ^ 2) }' output
}

same_ring_commands() {
	vm --gpu "$1" --kernel base -- ring-commands >before
	vm --gpu "$1" -- ring-commands >patched
	grep -E '^[1-9][0-9]* commands' patched
	diff before patched
}

need_guest
check "scripts/run shows busyness, frequency, RC6, RC6p, real clients and a timeline" run_shows_counters
check "perf records a group under a clock" records_a_group
check "events need CAP_PERFMON outside any user namespace, or no paranoia" needs_perfmon
check "records for the statistics are few, and are freed, also on unbind" records_are_freed
check "debugfs and sysfs still agree on RC6" debugfs_agrees_on_rc6
need_base_guest
for gpu in "${first_gpus[@]}"; do
	check "intel_gpu_top -J prints the same fields as before on emulated $gpu" same_top_fields "$gpu"
	check "with no event open, emulated $gpu runs the same commands as before" same_ring_commands "$gpu"
done
