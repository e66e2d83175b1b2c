# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A whole Debian 13 in a directory, to run commands in and to boot. It needs root.

. "$root/scripts/lib/build/guc-firmware.sh"
. "$root/scripts/lib/build/qemu.sh"
. "$root/scripts/lib/guest/arguments.sh"

# make_debian DIR PACKAGE...
make_debian() {
	local packages="apt ${*:2}"
	need_packages mmdebstrap
	apt-config dump --no-empty Acquire::Check-Valid-Until Acquire::http::Proxy >"$1/apt.conf"
	# If it is killed, its mounts must not stay in the cache.
	logged "making a Debian 13" unshare --mount mmdebstrap --variant=apt --aptopt="$1/apt.conf" \
		--include="${packages// /,}" trixie "$1/root" "deb ${DEBIAN_MIRROR:-$(debian_mirror)} trixie main"
}

# in_debian DIR SCRIPT: in its /root.
in_debian() {
	env -i HOME=/root PATH=/usr/sbin:/usr/bin DEBIAN_FRONTEND=noninteractive \
		unshare --pid --kill-child --mount-proc --root="$1" --wd=/root bash -ec "$2"
}

# boot_debian DIR RELEASE SCRIPT: with that installed kernel, on adln beside dg2. Prints what SCRIPT does.
boot_debian() {
	local qemu firmware
	qemu=$(qemu_dir)
	firmware=$(guc_firmware)
	cpio -idu --quiet -D "$1" <"$firmware/root.cpio"
	cp "$3" "$1/root/script"
	cat >"$1/etc/systemd/system/script.service" <<-END
		[Unit]
		Requires=multi-user.target
		After=multi-user.target
		SuccessAction=poweroff-force
		FailureAction=poweroff-force
		[Service]
		Type=oneshot
		ExecStart=sh -c 'HOME=/root bash -e /root/script >/dev/ttyS1 2>&1; echo "status \$? " >/dev/ttyS1'
	END
	PATH=$PATH:/sbin mke2fs -q -t ext4 -d "$1" disk 3G >&2
	# The initrd is Debian's own, and the stand-in firmware follows it.
	cat "$firmware/root.cpio" "$1/boot/initrd.img-$2" >initrd
	timeout 3000 "$qemu/qemu-system-x86_64" -L "$qemu/firmware" -M q35 -cpu Nehalem,+rdrand -m 2G \
		-accel tcg -icount shift=0 -nodefaults -nic none -display none -no-reboot \
		-drive if=none,id=disk,format=raw,file=disk -device ide-hd,drive=disk \
		-device i915-gpu,platform=adln,addr=2.0,bios-locks-wopcm=on \
		-device i915-gpu,platform=dg2,addr=3.0,bios-locks-wopcm=on \
		-serial file:log -serial file:said -kernel "$1/boot/vmlinuz-$2" -initrd initrd \
		-append "root=/dev/sda rw panic=-1 systemd.unit=script.service $emulated_arguments" >&2
	rm disk
	tr -d '\r' <said
}
