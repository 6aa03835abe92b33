package exact_test

import (
	"math"
	"math/big"
	"slices"
)

// These work answers out by counting or by formula, and share nothing with the solver.

func choose(n, k int) float64 {
	x, _ := new(big.Float).SetInt(new(big.Int).Binomial(int64(n), int64(k))).Float64()
	return x
}

func binomial(n, k int, p float64) float64 {
	return choose(n, k) * math.Pow(p, float64(k)) * math.Pow(1-p, float64(n-k))
}

func sumOver(from, to int, f func(int) float64) (sum float64) {
	for k := from; k <= to; k++ {
		sum += f(k)
	}
	return sum
}

// overThrows returns the mean of f over every throw of n dice.
func overThrows(n, sides int, f func(dice []int) int) float64 {
	throws, total := int(math.Pow(float64(sides), float64(n))), 0
	for throw := range throws {
		dice := make([]int, n)
		for i := range dice {
			dice[i], throw = 1+throw%sides, throw/sides
		}
		total += f(dice)
	}
	return float64(total) / float64(throws)
}

// meanOfHighest counts, for each level up to top, how many of the kept dice reach it.
func meanOfHighest(n, kept, top int, reaches func(level int) float64) float64 {
	return sumOver(1, top, func(level int) float64 {
		return sumOver(1, n, func(k int) float64 { return float64(min(k, kept)) * binomial(n, k, reaches(level)) })
	})
}

func fairDie(sides int) func(int) float64 {
	return func(level int) float64 { return float64(sides-level+1) / float64(sides) }
}

func explodingDie(sides int) func(int) float64 {
	return func(level int) float64 {
		return math.Pow(float64(sides), -float64((level-1)/sides)) * fairDie(sides)(1+(level-1)%sides)
	}
}

// handsOfAtLeast returns the share of hands from 13 ranks in 4 suits whose ranks, from 1, add up to at least a total.
func handsOfAtLeast(cards, total int) float64 {
	ways := make([][200]float64, cards+1)
	ways[0][0] = 1
	for card := range 52 {
		rank := 1 + card%13
		for held := cards; held > 0; held-- {
			for sum := rank; sum < 200; sum++ {
				ways[held][sum] += ways[held-1][sum-rank]
			}
		}
	}
	return sumOver(total, 199, func(sum int) float64 { return ways[cards][sum] }) / choose(52, cards)
}

func sorted(dice []int) []int { return slices.Sorted(slices.Values(dice)) }
