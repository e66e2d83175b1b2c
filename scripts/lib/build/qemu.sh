# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# QEMU with our GPU, and the firmware that boots it.

. "$root/scripts/lib/fetch/debian.sh"
. "$root/scripts/lib/fetch/versions.sh"

emulator_sources=(igt-tests/emulator_probe.h igt-tests/emulator/{meson.build,core,qemu})
qemu_build=qemu-$qemu_version

# Prints a directory with qemu-system-x86_64 and firmware/.
qemu_dir() {
	local key
	key=$({ recipe build_qemu hook hook_machine && contents "${emulator_sources[@]}"; } | key_of "$qemu_version")
	cached "qemu-$key" make_qemu
}

make_qemu() { in_build_dir "$qemu_build" build_qemu "$1"; }

# Debian 12's meson is too old, so QEMU's own suite provides it, uninstalled.
make_qemu_tools() { with_suite "$qemu_suite" unpack_binaries "$1" meson python3-pycotap seabios; }

make_qemu_source() {
	with_suite "$qemu_suite" unpack_source "$1" qemu "$qemu_version" "$qemu_branch"
	cd "$1"
	# Debian strips blobs that pc-bios names; the tests only slow configure down.
	sed -i "/^subdir('pc-bios')/d; /^subdir('tests')/d" meson.build
	echo "subdir('i915/emulator')" >>hw/meson.build
	printf 'CONFIG_%s=y\n' Q35 IVSHMEM_DEVICE >configs/devices/x86_64-softmmu/i915.mak
}

# Copies only the files that changed, so that ninja rebuilds only those.
copy_emulator() {
	local file
	(cd "$root" && find "${emulator_sources[@]}" -type f) | while read -r file; do
		install -C -D -m 644 "$root/$file" "$1/${file#igt-tests/}"
	done
}

# hook FILE SED_SCRIPT: sed replaces the link, and so leaves the original as it is.
hook() {
	sed -i "$2" "source/$1"
	[[ $(grep -c 'i915 hook' "source/$1") == 1 ]] || die "this QEMU's $1 is not as expected"
	sed -i '/^#include "qemu\/osdep.h"/a #include "hw/i915/emulator/qemu/machine.h"' "source/$1"
}

hook_machine() {
	hook target/i386/tcg/system/misc_helper.c '/^void helper_rdmsr/,/^}/ { /^        .. XXX: exception?/ {
		n; s,0;,i915_machine_read_msr(env->regs[R_ECX]); /* i915 hook */, } }'
	# Only an I/O instruction may look at the virtual clock.
	hook target/i386/tcg/emit.c.inc 's,gen_helper_rdmsr(,translator_io_start(\&s->base); /* i915 hook */ &,'
	hook hw/rtc/mc146818rtc.c '/if (s->cmos_data.RTC_REG_B. & REG_B_AIE)/ s,$, i915_machine_rtc_alarm(); /* i915 hook */,'
}

build_qemu() {
	local tools source
	tools=$(cached "qemu-tools-$qemu_suite" make_qemu_tools)
	source=$(cached "qemu-source-$qemu_version" make_qemu_source)
	export PYTHONPATH=$tools/usr/lib/python3/dist-packages PYTHONDONTWRITEBYTECODE=1

	# Links, not copies; cp leaves alone those that are there.
	mkdir -p source objects roms "$1/firmware"
	cp -alf "$source/." source
	hook_machine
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
