# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets root
# What the checks of scripts/send share. Nothing here uses the network.

. "$root/scripts/lib/queue/sets.sh"
. "$root/scripts/lib/test/small-tree.sh"

become_test_user
export XDG_DATA_HOME=$PWD/data
me='Test Üser <user@test.example>' fixture="$PWD/my linux" pmu=drivers/gpu/drm/i915/i915_pmu.c
mapfile -t all_sets < <(set_names)
first=${all_sets[0]}
small_tree "$fixture" base

send() { "$root/scripts/send" "$@"; }

# The mails are for real lists, so the only mail server here is one that writes files.
mock_server() {
	mkdir delivered
	printf '%s\n' '#!/bin/sh' "cat >\$(mktemp -p '$PWD/delivered')" >sendmail
	chmod +x sendmail
	export GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=sendemail.smtpServer GIT_CONFIG_VALUE_0=$PWD/sendmail
}

own_tree() { cp -a "$fixture" tree; }

fingerprint() { find "$1" -type f -exec cksum {} + | sort; }

# header NAME MAIL
header() { sed '/^$/q' "$2" | sed -z 's/ *\n[ \t]\+/ /g' | sed -n "s/^$1: //Ip"; }

# receive FOLDER TREE: as a maintainer would.
receive() {
	local mails=("$1"/*.eml) inbox
	inbox=$(mktemp -d -p .)
	mkdir "$inbox"/{cur,new,tmp}
	cp "${mails[@]}" "$inbox/new"
	XDG_CACHE_HOME=$PWD b4 --offline-mode --no-stdin am -m "$inbox" -o - "$(header Message-Id "${mails[0]}")" >received
	git -C "$2" am -q <received
}

# receive_set SET: on what its letter names, which must be the base and the needed patches.
receive_set() {
	local need letter=("outgoing/$1/v1"/*.eml)
	git -C tree checkout -q --detach "$(sed -n 's/^base-commit: //p' "${letter[0]}")"
	for need in $(all_needs "$1"); do
		git -C tree am -q3 "$root/patches/$need"/*.patch
	done
	same "$(git -C tree log --reverse -p base.. | git patch-id --stable | cut -d' ' -f1)" \
		"$(sed -n 's/^prerequisite-patch-id: //p' "${letter[0]}")"
	git -C tree am -q3 "$root/patches/$1"/*.patch
	git -C tree log --format='%T %B' >wanted
	git -C tree reset -q --hard "HEAD~$(find "$root/patches/$1" -name '*.patch' | wc -l)"
	receive "outgoing/$1/v1" tree
	git -C tree log --format='%T %B' | diff wanted -
	same "$me" "$(git -C tree log -1 --format='%an <%ae>')"
}

# round_trip [SET]: every set by default.
round_trip() {
	local before name letter names=("$@")
	(($#)) || names=("${all_sets[@]}")
	own_tree
	mock_server
	# Settings that would spoil the patches.
	git -C tree config diff.noprefix true
	git -C tree config commit.gpgSign true
	before=$(fingerprint tree)
	send tree "$@" >folders
	same "$before" "$(fingerprint tree)"
	same "$(printf '%s/v1\n' "${names[@]/#/$PWD/outgoing/}")" "$(cat folders)"
	same "" "$(ls delivered)"
	fails_with 1 "" grep -r '^Signed-off-by:' outgoing
	cp "$fixture/.git/config" tree/.git
	for name in "${names[@]}"; do
		letter=("outgoing/$name/v1"/*.eml)
		grep -q LLM "${letter[0]}"
		header To "${letter[0]}" | grep -q @
		case $name in
		*-rfc) header Subject "${letter[0]}" | grep -E '^\[(PATCH RFC|RFC PATCH)' | grep -v RFC: ;;&
		*-i915-*) header Cc "${letter[0]}" | grep -q intel-gfx@ ;;
		*-perf-*) header Cc "${letter[0]}" | grep -q linux-perf-users@ ;;
		esac
		receive_set "$name"
	done
}
