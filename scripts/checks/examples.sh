# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Every example in the guide, and every one that the series adds to perf's manual, runs.

examples=$PWD/examples
linux_git diff base "$(source_tree patched)" -- Documentation tools/perf/Documentation |
	sed -nE 's/^\+ +(\$ )?(perf [a-z].*)/\2/p' | sed s/0000_03_00/0000_00_03/ >"$examples"

# all_run INTEGRATED_GPU [PATTERN_TO_LEAVE_OUT]: one that would go on for ever is interrupted.
all_run() {
	mkdir share
	grep -vF -e "${2:-none}" "$examples" >share/examples
	(($(wc -l <share/examples) >= 12))
	vm --gpu "$1" --gpu dg2 --share share <<-'END' | tee output
		mount -t cgroup2 none /sys/fs/cgroup && mkdir /sys/fs/cgroup/system.slice /sys/fs/cgroup/user.slice
		printf '#!/bin/sh\nexec gpu-load 5 10 0.3\n' >/bin/glxgears && chmod +x /bin/glxgears
		cd /tmp
		while read -r example; do
			echo "$example"
			timeout -s INT 3 sh -c "exec $example" </dev/null 2>&1
			status=$?
			[ $status = 0 ] || [ $status = 130 ] || echo "failed with $status"
		done </share/examples
	END
	fails_with 1 "" grep -E 'failed with|not supported|not counted' output
}

units_are_told_apart() {
	vm -- perf list gpu | grep -A1 '/unit-.*-active/' | grep '^ *\[' >descriptions
	(($(wc -l <descriptions) > 15))
	same "" "$(sort descriptions | uniq -d)"
}

need_guest
check "on emulated ivb beside dg2" all_run ivb
check "on emulated mtl, which has two GTs, less the one for gen7" all_run mtl 0x1000c3
check "perf list describes each of Skylake's render units in its own words" units_are_told_apart
