# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The disk of scripts/image: one FAT partition with a boot loader, two kernels and the tests.

. "$root/scripts/lib/build/clients.sh"
. "$root/scripts/lib/build/kernel.sh"
. "$root/scripts/lib/build/perf.sh"

image_packages=(fdisk mtools)

# A stick that is sold as 512 MB holds 488 MiB.
image_mib=480

make_boot_loader() { with_suite "$boot_suite" unpack_binaries "$1" systemd-boot-efi; }

make_intel_firmware() {
	apt_component=non-free-firmware with_suite "$boot_suite" unpack_binaries "$1" firmware-intel-graphics
}

# tests_initrd FIRMWARE: the guest's root, with the image's start-up and the real firmware.
tests_initrd() {
	local tree debian drivers own clients perf
	tree=$(source_tree patched "$user_tree")
	debian=$(debian_root)
	drivers=$(drivers_root)
	own=$(own_root "$debian")
	clients=$(clients_root "$debian" "$drivers")
	perf=$(perf_for "$tree")
	install -Dt root "$root/igt-tests/image/init"
	install -Dt root/usr/local/bin "$root"/igt-tests/image/{menu,test-to-stick,why-no-gpu} "$root/scripts/hardware"
	mkdir -p root/usr/lib/firmware
	cp -RL "$1/usr/lib/firmware/i915" root/usr/lib/firmware
	cat {"$debian","$drivers"}/versions >files/licences/packages.txt
	{ cat {"$drivers","$clients","$debian","$own","$perf"}/root.cpio && pack_cpio root; } | lz4 -l -q >files/linux/tests.lz4
}

# add_kernel NAME patched|base TITLE
add_kernel() {
	local tree kernel
	tree=$(source_tree "$2" "$user_tree")
	kernel=$(kernel_for "$tree" image)
	cp "$kernel/bzImage" "files/linux/$1.efi"
	cp "$kernel/modules.cpio" "files/linux/$1.cpio"
	cat >"files/loader/entries/$1.conf" <<-END
		title $3
		linux /linux/$1.efi
		initrd /linux/$1.cpio
		initrd /linux/tests.lz4
		options quiet kernel=$1
	END
}

# make_image: leaves ./disk.
make_image() {
	local loader firmware
	loader=$(cached "boot-loader-$boot_suite" make_boot_loader)
	firmware=$(cached "intel-firmware-$boot_suite" make_intel_firmware)
	mkdir -p files/{EFI/BOOT,licences,linux,loader/entries,reports}
	cp "$loader/usr/lib/systemd/boot/efi/systemd-bootx64.efi" files/EFI/BOOT/BOOTX64.EFI
	cp "$firmware/usr/share/doc/firmware-intel-graphics/copyright" files/licences/intel-firmware.txt
	cp "$root/igt-tests/image/README.txt" files
	printf '%s\n' 'default patched.conf' 'timeout 5' 'auto-entries no' >files/loader/loader.conf
	add_kernel patched patched "Test the patched kernel"
	add_kernel unpatched base "Test the unpatched kernel, to compare"
	tests_initrd "$firmware"

	truncate -s "${image_mib}M" disk
	# Firmware starts from any FAT partition of a stick, and Windows and macOS hide one of EFI's own type.
	echo 'start=1MiB, type=c' | PATH=$PATH:/sbin sfdisk -q disk
	mformat -i disk@@1M -F -H 2048 -v I915-PMU ::
	mcopy -i disk@@1M -s files/* ::
}
