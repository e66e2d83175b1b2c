# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# QEMU with our GPU, and the firmware that boots it.

. "$root/scripts/lib/fetch/debian.sh"
. "$root/scripts/lib/fetch/versions.sh"

qemu_build=qemu-$qemu_version

# The folders of the emulator, from the top layer down, as paths in the checkout.
emulator_layers() { xargs printf 'igt-tests/emulator/%s\n' <"$root/igt-tests/emulator/layers.txt"; }

# The C files of the emulator that do not need QEMU, each ended by a NUL.
emulator_core() {
	local layer
	for layer in $(emulator_layers | grep -v '/qemu$'); do
		printf '%s\0' "$root/$layer"/*.c
	done
}

mapfile -t emulator_sources < <(printf '%s\n' igt-tests/emulator{_probe.h,/meson.build} && emulator_layers)

# Prints a directory with qemu-system-x86_64 and firmware/.
qemu_dir() {
	local key
	key=$({ recipe build_qemu patch_qemu && contents "${emulator_sources[@]}"; } | key_of "$qemu_version")
	cached "qemu-$key" make_qemu
}

make_qemu() { in_build_dir "$qemu_build" build_qemu "$1"; }

# Debian 12's meson is too old, so QEMU's own suite provides it, uninstalled.
make_qemu_tools() { with_suite "$qemu_suite" unpack_binaries "$1" meson python3-pycotap seabios; }

make_qemu_source() { with_suite "$qemu_suite" unpack_source "$1" qemu "$qemu_version" "$qemu_branch"; }

# Copies only the files that changed, so that ninja rebuilds only those.
copy_emulator() {
	local file
	(cd "$root" && find "${emulator_sources[@]}" -type f) | while read -r file; do
		install -C -D -m 644 "$root/$file" "$1/${file#igt-tests/}"
	done
}

# patch_qemu UPSTREAM: fills source/ with links to it. patch replaces a link, and so leaves
# the original as it is. What it changes keeps the age of the patch, so builds stay incremental.
patch_qemu() {
	local patched
	install -C -m 644 "$root/igt-tests/emulator/qemu/qemu.patch" qemu.patch
	mapfile -t patched < <(sed -n 's,^+++ b/,source/,p' qemu.patch)
	rm -f "${patched[@]}"
	cp -alf "$1/." source
	logged "patching QEMU" patch -d source -p1 --force --no-backup-if-mismatch -i ../qemu.patch
	touch -r qemu.patch "${patched[@]}"
}

build_qemu() {
	local tools source
	tools=$(cached "qemu-tools-$qemu_suite" make_qemu_tools)
	source=$(cached "qemu-upstream-$qemu_version" make_qemu_source)
	export PYTHONPATH=$tools/usr/lib/python3/dist-packages PYTHONDONTWRITEBYTECODE=1

	mkdir -p source objects roms "$1/firmware"
	patch_qemu "$source"
	copy_emulator source/hw/i915

	cd objects
	[[ -f build.ninja ]] || logged "configuring QEMU" ../source/configure \
		--python=/usr/bin/python3 --target-list=x86_64-softmmu --enable-tcg \
		--without-default-features --without-default-devices --with-devices-x86_64=i915 \
		--disable-{fdt,docs,install-blobs,download,debug-info,werror,qom-cast-debug}
	logged "building QEMU" ninja "-j$(nproc)" qemu-system-x86_64
	cp qemu-system-x86_64 "$1"

	cd ../roms
	printf '%s\n' TOPSRC_DIR=../source CC=gcc OBJCOPY=objcopy PYTHON=/usr/bin/python3 >config.mak
	logged "building QEMU's boot ROMs" make -f ../source/pc-bios/optionrom/Makefile \
		linuxboot_dma.bin kvmvapic.bin
	cp ./*.bin "$tools/usr/share/seabios/bios-256k.bin" "$1/firmware"
}
