// Baseline plays a benchmark workload in hand-written scalar Go, and prints each
// metric's mean. It is what a programmer would write in place of a rules file.
//
//	baseline duel|duel-branch-free|swing|genshin_pity|risk_battle|warrior|deck TRIALS
package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
)

// A workload plays trials and returns its metrics' means.
type workload func(r rng, trials int) map[string]float64

var workloads = map[string]workload{
	"duel":             fighters.duels,
	"duel-branch-free": fighters.branchFreeDuels,
	"swing":            fighters.swings,
	"genshin_pity":     characterBanner.wishes,
	"risk_battle":      tenAgainstTen.battles,
	"warrior":          warriorFights,
	"deck":             cardFights,
}

func main() {
	if len(os.Args) != 3 {
		usage()
	}
	play := workloads[os.Args[1]]
	trials, err := strconv.ParseFloat(os.Args[2], 64)
	if play == nil || err != nil || trials < 1 {
		usage()
	}
	means := play(1, int(trials))
	for _, metric := range slices.Sorted(maps.Keys(means)) {
		fmt.Println(metric, means[metric])
	}
}

func usage() {
	fmt.Fprintln(os.Stderr, "usage: baseline WORKLOAD TRIALS\nworkloads:", slices.Sorted(maps.Keys(workloads)))
	os.Exit(2)
}

func mean(total, trials int) float64 { return float64(total) / float64(trials) }
