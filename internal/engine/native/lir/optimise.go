package lir

import "slices"

// dropDead removes the instructions and copies whose results nothing reads, and returns how often each register is read.
func (f *Func) dropDead() (uses []int32) {
	uses = make([]int32, len(f.regs))
	isDead := func(r Reg) bool { return uses[r] == 0 && !f.regs[r].isVariable }
	for i := len(f.instrs) - 1; i > 0; i-- {
		in := &f.instrs[i]
		switch {
		case in.Op == Skip || in.Op == Join:
			f.copies[in.copies] = slices.DeleteFunc(f.copies[in.copies], func(c regCopy) bool { return isDead(c.to) })
		case !in.Op.hasEffect() && isDead(in.Dst):
			*in = Instr{}
		}
		f.eachUse(in, func(r Reg) { uses[r]++ })
	}
	return uses
}

// maxSink is how many instructions an operation may be moved past. Its operands must live that much longer.
const maxSink = 24

// fuse joins an operation to the only one that reads it, where the target has an instruction for both.
func (f *Func) fuse(uses []int32) {
	barrier := 0 // the latest start or end of a loop
	for i := range f.instrs {
		// feeder returns the instruction that made r, if it can be done here instead.
		feeder := func(r Reg) *Instr {
			at := int(f.regs[r].def)
			if uses[r] != 1 || at < barrier || i-at > maxSink {
				return &f.instrs[0]
			}
			return f.definition(r)
		}
		in := &f.instrs[i]
		switch {
		case in.Op == Move && f.regs[in.Dst].isVariable && uses[in.A] == 1 && int(f.regs[in.A].def) == i-1 && f.KindOf(in.A) == f.KindOf(in.Dst):
			// The result goes straight to the variable.
			f.instrs[i-1].Dst = in.Dst
			*in = Instr{}
		case in.A != 0 && f.KindOf(in.A) == Word:
			fuseTest(in, feeder(in.A))
		case !f.traits.HasPredicates:
		case in.Op == Select && in.Cond == Any:
			fuseSelect(in, feeder(in.C))
		case in.Op == And || in.Op == AndNot:
			fuseMask(in, feeder(in.A), feeder(in.B))
		}
		if in.Op == Loop || in.Op == Repeat {
			barrier = i
		}
	}
}

// fuseTest has an instruction that tests a truth make the comparison itself.
func fuseTest(in, source *Instr) {
	tests := in.Op == Select || in.Op == Branch || in.Op == Skip || in.Op == Repeat
	if !tests || in.Cond.Plain() != Any || in.B != 0 || source.Op != Compare {
		return
	}
	in.Cond = source.Cond ^ in.Cond&1
	in.A, in.B = source.A, source.B
	*source = Instr{}
}

// fuseSelect does arithmetic under a predicate, in place of choosing its result afterwards.
func fuseSelect(in, source *Instr) {
	if source.Op < Add || source.Op > ShiftRight || source.C != 0 {
		return
	}
	in.C = in.A
	in.Op, in.A, in.B, in.Imm = source.Op, source.A, source.B, source.Imm
	*source = Instr{}
}

// fuseMask makes a comparison under a predicate, in place of combining the two afterwards.
func fuseMask(in, first, second *Instr) {
	source, predicate := second, in.A
	if in.Op == And && (second.Op != Compare || second.C != 0) {
		source, predicate = first, in.B
	}
	if source.Op != Compare || source.C != 0 {
		return
	}
	in.Cond = source.Cond
	if in.Op == AndNot {
		in.Cond = in.Cond.Not()
	}
	in.Op, in.A, in.B, in.C = Compare, source.A, source.B, predicate
	*source = Instr{}
}
