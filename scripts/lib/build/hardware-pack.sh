# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# scripts/hardware with the guest's tests and their libraries, to run on any x86-64 Linux.

. "$root/scripts/lib/build/clients.sh"

# Prints the pack's directory.
hardware_pack() {
	local debian own drivers clients key
	need_packages "${build_packages[@]}"
	need_linux_repo
	debian=$(debian_root)
	own=$(own_root "$debian")
	drivers=$(drivers_root)
	clients=$(clients_root "$debian" "$drivers")
	key=$({ contents scripts/hardware && recipe make_hardware_pack pack_clients; } | key_of "$own" "$clients")
	cached "hardware-$key" make_hardware_pack "$drivers" "$clients" "$debian" "$own"
}

# In the guest's root. drivers/ gets what only the clients need.
pack_clients() {
	local library
	copy_with_libraries . ../for-clients usr/local/bin/perf_pmu_clients "${client_drivers[@]}"
	mv "../for-clients/$guest_libraries" ../drivers
	for library in "../needed/$guest_libraries"/*; do
		rm -f "../drivers/${library##*/}"
	done
	install -Dt ../drivers/egl -m 644 usr/share/glvnd/egl_vendor.d/*
	install -Dt ../drivers/vulkan -m 644 usr/share/vulkan/icd.d/*
	install -Dt ../programs usr/local/bin/perf_pmu_clients
	rm -r ../for-clients
}

# make_hardware_pack DIR DRIVERS_ROOT CLIENTS_ROOT DEBIAN_ROOT OWN_ROOT
make_hardware_pack() {
	local programs layer
	mkdir "$1/root"
	cd "$1/root"
	for layer in "$2" "$4" "$5"; do
		cpio -idu --quiet <"$layer/root.cpio"
	done
	programs=(usr/libexec/igt-gpu-tools/perf_pmu usr/local/bin/{perf_pmu_*,pmu-crosscheck})
	copy_with_libraries . ../needed "${programs[@]}" "$guest_libraries/libgcc_s.so.1"
	install -Dt ../programs "${programs[@]}" usr/local/bin/subtest-verdict
	install -Dt ../share -m 644 usr/local/share/splats
	cpio -idu --quiet <"$3/root.cpio"
	pack_clients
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
