# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# the emulator: its layers, its unit tests under ASan and UBSan, its GuC, trace points and gdb

. "$root/scripts/lib/build/qemu.sh"
. "$root/scripts/lib/test/guest-checks.sh"

# Handlers share a signature, so most have parameters that they do not use.
compile=(gcc -std=gnu11 -g -Wall -Wextra -Wno-unused-parameter -Werror
	'-fsanitize=address,undefined' -fno-sanitize-recover=all)

# In a copy of the emulator, prints "FOLDER/BLOCK FOLDER/BLOCK" for each include and each call.
uses() {
	grep -o '^#include "[^"]*"' ./*/*.[ch] | sed -nE '/^..tests\//d
		s,^./(.*)/(.*)\.[ch]:#include "(\w+)\.h",\1/\2 \1/\3,p
		s,^./(.*)\.[ch]:#include "\.\./(\w+/\w+)\.h",\1 \2,p'
	nm -A -g ./*/*.o | sed -E '/^..tests\//d; s,^./(.*)\.o:[0-9a-f ]{16},\1,' | awk '
		$2 == "U" { wanted[$1, $3] = 1 }
		$2 != "U" { owner[$3] = $1 }
		END { for (pair in wanted) { split(pair, p, SUBSEP); if (p[2] in owner) print p[1], owner[p[2]] } }'
}

layers_hold() {
	uses | sort -u >edges
	grep -qx 'gpu/gpu bus/bus' edges
	awk -F '[ /]' '
		NR == FNR { for (i = 1; i <= NF; i++) depth[$i] = NR; next }
		!depth[$1] { print $1 " is not in layers.txt"; bad = 1 }
		depth[$3] < depth[$1] { print $1 "/" $2 " goes up to " $3 "/" $4; bad = 1 }
		END { exit bad }' layers.txt edges >&2 || return
	tsort edges >/dev/null && sed -E 's,/\w+,,g' edges | tsort >/dev/null
}

# layers_after FILE LINE: the verdict on a copy with LINE added to FILE.
layers_after() (
	cp -r "$built/." .
	cd emulator
	printf '%s\n' "$2" >>"$1"
	"${compile[@]}" -c -o "${1%.c}.o" "$1"
	layers_hold
)

layering_is_noticed() {
	fails_with 1 "power/pcode goes up to engine/engine" layers_after power/pcode.c '#include "../engine/engine.h"'
	fails_with 1 "chip/chip goes up to power/pcode" layers_after chip/chip.c \
		'void pcode_init(struct chip *); void up(void) { pcode_init(0); }'
	fails_with 1 "loop" layers_after power/rc6.c '#include "rps.h"'
	fails_with 1 "loop" layers_after engine/instdone.c '#include "../commands/streamer.h"'
}

traces() {
	vm --gpu adln --trace 'i915_*' -- gpu-load 1 1 1 2>said
	grep -m 1 'i915_command rcs0: MI_BATCH_BUFFER_START at 0x' said
	grep -m 1 'i915_guc_message GT0: REGISTER_CONTEXT' said
	grep -m 1 'i915_unknown_register_read 0x' said
	fails_with 2 "matches nothing" vm --trace i915_nothing -- true
}

# Prints enable_guc, and on how many GTs the log says that submission, SLPC and RC are enabled.
guc_use() {
	local feature
	vm "$@" --log log -- sh -c 'gpu-load 1 1 0.1 && cat /sys/module/i915/parameters/enable_guc'
	for feature in submission SLPC RC; do
		grep -c "GUC: $feature enabled" log || true
	done
}

# uses_guc ENABLE_GUC GTS VM_OPTION...
uses_guc() {
	guc_use "${@:3}" >use
	same "$1 $2 $2 $2" "$(xargs <use)"
}

chooses_submission() {
	uses_guc 0 0 --gpu adln --submission execlists
	uses_guc -1 1 --gpu tgl --gpu dg2
	uses_guc 3 2 --gpu tgl --gpu dg2 --submission guc
	uses_guc -1 1 --gpu skl --gpu dg1 --submission guc
	fails_with 2 "skl has no guc submission" vm --submission guc -- true
	fails_with 2 "ivb has no execlists submission" vm --gpu ivb --submission execlists -- true
	fails_with 2 "guc or execlists" vm --submission fast -- true
}

debugs() {
	local attach guest
	mkfifo said
	vm --gdb --timeout 300 -- echo ran >output 2>said &
	guest=$!
	exec 3<said
	attach=$(sed -un '/waiting for: gdb/ { s/.*waiting for: //p; q }' <&3)
	cat <&3 >&2 &
	until [[ -S $(grep -o "/[^ ]*/gdb\b" <<<"$attach") ]]; do kill -0 "$guest" && sleep 0.1; done
	eval "$attach -nx -batch -ex 'hbreak start_kernel' -ex continue -ex delete -ex detach" | tee session
	wait "$guest"
	grep '^Breakpoint 1, .*start_kernel' session
	same ran "$(cat output)"
}

built=$PWD/built
mkdir "$built"
cp -r "$root"/igt-tests/emulator{,_probe.h} "$built"
for source in "$built"/emulator/*/*.c; do
	[[ $source == "$built"/emulator/qemu/* || $source == "$built"/emulator/firmware/* ]] || "${compile[@]}" -c -o "${source%.c}.o" "$source"
done
"${compile[@]}" -o unit-tests "$built"/emulator/*/*.o

check "includes and calls go only down, and make no cycle" layers_after chip/chip.c ''
check "an include or a call that goes up or makes a cycle is noticed" layering_is_noticed

./unit-tests >list
[[ -s list ]]
while read -r platform name; do
	check "${name//_/ } ($platform)" timeout --verbose 60 "$PWD/unit-tests" "$platform" "$name"
done <list

need_guest
need_packages gdb
check "trace points show commands, messages and unknown registers" traces
check "gdb stops the guest's kernel, which then runs on" debugs
check "--submission chooses, or says why it cannot" chooses_submission

check_guc_boots() {
	local gpu title="the $1 kernel enables GuC submission, SLPC and RC"
	for gpu in adln:1 dg1:1 dg2:1 mtl:2; do
		check "$title by itself on ${gpu%:*}" uses_guc -1 "${gpu#*:}" --gpu "${gpu%:*}" --kernel "$1"
	done
	check "$title on tgl when asked" uses_guc 3 1 --gpu tgl --submission guc --kernel "$1"
}

check_guc_boots patched
need_base_guest
check_guc_boots base
