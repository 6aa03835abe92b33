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
const maxSink = 100

// A fuser joins an operation to one that reads it, where the target has an instruction for both.
type fuser struct {
	*Func
	uses    []int32
	at      int
	barrier int // the latest start or end of a loop
}

func (f *Func) fuse(uses []int32) {
	z := fuser{Func: f, uses: uses}
	for z.at = range f.instrs {
		switch in := &f.instrs[z.at]; {
		case in.Op == Move && f.regs[in.Dst].isVariable:
			z.fuseSet(in)
		case in.A != 0 && f.KindOf(in.A) == Word:
			z.fuseTest(in)
		case !f.traits.HasPredicates:
		case in.Op == Select && in.Cond == Any:
			z.fuseSelect(in)
		case in.Op == And || in.Op == AndNot:
			z.fuseMask(in)
		}
		if op := f.instrs[z.at].Op; op == Loop || op == Repeat {
			z.barrier = z.at
		}
	}
}

// feeder returns the instruction that made r, if it can be done again here. Otherwise it returns a Nop.
func (z *fuser) feeder(r Reg) Instr {
	if at := int(z.regs[r].def); at < z.barrier || z.at-at > maxSink {
		return Instr{}
	}
	return *z.definition(r)
}

// absorb notes that a reader of source now does its work, and drops it if that was the last.
func (z *fuser) absorb(source Instr) {
	z.uses[source.Dst]--
	if z.uses[source.Dst] == 0 {
		z.instrs[z.regs[source.Dst].def] = Instr{}
		return
	}
	z.uses[source.A]++
	z.uses[source.B]++
}

// fuseSet sends a result straight to a variable.
func (z *fuser) fuseSet(in *Instr) {
	if z.uses[in.A] == 1 && int(z.regs[in.A].def) == z.at-1 && z.KindOf(in.A) == z.KindOf(in.Dst) {
		z.instrs[z.at-1].Dst = in.Dst
		*in = Instr{}
	}
}

// fuseTest has an instruction that tests a truth make the comparison itself.
func (z *fuser) fuseTest(in *Instr) {
	tests := in.Op == Select || in.Op == Branch || in.Op == Skip || in.Op == Repeat
	if !tests || in.Cond.Plain() != Any || in.B != 0 {
		return
	}
	if source := z.feeder(in.A); source.Op == Compare {
		in.Cond = source.Cond ^ in.Cond&1
		in.A, in.B = source.A, source.B
		z.absorb(source)
	}
}

// fuseSelect does arithmetic under a predicate, in place of choosing its result afterwards.
func (z *fuser) fuseSelect(in *Instr) {
	source := z.feeder(in.C)
	if source.Op < Add || source.Op > ShiftRight || source.C != 0 || z.uses[in.C] != 1 {
		return
	}
	in.C = in.A
	in.Op, in.A, in.B, in.Imm = source.Op, source.A, source.B, source.Imm
	z.absorb(source)
}

// fuseMask makes a comparison under a predicate, in place of combining the two afterwards, which takes as long again.
func (z *fuser) fuseMask(in *Instr) {
	isPlain := func(source Instr) bool {
		return source.Op == Compare && source.C == 0
	}
	source, predicate := z.feeder(in.B), in.A
	if in.Op == And && !isPlain(source) {
		source, predicate = z.feeder(in.A), in.B
	}
	if !isPlain(source) {
		return
	}
	in.Cond = source.Cond
	if in.Op == AndNot {
		in.Cond = in.Cond.Not()
	}
	in.Op, in.A, in.B, in.C = Compare, source.A, source.B, predicate
	z.absorb(source)
}
