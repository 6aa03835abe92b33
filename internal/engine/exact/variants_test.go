package exact_test

import (
	"math"
	"slices"
	"testing"
)

type means map[string]float64

func checkVariants(t *testing.T, variants map[string]means) {
	for name, want := range variants {
		t.Run(name, func(t *testing.T) {
			answer := mustSolve(t, open(t, "testdata/variants/"+name+".py"), nil)
			for name, mean := range want {
				wantMean(t, name, metric(t, answer.Metrics, name).Mean, mean)
			}
		})
	}
}

func TestDecks(t *testing.T) {
	hands := choose(52, 5)
	keeps := func(size int) float64 {
		return sumOver(2, 5, func(k int) float64 { return choose(24, k) * choose(36, size-k) / choose(60, size) })
	}
	checkVariants(t, map[string]means{
		"poker_suits":   {"flush": 4 * choose(13, 5) / hands, "straight": 9 * 1024 / hands},
		"poker_counter": {"full_house": 3744 / hands, "pair": 1098240 / hands},
		"first_ace":     {"popped": 53.0 / 5, "found": 53.0 / 5, "index": 53.0 / 5},
		"bridge":        {"points": 10, "none": choose(36, 13) / choose(52, 13)},
		"card_objects":  {"lands": 7 * 24.0 / 60},
		"card_by_card":  {"hit": handsOfAtLeast(13, 93), "same": 25},
		"mulligan":      {"size": 7 - (1-keeps(7))*(2-keeps(6))},
		"discard_pile":  {"coins[0]": 2.8, "coins[2]": 2.8, "coins[5]": 2.8},
		"token_bag":     {"hits": 6 * 5.0 / 16, "crit": 6.0 / 16},
		"top_card":      {"top": 2},
		"mixed_types":   {"ints": 2},
		"hats":          {"none": 176214841.0 / 479001600},
		"monty_hall":    {"switch": 2.0 / 3},
	})
}

func TestPools(t *testing.T) {
	checkVariants(t, map[string]means{
		"keep": {
			"d20":  meanOfHighest(20, 5, 20, fairDie(20)),
			"text": meanOfHighest(10, 3, 10, fairDie(10)),
			"low":  70 - meanOfHighest(50, 10, 6, fairDie(6)),
			"open": meanOfHighest(10, 5, 400, explodingDie(10)),
		},
		"drop_lowest": {"total": 6 * 15869.0 / 1296},
		"opposed": {"wins": overThrows(8, 4, func(dice []int) (wins int) {
			for i, mine := range sorted(dice[:4]) {
				wins += count(mine > sorted(dice[4:])[i])
			}
			return wins
		})},
		"successes":  {"botch": math.Pow(0.5, 15) - math.Pow(0.4, 15), "wounds": 14 * 2.0 / 3 / 2, "again": 8 * 0.3 / 0.9},
		"yahtzee":    {"yahtzee": 347897.0 / 7558272},
		"farkle":     {"farkle": 1080.0 / 46656},
		"order_read": {"after_max": overThrows(6, 4, func(dice []int) int { return slices.Index(dice, slices.Max(dice)) }), "last": 2.5},
		"float_sum": {"over": overThrows(6, 4, func(dice []int) int {
			sum := 0.0
			for _, d := range dice {
				sum += float64(float64(d) * 0.1)
			}
			return count(sum > 1.5)
		})},
	})
}

func TestLoops(t *testing.T) {
	harmonic := func(n int) float64 { return sumOver(1, n, func(k int) float64 { return 1 / float64(k) }) }
	win := (math.Pow(51.0/49, 500) - 1) / (math.Pow(51.0/49, 1000) - 1)
	checkVariants(t, map[string]means{
		"coupons":     {"draws": 10 * harmonic(10)},
		"waits":       {"kills": 128 + 5000 + 1e6, "hours": (128 + 5000 + 1e6) / 30, "tries": 1e12, "gold": 100 * 999 * 2.5},
		"dry_streak":  {"kills": 5000, "dry": math.Pow(1-1.0/5000, 10000)},
		"ruin":        {"win": win, "bets": (500 - 1000*win) / 0.02},
		"roulette":    {"gold": -200.0 / 37},
		"loot":        {"loot.coin": 700, "loot.gem": 290, "loot.dragon": 1, "loot": 991, "share": 700.0 / 991},
		"history":     {"gold[1]": 3.5, "gold[30]": 105, "hp[0]": 97.5, "hp[9]": 75, "damage[0]": 10.5, "damage[3]": 10.5},
		"thresholds":  {"die": 3.5, "spread": 50, "both": 0.25, "higher": 7040.0 / 2 / 12097},
		"two_returns": {"hp[0]": 97.5, "hp[19]": 50, "maybe[1]": 1},
		"recursion":   {"hit": 11.0 / 36},
		"grid":        {"steps": 4.5},
		"many_trials": {"successes": 3e8},
	})
}
