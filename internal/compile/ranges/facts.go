package ranges

import (
	"math"
	"math/bits"
	"slices"
)

// Facts say what a value can be. No trial holds a NaN as a number, or an int past MaxInt.
type Facts struct {
	Ints, Floats Interval
	IDs          []int // the symbols that it can be, in rising order
	Text         bool  // it can be any string
}

// MaxInt leaves room for floor(a / b) × b to be exact.
const MaxInt = 1 << 52

// Numbers returns the range of its ints and floats together.
func (f *Facts) Numbers() Interval { return f.Ints.Join(f.Floats) }

// HasNumbers reports whether it can be a number.
func (f *Facts) HasNumbers() bool { return f.Ints.Some || f.Floats.Some }

// HasSymbols reports whether it can be anything but a number.
func (f *Facts) HasSymbols() bool { return len(f.IDs) > 0 || f.Text }

// Empty reports whether it can be nothing at all, as in code that no trial reaches.
func (f *Facts) Empty() bool { return !f.HasNumbers() && !f.HasSymbols() }

// IsBool reports whether it can only be True or False.
func (f *Facts) IsBool() bool {
	n := len(f.IDs)
	return n > 0 && f.IDs[0] >= FalseID && f.IDs[n-1] <= TrueID && !f.HasNumbers() && !f.Text
}

// Has reports whether it can be the symbol id.
func (f *Facts) Has(id int) bool {
	_, found := slices.BinarySearch(f.IDs, id)
	return found
}

// Join describes a value that is either of two.
func (f *Facts) Join(g *Facts) Facts {
	return Facts{f.Ints.Join(g.Ints), f.Floats.Join(g.Floats), Union(f.IDs, g.IDs), f.Text || g.Text}
}

// Covers reports whether f allows all that g does.
func (f *Facts) Covers(g *Facts) bool {
	return f.Ints.Covers(g.Ints) && f.Floats.Covers(g.Floats) && Subset(g.IDs, f.IDs) && (f.Text || !g.Text)
}

// SameLayout reports whether values with these facts need the same Numbers and Bools.
func (f *Facts) SameLayout(g *Facts) bool {
	return f.Ints.Some == g.Ints.Some && f.Floats.Some == g.Floats.Some && f.IsBool() == g.IsBool()
}

// Without returns the facts less some symbols.
func (f *Facts) Without(drop func(id int) bool) Facts {
	g := *f
	if slices.ContainsFunc(f.IDs, drop) {
		g.IDs = slices.DeleteFunc(slices.Clone(f.IDs), drop)
	}
	return g
}

// Subset reports whether many has all of few. Both are in rising order.
func Subset(few, many []int) bool {
	i := 0
	for _, id := range many {
		if i < len(few) && few[i] == id {
			i++
		}
	}
	return i == len(few)
}

// Union merges two lists in rising order. The result may be one of them.
func Union(a, b []int) []int {
	switch {
	case Subset(a, b):
		return b
	case Subset(b, a):
		return a
	}
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

// The symbols that every program has.
const (
	NoneID = iota
	FalseID
	TrueID
)

// BoolIDs are the symbols of a bool.
var BoolIDs = []int{FalseID, TrueID}

// Limits say how far unbounded numbers may go before their trial is trapped.
type Limits struct {
	StoredInt, StoredFloat     float64 // in a loop's variables and on the heap
	ComputedInt, ComputedFloat float64 // after an operation that could overflow
}

// Tight limits need fewer checks, and Loose ones trap fewer trials.
var (
	Tight = Limits{1 << 40, 1 << 100, 1 << 48, 1 << 100}
	Loose = Limits{MaxInt, math.Inf(1), MaxInt, math.Inf(1)}
)

// Widen joins two sets of facts so that doing it again and again soon comes to an end.
// Ints under stepwise go to the next power of two, and the rest straight to the limit.
func (l *Limits) Widen(f, g *Facts, stepwise float64) Facts {
	wide, top := f.Join(g), l.StoredInt
	if size := wide.Ints.Magnitude(); size < stepwise {
		top = float64(int(1)<<bits.Len(uint(size)) - 1)
	}
	wide.Ints = f.Ints.Widen(g.Ints, top)
	wide.Floats = f.Floats.Widen(g.Floats, l.StoredFloat)
	return wide
}
