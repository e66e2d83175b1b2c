# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2034
# The recorded upstream versions. If Debian drops one, the newest of its branch is used.

linux_version=7.3.8 linux_branch=7.3 linux_suite=trixie-backports linux_older_branch=7.2
qemu_version=10.0.13 qemu_branch=10 qemu_suite=trixie
igt_version=2.5 igt_branch=2 guest_suite=sid
clients_suite=trixie boot_suite=trixie
