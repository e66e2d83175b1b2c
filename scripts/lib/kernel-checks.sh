# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Compiling only the kernel files that the series touches, with every warning on.

# The kernel needs a newer sparse than Debian 12's, and that needs its own C library.
make_sparse() {
	with_suite "$guest_suite" unpack_binaries "$1" sparse libc6
	cat >"$1/sparse" <<-END
		#!/bin/sh
		libraries=\${0%/*}/$guest_libraries
		exec "\$libraries/ld-linux-x86-64.so.2" --library-path "\$libraries" "\${0%/*}/usr/bin/sparse" "\$@"
	END
	chmod +x "$1/sparse"
}

# touched_objects TREE: the objects of the C files that the series touches and TREE has.
touched_objects() {
	local paths
	list_series
	mapfile -t paths < <(sed -nE 's,^\+\+\+ b/((drivers|kernel)/.*\.c)\r?$,\1,p' "${series[@]}" | sort -u)
	linux_git ls-tree --name-only "$1" "${paths[@]}" | sed 's/c$/o/'
}

# compile_touched TREE ARCH [MAKE_ARGUMENT...]: a compiler warning fails it.
compile_touched() { in_build_dir linux-check compile_touched_here "$@"; }

compile_touched_here() {
	local objects=objects-$2 targets
	mapfile -t targets < <(touched_objects "$1")
	check_out "$1" "$PWD/source"
	if [[ $2 == i386 ]]; then
		kernel_make+=(ARCH=i386)
		grep -v '^CONFIG_64BIT\|^CONFIG_NR_CPUS' "$root/kernel-config/guest.config" >i386.config
		configure_kernel "$objects" kernel-config/pmu.config "$PWD/i386.config"
	else
		configure_kernel "$objects" kernel-config/{pmu,guest}.config
	fi
	"${kernel_make[@]}" -s -C source "O=../$objects" W=1 KCFLAGS=-Werror "${@:3}" "${targets[@]}"
}
