# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The guest's files: Debian's programs, and our own.

. "$root/scripts/lib/fetch/linux-source.sh"

guest_libraries=usr/lib/x86_64-linux-gnu

# Prints a directory with root.cpio, libigt.so.0 and the packages' versions.
debian_root() {
	local key
	key=$(recipe make_debian_root unpack_guest_packages copy_with_libraries | key_of "$igt_version" "$guest_suite")
	cached "debian-root-$key" make_debian_root
}

unpack_guest_packages() {
	local version packages
	version=$(apt-cache "${apt_options[@]}" show igt-gpu-tools | sed -n 's/^Version: //p' |
		pick_version IGT "$igt_version" "$igt_branch")
	packages=$(with_libraries igt-gpu-tools{,-tests}"=$version" bash busybox-static coreutils libtraceevent1 util-linux)
	# shellcheck disable=SC2086 # one name a line
	unpack_binaries "$1" $packages
}

# copy_with_libraries FROM TO PATH...
copy_with_libraries() {
	local wanted_files=("${@:3}") file library
	for ((file = 0; file < ${#wanted_files[@]}; file++)); do
		install -D "$1/${wanted_files[file]}" "$2/${wanted_files[file]}"
		for library in $(readelf -d "$1/${wanted_files[file]}" 2>/dev/null | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'); do
			[[ " ${wanted_files[*]} " == *" $guest_libraries/$library "* ]] || wanted_files+=("$guest_libraries/$library")
		done
	done
}

make_debian_root() {
	local applet programs
	mkdir "$1/packages"
	with_suite "$guest_suite" unpack_guest_packages "$1/packages"
	say "assembling the guest"
	cd "$1/packages"
	# libgcc_s is loaded by hand, when a thread is cancelled. perf needs
	# libtraceevent, and its tests need bash and GNU's mktemp.
	mapfile -t programs < <(find usr/libexec/igt-gpu-tools -maxdepth 1 -type f)
	copy_with_libraries . ../root "${programs[@]}" usr/bin/{bash,busybox,intel_gpu_top,mktemp} \
		usr/sbin/rtcwake "$guest_libraries"/{libgcc_s,libtraceevent}.so.1
	cp versions "$guest_libraries/libigt.so.0" "$1"

	cd "$1/root"
	mkdir -p dev etc proc root run sys tmp
	chmod 1777 tmp
	mv usr/sbin/rtcwake usr/bin
	ln -s usr/bin bin
	ln -s usr/bin sbin
	ln -s usr/lib lib
	ln -s "$guest_libraries" lib64
	for applet in $(usr/bin/busybox --list); do
		[[ -e usr/bin/$applet ]] || ln -s busybox "usr/bin/$applet"
	done
	printf '%s\n' root:x:0:0::/root:/bin/sh nobody:x:65534:65534::/:/bin/sh >etc/passwd

	cd "$1"
	pack_cpio root >root.cpio
	rm -r root packages
}

# The part of the patched tree that our programs are built with.
linux_inputs=(include/uapi/drm/{drm,drm_mode,i915_drm}.h include/uapi/linux/bits.h
	tools/testing/selftests/{kselftest.h,kselftest_harness.h,perf_events})

# own_root DEBIAN_ROOT: prints a directory with root.cpio.
own_root() {
	local tree key
	tree=$(source_tree patched)
	key=$({ recipe make_own_root copy_program_sources &&
		contents igt-tests | grep -v ' igt-tests/\(clients/\|emulator/\|expectations/\|image/\|.*\.txt$\)' &&
		linux_git ls-tree -r "$tree" "${linux_inputs[@]}"; } | key_of "$1")
	cached "own-root-$key" make_own_root "$1" "$tree"
}

# copy_program_sources DIR TREE: make cannot work in a checkout whose path has spaces.
copy_program_sources() {
	mkdir -p "$1/linux"
	cp -r "$root/igt-tests/." "$1"
	linux_git archive "$2" "${linux_inputs[@]}" | tar -xC "$1/linux"
	# The one header outside drm/ that may be missing from the host's.
	mv "$1/linux/include/uapi/linux" "$1/linux/include/uapi/drm"
}

make_own_root() {
	copy_program_sources "$1/source" "$3"
	logged "building the guest's programs" make "-j$(nproc)" -C "$1/source" \
		IGT_LIB="$2" LINUX=linux DESTDIR="$1/root"
	pack_cpio "$1/root" >"$1/root.cpio"
	rm -r "$1/root" "$1/source"
}
