#!/usr/bin/env bash
# Builds release archives and their checksums. It needs only Go and git.
#
#   scripts/release.sh v1.2.0                for Linux, macOS and Windows, on amd64 and arm64
#   scripts/release.sh v1.2.0 linux/amd64    for the platforms named
#
# They go to dist/VERSION, or to $DIST. The same commit and Go give the same bytes.
set -euo pipefail
dist=${DIST:-}
[[ -z $dist || $dist = /* ]] || dist=$PWD/$dist
cd "$(dirname "$0")/.."

version=${1:-}
if ! [[ $version =~ ^v[0-9]+\.[0-9]+\.[0-9]+([-+][0-9A-Za-z.+-]+)?$ ]]; then
	echo "usage: scripts/release.sh vX.Y.Z [OS/ARCH...]" >&2
	exit 2
fi
shift
[ $# -gt 0 ] || set -- {linux,darwin,windows}/{amd64,arm64}
dist=${dist:-$PWD/dist/$version}
[ -z "$(git status --porcelain)" ] || echo "warning: the programs will include changes that are not committed" >&2

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CGO_ENABLED=0

# notices prints the licence of Go and of every module that is linked in, as most of them require.
notices() {
	local modules module dir file
	modules=$(go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}}@{{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/... | LC_ALL=C sort -u)
	while read -r module dir; do
		for file in "$dir"/{LICENSE,LICENCE,COPYING,NOTICE}*; do
			[ ! -f "$file" ] || printf '==== %s: %s\n\n%s\n\n' "$module" "${file##*/}" "$(cat "$file")"
		done
	done <<<"Go $(go env GOROOT)"$'\n'"$modules"
}

read -ra manual <<<"$(git ls-tree --name-only HEAD LICENSE NOTICE README.md docs examples notebooks | xargs)"
mkdir "$scratch/archives"
for platform; do
	export GOOS=${platform%/*} GOARCH=${platform#*/}
	name=swingset-$version-$GOOS-$GOARCH
	format=tar.gz
	[ "$GOOS" != windows ] || format=zip
	go build -trimpath -ldflags "-s -w -X $(go list -m)/internal/cli.release=$version" -o "$scratch/$name/" ./cmd/...
	notices >"$scratch/$name/THIRD_PARTY.txt"
	built=()
	for file in "$scratch/$name"/*; do
		built+=("--add-file=$file")
	done
	# git writes both formats, with the commit's date and no owner.
	TZ=UTC git -c tar.umask=022 archive --prefix="$name/" "${built[@]}" --output="$scratch/archives/$name.$format" \
		HEAD "${manual[@]}"
	rm -r "${scratch:?}/$name"
done

sum=(sha256sum)
command -v sha256sum >/dev/null || sum=(shasum -a 256)
mkdir -p "$dist"
mv "$scratch"/archives/* "$dist"
cd "$dist"
"${sum[@]}" swingset-"$version"-*-*.* | tee SHA256SUMS
