package lir

import (
	"cmp"
	"slices"
)

// A span is the moments from first to last. Instruction i reads at moment 2i, and writes at 2i + 1.
type span struct{ first, last int32 }

// A web is registers that are never live together, and share a place so that the copies between them vanish.
type web struct {
	parent Reg     // the register that stands for the web, which is its own parent
	spans  []span  // in order
	weight float32 // how often it is read or written
}

type webs []web // by register

// findWebs returns a web for each register.
func (f *Func) findWebs() webs {
	w := make(webs, len(f.regs))
	spans := make([]span, len(f.regs))
	ends := make([]int32, f.labels)
	for i := range f.instrs {
		if in := &f.instrs[i]; in.Op == Repeat {
			ends[in.Label] = int32(2*i + 1)
		}
	}
	var loops []span // those now open, outermost first
	touch := func(r Reg, moment int32, runs float32) {
		s := &spans[r]
		if s.first == 0 {
			s.first = moment
		}
		// What comes from before a loop is needed for as long as that goes round.
		for _, loop := range loops {
			if s.first < loop.first {
				moment = loop.last
				break
			}
		}
		s.last = max(s.last, moment)
		w[r].weight += runs
	}
	for i := range f.instrs {
		in, moment := &f.instrs[i], int32(2*i)
		for _, r := range [...]Reg{in.A, in.B, in.C, in.D} {
			if r != 0 {
				touch(r, moment, in.runs)
			}
		}
		if in.Dst != 0 {
			touch(in.Dst, moment+1, in.runs)
		}
		// Copies add no weight, since most of them vanish.
		for _, c := range f.copies[in.copies] {
			touch(c.from, moment, 0)
			if in.Op != Skip {
				touch(c.to, moment+1, 0)
			}
		}
		switch in.Op {
		case Loop:
			loops = append(loops, span{moment + 1, ends[in.Label]})
		case Repeat:
			loops = loops[:len(loops)-1]
		}
	}
	for r := range w {
		w[r].parent = Reg(r)
		if spans[r].last == 0 {
			continue
		}
		if f.regs[r].isFixed {
			spans[r] = span{0, int32(2*len(f.instrs) - 1)}
			w[r].weight *= f.traits.ConstantCost
		}
		w[r].spans = spans[r : r+1 : r+1]
	}
	return w
}

// coalesce joins the webs at either end of each copy where it can, those of the commonest copies first.
func (f *Func) coalesce(w webs) {
	for _, tie := range f.ties {
		if !w.join(tie.to, tie.from) {
			panic("lir: a loop's variable is read after the loop")
		}
	}
	type wish struct {
		regCopy
		runs float32
	}
	var wishes []wish
	add := func(to, from Reg, runs float32) {
		if from > Heap && !f.regs[from].isFixed && f.KindOf(to) == f.KindOf(from) {
			wishes = append(wishes, wish{regCopy{to, from}, runs})
		}
	}
	for i := range f.instrs {
		in := &f.instrs[i]
		for _, c := range f.copies[in.copies] {
			add(c.to, c.from, in.runs)
		}
		switch {
		case in.Op == Move:
			add(in.Dst, in.A, in.runs)
		case in.Dst != 0 && in.D != 0:
			add(in.Dst, in.D, in.runs/2)
		}
	}
	slices.SortStableFunc(wishes, func(x, y wish) int { return cmp.Compare(y.runs, x.runs) })
	for _, wish := range wishes {
		w.join(wish.to, wish.from)
	}
}

func (w webs) find(r Reg) Reg {
	for w[r].parent != r {
		w[r].parent = w[w[r].parent].parent
		r = w[r].parent
	}
	return r
}

// join makes two webs one, unless they are live together.
func (w webs) join(x, y Reg) bool {
	x, y = w.find(x), w.find(y)
	if x == y {
		return true
	}
	if len(w[x].spans) < len(w[y].spans) {
		x, y = y, x
	}
	large, small := &w[x], &w[y]
	for _, s := range small.spans {
		i := firstToReach(large.spans, s.first)
		if i < len(large.spans) && large.spans[i].first <= s.last {
			return false
		}
	}
	for _, s := range small.spans {
		large.spans = insertSpan(large.spans, s)
	}
	large.weight += small.weight
	*small = web{parent: x}
	return true
}

// firstToReach returns the index of the first span that lasts until a moment or beyond.
func firstToReach(spans []span, moment int32) int {
	i, _ := slices.BinarySearchFunc(spans, moment, func(s span, moment int32) int { return int(s.last - moment) })
	return i
}

func insertSpan(spans []span, s span) []span {
	i := firstToReach(spans, s.first)
	switch {
	case i > 0 && spans[i-1].last+1 == s.first:
		spans[i-1].last = s.last
	case i < len(spans) && s.last+1 == spans[i].first:
		spans[i].first = s.first
	default:
		spans = slices.Insert(spans, i, s)
	}
	return spans
}
