# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Measuring perf timechart's GPU lanes, for the checks and the benchmark. The caller defines vm.

# lanes_agree ERRORS: what timeline-errors printed is within 2 points, or 2%, and not vacuous.
lanes_agree() {
	awk -F'\t' '
		{
			print
			drawn[$1 " " $2] = $3
			if ($5 > 2 || $5 < -2) wrong++
		}
		END {
			exit wrong || drawn["cpu-bound cpu"] < 90 || drawn["gpu-bound rcs0-busy"] < 90 ||
				drawn["gpu-bound actual-frequency"] < 100 || drawn["idle rc6-residency"] < 90
		}' "$1"
}

# drawing_costs SCALE: a line for each load, recorded for SCALE times a unit of its own.
drawing_costs() {
	vm --gpu dg2 --cpus 2 <<-END
		echo "frames, $((4 * 3 * $1)) s:" \$(time-drawing gpu-phases $((3 * $1)))
		echo "$((400 * $1)) processes:" \$(time-drawing sh -c 'for i in \$(seq $((400 * $1))); do (:); done')
	END
}

bench_timeline() {
	local gpu short long
	for gpu; do
		say "measuring the timeline on $gpu"
		printf '\n| %s (emulated), phases of 2 s | Lane | Drawn | True | Error |\n' "$gpu"
		echo '| --- | --- | ---: | ---: | ---: |'
		vm --gpu "$gpu" --cpus 2 -- draw-phases 2 | sed 's/\t/ | /g; s/.*/| & |/'
	done

	say "measuring the cost of drawing"
	short=$(drawing_costs 1)
	long=$(drawing_costs 10)
	printf '\n| Drawing, in the guest | Time, ms | Memory, KiB | Picture, KiB | Recording, KiB |\n'
	echo '| --- | ---: | ---: | ---: | ---: |'
	paste -d: <(echo "$short") <(echo "$long") | awk -F: '{
		n = split($2, short, " ")
		split($4, long, " ")
		rows[1] = "| " $1; rows[2] = "| " $3; rows[3] = "| Ratio"
		for (i = 1; i <= n; i++) {
			rows[1] = rows[1] " | " short[i]
			rows[2] = rows[2] " | " long[i]
			rows[3] = rows[3] sprintf(" | %.2f", long[i] / short[i])
		}
		for (i = 1; i <= 3; i++) print rows[i] " |"
	}'
}
