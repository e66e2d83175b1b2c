# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Debian's Mesa and VA-API drivers on three emulated GPUs: perf's counts against the APIs' own.

refuses_bad_arguments() {
	vm --clients >output <<-'END'
		for arguments in '' 'metal direct 1' 'opengl absent 1' 'opengl direct 0' 'opengl direct 1x' 'video direct 1'; do
			gpu-client $arguments >/dev/null 2>&1
			echo $?
		done
	END
	same "2 2 2 2 2 1" "$(xargs <output)"
}

need_guest --clients
check "gpu-client refuses bad arguments" refuses_bad_arguments
for gpu in "${first_client_gpus[@]}"; do
	check_igt "$gpu" perf_pmu_clients
done
