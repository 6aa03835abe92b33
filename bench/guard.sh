#!/usr/bin/env bash
# Fails if a workload has slowed against bench/baselines.txt.
# With --save, measures this processor's baselines instead. Other flags go to "sweep bench".
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
go build -o "$scratch/sweep" ./cmd/sweep

mode=(--against bench/baselines.txt)
if [ "${1:-}" = --save ]; then
	mode=(--save bench/baselines.txt)
	shift
fi

workloads=(
	bench/{duel,swing,warrior,warrior_queue,deck,battle}.star lotro/duel
	examples/{genshin_pity,risk_battle}.star
	"bench/"{duel,warrior}".star --engine "{scalar,portable}
)
if grep -qsw avx2 /proc/cpuinfo; then
	workloads+=("bench/"{duel,warrior}".star --engine avx2")
fi

status=0
for workload in "${workloads[@]}"; do
	read -ra args <<<"$workload"
	# Generated code is tuned as it plays, so a baseline and a check must play equally long.
	"$scratch/sweep" bench "${args[@]}" "${mode[@]}" --time 6s "$@" >/dev/null || status=1
done
exit $status
