package lir

import "math"

// The methods in this file fold what they can. One that gives back an operand never gives a variable, which might change.

// Binary applies an operation to two registers of one kind.
func (b *Builder) Binary(op Op, x, y Reg) Reg {
	if op.Commutes() && b.regs[x].isFixed {
		x, y = y, x
	}
	return b.Value(b.KindOf(x), Instr{Op: op, A: x, B: y})
}

// Unary applies an operation whose result has its operand's kind.
func (b *Builder) Unary(op Op, x Reg, imm int) Reg {
	return b.Value(b.KindOf(x), Instr{Op: op, A: x, Imm: int32(imm)})
}

// Convert applies an operation whose result has another kind.
func (b *Builder) Convert(op Op, kind Kind, x Reg) Reg {
	in := b.definition(x)
	undoes := op == Move && in.Op == Move || op == ToInt && in.Op == ToFloat
	switch {
	case undoes && b.KindOf(in.A) == kind:
		return in.A
	case op == LowHalf && in.Op == Move:
		x = in.A
	}
	return b.reuse(kind, op, x, 0)
}

// Copy returns r's present value in a register that does not change.
func (b *Builder) Copy(r Reg) Reg {
	if b.regs[r].isVariable {
		return b.Unary(Move, r, 0)
	}
	return r
}

func (b *Builder) isAll(r Reg, holds bool) bool {
	info := &b.regs[r]
	return info.isConstant && (holds && info.bits == math.MaxUint64 || !holds && info.bits == 0)
}

// negated returns y if x is Not(y).
func (b *Builder) negated(x Reg) (y Reg, ok bool) {
	in := b.definition(x)
	return in.B, in.Op == Xor && b.isAll(in.A, true)
}

// Not returns the opposite of a truth.
func (b *Builder) Not(x Reg) Reg {
	x = b.settled(x)
	kind := b.KindOf(x)
	if y, ok := b.negated(x); ok {
		return b.settled(y)
	}
	if b.regs[x].isConstant {
		return b.Constant(kind, ^b.regs[x].bits)
	}
	return b.reuse(kind, Xor, b.Truth(kind, true), x)
}

// And returns x and y.
func (b *Builder) And(x, y Reg) Reg {
	x, y = b.settled(x), b.settled(y)
	switch {
	case b.isAll(x, true) || b.isAll(y, false) || x == y:
		return b.Copy(y)
	case b.isAll(y, true) || b.isAll(x, false):
		return b.Copy(x)
	}
	if z, ok := b.negated(y); ok {
		return b.AndNot(x, z)
	}
	if z, ok := b.negated(x); ok {
		return b.AndNot(y, z)
	}
	// A guard that has been combined with one side of a condition needs only the other.
	if in := *b.definition(y); in.Op == And {
		if both, ok := b.known[operation{And, b.KindOf(x), x, in.B}]; ok {
			return b.And(both, in.A)
		}
		if both, ok := b.known[operation{And, b.KindOf(x), x, in.A}]; ok {
			return b.And(both, in.B)
		}
	}
	return b.reuse(b.KindOf(x), And, x, y)
}

// AndNot returns x and not y.
func (b *Builder) AndNot(x, y Reg) Reg {
	x, y = b.settled(x), b.settled(y)
	kind := b.KindOf(x)
	switch {
	case b.isAll(x, false) || b.isAll(y, true) || x == y:
		return b.Truth(kind, false)
	case b.isAll(y, false):
		return b.Copy(x)
	case b.isAll(x, true):
		return b.Not(y)
	}
	if z, ok := b.negated(y); ok {
		return b.And(x, z)
	}
	if in := *b.definition(y); in.Op == And && in.A == x {
		return b.AndNot(x, in.B)
	}
	return b.reuse(kind, AndNot, x, y)
}

// Or returns x or y.
func (b *Builder) Or(x, y Reg) Reg {
	x, y = b.settled(x), b.settled(y)
	switch {
	case b.isAll(x, false) || b.isAll(y, true) || x == y:
		return b.Copy(y)
	case b.isAll(y, false) || b.isAll(x, true):
		return b.Copy(x)
	}
	return b.reuse(b.KindOf(x), Or, x, y)
}

// Compare returns the truth of a test: a Mask for Vectors, and otherwise a Word.
func (b *Builder) Compare(cond Cond, x, y Reg) Reg {
	symmetric := cond.Plain() == Same || cond.Plain() == Equal
	if symmetric && b.regs[x].isFixed {
		x, y = y, x
	}
	kind := Word
	if b.KindOf(x) == Vector {
		kind = Mask
	}
	return b.Value(kind, Instr{Op: Compare, Cond: cond, A: x, B: y})
}

// Choose returns one truth where a third holds, and another elsewhere.
func (b *Builder) Choose(truth, yes, no Reg) Reg {
	yes, no = b.settled(yes), b.settled(no)
	switch {
	case b.isAll(yes, true):
		return b.Or(truth, no)
	case b.isAll(no, true):
		return b.Or(yes, b.Not(truth))
	}
	return b.Or(b.And(truth, yes), b.AndNot(no, truth))
}

// Select returns yes where a truth holds, and no elsewhere. They are not Masks.
func (b *Builder) Select(truth, yes, no Reg) Reg {
	truth = b.settled(truth)
	if opposite, ok := b.negated(truth); ok {
		return b.Select(opposite, no, yes)
	}
	switch {
	case b.isAll(truth, true) || yes == no:
		return b.Copy(yes)
	case b.isAll(truth, false):
		return b.Copy(no)
	}
	return b.Value(b.KindOf(yes), Instr{Op: Select, A: truth, C: yes, D: no})
}

// ChoiceIn returns the truth and the two constants that r is selected from, if it is.
func (b *Builder) ChoiceIn(r Reg) (truth Reg, yes, no uint64, ok bool) {
	in := b.definition(r)
	ok = in.Op == Select && in.Cond == Any && b.regs[in.C].isConstant && b.regs[in.D].isConstant
	return in.A, b.regs[in.C].bits, b.regs[in.D].bits, ok
}

// SelectIf is Select on a test of two Words.
func (b *Builder) SelectIf(cond Cond, x, y, yes, no Reg) Reg {
	return b.Value(b.KindOf(yes), Instr{Op: Select, Cond: cond, A: x, B: y, C: yes, D: no})
}

// An Address is word Index + Word of Base. Index may be none.
type Address struct {
	Base, Index Reg
	Word        int
}

// Access returns an instruction that addresses memory.
func (b *Builder) Access(op Op, at Address) Instr {
	if index := &b.regs[at.Index]; index.isConstant && index.kind == Word && index.bits < 1<<20 {
		at.Index, at.Word = 0, at.Word+int(index.bits)
	}
	return Instr{Op: op, A: at.Base, B: at.Index, Imm: int32(8 * at.Word)}
}

// Load reads memory.
func (b *Builder) Load(kind Kind, at Address) Reg { return b.Value(kind, b.Access(Load, at)) }

// Store writes memory.
func (b *Builder) Store(at Address, x Reg) {
	in := b.Access(Store, at)
	in.C = b.settled(x)
	b.Emit(in)
}

// LoadHalf reads the lower (0) or the upper (1) half of a word.
func (b *Builder) LoadHalf(at Address, half int) Reg {
	in := b.Access(Load32, at)
	in.Imm += int32(4 * half)
	return b.Value(Word, in)
}
