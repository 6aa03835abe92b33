package lir

import (
	"cmp"
	"math"
	"slices"
)

// A calendar has a bit for each moment at which one of the processor's registers is taken.
type calendar []uint64

// bitsIn returns the moments of s that fall in one word of a calendar.
func (s span) bitsIn(word int32) uint64 {
	bits := uint64(math.MaxUint64)
	if word == s.first/64 {
		bits <<= s.first % 64
	}
	if word == s.last/64 {
		bits &= math.MaxUint64 >> (63 - s.last%64)
	}
	return bits
}

func (c calendar) isFree(spans []span) bool {
	for _, s := range spans {
		for word := s.first / 64; word <= s.last/64; word++ {
			if c[word] != 0 && c[word]&s.bitsIn(word) != 0 {
				return false
			}
		}
	}
	return true
}

func (c calendar) book(spans []span) {
	for _, s := range spans {
		for word := s.first / 64; word <= s.last/64; word++ {
			c[word] |= s.bitsIn(word)
		}
	}
}

// An allocation says where everything is kept.
type allocation struct {
	places    []Place                // by register
	calendars [classCount][]calendar // in the order of the target's registers
}

// allocate gives each web one place for its whole life. Webs choose in order of how often
// they are used for the time that they take up, and those that find no register live in
// the frame. Nothing is ever moved to make room, so paths that meet agree on every place.
func (f *Func) allocate(w webs) *allocation {
	a := &allocation{places: make([]Place, len(f.regs))}
	for class, registers := range f.traits.Registers {
		for range registers {
			a.calendars[class] = append(a.calendars[class], make(calendar, len(f.instrs)/32+1))
		}
	}
	var spilt []Reg
	for _, r := range f.byDensity(w) {
		info := &f.regs[r]
		class := f.traits.classOf(info.kind)
		free := slices.IndexFunc(a.calendars[class], func(c calendar) bool { return c.isFree(w[r].spans) })
		switch {
		case free >= 0 && !info.isImmediate():
			a.calendars[class][free].book(w[r].spans)
			a.places[r] = Place{Kind: info.kind, InRegister: true, Register: f.traits.Registers[class][free]}
		case info.isFixed:
			a.places[r] = info.home()
		default:
			spilt = append(spilt, r)
		}
	}
	f.giveSlots(spilt, w, a.places)
	for r := range a.places {
		a.places[r] = a.places[w.find(Reg(r))]
	}
	a.places[Frame] = Place{InRegister: true, Register: f.traits.Frame}
	a.places[Heap] = Place{InRegister: true, Register: f.traits.Heap}
	return a
}

// isImmediate reports whether a constant is small enough to be part of an instruction.
func (r *regInfo) isImmediate() bool {
	return r.isConstant && r.kind == Word && r.bits == uint64(int32(r.bits))
}

// home returns a fixed value's place in the frame.
func (r *regInfo) home() Place {
	return Place{Kind: r.kind, IsFixed: true, IsConstant: r.isConstant, Offset: r.offset, Bits: r.bits}
}

// byDensity returns the webs in the order in which they choose.
func (f *Func) byDensity(w webs) []Reg {
	// The bits of positive floats have their order, so a key is a density followed by a register.
	keys := make([]uint64, 0, len(w))
	for r := int(Heap) + 1; r < len(w); r++ {
		if len(w[r].spans) == 0 {
			continue
		}
		length := int32(8) // so that among short webs it is weight that counts
		for _, s := range w[r].spans {
			length += s.last - s.first
		}
		density := w[r].weight / float32(length)
		keys = append(keys, uint64(^math.Float32bits(density))<<32|uint64(r))
	}
	slices.Sort(keys)
	order := make([]Reg, len(keys))
	for i, key := range keys {
		order[i] = Reg(uint32(key))
	}
	return order
}

// giveSlots places webs in the frame. A slot is used again once its web has ended, so that the frame stays in the cache.
func (f *Func) giveSlots(spilt []Reg, w webs, places []Place) {
	start := func(r Reg) int32 { return w[r].spans[0].first }
	end := func(r Reg) int32 { return w[r].spans[len(w[r].spans)-1].last }
	ending := slices.Clone(spilt)
	slices.SortFunc(spilt, func(x, y Reg) int { return cmp.Compare(start(x), start(y)) })
	slices.SortFunc(ending, func(x, y Reg) int { return cmp.Compare(end(x), end(y)) })
	var free [kindCount][]int32
	for _, r := range spilt {
		for ; end(ending[0]) < start(r); ending = ending[1:] {
			ended := &places[ending[0]]
			free[ended.Kind] = append(free[ended.Kind], ended.Offset)
		}
		kind := f.KindOf(r)
		if len(free[kind]) == 0 {
			free[kind] = append(free[kind], f.newSlot(kind).Offset)
		}
		last := len(free[kind]) - 1
		places[r] = Place{Kind: kind, Offset: free[kind][last]}
		free[kind] = free[kind][:last]
	}
}

func (f *Func) newSlot(kind Kind) Place {
	return Place{Kind: kind, Offset: int32(8 * f.Reserve(f.traits.wordsOf(kind)))}
}
