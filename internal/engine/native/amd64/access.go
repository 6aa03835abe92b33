package amd64

import "github.com/swingset/swingset/internal/engine/native/lir"

// addressOf names the memory that an instruction reads or writes. It may use RAX, and leaves RCX free.
func (t *Target) addressOf(in *lir.Instr, o lir.Operands) operand {
	rm := memory(t.fetch(o.A, rax), in.Imm)
	if o.B == nil {
		return rm
	}
	rm.hasIndex = true
	if o.A.InRegister {
		rm.index = t.fetch(o.B, rax)
		return rm
	}
	rm.index = t.fetch(o.B, rcx)
	if rm.index == rcx {
		t.legacy(address, rax, rm)
		return memory(rax, 0)
	}
	return rm
}

// access encodes the operations on memory.
func (t *Target) access(in *lir.Instr, o lir.Operands) {
	switch {
	case in.Op == lir.Permute8 || in.Op == lir.Permute16:
		t.permute(in, o)
	case in.Op == lir.Gather:
		t.gather(in, o)
	case in.Op == lir.Scatter:
		rm := t.gathered(in, o, t.fetch(o.B, v1))
		t.Move(inRegister(lir.Mask, k7), o.C)
		t.evex(scatter, zmm, t.fetch(o.D, v0), 0, rm, k7)
	case o.Dst == nil:
		t.write(in.Op, t.addressOf(in, o), o.C)
	case o.Dst.Kind != lir.Word:
		work := workplace(o.Dst, v0)
		t.loadFloats(o.Dst.Kind, work, t.addressOf(in, o))
		t.deliver(o.Dst, work)
	default:
		op, work := load, workplace(o.Dst, rax)
		if in.Op == lir.Load32 {
			op = load32
		}
		t.legacy(op, work, t.addressOf(in, o))
		t.deliver(o.Dst, work)
	}
}

func (t *Target) write(op lir.Op, rm operand, x *lir.Place) {
	switch {
	case x.Kind != lir.Word:
		t.storeFloats(x.Kind, rm, t.fetch(x, v0))
	case op == lir.Store32:
		t.legacy(store32, t.fetch(x, rcx), rm)
	default:
		t.legacy(store, t.fetch(x, rcx), rm)
	}
}

func (t *Target) gathered(in *lir.Instr, o lir.Operands, index uint8) operand {
	return operand{isMemory: true, register: t.fetch(o.A, rax), hasIndex: true, isGathered: true, index: index, offset: in.Imm}
}

// gather needs three different registers, and clears the mask that it is given.
func (t *Target) gather(in *lir.Instr, o lir.Operands) {
	if t.level == AVX512 {
		t.Move(inRegister(lir.Mask, k7), o.C)
		t.clear(v0)
		t.evex(gather, zmm, v0, 0, t.gathered(in, o, t.fetch(o.B, v1)), k7)
		t.deliver(o.Dst, v0)
		return
	}
	t.Move(inRegister(lir.Mask, v1), o.C)
	const borrowed = 0
	spare := memory(frame, 8*lir.SpareWord)
	if !o.B.InRegister {
		t.storeFloats(lir.Vector, spare, borrowed)
	}
	t.clear(v0)
	t.vex(gather, ymm, v0, v1, t.gathered(in, o, t.fetch(o.B, borrowed)))
	if !o.B.InRegister {
		t.loadFloats(lir.Vector, borrowed, spare)
	}
	t.deliver(o.Dst, v0)
}

func (t *Target) permute(in *lir.Instr, o lir.Operands) {
	index, table := t.fetch(o.B, v1), memory(frame, in.Imm)
	if in.Op == lir.Permute8 {
		work := workplace(o.Dst, v0)
		t.evex(permute8, zmm, work, index, table, 0)
		t.deliver(o.Dst, work)
		return
	}
	t.loadFloats(lir.Vector, v0, table)
	t.evex(permute16, zmm, v0, index, memory(frame, in.Imm+64), 0)
	t.deliver(o.Dst, v0)
}
