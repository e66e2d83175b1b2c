# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# A set-up is a GPU and a kind of submission, such as dg2/execlists. A GPU's name alone
# stands for its default.

. "$root/scripts/lib/guest/gpus.sh"

full_setup() { if [[ $1 == */* ]]; then echo "$1"; else echo "$1/$(default_submission "$1")"; fi; }

# setups_of GPU...: all of each, its default first.
setups_of() {
	local gpu
	for gpu; do
		submissions_of "$gpu" | sed "s,^,$gpu/,"
	done
}

# all_setups [all]: of the listed GPUs, or of the variants too.
all_setups() {
	local gpu
	for gpu in $(gpu_names "$@"); do
		setups_of "$gpu"
	done
}

need_setup() {
	need_gpu "${1%%/*}"
	setups_of "${1%%/*}" | grep -xF -- "$(full_setup "$1")" >/dev/null ||
		bad_usage "${1%%/*} submits by $(submissions_of "${1%%/*}" | xargs | sed 's/ / or /g'), not '${1#*/}'"
}

# boot ARGUMENT...: scripts/vm, with a --gpu that takes a set-up.
boot() {
	local options=()
	while (($#)) && [[ $1 != -- ]]; do
		if [[ $1 == --gpu && ${2:-} == */* ]]; then
			options+=(--gpu "${2%/*}")
			[[ $2 == "$(full_setup "${2%/*}")" ]] || options+=(--submission "${2#*/}")
			shift
		else
			options+=("$1")
		fi
		shift
	done
	"$root/scripts/vm" "${options[@]}" "$@"
}
