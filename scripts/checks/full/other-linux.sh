# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The series applies to Debian's other branches of Linux, and the touched files build.

. "$root/scripts/lib/kernel-checks.sh"
. "$root/scripts/lib/other-linux.sh"

check_build() { check "the series applies to Linux $1, and builds with W=1 -Werror" compile_touched "$2" x86_64; }

for_other_linux check_build
