# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Reading the tables in igt-tests/expectations/.

. "$root/scripts/lib/guest/setups.sh"

table_text() { tr -d '\r' <"$root/igt-tests/expectations/$1"; }

# rows FILE: without its comments.
rows() { table_text "$1" | sed -n '/^[a-z]/p'; }

# expected_result SETUP TEST SUBTEST: prints the result and its cause, for the kernel
# that "kernel_trait" names. The first row that fits wins.
expected_result() {
	local setup
	setup=$(full_setup "$1")
	rows expected.txt | awk -v traits="/all/$setup/$(gpu_field "${setup%/*}" PLACE)/${kernel_trait:-}/" -v test="$2" -v subtest="$3" '
		function has_all(term, words, i) {
			for (i = split(term, words, "/"); i; i--)
				if (!index(traits, "/" words[i] "/")) return 0
			return 1
		}
		function fits(where, negated, terms, i) {
			negated = sub(/^not:/, "", where)
			for (i = split(where, terms, ","); i; i--)
				if (has_all(terms[i])) return !negated
			return negated
		}
		!found && $2 == test && ($3 == subtest || $3 == "*") && fits($1) { $1 = $2 = $3 = ""; found = $0 }
		END { print found ? found : "pass" }'
}
