#!/usr/bin/env bash
# Plays the studies behind the figures in this folder, and copies their plots here.
set -euo pipefail
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/" ./cmd/sweep

# draw IMAGE PLOT ARGUMENTS... saves one plot of "sweep ARGUMENTS... --report" as IMAGE.png.
draw() {
	"$scratch/sweep" "${@:3}" --report --out "$scratch/$1" >/dev/null
	cp "$scratch/$1/plots/$2.png" "docs/images/$1.png"
}

draw weapons curves-win run uo-weapons
draw heat-map map-win run combats/duel --vary b.intuition=30:150:5 --vary a.intuition=30:150:5 --trials 10000
draw matchups matchups matchups combats-matchups
draw curve curve-a-str-damage run uo/swing --set a.weapon=halberd --vary a.str=60:120 --trials 200
draw series series-morale run lotro/duel --trials 10000
draw tally tally-damage run lotro/duel --trials 10000

go test ./internal/serve -run TestPicture -picture "$PWD/docs/images/live.png" # it needs Chromium
