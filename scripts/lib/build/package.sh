# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Debian packages of the patched kernel and of perf. Both builds are incremental.

. "$root/scripts/lib/fetch/linux-source.sh"

# Those of the kernel's bindeb-pkg, and of packaging/debian/control.
mapfile -t package_build_packages < <(
	printf '%s\n' build-essential debhelper rsync zstd
	tr -d '\r' <"$root/packaging/debian/control" | sed -n '/^Build-Depends:/,/^$/p' | tr -s ', ' '\n' |
		grep -x '[a-z][a-z0-9.+-]*' | grep -vx debhelper-compat
)

# configure_like CONFIG [ONLY_LOADED_MODULES]
configure_like() {
	local configure=(make -s -C source O=../objects)
	mkdir -p objects
	cat -- "$1" "$root/kernel-config/pmu.config" | tr -d '\r' >objects/.config
	# The keys are files that only the distribution has. Debug information takes 20 GB.
	source/scripts/config --file objects/.config --set-str LOCALVERSION -pmu --disable LOCALVERSION_AUTO \
		--set-str SYSTEM_TRUSTED_KEYS '' --set-str SYSTEM_REVOCATION_KEYS '' \
		--set-str MODULE_SIG_KEY certs/signing_key.pem --enable DEBUG_INFO_NONE \
		--disable DEBUG_INFO_DWARF_TOOLCHAIN_DEFAULT --disable DEBUG_INFO_DWARF4 --disable DEBUG_INFO_DWARF5
	logged "configuring the kernel" "${configure[@]}" olddefconfig
	[[ -z $2 ]] || logged "leaving out modules that are not loaded" "${configure[@]}" \
		LMC_KEEP=drivers/gpu/drm/i915:drivers/usb:drivers/hid:fs localmodconfig
	grep -q '^CONFIG_DRM_I915=' objects/.config || die "'$1' gives a kernel without i915"
}

# package_kernel DIR TREE CONFIG [ONLY_LOADED_MODULES]
package_kernel() {
	check_out "$2" "$PWD/source"
	configure_like "$3" "$4"
	rm -f ./*.deb
	logged "building the kernel's packages" make "-j$(nproc)" -C source O=../objects bindeb-pkg
	# Not linux-libc-dev, which would replace the distribution's.
	find . -maxdepth 1 \( -name 'linux-image-*.deb' -o -name 'linux-headers-*.deb' \) -exec cp -t "$1" {} +
}

# package_perf DIR TREE
package_perf() {
	local version
	check_out "$2" "$PWD/source"
	version=$(make -s -C source kernelversion)
	rm -rf package/debian ./*.deb
	mkdir -p package
	cp -r "$root/packaging/." package
	cd package
	cat >debian/changelog <<-END
		perf-i915 (${version/-/\~}+$(date -u +%Y%m%d%H%M)) unstable; urgency=medium

		  * Linux $version with the i915 PMU series.

		 -- $(sed -n 's/^Maintainer: //p' debian/control)  $(date -R)
	END
	logged "building perf's package" env LINUX="${PWD%/*}/source" dpkg-buildpackage -b -uc --no-pre-clean
	cp ../*.deb "$1"
}
