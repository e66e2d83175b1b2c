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

# record PASS|FAIL|SKIP TITLE [LOG]
record() {
	echo "$1" >>"$tally"
	printf '%s\n' "$1 $part: $2$([[ -z ${3:-} ]] || { echo && tail -n 60 "$3" | sed 's/^/    /'; })"
}

# check TITLE COMMAND...: passes if COMMAND succeeds. A function stops at its
# first failing command, and runs in a subshell in an empty directory.
check() {
	local directory status
	directory=$(mktemp -d -p "$PWD")
	set +e
	(
		set -eE
		trap 'echo "failed at ${BASH_SOURCE[0]##*/}:$LINENO: $BASH_COMMAND" >&2' ERR
		cd "$directory"
		"${@:2}"
	) </dev/null >"$directory.log" 2>&1
	status=$?
	set -e
	if ((status)); then record FAIL "$1" "$directory.log"; else record PASS "$1"; fi
	rm -rf "$directory"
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

run_part() {
	local part=$1 status
	mkdir "$scratch/$part"
	set +e
	(
		set -e
		cd "$scratch/$part"
		# shellcheck source=/dev/null
		. "$(part_file "$part")"
	)
	status=$?
	set -e
	((status == 0)) || record FAIL "the part stopped early, with status $status"
}

# Guests run on virtual time, so parts can share the machine without changing a result.
run_parts() {
	local name running=0 verdict counts=()
	scratch=$(mktemp -d)
	tally=$scratch/tally
	trap 'rm -rf "$scratch"' EXIT
	trap 'kill_descendants $$; exit 130' INT TERM
	: >"$tally"
	for name in $(printf '%s\n' "$@" | awk '!seen[$0]++'); do
		if ((running++ >= $(nproc))); then wait -n; fi
		run_part "$name" &
	done
	wait
	for verdict in PASS FAIL SKIP; do
		counts+=("$(grep -c $verdict "$tally" || true)")
	done
	echo "${counts[0]} passed, ${counts[1]} failed, ${counts[2]} skipped"
	((counts[0] > 0 && counts[1] == 0))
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
