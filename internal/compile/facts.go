package compile

import (
	"math"
	"math/bits"
	"slices"
)

// A span is a closed range of numbers. The zero span is empty.
type span struct {
	some   bool
	lo, hi float64
}

func between(lo, hi float64) span { return span{lo <= hi, lo, hi} }

func (s span) join(t span) span {
	switch {
	case !s.some:
		return t
	case !t.some:
		return s
	}
	return span{true, min(s.lo, t.lo), max(s.hi, t.hi)}
}

func (s span) clip(lo, hi float64) span {
	if !s.some {
		return s
	}
	return between(max(s.lo, lo), min(s.hi, hi))
}

func (s span) within(lo, hi float64) bool { return !s.some || lo <= s.lo && s.hi <= hi }

func (s span) covers(t span) bool { return !t.some || s.some && t.within(s.lo, s.hi) }

func (s span) has(x float64) bool { return s.some && s.lo <= x && x <= s.hi }

func (s span) finite() bool { return s.within(-math.MaxFloat64, math.MaxFloat64) }

// widen is join, except that a side which grows goes at least as far as top.
func (s span) widen(t span, top float64) span {
	wide := s.join(t)
	if s.some && wide.lo < s.lo {
		wide.lo = min(wide.lo, -top)
	}
	if s.some && wide.hi > s.hi {
		wide.hi = max(wide.hi, top)
	}
	return wide
}

// apply returns the range of f, which must be monotonic in each argument.
// Rounding keeps order, so the bounds hold for rounded results too.
func (s span) apply(t span, f func(x, y float64) float64) span {
	if !s.some || !t.some {
		return span{}
	}
	a, b, c, d := f(s.lo, t.lo), f(s.lo, t.hi), f(s.hi, t.lo), f(s.hi, t.hi)
	if lo, hi := min(a, b, c, d), max(a, b, c, d); lo <= hi {
		return span{true, lo, hi}
	}
	return everyNumber
}

var everyNumber = span{true, math.Inf(-1), math.Inf(1)}

// Facts say what a value can be. No lane holds a NaN as a number, or an int past maxInt.
type facts struct {
	ints, floats span
	ids          []int // the things that it can be, in rising order
	text         bool  // it can be any string
}

// maxInt leaves room for floor(a / b) × b to be exact.
const maxInt = 1 << 52

func (f *facts) numbers() span { return f.ints.join(f.floats) }

func (f *facts) hasNumbers() bool { return f.ints.some || f.floats.some }

func (f *facts) hasOthers() bool { return len(f.ids) > 0 || f.text }

func (f *facts) empty() bool { return !f.hasNumbers() && !f.hasOthers() }

func (f *facts) isBool() bool {
	n := len(f.ids)
	return n > 0 && f.ids[0] >= falseID && f.ids[n-1] <= trueID && !f.hasNumbers() && !f.text
}

func (f *facts) has(id int) bool {
	_, found := slices.BinarySearch(f.ids, id)
	return found
}

func (f *facts) join(g *facts) facts {
	return facts{f.ints.join(g.ints), f.floats.join(g.floats), union(f.ids, g.ids), f.text || g.text}
}

func (f *facts) covers(g *facts) bool {
	return f.ints.covers(g.ints) && f.floats.covers(g.floats) && subset(g.ids, f.ids) && (f.text || !g.text)
}

// sameLayout reports whether values with these facts need the same columns and masks.
func (f *facts) sameLayout(g *facts) bool {
	return f.ints.some == g.ints.some && f.floats.some == g.floats.some && f.isBool() == g.isBool()
}

// without returns the facts less some things.
func (f *facts) without(drop func(id int) bool) facts {
	g := *f
	if slices.ContainsFunc(f.ids, drop) {
		g.ids = slices.DeleteFunc(slices.Clone(f.ids), drop)
	}
	return g
}

func subset(few, many []int) bool {
	i := 0
	for _, id := range many {
		if i < len(few) && few[i] == id {
			i++
		}
	}
	return i == len(few)
}

func union(a, b []int) []int {
	switch {
	case subset(a, b):
		return b
	case subset(b, a):
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// A reach says how far a compilation lets unbounded numbers go before it traps
// them. A short reach needs fewer checks; a long one traps less.
type reach struct {
	storedInt, storedFloat     float64 // in a loop's variables and on the heap
	computedInt, computedFloat float64 // after an operation that could overflow
}

var (
	shortReach = reach{1 << 40, 1 << 100, 1 << 48, 1 << 100}
	longReach  = reach{maxInt, math.Inf(1), maxInt, math.Inf(1)}
)

// widen joins two sets of facts so that doing it again and again soon comes to an end.
func (c *compiler) widen(f, g *facts) facts {
	wide, top := f.join(g), c.reach.storedInt
	if size := max(-wide.ints.lo, wide.ints.hi); c.hints.patient && size < maxKeyRange {
		top = float64(int(1)<<bits.Len(uint(size)) - 1)
	}
	wide.ints, wide.floats = f.ints.widen(g.ints, top), f.floats.widen(g.floats, c.reach.storedFloat)
	return wide
}
