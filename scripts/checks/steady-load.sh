# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Under the GuC, a steady 20% load reads so in each second, in perf stat and in intel_gpu_top.

# It starts late, so that each reading falls between two jobs, when the GT is parked.
fifth_load='sleep 0.3; gpu-load 200 1000 45'

# Each prints the render engine's busyness in each second. It has a guest to itself, since
# one reader could keep the count fresh for the other.
by_perf_stat() {
	vm "$@" -- perf stat --log-fd 1 -x, -M gpu -I 1000 -- sh -c "$fifth_load" >output
	awk -F'[, ]+' '$NF ~ /_rcs0_busy$/ && ++seconds <= 45 { print $(NF - 2) }' output
}

# Its first sample spans no time.
by_intel_gpu_top() {
	vm "$@" -- sh -c "($fifth_load) & intel_gpu_top -J -s 1000 -n 46" >output
	awk -F'[:, ]+' '/^\t\t"Render\/3D/ && samples++ { getline; print $2 }' output
}

# seconds_off READER VM_OPTION...: prints the readings that are over a point from 20%.
seconds_off() {
	"$@" >readings
	xargs <readings >&2
	same 45 "$(wc -l <readings)" >&2
	awk '$1 < 19 || $1 > 21' readings
}

is_steady() {
	seconds_off "$@" >off
	same "" "$(cat off)"
}

is_unsteady() {
	seconds_off "$@" >off
	test -s off
}

need_guest
for gpu in adln dg2; do
	check "emulated $gpu/guc: perf stat reads 20% in each of 45 seconds" is_steady by_perf_stat --gpu "$gpu/guc"
	check "emulated $gpu/guc: so does intel_gpu_top" is_steady by_intel_gpu_top --gpu "$gpu/guc"
done
need_base_guest
check "emulated dg2/guc: on the unpatched kernel it does not" is_unsteady by_intel_gpu_top --gpu dg2/guc --kernel base
