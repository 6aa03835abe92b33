package arm64

import "github.com/swingset/swingset/internal/engine/native/lir"

// isSmall reports whether p can be part of an addition or a comparison.
func isSmall(p *lir.Place) bool { return p.IsConstant && p.Kind == lir.Word && p.Bits < 1<<12 }

// Test sets the flags, and returns the one that says whether cond holds.
func (t *Target) Test(cond lir.Cond, a, b *lir.Place) lir.Flag {
	first := t.fetch(a, spare0)
	switch {
	case cond.Plain() == lir.Any:
		if b != nil {
			t.emit(operations[lir.Or], spare0, first, t.fetch(b, spare1))
			first = spare0
		}
		t.emit(compareInt, discarded, first, 0)
	case a.Kind == lir.Real:
		t.emit(compareFloats, 0, first, t.fetch(b, spare1))
	case isSmall(b):
		t.emit(compareInt.with(uint32(b.Bits), 10), discarded, first, 0)
	default:
		t.emit(compare, discarded, first, t.fetch(b, spare1))
	}
	if cond.IsNegated() {
		return flags[cond.Plain()] ^ 1
	}
	return flags[cond]
}

// Compute encodes an operation.
func (t *Target) Compute(in *lir.Instr, o lir.Operands) {
	if in.Op == lir.Store {
		t.access(forKind(o.C.Kind, store, storeFloat), t.fetch(o.C, spare1), t.base(o), in.Imm)
		return
	}
	work := uint8(spare0)
	if o.Dst.InRegister {
		work = o.Dst.Register
	}
	t.compute(in, work, o)
	t.Move(o.Dst, inRegister(o.Dst.Kind, work))
}

// base returns a register with the address of an access, short of its offset. It leaves the second spare one alone.
func (t *Target) base(o lir.Operands) uint8 {
	base := t.fetch(o.A, spare0)
	if o.B == nil {
		return base
	}
	t.emit(addShifted, pointer, base, t.fetch(o.B, pointer))
	return pointer
}

func (t *Target) compute(in *lir.Instr, work uint8, o lir.Operands) {
	switch in.Op {
	case lir.Load:
		t.access(forKind(o.Dst.Kind, load, loadFloat), work, t.base(o), in.Imm)
	case lir.Load32:
		t.access(load32, work, t.base(o), in.Imm)
	case lir.Compare:
		t.emit(truthUnless.with(uint32(t.Test(in.Cond, o.A, o.B)^1), 12), work, 0, 0)
	case lir.Select:
		op := forKind(o.Dst.Kind, choose, chooseFloat).with(uint32(t.Test(in.Cond, o.A, o.B)), 12)
		t.emit(op, work, t.fetch(o.C, spare0), t.fetch(o.D, spare1))
	case lir.Min, lir.Max:
		// The processor's own differ for NaNs and zeros.
		a, b := t.fetch(o.A, spare0), t.fetch(o.B, spare1)
		if in.Op == lir.Min {
			t.emit(compareFloats, 0, a, b)
		} else {
			t.emit(compareFloats, 0, b, a)
		}
		t.emit(chooseFloat.with(uint32(flags[lir.Less]), 12), work, a, b)
	case lir.LowHalf:
		t.Move(inRegister(lir.Word, work), o.A)
		t.emit(lowHalf, work, 0, work)
	default:
		t.arithmetic(in, work, t.fetch(o.A, spare0), o.B)
	}
}

func (t *Target) arithmetic(in *lir.Instr, work, a uint8, b *lir.Place) {
	switch by := uint32(in.Imm); {
	case in.Op == lir.Sqrt || in.Op == lir.Abs:
		t.emit(operations[in.Op], work, a, 0)
	case in.Op == lir.Round:
		t.emit(roundings[in.Imm], work, a, 0)
	case in.Op == lir.ShiftLeft:
		t.emit(bitField.with(63-by, 10), work, a, uint8(-by%64))
	case in.Op == lir.ShiftRight:
		t.emit(bitField.with(63, 10), work, a, uint8(by))
	case in.Op == lir.ToInt:
		t.emit(floatToInt, work, a, 0)
	case in.Op == lir.ToFloat:
		t.emit(intToFloat, work, a, 0)
	case in.Op == lir.IntAdd && isSmall(b):
		t.emit(addInt.with(uint32(b.Bits), 10), work, a, 0)
	case in.Op == lir.IntSub && isSmall(b):
		t.emit(subInt.with(uint32(b.Bits), 10), work, a, 0)
	default:
		t.emit(operations[in.Op], work, a, t.fetch(b, spare1))
	}
}
