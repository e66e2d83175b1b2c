# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# scripts/hardware with the guest's tests and their libraries, to run on any x86-64 Linux.

. "$root/scripts/lib/build/guest-root.sh"

# Prints the pack's directory.
hardware_pack() {
	local debian own key
	need_packages "${build_packages[@]}"
	need_linux_repo
	debian=$(debian_root)
	own=$(own_root "$debian")
	key=$({ contents scripts/hardware && recipe make_hardware_pack; } | key_of "$own")
	cached "hardware-$key" make_hardware_pack "$debian" "$own"
}

make_hardware_pack() {
	local programs
	mkdir "$1/root"
	cd "$1/root"
	cpio -id --quiet <"$2/root.cpio"
	cpio -id --quiet <"$3/root.cpio"
	programs=(usr/libexec/igt-gpu-tools/perf_pmu usr/local/bin/{perf_pmu_*,pmu-crosscheck})
	copy_with_libraries . ../needed "${programs[@]}" "$guest_libraries/libgcc_s.so.1"
	install -Dt ../programs "${programs[@]}" usr/local/bin/subtest-verdict
	install -Dt ../share -m 644 usr/local/share/splats
	cd "$1"
	mv "needed/$guest_libraries" libraries
	install "$root/scripts/hardware" .
	rm -r root needed
}

copy_hardware_pack() {
	local pack
	[[ ! -e $1 && ! -L $1 ]] || die "'$1' exists already"
	pack=$(hardware_pack)
	cp -RT -- "$pack" "$1"
	say "on the machine with the GPU, run '$1/hardware' as root"
}
