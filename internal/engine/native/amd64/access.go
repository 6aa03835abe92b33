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
	case in.Op == lir.Gather && t.level == AVX2:
		t.gatherByLoads(in, o)
	case in.Op == lir.Gather:
		t.clear(v0)
		t.eachUnder(gather, v0, in, o)
		t.deliver(o.Dst, v0)
	case in.Op == lir.Scatter:
		t.eachUnder(scatter, t.fetch(o.D, v0), in, o)
	case o.Dst == nil:
		t.write(t.addressOf(in, o), o.C)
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

func (t *Target) write(rm operand, x *lir.Place) {
	if x.Kind == lir.Word {
		t.legacy(store, t.fetch(x, rcx), rm)
	} else {
		t.storeFloats(x.Kind, rm, t.fetch(x, v0))
	}
}

// eachUnder encodes a gather or a scatter of AVX-512, which clears the predicate that it is given.
func (t *Target) eachUnder(op opcode, register uint8, in *lir.Instr, o lir.Operands) {
	rm := memory(t.fetch(o.A, rax), in.Imm)
	rm.hasIndex, rm.isGathered, rm.index = true, true, t.fetch(o.B, v1)
	t.Move(inRegister(lir.Mask, k7), o.C)
	t.evex(op, zmm, register, 0, rm, k7)
}

// gatherByLoads reads four lanes one by one, which is faster than the instruction for it.
func (t *Target) gatherByLoads(in *lir.Instr, o lir.Operands) {
	indexes := t.operand(o.B)
	if o.B.InRegister {
		indexes = memory(frame, 8*lir.SpareWord)
		t.storeFloats(lir.Vector, indexes, o.B.Register)
	}
	word := memory(t.fetch(o.A, rax), in.Imm)
	word.hasIndex, word.index = true, rcx
	for _, half := range []uint8{v0, v1} {
		t.legacy(load, rcx, indexes)
		t.loadFloats(lir.Real, half, word)
		indexes.offset += 8
		t.legacy(load, rcx, indexes)
		t.vex(loadUpper, xmm, half, half, word)
		indexes.offset += 8
	}
	work := workplace(o.Dst, v0)
	t.vex(insertHalf, ymm, work, v0, direct(v1))
	t.bytes(1)
	t.deliver(o.Dst, work)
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
