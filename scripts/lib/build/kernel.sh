# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Guest kernels. The trees of one flavour share a build directory, so the second is quick.

. "$root/scripts/lib/fetch/linux-source.sh"

export CCACHE_DIR=$cache/ccache CCACHE_DEPEND=1

# Nothing of the build machine goes into the image, so results repeat on another.
kernel_make=(make "-j$(nproc)" ARCH=x86_64 "CC=ccache gcc" KBUILD_BUILD_USER=guest
	KBUILD_BUILD_HOST=guest KBUILD_BUILD_VERSION=1 KBUILD_BUILD_TIMESTAMP=2026-01-01)

# kernel_for TREE FLAVOUR: prints a directory with bzImage, vmlinux and modules.cpio.
# A flavour other than "guest" adds kernel-config/FLAVOUR.config, and FLAVOUR.patch if there is one.
kernel_for() {
	local tree=$1 fragments=(kernel-config/{pmu,guest}.config) patch=$root/kernel-config/$2.patch key
	[[ $2 == guest ]] || fragments+=("kernel-config/$2.config")
	[[ ! -f $patch ]] || tree=$(with_patches "$tree" "$patch")
	key=$({ recipe build_kernel configure_kernel && contents "${fragments[@]}" && kernel_inputs "$tree"; } |
		key_of "${kernel_make[@]:2}")
	cached "kernel-$2-$key" make_kernel "$tree" "$2" "${fragments[@]}"
}

# kernel_inputs TREE: all but what cannot change the image, such as perf and the manual.
kernel_inputs() { linux_git ls-tree "$1" . tools/ | grep -vP '\t(Documentation|tools/perf|tools/testing)$'; }

make_kernel() { in_build_dir "linux-$3" build_kernel "$@"; }

# configure_kernel OBJECTS FRAGMENT...: tinyconfig plus the fragments, for ./source.
configure_kernel() {
	local unmet configure=("${kernel_make[@]}" -s -C source "O=../$1" KCONFIG_CONFIG=.config.new)
	mkdir -p "$1"
	(cd "$root" && cat "${@:2}") | tr -d '\r' >wanted.config
	"${configure[@]}" tinyconfig >/dev/null
	cat wanted.config >>"$1/.config.new"
	# It warns of each option that a fragment overrides.
	"${configure[@]}" olddefconfig >/dev/null 2>&1 || die "this kernel cannot be configured"
	cmp -s "$1/.config.new" "$1/.config" || cp "$1/.config.new" "$1/.config"
	unmet=$(grep '^CONFIG_' wanted.config | tac | sort -sut= -k1,1 | grep -vxFf "$1/.config" || true)
	[[ -z $unmet ]] || die "this kernel cannot be configured with: ${unmet//$'\n'/ }"
}

build_kernel() {
	check_out "$2" "$PWD/source"
	configure_kernel objects "${@:4}"
	# ccache does not see what these two take in with .incbin, and would give an older kernel.
	logged "building the $3 kernel" "${kernel_make[@]}" -C source O=../objects bzImage modules \
		AFLAGS_{,rm}piggy.o="-DCACHE_ENTRY=${1##*/}"
	logged "installing the $3 kernel's modules" "${kernel_make[@]}" -C source O=../objects \
		INSTALL_MOD_PATH="$1/root/usr" DEPMOD="$(PATH=$PATH:/sbin:/usr/sbin command -v depmod)" modules_install
	rm "$1"/root/usr/lib/modules/*/build
	cp objects/arch/x86/boot/bzImage objects/vmlinux "$1"
	find objects -name '*.gcno' -exec cp -t "$1" {} +
	pack_cpio "$1/root" >"$1/modules.cpio"
	rm -r "$1/root"
}
