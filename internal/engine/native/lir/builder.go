package lir

import "math"

// A Builder records a function.
type Builder struct {
	*Func
	// Runs is how often the next instructions are expected to run. Only its ratios matter.
	Runs float32

	constants map[constantKey]Reg
	// known holds the results of operations that are certain to have run, and truths the
	// value of each truth that a test has settled. Both forget what a scope added when it ends.
	known  map[operation]Reg
	truths map[Reg]bool
	learnt []lesson
	scopes []Scope
}

type constantKey struct {
	kind Kind
	bits uint64
}

type operation struct {
	op   Op
	kind Kind
	a, b Reg
}

// A lesson is a key of known, or else of truths.
type lesson struct {
	operation operation
	truth     Reg
}

// NewBuilder returns an empty function, with room for so many instructions.
func NewBuilder(traits Traits, capacity int) *Builder {
	f := &Func{
		traits: traits,
		instrs: make([]Instr, 1, capacity+1),
		regs:   make([]regInfo, Heap+1, capacity+int(Heap)+1),
		copies: make([][]regCopy, 1),
		frame:  make([]uint64, firstFreeWord),
	}
	return &Builder{Func: f, Runs: 1, constants: map[constantKey]Reg{}, known: map[operation]Reg{}, truths: map[Reg]bool{}}
}

// Reserve returns the first of count new words of the frame, aligned for the widest access that fits in them.
func (f *Func) Reserve(count int) (word int) {
	for count >= f.traits.Lanes && len(f.frame)%f.traits.Lanes != 0 {
		f.frame = append(f.frame, 0)
	}
	f.frame = append(f.frame, make([]uint64, count)...)
	return len(f.frame) - count
}

// Table puts constant words in the frame, and returns the first.
func (f *Func) Table(words []uint64) (first int) {
	first = f.Reserve(len(words))
	copy(f.frame[first:], words)
	return first
}

func (b *Builder) newReg(info regInfo) Reg {
	b.regs = append(b.regs, info)
	return Reg(len(b.regs) - 1)
}

// Fixed returns a value that Go puts in the frame before the code starts, in each of count words from first on.
func (b *Builder) Fixed(kind Kind) (r Reg, first, count int) {
	count = 1
	if !b.traits.HasPredicates {
		count = b.traits.wordsOf(kind)
	}
	first = b.Reserve(count)
	return b.newReg(regInfo{kind: kind, isFixed: true, offset: int32(8 * first)}), first, count
}

// Constant returns the given bits, in every lane if the kind has lanes.
func (b *Builder) Constant(kind Kind, bits uint64) Reg {
	key := constantKey{kind, bits}
	if r, ok := b.constants[key]; ok {
		return r
	}
	r, first, count := b.Fixed(kind)
	for i := range count {
		b.frame[first+i] = bits
	}
	b.regs[r].isConstant, b.regs[r].bits = true, bits
	b.constants[key] = r
	return r
}

// Int returns a constant Word.
func (b *Builder) Int(x int) Reg { return b.Constant(Word, uint64(x)) }

// Truth returns a constant Word or Mask.
func (b *Builder) Truth(kind Kind, holds bool) Reg {
	if holds {
		return b.Constant(kind, math.MaxUint64)
	}
	return b.Constant(kind, 0)
}

// Bits returns r's value if it is a constant, or a truth that has been settled.
func (b *Builder) Bits(r Reg) (bits uint64, ok bool) {
	info := &b.regs[b.settled(r)]
	return info.bits, info.isConstant
}

// IsTrue reports whether a truth is known to hold.
func (b *Builder) IsTrue(truth Reg) bool { return b.isAll(b.settled(truth), true) }

// KindOf returns a register's kind.
func (f *Func) KindOf(r Reg) Kind { return f.regs[r].kind }

// Variable returns a register that may be set again, and is first the given value.
// If it is to keep its value round a loop, it must be made before that.
func (b *Builder) Variable(first Reg) Reg {
	r := b.newReg(regInfo{kind: b.KindOf(first), isVariable: true})
	b.Set(r, first)
	return r
}

// Set assigns a variable.
func (b *Builder) Set(variable, x Reg) { b.Emit(Instr{Op: Move, Dst: variable, A: x}) }

// Update applies an operation to a variable and x, in place.
func (b *Builder) Update(variable Reg, op Op, x Reg) {
	b.Emit(Instr{Op: op, Dst: variable, A: variable, B: x})
}

// Emit adds an instruction as it is.
func (b *Builder) Emit(in Instr) {
	in.runs = b.Runs
	b.instrs = append(b.instrs, in)
}

// Value adds an instruction as it is, and returns its result.
func (b *Builder) Value(kind Kind, in Instr) Reg {
	in.Dst = b.newReg(regInfo{kind: kind, def: int32(len(b.instrs))})
	b.Emit(in)
	return in.Dst
}

// definition returns the instruction that assigned r, if doing it again would give the same. Otherwise it returns a Nop.
func (f *Func) definition(r Reg) *Instr {
	in := &f.instrs[f.regs[r].def]
	readsVariable := f.regs[in.A].isVariable || f.regs[in.B].isVariable || f.regs[in.C].isVariable || f.regs[in.D].isVariable
	if !in.Op.isPure() || readsVariable {
		return &f.instrs[0]
	}
	return in
}

// reuse is Value for an operation that may have been done already.
func (b *Builder) reuse(kind Kind, op Op, x, y Reg) Reg {
	key := operation{op, kind, x, y}
	if r, ok := b.known[key]; ok {
		return b.settled(r)
	}
	r := b.Value(kind, Instr{Op: op, A: x, B: y})
	if !b.regs[x].isVariable && !b.regs[y].isVariable {
		b.known[key] = r
		b.learnt = append(b.learnt, lesson{operation: key})
	}
	return r
}

// A Scope is code that may not run.
type Scope struct {
	depth, start int // the scopes around it, and the instructions before it
	learnt       int
}

// Scope returns the innermost one that is open.
func (b *Builder) Scope() Scope { return b.scopes[len(b.scopes)-1] }

// IsOpen reports whether what was worked out in a scope is certain to have been by now.
func (b *Builder) IsOpen(s Scope) bool { return s.depth < len(b.scopes) && b.scopes[s.depth] == s }

// OpenScope starts code that may not run, whose results must not be reused after CloseScope.
func (b *Builder) OpenScope() {
	b.scopes = append(b.scopes, Scope{len(b.scopes), len(b.instrs), len(b.learnt)})
}

// CloseScope ends the innermost scope.
func (b *Builder) CloseScope() {
	start := b.Scope().learnt
	for _, l := range b.learnt[start:] {
		if l.truth != 0 {
			delete(b.truths, l.truth)
		} else {
			delete(b.known, l.operation)
		}
	}
	b.learnt, b.scopes = b.learnt[:start], b.scopes[:len(b.scopes)-1]
}

// Assume notes the value of a truth in a Word, and of those that it is made from, for the rest of the scope.
func (b *Builder) Assume(truth Reg, holds bool) {
	if _, ok := b.Bits(truth); ok || b.regs[truth].isVariable {
		return
	}
	b.truths[truth] = holds
	b.learnt = append(b.learnt, lesson{truth: truth})
	in := *b.definition(truth)
	switch negated, isNot := b.negated(truth); {
	case isNot:
		b.Assume(negated, !holds)
	case in.Op == And && holds, in.Op == Or && !holds:
		b.Assume(in.A, holds)
		b.Assume(in.B, holds)
	case in.Op == AndNot && holds:
		b.Assume(in.A, true)
		b.Assume(in.B, false)
	}
}

// settled returns a constant in place of a truth whose value is known.
func (b *Builder) settled(r Reg) Reg {
	if b.regs[r].kind != Word || len(b.truths) == 0 {
		return r
	}
	if holds, ok := b.truths[r]; ok {
		return b.Truth(Word, holds)
	}
	return r
}
