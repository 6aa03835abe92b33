package amd64

import "github.com/swingset/swingset/internal/engine/native/lir"

func (t *Target) loadFloats(kind lir.Kind, register uint8, rm operand) {
	op := loadLanes
	switch {
	case !rm.isMemory:
		op = copyLanes
	case rm.isBroadcast:
		op, rm.isBroadcast = broadcast, false
	case kind == lir.Real:
		op = op.single()
	}
	t.simd(op, t.widthOf(kind), register, 0, rm)
}

func (t *Target) storeFloats(kind lir.Kind, rm operand, register uint8) {
	op := storeLanes
	if kind == lir.Real {
		op = op.single()
	}
	t.simd(op, t.widthOf(kind), register, 0, rm)
}

// binary encodes work = a op b, in the lanes of a predicate unless that is 0. With SSE, work must not be b alone.
func (t *Target) binary(op opcode, work uint8, a *lir.Place, b operand, predicate uint8) {
	switch w := t.widthOf(a.Kind); t.level {
	case SSE4:
		t.Move(inRegister(a.Kind, work), a)
		t.legacy(op, work, b)
	case AVX512:
		t.evex(op, w, work, t.fetch(a, v0^bit(work == v0 && predicate != 0)), b, predicate)
	default:
		t.vex(op, w, work, t.fetch(a, v0), b)
	}
}

// computeFloats encodes arithmetic on a Real or a Vector, and logic on Masks that are held like Vectors.
func (t *Target) computeFloats(in *lir.Instr, o lir.Operands) {
	kind, a, b := o.Dst.Kind, o.A, o.B
	commutes := in.Op.Commutes() && b.InRegister && (!a.InRegister || o.Dst.Is(b))
	if commutes || in.Op == lir.AndNot {
		a, b = b, a
	}
	work, predicate := workplace(o.Dst, v0), uint8(0)
	isSecond := b != nil && o.Dst.Is(b)
	if t.level == SSE4 && isSecond {
		work = v0
	}
	if o.C != nil {
		if !o.Dst.Is(o.D) && (o.Dst.Is(a) || isSecond) {
			work = v0
		}
		predicate = t.fetch(o.C, k7)
		t.Move(inRegister(kind, work), o.D)
	}
	switch {
	case b == nil:
		t.unary(in, work, a, predicate)
	case kind != lir.Real:
		t.binary(onLanes[in.Op], work, a, t.operand(b), predicate)
	case in.Op == lir.Abs: // it has no form for one float, so it would read too much of the frame
		t.binary(onLanes[in.Op], work, a, direct(t.fetch(b, v1)), 0)
	default:
		t.binary(onLanes[in.Op].single(), work, a, t.operand(b), 0)
	}
	t.deliver(o.Dst, work)
}

// quietly, in the immediate of a rounding, keeps it from raising an exception.
const quietly = 8

func (t *Target) unary(in *lir.Instr, work uint8, a *lir.Place, predicate uint8) {
	op, register, second, source := onLanes[lir.Sqrt], work, uint8(0), t.fetch(a, v1)
	switch in.Op {
	case lir.Round:
		op = roundLanes
	case lir.ShiftLeft:
		op, register, second = shiftLanes, lanesLeft, work
	case lir.ShiftRight:
		op, register, second = shiftLanes, lanesRight, work
	}
	if a.Kind == lir.Real {
		// The rest of the result's register comes from the source, so that it waits for nothing else.
		op, second = op.single(), source
		if in.Op == lir.Round {
			op = roundFloat
		}
		if t.level == SSE4 {
			t.deliver(inRegister(lir.Real, work), source)
		}
	}
	if predicate != 0 {
		t.evex(op, zmm, register, second, direct(source), predicate)
	} else {
		t.simd(op, t.widthOf(a.Kind), register, second, direct(source))
	}
	if in.Op == lir.Round {
		t.bytes(byte(in.Imm) | quietly)
	} else if in.Op != lir.Sqrt {
		t.bytes(byte(in.Imm))
	}
}

func (t *Target) clear(register uint8) {
	t.simd(onLanes[lir.Xor], xmm, register, register, direct(register))
}

// evenOnes is the immediate of a shuffle that brings elements 0 and 2 to the front.
const evenOnes = 0b1000

func (t *Target) convertFloats(op lir.Op, o lir.Operands) {
	work := workplace(o.Dst, v0)
	switch {
	case op == lir.Spread && o.A.InRegister:
		t.Move(inRegister(lir.Real, work), o.A)
		t.simd(broadcast, t.widthOf(lir.Vector), work, 0, direct(work))
	case op == lir.Spread:
		t.simd(broadcast, t.widthOf(lir.Vector), work, 0, t.operand(o.A))
	case o.Dst.Kind == lir.Real:
		t.clear(work)
		t.simd(intToFloat, xmm, work, work, t.operand(o.A))
	case t.level == AVX512 && op == lir.ToInt:
		t.evex(floatsToInts, zmm, work, 0, t.operand(o.A), 0)
	case t.level == AVX512:
		t.evex(intsToFloats, zmm, work, 0, t.operand(o.A), 0)
	case op == lir.ToInt:
		t.vex(floatsToInt32, ymm, work, 0, t.operand(o.A))
		t.vex(widenInt32, ymm, work, 0, direct(work))
	default:
		t.vex(shuffleInt32, ymm, work, 0, t.operand(o.A))
		t.bytes(evenOnes)
		t.vex(shuffleWords, ymm, work, 0, direct(work))
		t.bytes(evenOnes)
		t.vex(int32ToFloats, ymm, work, 0, direct(work))
	}
	t.deliver(o.Dst, work)
}

func (t *Target) moveMask(to, from *lir.Place) {
	if to.InRegister {
		t.vex(loadMask, xmm, to.Register, 0, t.operand(from))
	} else {
		t.vex(storeMask, xmm, t.fetch(from, k0), 0, t.operand(to))
	}
}

func (t *Target) computeMask(op lir.Op, o lir.Operands) {
	a, b := t.fetch(o.A, k0), t.fetch(o.B, k7)
	work := workplace(o.Dst, k0)
	t.vex(onMasks[op], ymm, work, b, direct(a))
	t.deliver(o.Dst, work)
}
