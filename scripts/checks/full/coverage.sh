# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The tests run 95% of the lines that the series adds to the kernel.

. "$root/scripts/lib/build/kernel.sh"
. "$root/scripts/lib/test/altered-kernel.sh"

# run_counted GPU COMMAND: writes each line's count to ./*.lines, as "FILE:LINE RAN".
run_counted() {
	local counts
	counts=$(mktemp -d -p "$PWD")
	# shellcheck disable=SC2016 # the guest expands this
	vm --gpu "$1" --cpus 2 --share "$counts" -- sh -c "{ $2; }"' >/dev/null 2>&1
		for file in $(find /sys/kernel/debug/gcov -name "*.gcda"); do cat "$file" >"/share/${file##*/}"; done'
	cp "$kernel"/*.gcno "$counts"
	(cd "$counts" && gcov -t ./*.gcda 2>/dev/null) | awk -F: '
		$3 == "Source" { file = $4; sub(/.*source\//, "", file) }
		$1 ~ /[0-9#]/ && $2 + 0 { print file ":" $2 + 0, $1 !~ /#/ }' >"$counts.lines"
}

added_lines() {
	linux_git diff -U0 "$(source_tree base)" "$patched_tree" -- drivers kernel | awk '
		/^\+\+\+ / { file = substr($2, 3) }
		/^@@/ { size = split($3, hunk, ",") > 1 ? hunk[2] : 1; for (i = 0; i < size; i++) print file ":" hunk[1] + i }'
}

report() {
	added_lines | awk '
		NR == FNR { ran[$1] += $2; next }
		!($1 in ran) { next }
		{ split($1, at, ":"); all[at[1]]++; total++ }
		ran[$1] { hit[at[1]]++; hits++; next }
		{ missed[at[1]] = missed[at[1]] " " at[2] }
		END {
			for (file in all) printf "%s: %d of %d%s\n", file, hit[file], all[file], file in missed ? "; not" missed[file] : "" | "sort"
			close("sort")
			printf "%d of %d added lines ran, %.1f%%\n", hits, total, 100 * hits / total
			exit hits < 0.95 * total
		}' <(cat ./*.lines) -
}

unpack_for_altering
list_series
sed -nE 's,^\+\+\+ b/((drivers|kernel)/.*)\.c\r?$,\1,p' "${series[@]}" | sort -u | while read -r file; do
	directory=kernel/events
	[[ $file == kernel/* ]] || directory=$i915_dir
	echo "GCOV_PROFILE_${file#"$directory"/}.o := y" >>"altered/$directory/Makefile"
	echo "GCOV_PROFILE_${file##*/}.o := y" >>"altered/$directory/Makefile"
done
boot_altered
kernel=$(kernel_for "$I915_PMU_TREE_ID" guest)

# Less the long runs that only gather statistics.
run_counted ivb 'run-subtests perf_pmu_rc6 deep-parked deep-unparked wrap-parked wrap-awake
	run-subtests perf_pmu_frequency held; run-subtests perf_pmu_requests configs; run-subtests perf_pmu_reset busy
	run-subtests perf_pmu_units names; run-subtests perf_pmu_filters processes already-running
	run-subtests perf_pmu_pipeline contexts; run-subtests perf_pmu_sampling enabled-late
	cat /sys/kernel/debug/dri/0/gt0/drpc'
run_counted skl 'run-subtests perf_pmu_throttle each-bit; run-subtests perf_pmu_bpf timer nmi-in-locks unbind'
run_counted dg2/guc 'LEAVE_OUT=saturation run-subtests perf_pmu_pipeline
	run-subtests perf_pmu_energy; run-subtests perf_pmu_allocations; run-subtests perf_pmu_faults'
record SKIP "perf_pmu_pipeline@saturation: left out of this part"
run_counted dg2/guc 'run-subtests perf_pmu_busy; run-subtests perf_pmu_slpc; run-subtests perf_pmu_sensors
	run-subtests perf_pmu_filters
	run-subtests perf_pmu_sampling light-load slow-unpark; run-subtests perf_pmu_bpf nmi-in-locks nmi-in-clocks'
run_counted mtl/guc 'run-subtests perf_pmu_random; run-subtests perf_pmu_recovery'
run_counted mtl/execlists 'run-subtests perf_pmu_recovery; run-subtests perf_pmu_faults system-suspend
	run-subtests perf_pmu_filters processes already-running balanced'
run_counted mtl-a0/execlists 'run-subtests perf_pmu_requests configs; selftest-reset
	run-subtests perf_pmu_frequency requested-untimed; run-subtests perf_pmu_lifetime
	PERF_TEST_PMU=i915 PERF_TEST_DEVICE=/sys/bus/pci/devices/0000:00:02.0 selftest-pmu_unregister'

if report >summary; then record PASS "emulated: $(tail -n 1 summary)" summary; else record FAIL "emulated: $(tail -n 1 summary)" summary; fi
