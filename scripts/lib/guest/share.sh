# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The directory shared with the guest. It travels as an archive each way, because
# live file I/O would let the host's timing into the guest's.

share_limit_mib=256

check_share() {
	[[ -d $1 ]] || bad_usage "--share: '$1' is not a directory"
	(($(du -sm --apparent-size -- "$1/" | cut -f1) <= share_limit_mib)) ||
		bad_usage "--share: '$1' holds more than $share_limit_mib MiB"
}

# fingerprints DIR: a sorted, NUL-terminated record for each name: its state, a tab, its path.
fingerprints() {
	(cd -- "$1" && find . -mindepth 1 \( -type d -o -type l \) -printf '%y\t%p\0' -o \
		-type f -printf '%m\t%p\0' -exec sha256sum -z {} +) |
		sed -z 's/^\([0-9a-f]\{64\}\)  /\1\t/' | LC_ALL=C sort -z
}

paths_of() { cut -z -f2- "$@" | LC_ALL=C sort -zu; }

# return_share ARCHIVE SENT DIR: repeats in DIR what the guest did to the copy of it
# that the fingerprints in SENT describe. The rest of DIR is left alone.
return_share() {
	local back=$1.files path
	mkdir "$back"
	tar -xmf "$1" -C "$back" --no-same-owner
	fingerprints "$back" >"$back.list"

	LC_ALL=C comm -z23 <(paths_of "$2") <(paths_of "$back.list") | LC_ALL=C sort -zr |
		while IFS= read -rd '' path; do
			rm -df -- "$3/$path" || say "could not remove '$3/$path'"
		done
	{
		LC_ALL=C comm -z13 "$2" "$back.list"
		# A link's target is not in its fingerprint.
		grep -z '^l' "$back.list" || true
	} | paths_of | tar -cC "$back" --null --no-recursion -T - | tar -xC "$3" --no-same-owner
}
