# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the fake expands these
# scripts/bench boots only what was chosen, and its ratios are right: tried with a fake guest.

fixture=$PWD/fixture
mkdir -p "$fixture/scripts"
cp -r "$root"/scripts/{lib,bench} "$fixture/scripts"
cat >"$fixture/scripts/vm" <<-'END'
	#!/bin/sh
	echo "${I915_PMU_TREE_ID:+tree $I915_PMU_TREE_ID }$*" >>calls
	case ${I915_PMU_TREE_ID:+other}$* in
	*spectre_v2) echo "${SPECTRE:-Mitigation: Retpolines}" ;;
	other*) printf 'instructions: a read\t50\n' ;;
	*'--kernel base'*) printf 'instructions: a read\t200\n' ;;
	*) printf 'instructions: a read\t100\n' ;;
	esac
END
chmod +x "$fixture/scripts/vm"

bench() { rm -f calls && "$fixture/scripts/bench" "$@" | tee output; }

tables() { sed -n 's/^| \(.*\) (emulated.*/\1/p' output | xargs; }

chooses() {
	bench --cost --gpu adln
	same "adln/guc adln/execlists" "$(tables)"
	bench --pmu --power --no-poller --gpu adln/execlists --gpu ivb
	same "adln/execlists ivb/ring adln/execlists ivb/ring" "$(tables)"
	same 6 "$(wc -l <calls)"
	bench --accuracy --gpu ivb --seconds 7
	same 2 "$(grep -c 'pmu-bench accuracy 7$' calls)"
	bench --power --submission guc
	same "dg2/guc tgl/guc" "$(tables)"
	fails_with 2 "has the submission" bench --gpu skl --submission guc
	fails_with 2 "not the top" bench --tree .
}

compares_with_a_checkout() {
	bench --cost --retpolines --gpu skl --tree "$root"
	grep -xF '| instructions: a read | 200 | 100 | 50 | 0.5000 | 2.0000 |' output
	grep "^tree $(source_tree patched) .*spectre_v2=retpoline .*pmu-bench cost" calls
	SPECTRE=Vulnerable fails_with 1 "does not use retpolines" bench --cost --retpolines
}

check "GPUs, kinds of submission and tables can be chosen" chooses
check "another checkout's series gets a column, also with retpolines" compares_with_a_checkout
