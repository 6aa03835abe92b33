package compile

import "math"

// A growth says that an int is at most |base| + step in size, where base is a
// loop's variable at the start of the pass. The step limit bounds the passes, so
// a counter or a pool of hit points that only grows so needs no overflow check.
type growth struct {
	known bool
	base  *carry // nil for no base
	step  float64
}

// drift returns what is known of r's growth. Any int is bounded by its range.
func (r *rolled) drift() growth {
	if r.growth.known || !r.ints.some {
		return r.growth
	}
	return growth{known: true, step: max(-r.ints.lo, r.ints.hi)}
}

var unbounded = growth{known: true, step: math.Inf(1)}

// join describes a value that is either of two.
func (g growth) join(h growth) growth {
	switch {
	case !g.known:
		return h
	case !h.known:
		return g
	case g.base == nil:
		g.base = h.base
	case h.base != nil && h.base != g.base:
		return unbounded
	}
	g.step = max(g.step, h.step)
	return g
}

// sumGrowth describes a + b or a − b.
func sumGrowth(a, b *rolled) growth {
	size := func(r *rolled) float64 { return max(-r.ints.lo, r.ints.hi) }
	if size(a) < size(b) {
		a, b = b, a
	}
	g := a.growth
	if g.base == nil || !a.ints.some || !b.ints.some {
		return growth{}
	}
	g.step += size(b)
	return g
}
