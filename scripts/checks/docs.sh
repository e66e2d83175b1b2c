# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# kernel-doc, Sphinx on our page, and the uapi header.

. "$root/scripts/lib/test/small-tree.sh"

page=Documentation/admin-guide/perf/i915.rst uapi=include/uapi/drm/i915_drm.h
base=$(source_tree base)
patched=$(source_tree patched)

# unpack TREE PATH...
unpack() { linux_git archive "$@" | tar -x; }

# Without line numbers, so that a warning which has only moved is the same.
kernel_doc_warnings() {
	local files
	mapfile -t files < <(touched_paths | grep -v ^tools/ | grep '\.[ch]$')
	mapfile -t files < <(files_in "$1" "${files[@]}")
	unpack "$1" tools/docs tools/lib/python "${files[@]}"
	tools/docs/kernel-doc -none -Wall "${files[@]}" 2>&1 | sed -E 's/:[0-9]+//' | sort
}

no_new_kernel_doc_warning() {
	kernel_doc_warnings "$base" >before
	kernel_doc_warnings "$patched" >after
	same "" "$(comm -13 before after)"
}

# With the kernel's settings and extensions, but none of its other pages.
page_builds() {
	unpack "$patched" Makefile MAINTAINERS Documentation/{conf.py,sphinx{,-includes,-static},images} tools/lib/python \
		tools/net/ynl/pyynl "$page"
	mv "$page" "${page%/*}/index.rst"
	srctree=$PWD sphinx-build -q -c Documentation "${page%/*}" html 2>warnings || { cat warnings && false; }
	# The others are about tools that the host lacks.
	same "" "$(grep index.rst warnings || true)"
	grep -q rc6-residency html/index.html
	linux_git show "$patched:${page%/*}/index.rst" | grep -x ' *i915'
}

# Sphinx leaves a name that it cannot find as plain text.
references_exist() {
	local path
	sed -n '/^+/p' "${series[@]}" | grep -oE 'Documentation/[[:alnum:]/_-]+\.(rst|txt)' | sort -u | while read -r path; do
		linux_git cat-file -e "$patched:$path" 2>/dev/null || linux_git cat-file -e "$patched:tools/perf/$path"
	done
}

# As "make headers_install" exports it and usr/include tests it, and with each PMU macro used.
uapi_compiles() {
	local header bits
	unpack "$patched" scripts/{headers_install.sh,unifdef.c} include/uapi/drm/{drm,drm_mode,i915_drm}.h include/uapi/linux/bits.h
	gcc -o scripts/unifdef scripts/unifdef.c
	mkdir -p usr/{drm,linux}
	for header in include/uapi/*/*.h; do
		sh scripts/headers_install.sh "$header" "usr/${header#include/uapi/}"
	done
	{
		printf '#include <drm/i915_drm.h>\n%.0s' once twice
		echo 'const __u64 configs[] = {'
		sed -nE 's/^#define (_*I915_PMU_[A-Z0-9_]+(\([^)]*\))?).*/\1,/p' "$uapi" | sed -E 's/[a-z_]+([,)])/1\1/g'
		echo '};'
	} >user.c
	grep RC6P user.c
	for bits in 32 64; do
		gcc "-m$bits" -std=c90 -Wall -Wextra -Werror -Wno-unused-const-variable -fsyntax-only -Iusr \
			-I"/usr/include/$(gcc -print-multiarch)" user.c
	done
}

# tools/include/uapi/README: perf's maintainers update their copies, in patches of their own.
copy_is_left_alone() {
	files_in "$base" tools | grep '/uapi/drm/i915_drm\.h$'
	same "" "$(touched_paths | grep '^tools/\(.*/\)\?include/uapi/' || true)"
}

list_series
check "the series adds no kernel-doc warning" no_new_kernel_doc_warning
check "Sphinx builds our page with no warning" page_builds
check "the pages that the series names exist" references_exist
check "the uapi header compiles on its own as C90, for 32 and 64 bits" uapi_compiles
check "no patch touches perf's copy of a uapi header" copy_is_left_alone
