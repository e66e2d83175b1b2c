# SPDX-License-Identifier: GPL-2.0-only
# shellcheck shell=bash
# Sources and binaries from Debian, through an apt state of our own.

. "$root/scripts/lib/build/cache.sh"

build_packages=(bc bison ccache cpio debian-archive-keyring flex gcc git kmod libc6-dev
	libelf-dev libglib2.0-dev libtraceevent-dev lz4 make ninja-build patch perl pkgconf python3
	python3-venv xz-utils zlib1g-dev)

# need_packages NAME...: root installs what is missing; anyone else is told how to.
need_packages() {
	local name installed missing=()
	command -v dpkg-query >/dev/null || die "this needs Debian 12 or later: sources come through apt"
	installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
	for name; do
		grep -qxF "installed $name" <<<"$installed" || missing+=("$name")
	done
	((${#missing[@]})) || return 0
	((EUID == 0)) || die "please run: sudo apt-get install --no-install-recommends ${missing[*]}"
	locked host-packages install_packages "${missing[@]}"
}

install_packages() {
	logged "updating the host's package lists" apt-get update
	logged "installing host packages" env DEBIAN_FRONTEND=noninteractive \
		apt-get install -y --no-install-recommends -o DPkg::Lock::Timeout=600 "$@"
}

debian_mirror() {
	# shellcheck disable=SC2016 # apt expands this
	apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | sed -n 1p
}

# with_suite SUITE COMMAND...: runs COMMAND with apt seeing SUITE alone, freshly listed.
# apt_component can name another part of it than main.
with_suite() { locked "apt-$1" enter_suite "$@"; }

enter_suite() {
	local state=$cache/apt/$1 mirror=${DEBIAN_MIRROR:-$(debian_mirror)} source
	if [[ -z $mirror ]] && ((EUID == 0)); then
		locked host-packages logged "updating the host's package lists" apt-get update
		mirror=$(debian_mirror)
	fi
	[[ -n $mirror ]] || die "apt knows no Debian mirror: run 'apt-get update', or set DEBIAN_MIRROR"
	source="[arch=amd64 signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $1 ${apt_component:-main}"
	mkdir -p "$state"/{lists/partial,archives/partial,none}
	: >"$state/status"
	printf '%s\n' "deb $source" "deb-src $source" >"$state/sources.list"
	cat >"$state/apt.conf" <<-END
		Dir::Etc::SourceList "$state/sources.list";
		Dir::Etc::SourceParts "$state/none";
		Dir::Etc::Preferences "$state/none/preferences";
		Dir::Etc::PreferencesParts "$state/none";
		Dir::State "$state";
		Dir::State::Lists "$state/lists";
		Dir::State::Status "$state/status";
		Dir::Cache "$state";
		APT::Default-Release "";
		APT::Sandbox::User "$(id -un)";
		Acquire::Retries "3";
		#clear APT::Update::Pre-Invoke;
		#clear APT::Update::Post-Invoke;
		#clear APT::Update::Post-Invoke-Success;
	END
	apt_options=(-c "$state/apt.conf")
	logged "listing Debian $1" apt-get "${apt_options[@]}" --error-on=any update
	"${@:2}"
}

# pick_version NAME RECORDED BRANCH: of the Debian versions on standard input, the
# newest build of upstream version RECORDED, else the newest of BRANCH.
pick_version() {
	local versions version
	versions=$(sort -V)
	version=$(grep -E "^([0-9]+:)?${2//./\\.}[-+]" <<<"$versions" | tail -n 1) || {
		version=$(grep -E "^([0-9]+:)?${3//./\\.}[-+.]" <<<"$versions" | tail -n 1) ||
			die "Debian has no $1 $3 any more; see scripts/lib/fetch/versions.sh"
		say "Debian no longer has $1 $2; using $version"
	}
	echo "$version"
}

# unpack_source DIR NAME RECORDED BRANCH: upstream's tarball, without Debian's patches.
# apt checks the download against the signed index, and resumes a partial one.
unpack_source() {
	local version downloads=$cache/downloads/$2
	version=$(apt-cache "${apt_options[@]}" showsrc --only-source "$2" |
		sed -n 's/^Version: //p' | pick_version "${@:2}")
	mkdir -p "$downloads/$version"
	cd "$downloads/$version"
	logged "downloading $2" apt-get "${apt_options[@]}" source --download-only --only-source "$2=$version"
	logged "unpacking $2" tar -xf "$2"_*.orig.tar.xz -C "$1" --strip-components=1 --no-same-owner
	cd "$1"
	rm -r "$downloads"
}

# unpack_binaries DIR NAME...: these packages alone, unpacked and not installed.
unpack_binaries() {
	local deb
	mkdir "$1/.debs"
	cd "$1/.debs"
	logged "downloading $2" apt-get "${apt_options[@]}" download "${@:2}"
	for deb in *.deb; do
		dpkg-deb -x "$deb" "$1"
		dpkg-deb -W "$deb" >>"$1/versions"
	done
	cd "$1"
	rm -r .debs
}

# with_libraries NAME...: the names, and every library package that they need.
with_libraries() {
	printf '%s\n' "$@"
	apt-get "${apt_options[@]}" install --print-uris -qq --no-install-recommends "$@" |
		sed -nE "s/^'[^']*' ((lib|zlib)[^_]*)_.*/\\1/p"
}
