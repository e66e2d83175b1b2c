# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The cache survives interruption and company, and versions fall back.

# in_private_cache FUNCTION
in_private_cache() {
	cache=$PWD/cache
	mkdir "$cache"
	"$1"
}

slow_maker() {
	echo made >>"$cache/calls"
	echo first >"$1/file"
	sleep 0.5
	echo second >>"$1/file"
}

killed_maker() {
	echo half >"$1/leftover"
	kill -KILL "$BASHPID"
}

makes_once() {
	cached entry slow_maker >one &
	cached entry slow_maker >two
	wait $!
	cmp one two
	same made "$(cat "$cache/calls")"
	same "first second" "$(xargs <"$(cat one)/file")"
}

redoes_interrupted() {
	fails_with 1 "" cached entry killed_maker
	[[ ! -e $cache/entry ]]
	same file "$(ls "$(cached entry slow_maker)")"
}

write_object() { sleep 0.05 && echo object >"$1" && sleep 0.05; }

killed_build() {
	write_object truncated
	kill -KILL "$BASHPID"
}

failed_build() {
	write_object whole
	logged "failing" false
}

distrusts_killed_build() {
	in_build_dir objects write_object finished
	fails_with 137 "" in_build_dir objects killed_build
	fails_with 1 "failing failed" in_build_dir objects failed_build
	same "finished whole" "$(in_build_dir objects ls | xargs)"
}

falls_back() {
	local versions=$'7.2.9-1\n7.3.10-1~bpo13+1\n7.3.8-1~bpo13+1\n7.3.80-1\n7.30.1-1'
	same 7.3.8-1~bpo13+1 "$(pick_version linux 7.3.8 7.3 <<<"$versions")"
	same 7.3.80-1 "$(pick_version linux 7.3.9 7.3 <<<"$versions" 2>said)"
	grep -q "no longer has linux 7.3.9" said
	same 1:10.0.14+ds-1 "$(pick_version qemu 10.0.13 10 <<<$'1:10.0.14+ds-1\n1:11.1.0+ds-1')"
	fails_with 1 "no linux 7.4" pick_version linux 7.4.1 7.4 <<<"$versions"
}

# A tree with neither git nor a plain name, as a tarball would give.
reads_user_tree() {
	local tree=$PWD/'my linux' paths before base patched
	list_series
	mapfile -t paths < <(comm -23 <(sed -n 's,^--- a/,,p' "${series[@]}" | sort -u) \
		<(sed -n '\,^--- /dev/null,{n;s,^+++ b/,,p}' "${series[@]}" | sort -u))
	mkdir "$tree"
	linux_git archive base "${paths[@]}" | tar -xC "$tree"
	echo mine >"$tree/mine"
	before=$(find "$tree" -printf '%p %T@\n')

	base=$(source_tree base "$tree")
	patched=$(source_tree patched "$tree")
	fails_with 128 "" has_series "$base"
	has_series "$patched"
	same mine "$(linux_git show "$patched:mine")"
	same "$before" "$(find "$tree" -printf '%p %T@\n')"

	# One that has the series is built as it is.
	linux_git archive "$patched" | tar -xC "$tree"
	same "$patched" "$(source_tree patched "$tree")"
	fails_with 1 "already has the series" source_tree base "$tree"
}

check "two runs at once make an entry once" in_private_cache makes_once
check "an interrupted entry is redone" in_private_cache redoes_interrupted
check "what a killed build wrote is not trusted" in_private_cache distrusts_killed_build
check "a dropped version falls back to its branch, and says so" falls_back
check "--tree reads a tree, adds the series if need be, and changes nothing" in_private_cache reads_user_tree
