# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# An emulated UEFI PC with a screen, a USB keyboard and ./stick. Its kernel logs to ./serial.

. "$root/scripts/lib/build/qemu.sh"
. "$root/scripts/lib/guest/arguments.sh"

make_ovmf() { with_suite "$boot_suite" unpack_binaries "$1" ovmf; }

# switch_on ARGUMENTS [QEMU_OPTION...]: the boot loader adds the arguments, so the stick is as it was built.
switch_on() {
	local qemu ovmf
	qemu=$(qemu_dir)
	ovmf=$(cached "ovmf-$boot_suite" make_ovmf)/usr/share/OVMF
	rm -f keyboard && mkfifo keyboard && : >serial
	"$qemu/qemu-system-x86_64" -L "$qemu/firmware" -M q35 -cpu Nehalem,+rdrand -m 2G \
		-accel tcg -icount shift=0 -nodefaults -nic none -display none -no-reboot \
		-drive "if=pflash,format=raw,readonly=on,file=$ovmf/OVMF_CODE_4M.fd" \
		-smbios "type=11,value=io.systemd.boot.kernel-cmdline-extra=$emulated_arguments ${1//,/,,}" \
		-smbios type=1,serial=SERIAL-OF-THE-PC \
		-device bochs-display,addr=1.0,romfile= -device qemu-xhci,addr=8.0 -device usb-kbd \
		-drive if=none,id=stick,format=raw,file=stick -device usb-storage,drive=stick,serial=SERIAL-OF-THE-STICK \
		-serial file:serial -monitor stdio "${@:2}" <>keyboard >/dev/null 2>qemu.log &
	pc=$!
	trap 'cut_power 2>/dev/null || true' EXIT
}

cut_power() { kill -KILL "$pc" && ! wait "$pc"; }

# await TEXT [TIMES]: in the kernel's log.
await() {
	local deadline=$((SECONDS + 1800))
	until (($(grep -acF -- "$1" serial) >= ${2:-1})); do
		if ! kill -0 "$pc" || ((SECONDS > deadline)); then
			tail -n 40 serial qemu.log
			return 1
		fi
		sleep 0.2
	done
}

# type_line TEXT
type_line() {
	local -A key_names=([' ']=spc [/]=slash ['>']=shift-dot [-]=minus [S]=shift-s [$'\n']=ret)
	local key
	while IFS= read -rN1 key; do
		echo "sendkey ${key_names[$key]:-$key} 20" >keyboard
		sleep 0.2
	done <<<"$1"
}

# From the menu, through the shell that it offers. Leaves ./screen.
read_screen() {
	type_line s
	type_line 'cat /dev/vcs1 >/dev/ttyS0'
	await 'cat /dev/vcs1'
	grep -aF 'cat /dev/vcs1' serial | sed 's/   */\n/g' | tee screen
}
