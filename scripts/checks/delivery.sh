# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2016 # the guest expands these
# What needs no long build of scripts/image, scripts/package and the exporter.

image_refuses() {
	echo report >old.img
	ln -s /dev/null link
	fails_with 2 "exists already" "$root/scripts/image" --output old.img
	fails_with 2 "is a device" "$root/scripts/image" --output link
	fails_with 2 "cannot write" "$root/scripts/image" --output absent/new.img
	same report "$(cat old.img)"
}

package_refuses() {
	echo CONFIG_ARM64=y >arm
	fails_with 2 "exists already" "$root/scripts/package" --output .
	fails_with 2 "cannot read" "$root/scripts/package" --config absent
	fails_with 2 "x86-64" "$root/scripts/package" --config arm
	test ! -e packages
}

# 64A0 is Lunar Lake.
says_why_there_is_no_gpu() {
	mkdir share
	cp "$root/igt-tests/image/why-no-gpu" share
	vm --share share <<-'END' | tee output
		/share/why-no-gpu || echo none
		echo 0000:00:02.0 >/sys/bus/pci/drivers/i915/unbind
		/share/why-no-gpu | head -n 1
		alias=/sys/bus/pci/devices/0000:00:02.0/modalias
		sed 's/d0000..../d000064A0/' $alias >/tmp/alias && mount --bind /tmp/alias $alias
		/share/why-no-gpu | head -n 1
		: >/tmp/alias
		/share/why-no-gpu
	END
	same 4 "$(wc -l <output)"
	printf '%s\n' none 'could not start' 'xe driver' 'no Intel GPU' | paste - output | awk -F'\t' '!index($2, $1) { exit 1 }'
}

# Static, since the guest has GLib only by chance.
exports() {
	local odd='cgroup="a \"b\",\\c'$'\xef\xbf\xbd''.odd"'
	mkdir share
	# shellcheck disable=SC2046 # several words
	gcc -static -o share/gpu-exporter "$root/packaging/gpu-exporter.c" $(pkgconf --static --cflags --libs glib-2.0)
	vm --gpu tgl --gpu dg2 --share share <<-'END'
		set -e
		mount -t cgroup2 none /sys/fs/cgroup && cd /sys/fs/cgroup
		odd=$(printf 'a "b",\\c\377.odd') && mkdir "$odd" docker-12ab.scope
		for cgroup in "$odd" docker-12ab.scope; do
			gpu-load 100 500 100 & echo $! >"$cgroup/cgroup.procs" && sleep 0.25
		done
		/share/gpu-exporter --perf perf /share/default.prom
		/share/gpu-exporter --perf perf --seconds 5 --cgroups 'odd$' /share/odd.prom
		touch /share/stale.prom
		! /share/gpu-exporter --perf false /share/stale.prom
	END
	cat share/*.prom
	test ! -e share/stale.prom
	grep -E '^gpu_engine_busy_ratio\{gpu="[^"]*",engine="rcs0",cgroup="docker-12ab.scope"\} 0\.(199|20)' share/default.prom
	grep -E '^gpu_engine_busy_ratio\{gpu="[^"]*",engine="rcs0",cgroup="/"\} 0\.(39[89]|40)' share/default.prom
	grep -F "$odd} 0.2" share/odd.prom
	same 2 "$(grep -c '^gpu_power_watts{' share/default.prom)"
	awk '/^gpu_power_estimate.*docker/ { part += $2 } /^gpu_power_estimate.*"\/"/ { all += $2 }
		END { exit !(all > 1 && (part / all - 0.5) ^ 2 < 1e-4) }' share/default.prom
	"$promtool" check metrics <share/default.prom
	"$promtool" check metrics <share/odd.prom
}

make_promtool() { with_suite "$clients_suite" unpack_binaries "$1" promtool; }

check "scripts/image refuses a device, and a file that exists" image_refuses
check "scripts/package refuses a directory that exists, and a wrong configuration" package_refuses
need_guest
check "the image tells a failed probe, a GPU of xe's (a mock) and no GPU apart" says_why_there_is_no_gpu
promtool=$(cached "promtool-$clients_suite" make_promtool)/usr/bin/promtool
check "the exporter gives each cgroup's load and watts, and names stay text (emulated)" exports
