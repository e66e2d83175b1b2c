# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The test harness. A part is a file in scripts/checks/ (slow ones in full/),
# whose third line describes it. It is sourced in an empty directory of its own.

lint_packages=(b4 clang-format clang-tidy git-email libmailtools-perl libxml2-utils python3-sphinx python3-yaml shellcheck)

part_file() {
	local file
	for file in "$root"/scripts/checks/{,full/}"$1.sh"; do
		[[ ! -f $file ]] || { echo "$file" && return; }
	done
	return 1
}

# part_names [FULL]
part_names() {
	local files=("$root"/scripts/checks/*.sh)
	[[ -z $1 ]] || files+=("$root"/scripts/checks/full/*.sh)
	basename -s .sh "${files[@]}"
}

list_parts() {
	local name file
	for name in $(part_names full); do
		file=$(part_file "$name")
		printf '%-18s %-7s %s\n' "$name" "$([[ $file != */full/"$name".sh ]] || echo --full)" \
			"$(sed -n '3s/^# //p' "$file")"
	done
}

# record PASS|FAIL|SKIP|KNOWN TITLE [LOG]: KNOWN is a failure that is listed with its cause.
record() {
	local report="$1 $part: $2"
	[[ $1 != FAIL || -z ${3:-} ]] || report+=$'\n'"    its log is $(realpath -- "$3")"
	printf '%s\n' "$report" >>"$tally"
	[[ ! -s ${3:-} ]] || report+=$'\n'$(tail -n 60 "$3" | tr -d '\0' | sed 's/^/    /')
	printf '%s\n' "$report"
}

# check TITLE COMMAND...: passes if COMMAND succeeds. A function stops at its
# first failing command, and runs in a subshell in an empty directory,
# which a failure keeps.
check() {
	local directory status
	directory=$(mktemp -d -p "$PWD" check.XXXX)
	set +e
	(
		set -eE
		trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
		cd "$directory"
		"${@:2}"
	) </dev/null >"$directory.log" 2>&1
	status=$?
	set -e
	if ((status)); then
		record FAIL "$1" "$directory.log"
	else
		record PASS "$1"
		rm -rf "$directory" "$directory.log"
	fi
}

# in_parallel COMMAND...: in the background, once a core is free. The part waits for it at its end.
in_parallel() {
	while (($(jobs -pr | wc -l) >= $(nproc))); do wait -n || true; done
	must_finish "$@" &
}

# must_finish COMMAND...: records a failure if it stops early.
must_finish() {
	local status
	set +e
	(
		set -e
		trap wait EXIT
		"$@"
	)
	status=$?
	set -e
	((status == 0)) || record FAIL "stopped early, with status $status"
}

# fails_with STATUS TEXT COMMAND...: COMMAND exits with STATUS and says TEXT on standard error.
fails_with() {
	local status=0 said
	said=$("${@:3}" 2>&1 >/dev/null) || status=$?
	[[ $status == "$1" && $said == *"$2"* ]] || {
		printf 'wanted status %s and "%s", got status %s and:\n%s\n' "$1" "$2" "$status" "$said"
		return 1
	}
}

# same EXPECTED ACTUAL
same() {
	[[ $1 == "$2" ]] || {
		printf 'wanted: %s\n   got: %s\n' "$1" "$2"
		return 1
	}
}

# source_part PART[@CHOICE]: the part finds the choice in "chosen".
source_part() {
	local chosen=''
	[[ $1 != *@* ]] || chosen=${1#*@}
	# shellcheck source=/dev/null
	. "$(part_file "${1%@*}")"
}

# run_part RUNNER NAME
run_part() {
	local part=${2%@*} directory
	directory=$(mktemp -d -p "$scratch" "$part.XXXX")
	cd "$directory"
	must_finish "$@"
	grep -q "^FAIL $part: " "$tally" || rm -rf "$directory"
}

count_of_verdict() { grep -c "^$1 " "$tally" || true; }

summarise() {
	local known failed
	known=$(count_of_verdict KNOWN) failed=$(count_of_verdict FAIL)
	echo
	grep '^KNOWN ' "$tally" || true
	grep -E '^(FAIL |    its log is )' "$tally" || true
	((failed == 0)) || echo "The files of the failed checks are in $scratch"
	echo "$known known failure$( ((known == 1)) || echo s)"
	echo "$(count_of_verdict PASS) passed, $failed failed, $(count_of_verdict SKIP) skipped"
	((failed == 0 && $(count_of_verdict PASS) > 0))
}

runs_alone() { grep -qsx need_two_cores "$(part_file "${1%@*}")"; }

# run_parts RUNNER NAME...: "RUNNER NAME" runs one. Parts whose guests run on virtual time
# can share the machine without changing a result.
run_parts() {
	local name running=0
	scratch=$(realpath -- "$(mktemp -d -t i915-pmu-test.XXXX)")
	tally=$scratch/tally
	trap 'grep -q "^FAIL " "$tally" || rm -rf "$scratch"' EXIT
	trap 'kill_descendants $$; exit 130' INT TERM
	: >"$tally"
	for name in $(printf '%s\n' "${@:2}" | awk '!seen[$0]++'); do
		if ((running++ >= $(nproc))); then wait -n; fi
		if runs_alone "$name"; then wait; fi
		run_part "$1" "$name" &
		if runs_alone "$name"; then wait && running=0; fi
	done
	wait
	summarise
}

# Background jobs of a script ignore the terminal's interrupt.
kill_descendants() {
	local child children=()
	read -ra children <"/proc/$1/task/$1/children" || true
	for child in "${children[@]}"; do
		kill_descendants "$child" 2>/dev/null
		kill "$child" 2>/dev/null || true
	done
}
