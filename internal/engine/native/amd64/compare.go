package amd64

import "github.com/swingset/swingset/internal/engine/native/lir"

// relations holds the immediate of a comparison for each plain test, and for the same with its operands exchanged.
var relations = [...]struct{ straight, exchanged byte }{
	lir.Less: {1, 14}, lir.LessEq: {2, 13}, lir.Equal: {0, 0},
	lir.Same: {0, 0}, lir.Below: {1, 6}, lir.IntLess: {1, 6},
}

// relation returns the immediate of a comparison, with its operands in the order that spares a load.
func (t *Target) relation(cond lir.Cond, a, b *lir.Place) (code byte, first, second *lir.Place) {
	opposite := bit(cond.IsNegated()) << 2
	if !a.InRegister && b.InRegister && t.level != SSE4 {
		return relations[cond.Plain()].exchanged ^ opposite, b, a
	}
	return relations[cond.Plain()].straight ^ opposite, a, b
}

// Test sets the flags, and returns the one that says whether cond holds.
func (t *Target) Test(cond lir.Cond, a, b *lir.Place) lir.Flag {
	return t.testPlain(cond.Plain(), a, b) ^ lir.Flag(bit(cond.IsNegated()))
}

func (t *Target) testPlain(cond lir.Cond, a, b *lir.Place) lir.Flag {
	switch cond {
	case lir.Any:
		t.testAny(a, b)
		return notZero
	case lir.Less, lir.LessEq:
		// A NaN counts as below, so it is b that is compared with a.
		t.simd(orderFloats, xmm, t.fetch(b, v0), 0, t.operand(a))
		if cond == lir.Less {
			return above
		}
		return notBelow
	case lir.Equal:
		t.simd(orderFloats, xmm, t.fetch(a, v0), 0, t.operand(b))
		t.legacy(setIf(ordered), 0, direct(rax))
		t.legacy(setIf(zero), 0, direct(rcx))
		t.legacy(test8, rax, direct(rcx))
		return notZero
	}
	t.apply(cmp, t.operand(a), b)
	return [...]lir.Flag{lir.Same: zero, lir.Below: below, lir.IntLess: less}[cond]
}

func (t *Target) testAny(a, b *lir.Place) {
	switch {
	case t.isPredicate(a):
		first := t.fetch(a, k0)
		second := first
		if b != nil {
			second = t.fetch(b, k7)
		}
		t.vex(testMasks, xmm, first, 0, direct(second))
	case a.Kind == lir.Mask && b != nil:
		t.binary(onLanes[lir.Or], v0, a, t.operand(b), 0)
		t.vex(testSigns, ymm, v0, 0, direct(v0))
	case a.Kind == lir.Mask:
		mask := t.fetch(a, v0)
		t.vex(testSigns, ymm, mask, 0, direct(mask))
	case b != nil:
		t.Move(inRegister(lir.Word, rax), a)
		t.apply(or, direct(rax), b)
	case a.InRegister:
		t.legacy(test, a.Register, direct(a.Register))
	default:
		t.apply(cmp, t.operand(a), &lir.Place{IsConstant: true})
	}
}

// compareInto leaves the truth of a test of floats in a register of theirs. AVX-512 has no such instruction.
func (t *Target) compareInto(work uint8, cond lir.Cond, a, b *lir.Place) {
	op := compareFloats
	if a.Kind == lir.Real {
		op = op.single()
	}
	code, a, b := t.relation(cond, a, b)
	t.binary(op, work, a, t.operand(b), 0)
	t.bytes(code)
}

func (t *Target) compare(cond lir.Cond, o lir.Operands) {
	switch {
	case t.isPredicate(o.Dst):
		t.compareToPredicate(cond, o)
	case o.Dst.Kind == lir.Mask:
		t.compareToVector(cond, o)
	case o.A.Kind == lir.Real && t.level != AVX512:
		t.compareInto(v0, cond, o.A, o.B)
		t.Move(o.Dst, inRegister(lir.Real, v0))
	default:
		flag := t.Test(cond, o.A, o.B)
		t.Move(inRegister(lir.Word, rax), &lir.Place{IsConstant: true})
		t.legacy(setIf(flag), 0, direct(rax))
		t.legacy(invert, negate, direct(rax))
		t.deliver(o.Dst, rax)
	}
}

func (t *Target) compareToPredicate(cond lir.Cond, o lir.Operands) {
	op := compareFloats
	switch cond.Plain() {
	case lir.Same, lir.IntLess:
		op = compareInts
	case lir.Below:
		op = compareUnsigned
	}
	work, predicate := workplace(o.Dst, k0), uint8(0)
	if o.C != nil {
		predicate = t.fetch(o.C, k7)
	}
	code, a, b := t.relation(cond, o.A, o.B)
	t.binary(op, work, a, t.operand(b), predicate)
	t.bytes(code)
	t.deliver(o.Dst, work)
}

func (t *Target) compareToVector(cond lir.Cond, o lir.Operands) {
	work := workplace(o.Dst, v0)
	switch cond.Plain() {
	case lir.Same:
		t.binary(sameInts, work, o.A, t.operand(o.B), 0)
	case lir.Below, lir.IntLess:
		t.binary(greaterInts, work, o.B, t.operand(o.A), 0)
	default:
		t.compareInto(work, cond, o.A, o.B)
	}
	if cond.IsNegated() && cond >= lir.Same {
		t.vex(sameInts, ymm, v1, v1, direct(v1))
		t.vex(onLanes[lir.Xor], ymm, work, work, direct(v1))
	}
	t.deliver(o.Dst, work)
}

// choose encodes a Select.
func (t *Target) choose(cond lir.Cond, o lir.Operands) {
	work := workplace(o.Dst, v0)
	switch {
	case t.isPredicate(o.A):
		t.binary(blendUnder, work, o.D, t.operand(o.C), t.fetch(o.A, k7))
	case o.A.Kind == lir.Mask:
		mask := t.fetch(o.A, v1)
		t.binary(blend, work, o.D, t.operand(o.C), 0)
		t.bytes(mask << 4)
	case t.level == AVX && o.Dst.Kind == lir.Real && (o.A.Kind == lir.Real || cond == lir.Any):
		if cond == lir.Any {
			t.Move(inRegister(lir.Real, v1), o.A)
		} else {
			t.compareInto(v1, cond, o.A, o.B)
		}
		// Only the first of the two words that it may read from the frame matters.
		t.binary(blend, work, o.D, t.operand(o.C), 0)
		t.bytes(v1 << 4)
	default:
		t.chooseWord(t.Test(cond, o.A, o.B), o)
		return
	}
	t.deliver(o.Dst, work)
}

func (t *Target) chooseWord(flag lir.Flag, o lir.Operands) {
	yes, no, work := o.C, o.D, uint8(rax)
	if o.Dst.Is(yes) {
		yes, no, flag = no, yes, flag^1
	}
	if o.Dst.Kind == lir.Word {
		work = workplace(o.Dst, rax)
	} else if yes.InRegister {
		t.Move(inRegister(lir.Word, rcx), yes)
		yes = inRegister(lir.Word, rcx)
	}
	t.Move(inRegister(lir.Word, work), no)
	t.legacy(moveIf(flag), work, t.operand(yes))
	t.Move(o.Dst, inRegister(lir.Word, work))
}
