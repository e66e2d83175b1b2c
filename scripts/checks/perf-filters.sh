# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# perf stat counts a GPU's work by process, by cgroup and for a command, or says that it cannot.

seen=$PWD/seen
mkdir "$seen"

# A client in the cgroup "heavy" keeps the render engine busy for 300 ms a second, and one in "light" for 100.
# Their bursts do not meet.
visit() {
	vm --gpu dg2 --share "$seen" <<-'END'
		cd /share
		try() { file=$1 && shift && "$@" >$file 2>&1; echo "status $?" >>$file; }
		mkdir /tmp/cg && mount -t cgroup2 none /tmp/cg && mkdir -p /tmp/cg/heavy/child /tmp/cg/light /tmp/cg/idle
		busy=i915/rcs0-busy/ stat='perf stat -x,'

		try workload $stat -M gpu --gpu-workload -- sh -c 'gpu-load 100 500 1; true'
		try repeated $stat -r 2 -e $busy --gpu-workload -- gpu-load 100 500 1
		try beside $stat -e task-clock -M gpu_busy --gpu-workload -- gpu-load 100 500 1

		gpu-load 150 500 1000 &
		heavy=$! && echo $heavy >/tmp/cg/heavy/child/cgroup.procs && sleep 0.3
		gpu-load 50 500 1000 &
		light=$! && echo $light >/tmp/cg/light/cgroup.procs && sleep 1

		try command $stat -e $busy -- sleep 10
		try other-workload $stat -e $busy --gpu-workload -- sleep 10
		try terms $stat -a -e i915/rcs0-busy,pid=$light/ -- sleep 10
		try process $stat -e $busy,i915/energy/ -p $heavy -- sleep 10
		try processes $stat -e $busy,i915/energy/ -p $heavy,$light -- sleep 10
		try parent $stat -e $busy -p $$ -- sleep 10
		try parent-alone $stat -i -e $busy -p $$ -- sleep 10
		try sockets $stat -a -M gpu --per-socket --for-each-cgroup heavy,light -- sleep 10
		try by-number $stat -e i915/i915_eventid=0,name=rcs0-busy/ -p $light -- sleep 10
		try process-metrics $stat -M gpu -p $heavy -- sleep 10
		try intervals $stat -e $busy -p $light -I 10000 --interval-count 2
		try cgroup $stat -a -e $busy -G heavy -- sleep 10
		try cgroup-metrics $stat -a -M gpu -G light -- sleep 10
		try cgroups $stat -a -M gpu --for-each-cgroup heavy,idle,light -- sleep 10
		try columns $stat -a -M gpu --metric-only --for-each-cgroup heavy,light -- sleep 10
		perf stat -j -o json -a -M gpu --for-each-cgroup heavy,light -- sleep 0.1
		try mixed-group $stat -e "{i915/energy/,$busy}" -p $heavy,$light -- true
		try two-lists $stat -a -M gpu -G heavy --for-each-cgroup light -- true
		try two-options $stat -a -M gpu -G heavy -G light -- true
		try late-event $stat -a -M gpu -G heavy -e task-clock -- true
		sh -c 'true & echo $! >/tmp/zombie; exec sleep 10' &
		sleep 0.1
		try exited $stat -e $busy,task-clock -p $light,$(cat /tmp/zombie) -- sleep 1
		try no-command $stat -e $busy --gpu-workload
	END
}

visit_base() {
	vm --kernel base --share "$seen" <<-'END'
		cd /share
		try() { file=$1 && shift && "$@" >$file 2>&1; echo "status $?" >>$file; }
		mkdir /tmp/cg && mount -t cgroup2 none /tmp/cg && mkdir /tmp/cg/idle
		try old-process perf stat -M gpu -p $$ true
		try old-cgroup perf stat -a -M gpu --for-each-cgroup idle true
		try old-workload perf stat -M gpu --gpu-workload true
	END
}

# busy_for FILE MS...: its rows for the render engine, each within 1%.
busy_for() {
	said "$seen/$1" 0
	awk -F, -v wanted="${*:2}" '
		BEGIN { rows = split(wanted, ms, " ") }
		/rcs0-busy/ { count = $1 ~ /\./ ? $2 : $1; row++; wrong += (count / 1e6 - ms[row]) ^ 2 > (ms[row] / 100) ^ 2 }
		END { exit wrong || row != rows }' "$seen/$1"
}

# metric FILE NAME: its values.
metric() { awk -F, -v name="_$2\$" '$NF ~ name { print $(NF - 1) }' "$seen/$1" | xargs; }

process_has_metrics() {
	busy_for process-metrics 3000
	same 30 "$(printf %.0f "$(metric process-metrics rcs0_busy)")"
}

counts_beside_a_task() {
	busy_for beside 200
	metric beside rcs0_busy | awk '{ exit !($1 > 15 && $1 < 25) }'
	grep '^[0-9.]*,msec,task-clock' "$seen/beside"
}

device_is_shown_once() {
	same 1 "$(grep -c '/energy/' "$seen/cgroups")"
	grep -E '/energy/,,' "$seen/cgroups"
	same 1 "$(metric cgroups temperature | wc -w)"
	same 3 "$(metric cgroups vertex_rate | wc -w)"
}

energy_is_shared_out() {
	echo "$(grep /energy/ "$seen/cgroups" | cut -d, -f1) $(metric cgroups energy_estimate)" | tee shares
	awk '{ exit !(NF == 4 && $1 > 15 && ($2 / $1 - 0.75) ^ 2 < 1e-4 && $3 == 0 && ($4 / $1 - 0.25) ^ 2 < 1e-4) }' shares
}

columns_line_up() {
	said "$seen/columns" 0
	same "17 17 17" "$(grep , "$seen/columns" | sed 's/^,//' | awk -F, '{ print NF - 1 }' | xargs)"
}

json_is_valid() {
	python3 -m json.tool --json-lines <(grep '^{' "$seen/json") >/dev/null
	same 2 "$(grep -c energy_estimate "$seen/json")"
}

need_guest
check "a session on emulated dg2" visit
check "a command alone still means the whole GPU" busy_for command 4000
check "--gpu-workload counts the command's children" busy_for workload 200
check "it counts nobody else" busy_for other-workload 0
check "it follows each run of -r" busy_for repeated 200
check "it works beside a task's event" counts_beside_a_task
check "it needs a command" said "$seen/no-command" 22 "needs a command"
check "the terms can be written out" busy_for terms 1000
check "-p counts one process" busy_for process 3000
check "-p adds up several" busy_for processes 4000
check "-p has the children too" busy_for parent 4000
check "unless -i is given" busy_for parent-alone 0
check "--per-socket shows each cgroup once" same 2 "$(grep -c /rcs0-busy/ "$seen/sockets")"
check "-p takes an event by number" busy_for by-number 1000
check "-p works with -I" busy_for intervals 1000 1000
check "-p works with -M gpu" process_has_metrics
check "a group that cannot be opened for several processes is refused" said "$seen/mixed-group" 22 "cannot be in a group"
check "a task that has exited does not spoil the others' events" grep '^[0-9.]*,msec,task-clock' "$seen/exited"
check "-G counts a cgroup and those below it" busy_for cgroup 3000
check "-G works with -M gpu" busy_for cgroup-metrics 1000
check "but not beside --for-each-cgroup" said "$seen/two-lists" 22 "cannot be used together"
check "nor twice" said "$seen/two-options" 129 "in one -G"
check "nor before an event, which would get the cgroup too" said "$seen/late-event" 22 "events before cgroups"
check "--for-each-cgroup gives each its own" busy_for cgroups 3000 0 1000
check "what is for the whole device is shown once" device_is_shown_once
check "each has an estimate of its energy" energy_is_shared_out
check "with --metric-only, each cgroup has the same columns" columns_line_up
check "-j is JSON" json_is_valid
need_base_guest
check "a session on the unpatched kernel" visit_base
for name in process:1 cgroup:1 workload:22; do
	check "a kernel without filters says so: ${name%:*}" \
		said "$seen/old-${name%:*}" "${name#*:}" "cannot count by process or by cgroup"
done
check "and asks for -a" said "$seen/old-process" 1 "enable system wide with '-a'"
check "or says why a cgroup fails" said "$seen/old-cgroup" 1 "cannot be limited to a cgroup"
