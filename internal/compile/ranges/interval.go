// Package ranges says what a value can be, without running the rules.
//
// The compiler works out [Facts] for every value that it cannot know: an [Interval] for its
// ints, another for its floats, and the set of other things that it may be. This is abstract
// interpretation. Each operation maps its operands' facts to its result's, branches join them,
// and a loop widens them until they hold from one pass to the next.
//
// Facts make code cheap. An int that cannot pass 2^52 needs no check for overflow, a divisor
// that cannot be 0 needs none for that, and a string that is one of three needs no more than a table.
package ranges

import "math"

// An Interval is a closed range of numbers. The zero interval is empty.
type Interval struct {
	Some   bool
	Lo, Hi float64
}

// Between returns lo..hi, which is empty if lo is above hi.
func Between(lo, hi float64) Interval { return Interval{lo <= hi, lo, hi} }

// Join returns the smallest interval that holds both.
func (s Interval) Join(t Interval) Interval {
	switch {
	case !s.Some:
		return t
	case !t.Some:
		return s
	}
	return Interval{true, min(s.Lo, t.Lo), max(s.Hi, t.Hi)}
}

// Clip returns the part of s within lo..hi.
func (s Interval) Clip(lo, hi float64) Interval {
	if !s.Some {
		return s
	}
	return Between(max(s.Lo, lo), min(s.Hi, hi))
}

// Within reports whether all of s lies in lo..hi.
func (s Interval) Within(lo, hi float64) bool { return !s.Some || lo <= s.Lo && s.Hi <= hi }

// Covers reports whether all of t lies in s.
func (s Interval) Covers(t Interval) bool { return !t.Some || s.Some && t.Within(s.Lo, s.Hi) }

// Has reports whether x lies in s.
func (s Interval) Has(x float64) bool { return s.Some && s.Lo <= x && x <= s.Hi }

// Finite reports whether s holds no infinity.
func (s Interval) Finite() bool { return s.Within(-math.MaxFloat64, math.MaxFloat64) }

// Widen is join, except that a side which grows goes at least as far as top.
func (s Interval) Widen(t Interval, top float64) Interval {
	wide := s.Join(t)
	if s.Some && wide.Lo < s.Lo {
		wide.Lo = min(wide.Lo, -top)
	}
	if s.Some && wide.Hi > s.Hi {
		wide.Hi = max(wide.Hi, top)
	}
	return wide
}

// Apply returns the range of f, which must be monotonic in each argument.
// Rounding keeps order, so the bounds hold for rounded results too.
func (s Interval) Apply(t Interval, f func(x, y float64) float64) Interval {
	if !s.Some || !t.Some {
		return Interval{}
	}
	a, b, c, d := f(s.Lo, t.Lo), f(s.Lo, t.Hi), f(s.Hi, t.Lo), f(s.Hi, t.Hi)
	if lo, hi := min(a, b, c, d), max(a, b, c, d); lo <= hi {
		return Interval{true, lo, hi}
	}
	return everyNumber
}

var everyNumber = Interval{true, math.Inf(-1), math.Inf(1)}

// Quotient returns the range of s / t, where t is never 0.
func Quotient(s, t Interval, wholeDivisor bool) Interval {
	least := math.SmallestNonzeroFloat64
	if wholeDivisor {
		least = 1
	}
	divide := func(x, y float64) float64 { return x / y }
	return s.Apply(t.Clip(least, math.Inf(1)), divide).Join(s.Apply(t.Clip(math.Inf(-1), -least), divide))
}

// Floored returns the range of floor(s).
func Floored(s Interval) Interval { return Interval{s.Some, math.Floor(s.Lo), math.Floor(s.Hi)} }

// Magnitude returns the largest size of a number in s.
func (s Interval) Magnitude() float64 { return max(-s.Lo, s.Hi) }
