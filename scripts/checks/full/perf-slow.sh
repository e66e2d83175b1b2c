# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# perf builds at each patch and with JSON events, draws old files as before, and agrees on every GPU.

. "$root/scripts/lib/build/perf.sh"
. "$root/scripts/lib/guest/timeline.sh"

# compile_perf_files TREE: those that the sets touch, with perf's own -O3 and -Werror.
compile_perf_files() {
	local paths objects
	mapfile -t paths < <(sed -nE 's,^\+\+\+ b/(tools/perf/.*\.c)\r?$,\1,p' "${set_patches[@]}" | grep -v /pmu-events/ | sort -u)
	mapfile -t objects < <(linux_git ls-tree --name-only "$1" "${paths[@]}" | sed "s,^tools/perf,$PWD/objects,; s/c$/o/")
	check_out_perf "$1"
	make -s -C source/tools/perf -f Makefile.perf "O=$PWD/objects" "${perf_features[@]}" \
		"$PWD"/objects/util/{parse-events,pmu,expr}-{bison,flex}.o "${objects[@]}"
}

draws_as_before() {
	local file options
	vm --cpus 2 --share . <<-'END'
		cd /share
		perf timechart record -o plain.data -- -q sh -c 'gpu-phases 0.3; for i in $(seq 50); do env true; done'
		perf timechart record -o backtrace.data -g -- -q gpu-phases 0.1
		perf timechart record -o group.data -- -q -e '{cpu-clock/period=10000000,cpu=0/,i915/rcs0-busy/}:S' sleep 1
	END
	for file in plain backtrace group; do
		for options in '' -P -T '-n 200' '-p env' '-t -w 3000 --highlight sh'; do
			# shellcheck disable=SC2086 # several words
			"$before/perf" timechart -f -i $file.data -o before.svg $options
			# shellcheck disable=SC2086
			"$after/perf" timechart -f -i $file.data -o after.svg $options
			cmp before.svg after.svg
		done
	done
}

# It has no assertions, as a distribution's has none.
# This build also fails if empty-pmu-events.c is not what jevents.py makes of the JSON.
build_with_json() {
	local perf_features=("${perf_features[@]/#NO_JEVENTS=1/JEVENTS_MODEL=nehalemep}" "CC=gcc -DNDEBUG")
	in_build_dir perf-json build_perf "$PWD" "$1"
}

works_with_json() {
	mkdir json
	(cd json && build_with_json "$1")
	vm --gpu mtl --share json <<-'END' | tee output
		PATH=/share:$PATH
		perf test 'PMU JSON' 'i915 GPU' 2>&1
		perf stat --log-fd 1 -x, -M gpu true
		perf stat --log-fd 1 -x, -e '{duration_time,cycles}' true
		perf stat --log-fd 1 -x, -e '{duration_time,cycles}' -p $$ true
	END
	grep -Eq 'PMU metric parsing: common.*: Ok' output
	grep -Eq 'i915 GPU.*: Ok' output
	fails_with 1 "" grep FAILED output
	grep -q 'MHz  i915_frequency_gt1$' output
	same 2 "$(grep -c '^<not supported>,,cycles' output)"
}

two_cards_apart() {
	vm --gpu dg1 --gpu dg2 -- perf stat --log-fd 1 -x, -e i915/rcs0-busy/ true | tee output
	same "i915_0000_00_03.0/rcs0-busy/ i915_0000_00_04.0/rcs0-busy/" "$(cut -d, -f3 output | sort | xargs)"
}

long_pictures_fit() {
	drawing_costs 10 | tee costs
	same 2 "$(awk '$(NF - 1) * 1024 <= 2000000' costs | wc -l)"
}

agrees_on() {
	vm --gpu "$1" --cpus 2 -- draw-phases 2 >errors
	lanes_agree errors
}

set_patches=("$root"/patches/{58-perf-tools-fixes,59-perf-drm-fixes,60-perf-tools}/*.patch)
tree=$(source_tree base)
before=$(perf_for "$tree")
for patch in "${set_patches[@]}"; do
	tree=$(with_patches "$tree" "$patch")
	check "-O3 -Werror after ${patch#"$root"/patches/}" in_build_dir perf-strict compile_perf_files "$tree"
done
after=$(perf_for "$tree")

need_guest
check "files recorded without --gpu draw as before, byte for byte" draws_as_before
check "perf with JSON events passes their tests, has the metrics, and lets a tool event lead" works_with_json "$tree"
check "two minutes of frames, and 4,000 processes, each fit into 2 MB" long_pictures_fit
check "i915 names two emulated cards, which are not summed" two_cards_apart
for setup in $(all_setups); do
	check "emulated $setup: the lanes agree with the ground truth, on two CPUs" agrees_on "$setup"
done
