# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash disable=SC2154 # scripts/test sets root
# scripts/send on every set, on later versions, and to a mock mail server.

. "$root/scripts/lib/test/send-checks.sh"

# The way from scripts/apply to a v3, with a reviewer's tag and somebody else's patch.
later_versions() {
	local v1 v3 id
	own_tree
	git -C tree am -q "$root/patches/$first"/*.patch
	send tree "${first%%-*}"
	git -C tree commit -q --amend --no-edit --trailer 'Reviewed-by: Reviewer, Test <reviewer@test.example>'
	echo >>"tree/$pmu"
	git -C tree commit -qam 'Add a line' --author 'Test Other <other@test.example>'
	# shellcheck disable=SC2016 # it must stay text
	printf '%s\r\n' 'Cc: nobody@test.example' '# ${cover} $(false)' >changes
	send -s -v 2 --changes changes tree "$first"
	send -s -v 3 --changes <(echo '- Nothing') --cc 'Test Copy <copy@test.example>' --test-with '<1@test.example>' \
		tree "$first"
	v1=("outgoing/$first/v1"/*.eml) v3=("outgoing/$first/v3"/*.eml)
	same "$((${#v1[@]} + 1))" "${#v3[@]}"
	header Subject "${v3[1]}" | grep '^\[PATCH.* v3 '
	same "$(grep '^change-id:' "${v1[0]}")" "$(grep '^change-id:' "${v3[0]}")"
	id=$(header Message-Id "${v1[0]}" | tr -d '<>')
	# shellcheck disable=SC2016
	printf '%s\n' "base-commit: $(git -C tree rev-parse base)" 'Changes in v3:' '- Nothing' 'Changes in v2:' \
		'- # ${cover} $(false)' "- Link to v1: https://lore.kernel.org/r/$id" 'Test-with: 1@test.example' >lines
	same "" "$(grep -vxFf "${v3[0]}" lines || true)"
	header Cc "${v3[0]}" | grep '"Reviewer, Test" <reviewer@' | grep other@ | grep copy@ | grep -v nobody@
	git -C tree checkout -q --detach base
	receive "outgoing/$first/v3" tree
	git -C tree diff --exit-code main
	same "other@test.example user@test.example" "$(git -C tree log -2 --format=%ae | xargs)"
	same "$((${#v3[@]} - 1))" "$(git -C tree log --format=%B | grep -cxF "Signed-off-by: $me")"
	same "$((${#v3[@]} - 2))" "$(git -C tree log --format=%B | grep -c '^Assisted-by: LLM')"

	mock_server
	fails_with 1 "no Signed-off-by" send --send "outgoing/$first/v1"
	same "" "$(ls delivered)"
	echo a | GIT_SEND_EMAIL_NOTTY=1 send --send "outgoing/$first/v3"
	same "$(envelopes "${v3[@]}")" "$(envelopes delivered/*)"
}

envelopes() {
	local mail
	for mail; do
		echo "$(header Message-Id "$mail") $(header In-Reply-To "$mail")" \
			"$({ header To "$mail" && header Cc "$mail"; } | grep -oE '[^ <]+@[^ >,]+' | sort -u | xargs)"
	done | sort
}

# With CRLF line ends, in a path with a space, with no .git, and with the disclosure cut out.
odd_checkout() {
	local mails
	mkdir -p "my queue/patches"
	cp -r "$root/scripts" "my queue"
	cp -r "$root/patches/$first" "my queue/patches"
	sed -i '/LLM/d; s/$/\r/' "my queue/patches/$first"/*
	"my queue/scripts/send" -o "my mails" "$fixture"
	mails=("my mails/$first/v1"/*.eml)
	same "" "$(grep -L LLM "${mails[@]}" || true)$(grep -l $'\r' "${mails[@]}" || true)"
}

check "b4 am gives each set back, on the base and prerequisites that it names" round_trip
check "later versions, from the tree's commits, reach a mock server unchanged" later_versions
check "copes with CRLF and spaces, and adds a missing disclosure" odd_checkout
