# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Stand-ins for the GuC's and the HuC's firmware. They are for the emulator alone.

. "$root/scripts/lib/build/cache.sh"

# Prints a directory with root.cpio.
guc_firmware() {
	local key
	key=$({ recipe make_guc_firmware && contents igt-tests/emulator/firmware; } | key_of)
	cached "guc-firmware-$key" make_guc_firmware
}

make_guc_firmware() {
	gcc -o "$1/stand-ins" "$root/igt-tests/emulator/firmware/stand-ins.c"
	mkdir -p "$1/root/usr/lib/firmware/i915"
	(cd "$1/root/usr/lib/firmware/i915" && "$1/stand-ins")
	pack_cpio "$1/root" >"$1/root.cpio"
	rm -r "$1/root" "$1/stand-ins"
}
