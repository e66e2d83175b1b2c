# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# perf stat: a failure says why, recordings read back, and the drm-* events count the right clients.

seen=$PWD/seen
mkdir "$seen"

# Each command leaves what it said, and its status, in a file of the given name.
visit() {
	vm --gpu dg2 --submission execlists --cpus 2 --share "$seen" <<-'END'
		cd /share
		try() { file=$1 && shift && "$@" >$file 2>&1; echo "status $?" >>$file; }
		as_user() { try $1 su nobody -c "$2"; }
		mkdir /tmp/cg && mount -t cgroup2 none /tmp/cg && mkdir -p /tmp/cg/busy/child /tmp/cg/quiet
		busy=i915/rcs0-busy/ render=drm-engine-render

		try no-client perf stat -x, -a -e $render sleep 0.1
		try no-client-pmu perf stat -x, -a -e drm_i915/$render/ sleep 0.1

		echo 2 >/proc/sys/kernel/perf_event_paranoid
		as_user denied-metrics 'perf stat -M gpu true'
		as_user denied-event "perf stat -e $busy true"
		as_user denied-beside "perf stat -e $busy,duration_time true"
		as_user allowed 'perf stat -e task-clock true'
		echo 3 >/proc/sys/kernel/perf_event_paranoid
		as_user denied-debian 'perf stat -M gpu true'

		try with-task-clock perf stat -M gpu -e task-clock true
		try event-beside perf stat -e task-clock,$busy true
		try one-metric-left perf stat -M gpu,CPUs_utilized true
		try no-core-pmu perf stat -e task-clock -M insn_per_cycle true
		try duration perf stat -x, -e task-clock,duration_time sleep 0.2
		odd='a\x2db "c"' && mkdir "/tmp/cg/$odd" && printf %s "$odd" >/proc/$$/comm
		perf stat -j -o cgroup.json -a -e $busy -G "$odd" true
		perf stat -j -o thread.json --per-thread -e task-clock -p $$ true
		try sampling perf record -o /tmp/data -e $busy true

		gpu-load 10 20 100 &
		load=$!
		echo $load >/tmp/cg/busy/child/cgroup.procs
		sleep 1
		try recipe sh -c "$(grep '^ *perf record' sampling) -o /tmp/data sleep 0.02 && perf script -i /tmp/data -F event"
		for name in event:"-e $busy" time:"-a -e $busy,duration_time,$render" metrics:'-M gpu' task:'-e task-clock,duration_time'; do
			try recorded-${name%%:*} perf stat -x, record -o /tmp/data ${name#*:} sleep 0.2
			try reported-${name%%:*} perf stat -x, report -i /tmp/data
		done
		try window perf stat -x, -e $render -p $load sleep 1
		try repeated perf stat -x, -r 2 -e $render -p $load sleep 1
		try delayed perf stat -x, -D 500 -e $render -p $load sleep 1.5
		try intervals perf stat -x, -I 1000 --interval-count 3 -a -e $render
		try cgroups perf stat -x, -a -e $render --for-each-cgroup busy,quiet sleep 1
		(sleep 1.005 && kill $load) &
		try exited perf stat -x, -I 1000 --interval-count 2 --summary -a -e $render
		wait

		# The card has two video engines, which each client reports.
		engines='perf stat -x, -e drm-engine-capacity-video'
		exec 3</dev/dri/renderD128
		perf record -q --threads -a -e cpu-clock -F 10 -o /tmp/threads sleep 1 &
		sleep 0.5
		ls /proc/$!/task >threads
		try shared-by-threads $engines -p $! true
		try shared-by-children $engines -a true
		exec 4</dev/dri/renderD128 5<&3
		try two-clients $engines -p $$ true
	END
}

silent() { same "" "$(grep -i 'warning\|paranoid' "$seen/$1")"; }

# counted FILE FIELD COUNT...: in ms, to within the load's one batch of 10 ms at each end.
counted() {
	said "$seen/$1" 0
	awk -F, -v field="$2" -v wanted="${*:3}" '
		BEGIN { rows = split(wanted, ms, " ") }
		/drm-engine-render/ && ($field !~ /^[0-9]+$/ || ($field / 1e6 - ms[++row]) ^ 2 > (ms[row] ? 400 : 0)) { wrong++ }
		END { exit wrong || row != rows }' "$seen/$1"
}

reads_back() {
	said "$seen/recorded-$1" 0
	said "$seen/reported-$1" 0
	same "$(grep '^[0-9]' "$seen/recorded-$1" | cut -d, -f1-3)" "$(grep '^[0-9]' "$seen/reported-$1" | cut -d, -f1-3 | grep .)"
}

shared_by_threads() {
	(($(wc -l <"$seen/threads") > 1))
	capacity_is shared-by-threads 2
}

capacity_is() { same "$2" "$(grep capacity "$seen/$1" | cut -d, -f1)"; }

# name_survives FIELD
name_survives() {
	grep '^{' "$seen/$1.json" | python3 -m json.tool | grep -F "\"$1\": "'"a\\x2db \"c\"'
}

need_guest
check "a session on emulated dg2" visit
check "without permission, -M gpu fails and names it" said "$seen/denied-metrics" 1 "needs CAP_PERFMON"
check "so does an event" said "$seen/denied-event" 1 "needs CAP_PERFMON"
check "beside an event that counts, the permission is still named" said "$seen/denied-beside" 0 "needs CAP_PERFMON"
check "an event that is allowed gets no warning" silent allowed
check "with Debian's setting, CAP_PERFMON is said not to be enough" said "$seen/denied-debian" 1 "CAP_PERFMON is then not enough"
check "-M gpu beside a task's event lets the command run, and asks for -a" said "$seen/with-task-clock" 0 "enable system wide with '-a'"
check "an event beside a task's asks for -a" said "$seen/event-beside" 0 "enable system wide with '-a'"
check "one metric that can be computed is enough" said "$seen/one-metric-left" 0 "CPUs  CPUs_utilized"
check "a metric of a missing core PMU does not stop the command" said "$seen/no-core-pmu" 0 task-clock
check "duration_time counts beside a task's event" grep -E '^2[0-9]{8},[ns]*,duration_time' "$seen/duration"
check "perf record says that the events cannot sample" said "$seen/sampling" 255 "Cannot sample i915/rcs0-busy/"
check "the command that it gives instead works" said "$seen/recipe" 0 "i915/rcs0-busy/:"
for name in event time metrics task; do
	check "perf stat report gives the counts that were recorded: $name" reads_back "$name"
done
check "drm: an event is known before the first client" counted no-client 1 0
check "drm: so is the PMU" counted no-client-pmu 1 0
check "drm: -p counts only while perf runs" counted window 1 500
check "drm: -r counts each run alone" counted repeated 1 500
check "drm: -D leaves the delay out" counted delayed 1 500
check "drm: -I counts each interval alone" counted intervals 2 500 500 500
check "drm: a client that exits stays counted" counted exited 2 500 0 500
check "drm: each cgroup has its own time, with its descendants'" counted cgroups 1 500 0
check "drm: threads that share a client count it once" shared_by_threads
check "drm: so do processes" capacity_is shared-by-children 2
check "drm: two clients of one process both count, and a duplicate does not" capacity_is two-clients 4
for field in cgroup thread; do
	check "-j escapes the name of a $field" name_survives $field
done
