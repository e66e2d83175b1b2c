# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# sparse and -Werror on the series; clang-tidy on the emulator, the tools, the clients and the exporter.

. "$root/scripts/lib/build/clients.sh"
. "$root/scripts/lib/build/qemu.sh"
. "$root/scripts/lib/test/kernel-checks.sh"

# Without line numbers, so that a warning which has only moved is the same.
sparse_warnings() {
	compile_touched "$1" x86_64 C=2 CHECK="$sparse/sparse" 2>&1 | tee output >&2
	fails_with 1 "" grep 'sparse is not available' output
	sed -nE 's/:[0-9]+:[0-9]+: (warning|error)/: \1/p' output | sort
}

no_new_warnings() {
	local tree
	tree=$(source_tree base)
	sparse_warnings "$tree" >base
	tree=$(source_tree patched)
	sparse_warnings "$tree" >patched
	same "" "$(comm -13 base patched)"
}

tidy() { clang-tidy --quiet --config-file="$root/.clang-tidy" "$@"; }

# tidy_each FLAGS FILE...: the analyser loses track of va_start() after its first file.
tidy_each() {
	local file
	for file in "${@:2}"; do
		# shellcheck disable=SC2086 # several words
		tidy "$file" -- $1
	done
}

strict_core() {
	local core
	mapfile -d '' core < <(emulator_core)
	gcc -std=gnu11 -fsyntax-only -Wall -Wextra -Wno-unused-parameter -Wconversion -Wshadow -Werror "${core[@]}"
	tidy_each -std=gnu11 "${core[@]}"
}

# The glue needs the headers that building QEMU generates.
tidy_glue() {
	local build=$PWD
	build_qemu "$1"
	# Less two options that only gcc takes.
	sed -E 's/ -f(trivial-auto-var-init|zero-call-used-regs)=[a-z-]+//g' "$build/objects/compile_commands.json" \
		>"$1/compile_commands.json"
	tidy -p "$1" --header-filter=emulator/qemu --extra-arg=-Wno-unknown-warning-option \
		--extra-arg=-Werror "$build"/source/hw/i915/emulator/qemu/*.c
}

strict_glue() { in_build_dir "$qemu_build" tidy_glue "$PWD"; }

strict_tools() {
	local tree
	tree=$(source_tree patched)
	copy_program_sources . "$tree"
	tidy_each '-D_GNU_SOURCE -D__user= -I. -Ilib -Itools/lib -Ilibigt -isystem linux/include/uapi/drm' \
		{lib,tools,tools/lib,guest}/*.c
}

strict_clients() {
	local tree drivers
	tree=$(source_tree patched)
	drivers=$(drivers_root)
	need_packages "${client_build_packages[@]}"
	copy_program_sources . "$tree"
	make clients/{glsl,spirv}.h
	tidy_each "-D_GNU_SOURCE -D__user= -I. -Ilib -Ilibigt -isystem linux/include/uapi/drm -isystem $drivers/sdk/include" \
		clients/*.c
}

strict_exporter() {
	local glib
	glib=$(pkgconf --cflags glib-2.0 | sed 's/-I/-isystem /g')
	# shellcheck disable=SC2086 # several words
	gcc -fsyntax-only -Wall -Wextra -Werror $glib "$root/packaging/gpu-exporter.c"
	tidy_each "$glib" "$root/packaging/gpu-exporter.c"
}

sparse=$(cached "sparse-$guest_suite" make_sparse)
check "the series builds with W=1 and -Werror, and adds no sparse warning" no_new_warnings
check "the emulator's core passes -Wconversion and clang-tidy" strict_core
check "the QEMU glue passes clang-tidy" strict_glue
check "the tests' library and the guest's tools pass clang-tidy" strict_tools
check "the real clients pass clang-tidy" strict_clients
check "the exporter passes -Werror and clang-tidy" strict_exporter
