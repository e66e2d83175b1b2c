# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The cache: each product is a directory named after its inputs, whole or absent.

cache=$(realpath -m -- "${XDG_CACHE_HOME:-$HOME/.cache}/i915-pmu")

# Linux and QEMU refuse to build under a path with spaces, colons and the like.
if [[ $cache == *[^[:alnum:]/._+-]* ]]; then
	plain_cache=/var/tmp/i915-pmu-$UID-$(cksum <<<"$cache" | cut -d' ' -f1)
	if mkdir -m 700 "$plain_cache" 2>/dev/null; then
		say "Linux cannot be built under '$cache'; using $plain_cache"
	fi
	[[ -O $plain_cache && ! -L $plain_cache ]] || die "$plain_cache is not yours; set XDG_CACHE_HOME"
	cache=$plain_cache
fi

# key_of WORD...: a short hash of the words and of standard input.
key_of() { { printf '%s\0' "$@" && cat; } | sha256sum | cut -c1-16; }

# contents PATH...: names and contents of the files under these paths of the checkout.
contents() { (cd "$root" && find "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum); }

# recipe FUNCTION...: their code, so that a key ignores comments and the file's name.
recipe() { declare -f "$@"; }

# locked NAME COMMAND...: one at a time. Children inherit the lock, so a build
# that outlives a killed script still holds it.
locked() {
	mkdir -p "$cache/locks"
	(
		if ! flock -n 9; then
			say "waiting for another run ($1)"
			flock 9
		fi
		"${@:2}"
	) 9>"$cache/locks/$1"
}

# cached NAME MAKER ARG...: prints the directory NAME, which "MAKER DIR ARG..."
# fills if it is absent. Assign the result ("x=$(cached ...)"), or errors are lost.
cached() {
	[[ -d $cache/$1 ]] || locked "$1" fill_cache_entry "$@" >&2
	[[ -d $cache/$1 ]] && printf '%s\n' "$cache/$1"
}

fill_cache_entry() {
	local entry=$cache/$1
	[[ ! -d $entry ]] || return 0
	rm -rf "$entry.part"
	mkdir "$entry.part"
	"$2" "$entry.part" "${@:3}"
	sync -f "$entry.part"
	mv "$entry.part" "$entry"
}

# in_build_dir NAME COMMAND...: runs COMMAND in a directory that is kept between
# builds, to make them incremental. make trusts any file that is new enough, so
# whatever an interrupted build wrote is removed first.
in_build_dir() { locked "build-$1" resume_build "$cache/build/$1" "${@:2}"; }

resume_build() {
	local unfinished=$1.unfinished
	mkdir -p "$1"
	cd "$1"
	[[ ! -e $unfinished ]] || find . ! -type d -newer "$unfinished" -delete
	touch "$unfinished"
	"${@:2}"
	rm "$unfinished"
}

# logged TITLE COMMAND...: keeps COMMAND's output in a log, shows progress, and
# shows the end of the log if it fails. COMMAND is a program, not a function.
logged() {
	local title=$1 log=$cache/logs/${1//[^[:alnum:].]/-}.log line lines=0 next=$((SECONDS + 30))
	mkdir -p "$cache/logs"
	say "$title"
	"${@:2}" </dev/null 2>&1 | tee "$log" | while IFS= read -r line; do
		lines=$((lines + 1))
		if ((SECONDS >= next)); then
			say "$title: step $lines: ${line:0:60}"
			next=$((SECONDS + 30))
		fi
	done || {
		# A build that failed, unlike one that was killed, has cleaned up after itself.
		((PIPESTATUS[0] == 0 || PIPESTATUS[0] > 128)) || rm -f "${unfinished:-}"
		tail -n 40 "$log" >&2
		die "$title failed; the whole log is $log"
	}
}

# pack_cpio DIR: an initramfs whose bytes depend on the names and contents alone.
pack_cpio() {
	find "$1" -exec touch -h -d @0 {} +
	(cd "$1" && find . -mindepth 1 -print0 | LC_ALL=C sort -z |
		cpio -0 -o -H newc -R 0:0 --reproducible --quiet)
}
