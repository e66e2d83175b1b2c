# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# How the guest's GPUs submit. WANTED is what --submission says, or empty.

. "$root/scripts/lib/guest/gpus.sh"

# submission_on GPU WANTED: a GPU that lacks that kind keeps its own.
submission_on() { submissions_of "$1" | grep -xF -e "$2" || default_submission "$1"; }

# need_submission WANTED GPU...: at least one of them must have that kind.
need_submission() {
	local gpu
	for gpu in "${@:2}"; do
		[[ -n $1 && $(submission_on "$gpu" "$1") != "$1" ]] || return 0
	done
	bad_usage "$2 has no $1 submission, only: $(submissions_of "$2" | xargs)"
}

# i915_options WANTED GPU...: the module's parameters, which hold for all of its GPUs.
i915_options() {
	local gpu kind
	for gpu in "${@:2}"; do
		kind=$(submission_on "$gpu" "$1")
		if [[ $kind != "$(default_submission "$gpu")" ]]; then
			echo "enable_guc=$([[ $kind == guc ]] && echo 3 || echo 0)"
		fi
		# Their HuC is loaded by a security controller, which is not emulated.
		[[ $kind != guc || $gpu != dg2 && $gpu != mtl* ]] || echo huc_firmware_path= gsc_firmware_path=
	done | sort -u | xargs
}
