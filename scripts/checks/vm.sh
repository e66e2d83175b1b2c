# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The interface of scripts/vm, and the verdict on the kernel's log.

. "$root/scripts/lib/guest/splats.sh"

streams_and_status() {
	local status=0 words=("it's" 'two  words' '' "\$HOME \`id\` *" $'new\nline')
	vm -- sh -c 'printf "[%s]\n" "$@"; printf "\0\377\r\n"; echo aside >&2; sleep 999 & exit 7' sh "${words[@]}" \
		>output 2>errors || status=$?
	same 7 "$status"
	cmp output <(printf '[%s]\n' "${words[@]}" && printf '\0\377\r\n')
	same aside "$(grep -v '^vm: ' errors)"
}

environment() {
	vm --cpus 2 >output <<-'END'
		id -u; nproc; grep -c '^i915 ' /proc/modules
		grep -cE ' (proc|sysfs|debugfs|tracefs) ' /proc/mounts
		which sh perf intel_gpu_top perf_pmu gem_exec_nop | wc -l
		ls /sys/class/net
	END
	same "0 2 1 4 5 lo" "$(xargs <output)"
}

shares() {
	local dir='a dir, with: "odd" names'
	mkdir -p "$dir/old/deep"
	echo in >"$dir/in put" && echo gone >"$dir/old/deep/gone" && echo before >"$dir/edited"
	printf '#!/bin/sh\necho ran\n' >"$dir/script" && chmod +x "$dir/script"
	touch -d 2001-01-01 "$dir/in put"

	fails_with 3 "" vm --share "$dir" -- sh -c 'cd /share && mkdir new && ./script >new/out &&
		cat "in put" >>edited && mv old moved && head -c 20000000 /dev/zero >big && exit 3'

	same ran "$(cat "$dir/new/out")"
	same "before in" "$(xargs <"$dir/edited")"
	same gone "$(cat "$dir/moved/deep/gone")"
	same 20000000 "$(stat -c %s "$dir/big")"
	same 2001 "$(date -r "$dir/in put" +%Y)"
	[[ ! -e $dir/old ]]
}

counts() {
	vm --gpu ivb "$@" -- perf stat --log-fd 1 -a -x, -e i915/rcs0-busy/,i915/rc6-residency/,cpu-clock -- gpu-load 3 7 2
}

repeats() {
	counts >first
	counts >second
	counts --seed 2 >reseeded
	grep -q rcs0-busy first
	diff first second
	fails_with 1 "" cmp first reseeded
}

# Linux would do that a second after boot, and drift from the ground truth.
clock_is_not_recalibrated() {
	vm -- sh -c 'sleep 5; dmesg' >log
	grep 'Switched to clocksource tsc$' log
	fails_with 1 "" grep 'Refined TSC' log
}

# Skylake suspends itself when idle, and is then written to behind the driver's back.
breaks_a_rule() {
	fails_with 125 "while the device is suspended" vm -- sh -c \
		'sleep 15; echo abc | write-window /sys/bus/pci/devices/0000:00:02.0/resource2_wc'
}

names_first_splat() {
	local status=0
	vm -- sh -c 'echo "<4>WARNING: planted" >/dev/kmsg; echo "<4>WARNING: later" >/dev/kmsg' 2>said || status=$?
	same 125 "$status"
	grep 'WARNING: later' said
	tail -n 1 said | grep 'has a splat: .*WARNING: planted'
}

judges_logs() {
	local line
	for line in 'WARNING: CPU: 0 PID: 1 at x.c:1' 'BUG: KASAN: use-after-free' 'Oops: 0000' \
		'i915 0000:00:02.0: [drm] *ERROR* x' 'rcu: INFO: rcu_sched self-detected stall' \
		'INFO: task x:1 blocked for more than 120 seconds.'; do
		printf '[ 1.0] %s\r\n[ 2.0] guest: finished\r\n' "$line" >log
		fails_with 1 "" log_is_clean log
	done
	printf '[ 1.0] fine\r\n[ 2.0] guest: finished\r\n[ 2.1] Kernel panic\r\n' >log
	log_is_clean log
	fails_with 1 "" log_is_clean missing
	echo '[ 1.0] BUG: KCSAN: data-race in a / b' >log
	fails_with 1 "" log_is_clean log
	log_is_clean log "$report_titles"
	echo '[ 1.1] BUG: KASAN: use-after-free' >>log
	fails_with 1 "" log_is_clean log "$report_titles"
}

bad_input() {
	fails_with 2 "no emulated GPU" vm --gpu voodoo -- true
	fails_with 2 "patched or base" vm --kernel new -- true
	fails_with 2 "whole number" vm --cpus 0 -- true
	fails_with 2 "whole number" vm --timeout soon -- true
	fails_with 2 "needs a value" vm --share
	fails_with 2 "not a directory" vm --share nowhere -- true
	fails_with 2 "not the top of a Linux tree" vm --tree . -- true
	fails_with 2 "after --" vm true
}

helps() {
	local command
	for command in "$root"/scripts/*; do
		[[ -d $command ]] || "$command" --help | grep -F "Usage: scripts/${command##*/}"
	done
}

check "bad options get a message" bad_input
check "every command has --help" helps
check "each kind of splat is noticed" judges_logs
need_guest
check "arguments, streams and status pass through unchanged" streams_and_status
check "the guest is as described, on two CPUs" environment
check "changes to a shared directory come back" shares
check "a run repeats exactly, and a seed changes it" repeats
check "the clock keeps the rate that it is given" clock_is_not_recalibrated
check "a time-out is 124" fails_with 124 "timed out" vm --timeout 2 -- sh -c 'while :; do :; done'
check "a splat is 125, with the log and then its first line" names_first_splat
check "a broken hardware rule is 125" breaks_a_rule
