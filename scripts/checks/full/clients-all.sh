# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# The real clients on every other GPU and kind of submission, and from a pack of scripts/hardware.

# The share cannot hold the largest drivers, so the guest moves its own copies into the pack.
runs_from_a_pack() {
	mkdir share
	"$root/scripts/hardware" --pack "share/my pack"
	find "share/my pack/drivers" -size +10M -exec truncate -s 0 {} +
	vm --clients --gpu dg2 --share share -- sh -ec '
		mv "/share/my pack" /tmp && cd "/tmp/my pack/drivers"
		for file in $(find . -type f); do
			[ -s "$file" ] || cp /usr/lib/*/"$file" "$file"
			rm -f /usr/lib/*/"$file"
		done
		rm -r /usr/share/glvnd /usr/share/vulkan /usr/local/bin/p[em][ru]*
		cd / && "/tmp/my pack/hardware" perf_pmu_clients' | tee output
	grep -E '^perf_pmu_clients +4 +0 +0 +0 +0$' output
}

need_guest --clients
check "a pack has all that the clients need (emulated)" runs_from_a_pack
for gpu in $(gpu_names); do
	for kind in $(submissions_of "$gpu"); do
		[[ " ${first_client_gpus[*]} " == *" $gpu "* && $kind == $(default_submission "$gpu") ]] ||
			in_parallel check_igt "$gpu/$kind" perf_pmu_clients
	done
done
