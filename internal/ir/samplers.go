package ir

import (
	"math"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/portable"
)

// These functions finish the rolls that no short run of operations can.

// newWideSampler returns a function of an Expand's bits and a count, which gives a whole number under the count.
func newWideSampler(Env) Apply {
	return func(args []float64) (float64, bool) {
		var draws distributions.Stream
		draws.Seed(stateBefore(math.Float64bits(args[0])))
		return float64(draws.Int(0, int(args[1])-1)), true
	}
}

// newBinomialSampler returns a function of an Expand's bits, n and p. Most of the time
// of a small binomial goes on the chance of no success, so it remembers that for each n.
func newBinomialSampler(Env) Apply {
	type law struct{ n, p, none float64 }
	var laws [64]law
	return func(args []float64) (float64, bool) {
		bits, n, p := math.Float64bits(args[0]), args[1], args[2]
		var draws distributions.Stream
		if n > 0 && p > 0 && p <= 0.5 && n*p < 30 {
			q, known := 1-p, &laws[uint64(n)%uint64(len(laws))]
			if known.n != n || known.p != p {
				*known = law{n, p, portable.Exp(float64(n * (portable.Log(q) - (p-(1-q))/q)))}
			}
			draws.Seed(bits)
			u, mass, odds := draws.Float64()+0x1p-53, known.none, p/q
			for k := 0.0; mass > 0; k++ {
				u -= mass
				if u < 0 {
					return k, true
				}
				mass = odds * mass * (n - k) / (k + 1)
			}
		}
		draws.Seed(stateBefore(bits))
		return float64(draws.Binomial(int(n), p)), true
	}
}

// stateBefore returns the state of a stream whose next 64 bits are draw. It undoes
// SplitMix64 step by step; the multipliers are its own multipliers' inverses modulo 2^64.
func stateBefore(draw uint64) uint64 {
	const gamma = 0x9e3779b97f4a7c15
	z := (draw ^ draw>>31 ^ draw>>62) * 0x319642b2d24d8ec3
	z = (z ^ z>>27 ^ z>>54) * 0x96de1b173f119089
	return (z ^ z>>30 ^ z>>60) - gamma
}
