package distributions

import (
	"math"
	"math/bits"
)

// Every sampler advances its stream exactly once, even when its result is
// certain, so that later rolls do not depend on the arguments of earlier ones.

// Chance reports true with probability p: never at or below 0, always at or above 1.
func (s *Stream) Chance(p float64) bool { return s.Float64() < p }

// Int returns a whole number from lo to hi inclusive. It requires lo ≤ hi and
// hi − lo < 2^48; each value's probability is then within 0.05% of its share.
func (s *Stream) Int(lo, hi int) int {
	if hi-lo < WideSpan {
		return lo + s.below(hi-lo+1)
	}
	s.state += gamma
	scaled, _ := bits.Mul64(scramble(s.state), uint64(hi-lo+1))
	return lo + int(scaled)
}

// WideSpan is the hi − lo from which [Stream.Int] scales all 64 bits of a draw. The 52
// bits of a float would favour some values of so wide a range, such as every third.
const WideSpan = 1 << 40

func (s *Stream) below(n int) int { return int(s.Float64() * float64(n)) }

// Uniform returns a number between lo and hi.
func (s *Stream) Uniform(lo, hi float64) float64 { return lo + float64(s.Float64()*(hi-lo)) }

// Round rounds x up with a probability equal to its fractional part, and
// otherwise down, which keeps its mean.
func (s *Stream) Round(x float64) float64 {
	whole := math.Floor(x)
	if s.Float64() < x-whole {
		return whole + 1
	}
	return whole
}

// Weighted returns index i with probability weights[i] over their total. It
// requires finite weights, none negative and at least one positive.
func (s *Stream) Weighted(weights []float64) int {
	total := 0.0
	for _, w := range weights {
		total += w
	}
	target, running, last := float64(s.Float64()*total), 0.0, 0
	for i, w := range weights {
		if running += w; running > target {
			return i
		}
		if w > 0 {
			last = i
		}
	}
	return last // a subnormal total can round the target up to itself
}

// Normal returns a normally distributed number. It inverts one draw, so a
// change of mean or sd moves each roll smoothly.
func (s *Stream) Normal(mean, sd float64) float64 {
	return mean + float64(sd*NormalQuantile(s.Float64()+0x1p-53))
}

// Binomial returns the number of successes in n tries, each with probability p.
// It requires 0 ≤ n < 2^48, and its time does not grow with n.
func (s *Stream) Binomial(n int, p float64) int {
	draws := s.Expand()
	return draws.binomial(n, p)
}

// Dice returns the total of n dice, each showing 1 to sides.
func (s *Stream) Dice(n, sides int) int {
	draws, total := s.Expand(), 0
	for range n {
		total += 1 + draws.below(sides)
	}
	return total
}

// Roll fills faces with dice showing 1 to sides: those that Dice would add up.
func (s *Stream) Roll(faces []int, sides int) {
	draws := s.Expand()
	for i := range faces {
		faces[i] = 1 + draws.below(sides)
	}
}

// Shuffle puts n items in random order by calling swap (Fisher and Yates).
func (s *Stream) Shuffle(n int, swap func(i, j int)) {
	draws := s.Expand()
	for i := n - 1; i > 0; i-- {
		swap(i, draws.below(i+1))
	}
}
