package rare

import (
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/swingset/swingset/distributions"
)

// A law is the odds of a roll, whose results are numbered from 0 in rising order.
type law struct {
	count int64
	value func(k int64) float64
	// below returns the chance of a result before the k-th, in any fixed unit.
	below func(k int64) float64
}

func evenly(k int64) float64 { return float64(k) }

func wholeFrom(first float64) func(int64) float64 {
	return func(k int64) float64 { return first + float64(k) }
}

// A draw from [0, 1) is a multiple of 2^-52.
var (
	unitLaw   = &law{1 << 52, func(k int64) float64 { return float64(k) * 0x1p-52 }, evenly}
	normalLaw = &law{1 << 52, func(k int64) float64 { return distributions.NormalQuantile((float64(k) + 0.5) * 0x1p-52) }, evenly}
)

func rangeLaw(first, count float64) *law { return &law{int64(count), wholeFrom(first), evenly} }

// weightedLaw takes the running totals of the results' weights.
func weightedLaw(first float64, totals []float64) *law {
	return &law{int64(len(totals)), wholeFrom(first), func(k int64) float64 {
		if k == 0 {
			return 0
		}
		return totals[k-1]
	}}
}

func binomialLaw(n, p float64) *law {
	if n == 0 || p <= 0 || p >= 1 {
		return nil
	}
	return &law{int64(n) + 1, wholeFrom(0), func(k int64) float64 { return distuv.Binomial{N: n, P: p}.CDF(float64(k - 1)) }}
}

// maxDiceWork bounds the additions that the law of a total of dice may take.
const maxDiceWork = 1 << 22

// diceLaw returns nil for dice with too many totals.
func diceLaw(n, sides float64) *law {
	if n == 1 {
		return rangeLaw(1, sides)
	}
	if n == 0 || n*n*sides*sides > maxDiceWork {
		return nil
	}
	odds := []float64{1}
	for range int(n) {
		next := make([]float64, len(odds)+int(sides)-1)
		for total, p := range odds {
			for face := range int(sides) {
				next[total+face] += p / sides
			}
		}
		odds = next
	}
	for k := 1; k < len(odds); k++ {
		odds[k] += odds[k-1]
	}
	return weightedLaw(n, odds)
}

func (l *law) mass(from, to int64) float64 { return l.below(to) - l.below(from) }

// resultIn returns the number of the result at a band's point.
func (l *law) resultIn(band Band) int64 {
	from, to := min(band.From, l.count-1), min(band.To, l.count) // an earlier forced roll may have changed the law
	target := l.below(from) + float64(band.Point*l.mass(from, to))
	return firstWhere(from, to-1, func(k int64) bool { return l.below(k+1) > target })
}

// firstWhere returns the first number from lo up to hi at which a test holds, as it does from there on, or hi.
func firstWhere(lo, hi int64, holds func(int64) bool) int64 {
	for lo < hi {
		if middle := lo + (hi-lo)/2; holds(middle) {
			hi = middle
		} else {
			lo = middle + 1
		}
	}
	return lo
}
