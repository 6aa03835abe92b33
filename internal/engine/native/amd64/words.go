package amd64

import "github.com/swingset/swingset/internal/engine/native/lir"

// immediate returns a constant that can be part of an instruction.
func immediate(p *lir.Place) (x int32, ok bool) {
	return int32(p.Bits), p.IsConstant && p.Bits == uint64(int32(p.Bits))
}

// moveWord copies 64 bits between general registers and the frame.
func (t *Target) moveWord(to, from *lir.Place) {
	x, isImmediate := immediate(from)
	switch {
	case isImmediate:
		t.legacy(storeInt, 0, t.operand(to))
		t.int32(x)
	case to.InRegister:
		t.legacy(load, to.Register, t.operand(from))
	case from.InRegister:
		t.legacy(store, from.Register, t.operand(to))
	default:
		t.legacy(load, rax, t.operand(from))
		t.legacy(store, rax, t.operand(to))
	}
}

// apply does one of the basic operations on rm and b, in place. It may use RCX.
func (t *Target) apply(operation uint8, rm operand, b *lir.Place) {
	x, isImmediate := immediate(b)
	switch {
	case isImmediate && x == int32(int8(x)):
		t.legacy(withInt8, operation, rm)
		t.bytes(byte(x))
	case isImmediate:
		t.legacy(withInt32, operation, rm)
		t.int32(x)
	case rm.isMemory:
		t.legacy(into(operation), t.fetch(b, rcx), rm)
	default:
		t.legacy(from(operation), rm.register, t.operand(b))
	}
}

func (t *Target) computeWord(in *lir.Instr, o lir.Operands) {
	op, a, b := in.Op, o.A, o.B
	if op == lir.AndNot {
		t.Move(inRegister(lir.Word, rcx), b)
		t.legacy(invert, not, direct(rcx))
		op, b = lir.And, inRegister(lir.Word, rcx)
	}
	if op.Commutes() && (o.Dst.Is(b) || a.IsConstant) {
		a, b = b, a
	}
	operation, isBasic := arithmetic[op]
	if isBasic && o.Dst.Is(a) {
		t.apply(operation, t.operand(o.Dst), b)
		return
	}
	work := workplace(o.Dst, rax)
	if b != nil && o.Dst.Is(b) {
		work = rax
	}
	if op == lir.IntAdd && a.InRegister {
		if x, ok := immediate(b); ok {
			t.legacy(address, work, memory(a.Register, x))
			t.deliver(o.Dst, work)
			return
		}
	}
	t.Move(inRegister(lir.Word, work), a)
	switch op {
	case lir.IntMul:
		t.legacy(multiply, work, t.operand(b))
	case lir.ShiftLeft:
		t.legacy(shift, left, direct(work))
		t.bytes(byte(in.Imm))
	case lir.ShiftRight:
		t.legacy(shift, right, direct(work))
		t.bytes(byte(in.Imm))
	default:
		t.apply(operation, direct(work), b)
	}
	t.deliver(o.Dst, work)
}

// convert encodes the operations whose result has another kind than their operand, and those that count bits.
func (t *Target) convert(op lir.Op, o lir.Operands) {
	if o.Dst.Kind != lir.Word {
		t.convertFloats(op, o)
		return
	}
	work := workplace(o.Dst, rax)
	switch {
	case op == lir.ToInt:
		t.simd(floatToInt, xmm, work, 0, t.operand(o.A))
	case op == lir.LowHalf && o.A.Kind == lir.Real && o.A.InRegister:
		t.Move(inRegister(lir.Word, work), o.A)
		t.legacy(load32, work, direct(work))
	case op == lir.LowHalf:
		t.legacy(load32, work, t.operand(o.A))
	case op == lir.PackMask && t.level == AVX512:
		t.vex(packMask, xmm, work, 0, direct(t.fetch(o.A, k0)))
	case op == lir.PackMask:
		t.vex(packSigns, ymm, work, 0, direct(t.fetch(o.A, v0)))
	case op == lir.CountBits:
		t.legacy(countBits, work, t.operand(o.A))
	case op == lir.LowestBit:
		t.legacy(lowestBit, work, t.operand(o.A))
	}
	t.deliver(o.Dst, work)
}
