#!/usr/bin/env bash
# Shows that a mixed fleet agrees. Under qemu, arm64 must pass the engines'
# tests, and print this processor's digits for every scenario and example.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export CGO_ENABLED=0

go build -o "$scratch/native" ./cmd/sweep
GOARCH=arm64 go build -o "$scratch/arm64" ./cmd/sweep

compare() {
	local args=(run "$@" --format csv --out "$scratch/result")
	"$scratch/native" "${args[@]}" >"$scratch/native.csv" 2>"$scratch/log" || { cat "$scratch/log"; return 1; }
	qemu-aarch64-static "$scratch/arm64" "${args[@]}" >"$scratch/arm64.csv" 2>"$scratch/log" || { cat "$scratch/log"; return 1; }
	diff "$scratch/native.csv" "$scratch/arm64.csv" || { echo "arm64 differs: sweep run $*"; return 1; }
	echo "same digits: $*"
}

scenarios=$("$scratch/native" list --format csv | awk -F, '$1 == "scenario" { print $2 }')
for target in $scenarios examples/*.star bench/duel.star .ci/floats.star; do
	compare "$target" --trials 2000
done
compare .ci/floats.star --trials 2000 --engine interpreter
compare model/rules/testdata/python/economy.py --trials 200
compare bench/duel.star --vary crit=0:0.3:0.1 --precision win=0.01

GOARCH=arm64 go test -exec qemu-aarch64-static -short -timeout 20m \
	./distributions/ ./internal/ir/ ./internal/engine/... ./internal/lang/... ./internal/compile/... ./model/ ./model/rules/
# The games' other tests are of their rules, and take the emulator over six minutes.
GOARCH=arm64 go test -exec qemu-aarch64-static -short -timeout 20m ./model/games -run EnginesAgreeOnDefaults
