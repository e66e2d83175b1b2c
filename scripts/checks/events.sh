# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Each GPU's events and formats in sysfs are, byte for byte, those that are recorded.

. "$root/scripts/lib/test/expectations.sh"

lists_as_recorded() {
	vm --gpu "$1" -- list-events >listed
	diff <(table_text "events/${1%/*}.txt") listed
}

need_guest
for setup in $(all_setups all); do
	check "emulated $setup lists the recorded names, configs, units and scales" lists_as_recorded "$setup"
done
