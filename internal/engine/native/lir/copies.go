package lir

import "slices"

// A transfer is a copy between places.
type transfer struct{ to, from *Place }

// transfers returns those of an instruction's copies that have not vanished.
func (a *assembler) transfers(in *Instr) (transfers []transfer) {
	for _, c := range a.copies[in.copies] {
		if t := (transfer{&a.places[c.to], &a.places[c.from]}); !t.to.Is(t.from) {
			transfers = append(transfers, t)
		}
	}
	return transfers
}

// key identifies a place among those of every class.
func (a *assembler) key(p *Place) int32 {
	if p.InRegister {
		return -1 - int32(a.traits.classOf(p.Kind))<<8 - int32(p.Register)
	}
	return p.Offset
}

// copyAll makes transfers as if at once. It breaks a cycle with a spare slot.
func (a *assembler) copyAll(transfers []transfer) {
	if len(transfers) == 0 {
		return
	}
	readers := map[int32]int{}
	for _, t := range transfers {
		readers[a.key(t.from)]++
	}
	for len(transfers) > 0 {
		waiting := len(transfers)
		transfers = slices.DeleteFunc(transfers, func(t transfer) bool {
			if readers[a.key(t.to)] > 0 {
				return false
			}
			readers[a.key(t.from)]--
			a.target.Move(t.to, t.from)
			return true
		})
		if len(transfers) < waiting {
			continue
		}
		t := &transfers[0]
		spare := &a.spare[t.from.Kind]
		a.target.Move(spare, t.from)
		readers[a.key(t.from)]--
		t.from = spare
	}
}
