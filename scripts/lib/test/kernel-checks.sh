# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Compiling only the kernel files that the series touches, with every warning on.

. "$root/scripts/lib/build/guest-root.sh"
. "$root/scripts/lib/build/kernel.sh"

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

# edited_tree TREE SED_SCRIPT PATH...: the id of TREE with these files edited.
edited_tree() {
	local path id
	local -x GIT_INDEX_FILE=$PWD/edited.index
	linux_git read-tree "$1"
	for path in "${@:3}"; do
		id=$(linux_git show "$1:$path" | sed -E "$2" | linux_git hash-object -w --stdin)
		linux_git update-index --cacheinfo "100644,$id,$path"
	done
	linux_git write-tree
}

# check_config VARIANT: the guest's fragment, changed as the variant's name says.
check_config() {
	local -A edits=([x86_64]='' [i386]='/^CONFIG_(64BIT|NR_CPUS)/d' [no-perf]='/(PERF|BPF)_EVENTS|CGROUP_PERF|PROBE/d'
		[no-hwmon]='/HWMON/d' [no-pm]='/^CONFIG_(PM|SUSPEND)/d' [rt]='/PREEMPT/d' [xe]='')
	cat "$root"/kernel-config/{pmu,guest}.config | sed -E "${edits[$1]}"
	[[ $1 != rt ]] || printf 'CONFIG_%s=y\n' EXPERT PREEMPT_RT
	[[ $1 != xe ]] || printf 'CONFIG_DRM_%s\n' XE=m XE_DISPLAY=y
}

# compile_touched TREE VARIANT [MAKE_ARGUMENT...]: a compiler warning fails it.
compile_touched() { in_build_dir linux-check compile_touched_here "$@"; }

compile_touched_here() {
	local objects=objects-$2 targets
	local -A off=([no-perf]=PERF_EVENTS [no-hwmon]=HWMON [no-pm]=PM)
	mapfile -t targets < <(touched_objects "$1")
	check_out "$1" "$PWD/source"
	[[ $2 != i386 ]] || kernel_make+=(ARCH=i386)
	# The Makefiles leave these out.
	[[ $2 != no-perf ]] || mapfile -t targets < <(printf '%s\n' "${targets[@]}" | grep -v 'i915_pmu\|kernel/events/')
	[[ $2 != no-hwmon ]] || mapfile -t targets < <(printf '%s\n' "${targets[@]}" | grep -v i915_hwmon)
	# xe compiles i915's display code again, as its own.
	[[ $2 != xe ]] || mapfile -t targets < <(printf '%s\n' "${targets[@]}" | sed -n 's,/i915/display/,/xe/i915-display/,p')
	check_config "$2" >variant.config
	configure_kernel "$objects" "$PWD/variant.config"
	! grep "^CONFIG_${off[$2]:-}=" "$objects/.config" || die "another option has turned ${off[$2]} on"
	"${kernel_make[@]}" -s -C source "O=../$objects" W=1 KCFLAGS=-Werror "${@:3}" "${targets[@]}"
}
