# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# perf, built from a Linux tree. The binary runs in the guest and on the host.

. "$root/scripts/lib/fetch/linux-source.sh"

perf_inputs=(Makefile tools/{arch,build,include,lib,perf,scripts} arch/arm64/tools
	include/uapi/asm-generic/Kbuild scripts/{Kbuild.include,Makefile.asm-headers,syscall.tbl,syscallhdr.sh})

# Quick to build: no library but libtraceevent, and no CPU's event tables.
perf_features=(NO_{AIO,BABELTRACE2,BACKTRACE,CAPSTONE,DEMANGLE,JEVENTS,JVMTI,LIBBPF,LIBDEBUGINFOD}'=1'
	NO_{LIBDW,LIBELF,LIBLLVM,LIBNUMA,LIBPFM4,LIBPYTHON,LIBUNWIND,LIBZSTD,LZMA,RUST,SDT}'=1'
	NO_{PERF_READ_VDSO32,PERF_READ_VDSOX32,SHELLCHECK,SLANG,ZLIB}'=1')

# perf_for TREE: prints a directory with perf and root.cpio.
perf_for() {
	local key
	key=$({ recipe build_perf check_out_perf && linux_git ls-tree "$1" "${perf_inputs[@]}"; } | key_of "${perf_features[@]}")
	cached "perf-$key" make_perf "$1"
}

make_perf() { in_build_dir perf build_perf "$@"; }

# check_out_perf TREE: puts the part of TREE that perf needs in ./source.
check_out_perf() {
	local part version
	rm -f part.index part.index.lock
	part=$(
		export GIT_INDEX_FILE=$PWD/part.index
		linux_git ls-tree -r "$1" "${perf_inputs[@]}" | linux_git update-index --index-info
		linux_git write-tree
	)
	check_out "$part" "$PWD/source"
	version=$(sed -nE '1,5s/^(VERSION|PATCHLEVEL|SUBLEVEL) = //p' source/Makefile | paste -sd.)
	echo "#define PERF_VERSION \"$version\"" >source/PERF-VERSION-FILE
	mkdir -p objects
}

build_perf() {
	check_out_perf "$2"
	# DEBUG=1 is the only way to be rid of -O3, which takes twice as long.
	logged "building perf" make "-j$(nproc)" -C source/tools/perf -f Makefile.perf "O=$PWD/objects" \
		"${perf_features[@]}" DEBUG=1 EXTRA_CFLAGS=-Og WERROR=0 prefix=/usr "$PWD/objects/perf"
	strip -o "$1/perf" objects/perf
	install -D "$1/perf" "$1/root/usr/bin/perf"
	mkdir -p "$1/root/usr/libexec/perf-core/tests/shell"
	find source/tools/perf/tests/shell \( -name i915.sh -o -name timechart_input.sh \) \
		-exec cp -t "$1/root/usr/libexec/perf-core/tests/shell" {} +
	pack_cpio "$1/root" >"$1/root.cpio"
	rm -r "$1/root"
}
