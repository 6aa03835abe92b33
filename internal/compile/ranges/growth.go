package ranges

import "math"

// A Growth says that an int is at most |Base| + Step in size, where Base is a
// loop's variable at the start of the pass. The step limit bounds the passes, so
// a counter or a pool of hit points that only grows so needs no overflow check.
type Growth struct {
	Known bool
	Base  any // stands for the variable; nil for none
	Step  float64
}

var unbounded = Growth{Known: true, Step: math.Inf(1)}

// Join describes a value that is either of two.
func (g Growth) Join(h Growth) Growth {
	switch {
	case !g.Known:
		return h
	case !h.Known:
		return g
	case g.Base == nil:
		g.Base = h.Base
	case h.Base != nil && h.Base != g.Base:
		return unbounded
	}
	g.Step = max(g.Step, h.Step)
	return g
}
