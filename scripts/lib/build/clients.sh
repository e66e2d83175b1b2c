# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The guest's real clients: Debian's graphics and video drivers, and our programs that use them.

. "$root/scripts/lib/build/guest-root.sh"

client_build_packages=(glslang-tools)

# What the APIs' loaders open by hand.
client_drivers=("$guest_libraries"/{libEGL_mesa.so.0,libvulkan_intel{,_hasvk}.so,dri/{iHD,i965}_drv_video.so})
client_manifests=(usr/share/{glvnd/egl_vendor.d/50_mesa,vulkan/icd.d/intel{,_hasvk}_icd}.json)

unpack_client_packages() {
	local packages
	packages=$(with_libraries libegl1 libegl-mesa0 libopengl0 libva-drm2 mesa-{libgallium,vulkan-drivers} \
		{intel-media,i965}-va-driver | sort -u)
	# shellcheck disable=SC2086 # one name a line
	unpack_binaries "$1" $packages lib{egl,gl,va,vulkan}-dev
}

# Leaves root.cpio, the packages' versions, and in sdk/ the headers and libraries to build with.
make_drivers_root() {
	local apis=("$guest_libraries"/lib{EGL.so.1,OpenGL.so.0,va.so.2,va-drm.so.2,vulkan.so.1})
	mkdir "$1/packages"
	with_suite "$clients_suite" unpack_client_packages "$1/packages"
	say "assembling the guest's graphics and video drivers"
	cd "$1/packages"
	copy_with_libraries . ../root "${apis[@]}" "${client_drivers[@]}" "${client_manifests[@]}"
	install -Dt ../sdk/lib "${apis[@]}"
	mv usr/include ../sdk
	cp versions ..
	cd "$1"
	pack_cpio root >root.cpio
	rm -r root packages
}

# drivers_root: prints a directory with root.cpio. Unpack it before debian_root's, whose
# libraries are newer.
drivers_root() {
	local key
	key=$(recipe make_drivers_root unpack_client_packages copy_with_libraries |
		key_of "$clients_suite" "${client_drivers[@]}" "${client_manifests[@]}")
	cached "drivers-root-$key" make_drivers_root
}

# clients_root DEBIAN_ROOT DRIVERS_ROOT: prints a directory with root.cpio.
clients_root() {
	local tree key
	tree=$(source_tree patched)
	key=$({ recipe make_clients_root copy_program_sources &&
		contents igt-tests/{Makefile,clients,emulator_probe.h,lib,libigt} &&
		linux_git ls-tree -r "$tree" "${linux_inputs[@]}"; } | key_of "$1" "$2")
	cached "clients-root-$key" make_clients_root "$1" "$2" "$tree"
}

make_clients_root() {
	need_packages "${client_build_packages[@]}"
	copy_program_sources "$1/source" "$4"
	logged "building the guest's clients" make "-j$(nproc)" -C "$1/source" install-clients \
		IGT_LIB="$2" SDK="$3/sdk" LINUX=linux DESTDIR="$1/root"
	pack_cpio "$1/root" >"$1/root.cpio"
	rm -r "$1/root" "$1/source"
}
