# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash source-path=SCRIPTDIR
# Everything that the commands which build or boot need.

. "$(dirname -- "${BASH_SOURCE[0]}")/common.sh"
. "$root/scripts/lib/versions.sh"
. "$root/scripts/lib/cache.sh"
. "$root/scripts/lib/debian.sh"
. "$root/scripts/lib/linux-source.sh"
. "$root/scripts/lib/kernel.sh"
. "$root/scripts/lib/perf.sh"
. "$root/scripts/lib/qemu.sh"
. "$root/scripts/lib/guest-root.sh"
. "$root/scripts/lib/splats.sh"
