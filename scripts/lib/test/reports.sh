# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Telling upstream's reports of data races and of raw lock nesting from the series' own.

. "$root/scripts/lib/guest/splats.sh"
. "$root/scripts/lib/test/expectations.sh"
. "$root/scripts/lib/test/guest-checks.sh"

# split_reports DIRECTORY: writes each report in its kernel.log to a file, and prints "FILE TITLE".
split_reports() {
	directory=$1 awk -v titles="$report_titles" '
		match($0, titles) {
			title = substr($0, RSTART + length("BUG: "))
			gsub(/\+0x[^ ]*| \[[a-z0-9_]*\]|\.(isra|part|constprop|cold)[.0-9]*/, "", title)
			name = "report-" ++count ".log"
			print name, title
		}
		name { print >(ENVIRON["directory"] "/" name) }
		name && /=====$/ { close(ENVIRON["directory"] "/" name); name = "" }' "$1/kernel.log"
}

function_names() { sed -nE 's/^([a-zA-Z_][^(]*[ *])?([a-zA-Z_][a-zA-Z0-9_]*)\(.*/\2/p'; }

pmu_functions() {
	linux_git grep -h '^[a-zA-Z_].*(' "$(source_tree patched "$user_tree")" -- 'drivers/gpu/drm/i915/i915_pmu*.c' | function_names
}

changed_functions() {
	list_series
	sed -nE '/^diff --git/ h; G; /\n.* b\/(drivers|kernel)\/.*\.c\r?$/ s/^(@@.*@@ |[+ ])([a-zA-Z_][^\n]*).*/\2/p' "${series[@]}" |
		function_names
}

# touches_series REPORT TITLE: the PMU is on one of its stacks, or the series changes a function that it names.
touches_series() {
	grep -qwFf <(pmu_functions) "$1" || grep -qwFf <(changed_functions) <<<"$2"
}

# listed_cause TITLE
listed_cause() {
	local pattern cause
	while IFS=$'\t' read -r pattern cause; do
		[[ ! $1 =~ ^($pattern)$ ]] || { echo "$cause" && return; }
	done < <(table_text known-reports.txt | grep '^[^#]')
	return 1
}

# judge_reports RUN DIRECTORY: a known report is counted once in a part.
judge_reports() {
	local file title cause
	[[ -s $2/kernel.log ]] || return 0
	while read -r file title; do
		if cause=$(listed_cause "$title") ||
			{ ! touches_series "$2/$file" "$title" && cause="Upstream's: it touches neither the PMU nor the series."; }; then
			grep -qF "KNOWN $part: $title. " "$tally" || record KNOWN "$title. $cause"
		else
			record FAIL "$1: $title" "$2/$file"
		fi
	done < <(split_reports "$2")
}
