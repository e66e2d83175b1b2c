# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# The emulated GPUs. Every script takes what it knows of them from this table.

# PLACE is integrated or card. SUBMISSIONS are the kinds that it runs with: first the default,
# which is the one that i915 chooses by itself.
# A GPU that is not LISTED is a variant of another, which only the tests that name it boot.
gpu_table() {
	cat <<-END
		NAME    PLACE       SUBMISSIONS    LISTED
		ivb     integrated  ring           yes
		skl     integrated  execlists      yes
		tgl     integrated  execlists,guc  yes
		adln    integrated  guc,execlists  yes
		dg1     card        guc,execlists  yes
		dg2     card        guc,execlists  yes
		mtl     integrated  guc,execlists  yes
		mtl-a0  integrated  guc,execlists  no
	END
}

# gpu_field GPU COLUMN: fails if there is no such GPU.
gpu_field() {
	gpu_table | gpu=$1 awk -v column="$2" '
		NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
		NR > 1 && $1 == ENVIRON["gpu"] { print $at[column]; found = 1 }
		END { exit !found }'
}

# gpu_names [all]: the listed GPUs, or the variants too.
gpu_names() { gpu_table | awk -v all="${1:-}" 'NR > 1 && (all || $NF == "yes") { print $1 }'; }

is_discrete() { [[ $(gpu_field "$1" PLACE) == card ]]; }

submissions_of() { gpu_field "$1" SUBMISSIONS | tr , '\n'; }

default_submission() { submissions_of "$1" | sed -n 1p; }

need_gpu() {
	gpu_field "$1" NAME >/dev/null || bad_usage "no emulated GPU is called '$1'; there are: $(gpu_names | xargs)"
}
