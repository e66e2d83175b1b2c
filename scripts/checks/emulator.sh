# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# the emulator's core passes its unit tests on the host, under ASan and UBSan

# shellcheck disable=SC2154 # scripts/test sets root
emulator=$root/igt-tests/emulator

# Hooks and callbacks share a signature, so most have parameters that they do not use.
gcc -std=gnu11 -g -Wall -Wextra -Wno-unused-parameter -Werror \
	-fsanitize=address,undefined -fno-sanitize-recover=all \
	-o unit-tests "$emulator"/core/*.c "$emulator"/tests/*.c

./unit-tests >list
[[ -s list ]]
while read -r platform name; do
	check "${name//_/ } ($platform)" timeout --verbose 60 "$PWD/unit-tests" "$platform" "$name"
done <list
