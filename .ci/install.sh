#!/usr/bin/env bash
# Does the main job outside the checkout: from an unpacked release archive, and
# from an install out of a clone that has since been deleted.
set -euo pipefail
cd "$(dirname "$0")/.."
checkout=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# main_job BIN runs in an empty folder with nothing but BIN on the PATH.
main_job() (
	cd "$(mktemp -d "$scratch/job.XXXXXX")"
	alone=(env -i PATH="$1" HOME="$PWD")
	"${alone[@]}" sweep --version
	"${alone[@]}" report --version
	"${alone[@]}" sweep run uo-weapons --trials 200 --report >/dev/null
	"${alone[@]}" sweep replay results/uo-weapons --cell 0 --trial 0 >/dev/null
	"${alone[@]}" sweep init mygame >/dev/null
	"${alone[@]}" sweep run mygame/study.yaml --trials 2000 --out mine --format csv >"$1.csv"
	"${alone[@]}" report mine >/dev/null
	test -s results/uo-weapons/report.html
	test -s mine/report.html
)

platform=$(go env GOOS)-$(go env GOARCH)
DIST=$scratch/dist scripts/release.sh v0.0.0-test "${platform/-//}"
(cd "$scratch/dist" && sha256sum --check SHA256SUMS)
tar -xzf "$scratch"/dist/*.tar.gz -C "$scratch"
unpacked=$scratch/swingset-v0.0.0-test-$platform
main_job "$unpacked"
[ "$("$unpacked/sweep" --version)" = "sweep v0.0.0-test" ]

git clone --quiet "file://$checkout" "$scratch/clone"
(cd "$scratch/clone" && GOBIN=$scratch/installed go install ./cmd/...)
rm -rf "$scratch/clone"
main_job "$scratch/installed"

cmp "$unpacked.csv" "$scratch/installed.csv"
echo "both installs work, and agree"
