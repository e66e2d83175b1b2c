# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series' perf: its own tests, the metrics, and the timeline against the emulator's record.

. "$root/scripts/lib/build/perf.sh"
. "$root/scripts/lib/guest/timeline.sh"

well_formed() { xmllint --noout --nonet "$1"; }

# One boot for each GPU makes all that the checks look at.
mkdir dg2 ivb
dg2=$PWD/dg2 ivb=$PWD/ivb card=i915_0000_00_03.0

visit_dg2() {
	vm --gpu dg2 --cpus 2 --share "$dg2" <<-'END'
		cd /share
		draw-phases 2 >errors
		perf timechart --max-size 100K -o merged.svg && timeline-errors merged.svg account >merged-errors
		perf list gpu >list
		ls /sys/bus/event_source/devices/i915*/events | grep -v '\.' >events
		perf stat -x, -o metrics -M gpu -- gpu-phases 1 metrics-account
		perf stat -x, -o short-name -e i915/rcs0-busy/ true
		for limit in max boost min; do echo 600 >/sys/class/drm/card0/gt_${limit}_freq_mhz; done
		perf stat -j -I 500 --interval-count 3 -o intervals -M gpu -- gpu-load 10 20 1.6

		# perf is stopped, and its small buffer overflows.
		perf timechart record --gpu -o lost.data -- -q -m 4 gpu-phases 1.5 &
		sleep 1; kill -STOP $!; sleep 1.5; kill -CONT $!; wait

		# Only CPU 0, which has the GPU's samples, overflows. Meanwhile a task leaves it.
		cp /bin/sh /tmp/ash
		taskset 2 perf timechart record --gpu -o moved.data -- -q -m 4 sleep 1.2 &
		recorder=$!
		taskset -p 2 $$ >/dev/null
		sleep 0.3; taskset 1 /tmp/ash -c 'while :; do :; done' &
		sleep 0.1; kill -STOP $recorder; sleep 0.6; taskset -p 2 $! >/dev/null
		sleep 0.05; kill $!; sleep 0.1; kill -CONT $recorder; wait
	END
}

visit_ivb() {
	vm --gpu ivb --cpus 2 --share "$ivb" <<-'END'
		cd /share
		draw-phases 2 >errors
		perf timechart record --gpu -o forks.data -- -q sh -c 'for i in $(seq 1300); do (:); done'
		perf stat -x, -o metrics -M gpu true
		su nobody -c 'perf timechart record --gpu -o /tmp/data true' 2>no-permission
		perf timechart record --gpu=i915_1 true 2>no-such-gpu
		perf test -v 'Timechart GPU' 'PMU cmdline' 'i915 GPU' 2>perf-test
		/usr/libexec/perf-core/tests/shell/timechart_input.sh >timechart-test
		rmmod i915
		! perf timechart record --gpu true 2>no-gpu
	END
}

perf_tests_pass() {
	cat "$ivb/perf-test"
	grep -Eq 'i915 GPU.*: Ok' "$ivb/perf-test"
	grep -Eq 'without a PCI address.*: Ok' "$ivb/perf-test"
	grep -F 'Escaping test [Success]' "$ivb/timechart-test"
	grep -F 'Unfinished test [Success]' "$ivb/timechart-test"
	grep -F 'Unwritable test [Success]' "$ivb/timechart-test"
	grep -F 'Size test [Success]' "$ivb/timechart-test"
	grep -Eq 'A slow clock.*: Ok' "$ivb/perf-test"
	grep -Eq 'Steady power.*: Ok' "$ivb/perf-test"
	fails_with 1 "" grep FAILED "$ivb/perf-test"
}

throttling_is_drawn() {
	awk -F'\t' '$1 == "throttled" && $2 == "throttle-thermal-time" && $3 > 90' "$dg2/errors" | grep .
	awk -F'\t' '$1 == "gpu-bound" && $2 == "energy" && $3 > 1' "$dg2/errors" | grep .
	same "Throttled by thermal" "$(grep -o 'Throttled by [a-z0-9-]*' "$dg2/output.svg")"
}

# lane EVENT SVG: its shapes.
lane() { sed -n "\\,/$1/</title>,,\\,</g>,p" "$2"; }

# The idle card draws a steady 15 W for the last 2 s, which are 400 pixels.
power_is_flat() {
	lane energy "$dg2/output.svg" | grep 'class="power"' | tail -n 5 | tee bars
	awk -F'"' '$4 > 350 && />15.0 W</' bars | grep .
}

# The copy engine clears the card's memory for each phase.
idle_engines_are_named() {
	same "rcs0-busy bcs0-busy" "$(grep -o '[a-z0-9]*-busy' "$dg2/output.svg" | xargs)"
	grep -F '>Engines that never worked: ccs0, vcs0, vcs1, vecs0<' "$dg2/output.svg"
}

merged_lanes_agree() {
	grep -q '<path class="sample"' "$dg2/merged.svg"
	lanes_agree "$dg2/merged-errors"
}

fits_by_default() {
	"$perf/perf" timechart -f -i "$ivb/forks.data" --max-size 0 -o whole.svg
	"$perf/perf" timechart -f -i "$ivb/forks.data"
	(($(stat -c %s whole.svg) > 2000000 && $(stat -c %s output.svg) <= 2000000))
	well_formed output.svg
	grep -F 'To fit --max-size' output.svg
}

fits_any_size() {
	local kib
	for kib in 20 40 80 160 320; do
		"$perf/perf" timechart -f -i "$dg2/lost.data" --max-size "${kib}K"
		well_formed output.svg
		(($(stat -c %s output.svg) <= kib * 1024))
		grep -q 'class="gap"><title>Samples lost\|<path class="gap"' output.svg
	done
	fails_with 0 "too many rows" "$perf/perf" timechart -f -i "$dg2/lost.data" --max-size 1K
	well_formed output.svg
}

# The tooltips of every task, wake-up and bar, but for those of power, whose bars are now joined.
tooltips() { grep -o '<title>.*</title>' | grep -v ' W<\|[bcv]e*cs[0-9]-busy'; }

old_recording_opens_whole() {
	xz -dc "$root/igt-tests/expectations/old-recording/perf.data.xz" >perf.data
	"$perf/perf" timechart 2>said
	same "" "$(grep -v ^Written said)"
	well_formed output.svg
	xz -dc "$root/igt-tests/expectations/old-recording/output.svg.xz" | tooltips >before
	# That was drawn on Linux 7.3. Upstream's perf before it gives the name, not the pid, of a task with no row.
	linux_git grep -qF 'c->Y && p->pid == we->wakee' "$tree" -- tools/perf/builtin-timechart.c ||
		sed -i 's/wakes up \[23\]/wakes up kthreadd/' before
	# That release also drew two bars of the clock for a GPU that slept throughout.
	same "2 < <title>2450.0 MHz</title>" "$(tooltips <output.svg | diff before - | grep '^[<>]' | uniq -c | xargs)"
	lane energy output.svg | grep -q '>15.0 W<'
}

# metric_agrees METRIC EVENT: within 2 points, or 2%, of the emulator's record of the same run.
metric_agrees() {
	awk -F'[, ]+' -v metric="${card}_$1" -v event="$2" '
		$1 == "phase" { length_s = $4 - $3; total_s += length_s }
		$1 == event { sum += $2 * length_s }
		$NF == metric { value = $(NF - 2); unit = $(NF - 1) }
		END {
			truth = sum / total_s
			print value, unit, "for", truth
			exit !(truth > 0 && (value - truth) ^ 2 <= (unit == "%" ? 2 : truth / 50) ^ 2)
		}' "$dg2/metrics-account" "$dg2/metrics"
}

intervals_as_json() {
	python3 -m json.tool --json-lines <(grep '^{' "$dg2/intervals") >/dev/null
	grep "MHz  ${card}_frequency" "$dg2/intervals" | tee clocks
	same 3 "$(grep -Ec '"metric-value" : "(59|60)[0-9]\.' clocks)"
}

lacks_throttling() {
	grep -q i915_rc6 "$ivb/metrics"
	fails_with 1 "" grep throttle "$ivb/metrics"
}

all_described() {
	same "$(sort "$dg2/events")" "$(grep -B1 '^ *\[' "$dg2/list" | sed -n "s,^ *$card/\(.*\)/$,\1,p" | sort)"
}

two_gpus_apart() {
	vm --gpu tgl --gpu dg2 --share . <<-END
		cd /share
		perf stat -x, -o both -M gpu -- gpu-load 10 20 1
		perf stat -x, -o chosen -M $card true
		perf timechart record --gpu -- -q sleep 0.2 && perf timechart
	END
	same "0 5" "$(awk -F, '/_rcs0_busy/ { print int($6 / 10 + 0.5) }' both | sort | xargs)"
	same "i915 $card" "$(grep -o ',i915[^/,]*/' both | tr -d ,/ | uniq | xargs)"
	same "busy frequency power resets fan temperature voltage rc6 throttled rate" "$(sed -n 's/.*  i915.*_//p' chosen | uniq | xargs)"
	fails_with 1 "" grep i915/ chosen
	same "GPU i915 GPU $card" "$(grep -o 'GPU i915[^<]*' output.svg | sort | xargs)"
}

draws_on_the_host() {
	"$perf/perf" timechart -i "$dg2/perf.data" -f
	well_formed output.svg
	diff <(sed -n '/<g class="lane"/,/<\/g>/p' "$dg2/output.svg") <(sed -n '/<g class="lane"/,/<\/g>/p' output.svg)
}

# Neither a GPU's bar nor a task's state may be drawn in the middle of the loss.
# A CPU is rightly drawn until its own buffer is full, so this looks into the loss that began last.
losses_are_gaps() {
	"$perf/perf" timechart -i "$dg2/lost.data" -f
	awk -F'"' '
		/Samples lost<\/title>/ && $4 > 100 { gpu_gap = 1 }
		NR == FNR { if (/(Samples|CPU [01]) lost<\/title>/ && $2 > latest) { latest = $2; middle = $2 + $4 / 2 }; next }
		/^<g transform="translate[^"]*">$/ { split($2, at, /[(,]/); shifted = at[2] }
		/^<rect x/ {
			x = shifted + $2
			if (x < middle && x + $4 > middle) {
				if (/<title>[0-9]|class="(sample|waiting|WAITING|blocked)"/) made_up++
				if (/Events of CPU 0 lost/) hatched++
			}
			shifted = 0
		}
		END { print middle, made_up, hatched; exit !gpu_gap || made_up || !hatched }' output.svg output.svg
}

# On CPU 1 it ran for 50 ms of the 1200.
moved_task_is_not_drawn_early() {
	"$perf/perf" timechart -i "$dg2/moved.data" -f
	grep -q 'Events of CPU 0 lost' output.svg
	grep -B1 '<title>[0-9]* ash running' output.svg | awk '
		/^<g/ { on_second = /,90\.0*\)/ }
		/title/ && on_second { print; runs++; if ($5 ~ /^ms/ && $4 > 100) long++ }
		END { exit !runs || long }'
}

# The guest has no cpufreq, so each entry to idle is made a report of a frequency.
idling_as_frequency() {
	LC_ALL=C sed 's/power:cpu_frequency/power:never_reports/g
		s/power:cpu_idle\x00\{5\}/power:cpu_frequency/g' "$dg2/moved.data"
}

# Prints where each line of CPU 0's frequency starts and ends.
first_cpu_frequencies() { awk -F'"' '/class="pstate"/ && $6 < 90 { print $2, $4 }' output.svg | grep .; }

frequency_stops_at_a_loss() {
	local middle
	idling_as_frequency >perf.data
	"$perf/perf" timechart
	middle=$(awk -F'"' '/Events of CPU 0 lost/ && $4 > 100 { print $2 + $4 / 2; exit }' output.svg | grep .)
	first_cpu_frequencies >lines
	same "" "$(awk -v middle="$middle" '$1 < middle && $2 > middle' lines)"
}

# Only the upper half of cpu_id is read, so CPU 1 reports for CPU 0, also during the loss.
frequency_never_runs_backwards() {
	idling_as_frequency | LC_ALL=C sed 's/cpu_id;\toffset:12;\tsize:4/cpu_id;\toffset:14;\tsize:2/' >perf.data
	"$perf/perf" timechart
	first_cpu_frequencies >lines
	same "" "$(awk '$1 > $2' lines)"
}

# Cut anywhere, with the header intact and as a killed perf record leaves it.
survives_truncation() {
	local size status length
	size=$(stat -c %s "$dg2/perf.data")
	cp "$dg2/perf.data" unfinished
	dd if=/dev/zero of=unfinished bs=8 seek=6 count=1 conv=notrunc status=none
	for length in 0 7 104 $(seq 1001 $((size / 15)) "$size") $((size - 2000)) $((size - 1)); do
		for file in "$dg2/perf.data" unfinished; do
			rm -f output.svg
			head -c "$length" "$file" >perf.data
			status=0
			"$perf/perf" timechart 2>said || status=$?
			echo "$length bytes of $file: status $status"
			# A signal gives 129 to 192, and perf's errors are negative errnos.
			((status < 129 || status > 192))
			if ((status)); then test -s said; else well_formed output.svg; fi
		done
	done
}

# In a GPU's sample, the id beside the leader's count is made that of each other event.
survives_wrong_ids() {
	local sample id
	sample=$("$perf/perf" report -D -f -i "$dg2/perf.data" |
		awk '/PERF_RECORD_SAMPLE/ { offset = $3 } /sample_read/ && ++samples == 5 { print offset }')
	for id in $("$perf/perf" report --header-only -f -i "$dg2/perf.data" | sed -nE 's/.*, id = \{ ([0-9]+).*/\1/p'); do
		cp "$dg2/perf.data" .
		printf %b "\\x$(printf %x "$id")" | dd of=perf.data bs=1 seek=$((sample + 64)) conv=notrunc status=none
		"$perf/perf" timechart 2>said
		same "" "$(grep -v ^Written said)"
		well_formed output.svg
		grep -c 'Samples lost' output.svg >>gaps || true
	done
	# Only the leader's own id leaves no gap.
	same 1 "$(grep -cx "$(sort -n gaps | head -n 1)" gaps)"
}

pmu_name_stays_text() {
	LC_ALL=C sed "s,$card/,i915_<b>\&00_03.0_/,g" "$dg2/perf.data" >perf.data
	"$perf/perf" timechart
	well_formed output.svg
	grep -F '>GPU i915_&lt;b&gt;&amp;00_03.0_<' output.svg
}

bad_options() {
	fails_with 255 "cannot be used at the same time" "$perf/perf" timechart record -I --gpu true
	fails_with 129 "number of bytes" "$perf/perf" timechart --max-size big
	fails_with 228 "Cannot write" "$perf/perf" timechart -f -i "$dg2/perf.data" -o /dev/full
	fails_with 129 "10ms or more" "$perf/perf" timechart --gpu-interval 1ms
}

base_kernel_has_lanes() {
	vm --kernel base --cpus 2 -- sh -c 'draw-phases 2 && perf stat -M gpu -I 10 --interval-count 2 2>&1' | tee errors
	same "i915: the device or the kernel has no events for gpu_power, gpu_resets, gpu_sensors, gpu_throttle, gpu_vertices" "$(grep 'no events' errors)"
	grep -q i915_rcs0_busy errors
	same "cpu rcs0-busy rc6-residency actual-frequency" "$(awk '$1 == "gpu-bound" && $5 ^ 2 < 4 { print $2 }' errors | xargs)"
}

need_guest
tree=$(source_tree patched "$user_tree")
perf=$(perf_for "$tree")
check "a session on emulated dg2" visit_dg2
check "a session on emulated ivb" visit_ivb
check "the series' cases of perf test pass in the guest" perf_tests_pass
check "emulated dg2: the lanes agree with the emulator's record, on two CPUs" lanes_agree "$dg2/errors"
check "emulated ivb: the lanes agree with the emulator's record, on two CPUs" lanes_agree "$ivb/errors"
check "emulated dg2: power and the one reason for throttling are drawn" throttling_is_drawn
check "emulated dg2: the steps of the energy counter make no ripple" power_is_flat
check "emulated dg2: engines that never worked have one line between them" idle_engines_are_named
check "emulated dg2: merged lanes agree with the ground truth too" merged_lanes_agree
check "emulated ivb: a picture of more than 2 MB is merged to fit" fits_by_default
check "a picture fits any size that its rows allow, and keeps its gaps" fits_any_size
check "a recording of release 8993479 opens whole" old_recording_opens_whole
for pair in rcs0_busy:rcs0-busy rc6:rc6-residency power:energy throttled:throttle-time vertex_rate:ia-vertices; do
	check "emulated dg2: the metric ${pair%:*} agrees with the emulator's record" metric_agrees "${pair%:*}" "${pair#*:}"
done
check "emulated dg2: -I and -j give the pinned clock in each interval" intervals_as_json
check "emulated ivb: there is no metric for the throttling that it lacks" lacks_throttling
check "emulated dg2: i915 names the discrete card" grep '^[0-9]*,ns,i915/rcs0-busy/' "$dg2/short-name"
check "emulated dg2: perf list describes every event" all_described
check "two emulated GPUs are counted in order and drawn apart, and one can be chosen" two_gpus_apart
check "the host draws the same lanes from the file alone" draws_on_the_host
check "lost samples are gaps" losses_are_gaps
check "a task that moves during a loss is not drawn early on its new CPU" moved_task_is_not_drawn_early
check "a CPU's frequency is not drawn through a loss" frequency_stops_at_a_loss
check "a frequency that another CPU reports during a loss is not drawn backwards" frequency_never_runs_backwards
check "a truncated file gives an error or a whole picture" survives_truncation
check "a sample with another event's id is left out" survives_wrong_ids
check "a PMU's name stays text" pmu_name_stays_text
check "no permission is named as the cause" grep 'No permission.*CAP_PERFMON' "$ivb/no-permission"
check "no GPU is named as the cause" grep 'No GPU found' "$ivb/no-gpu"
check "a wrong GPU's name gives the right ones" grep -x '  i915' "$ivb/no-such-gpu"
check "bad options are refused" bad_options
need_base_guest
check "the unpatched kernel gives the lanes and metrics that it has counters for" base_kernel_has_lanes
