// Package amd64 encodes the instructions of package lir for x86-64.
//
// Any operand may be in the frame, so two registers of each class are kept back to reach
// them. RSP, RBP and R14, which are Go's stack, frame and goroutine, are never touched.
// Words are in words.go, floats and vectors in floats.go, and tests and choices in compare.go.
package amd64

import (
	"encoding/binary"

	"github.com/swingset/swingset/internal/engine/native/lir"
)

// A Level is a set of instructions.
type Level uint8

// The levels. The first two have no vectors.
const (
	SSE4 Level = iota
	AVX
	AVX2   // with BMI1 and POPCNT
	AVX512 // F, DQ and VL
)

// The registers that are kept back.
const (
	rax, rcx    = 0, 1
	heap, frame = 6, 7
	v0, v1      = 14, 15
	k0, k7      = 0, 7 // k0 cannot be a predicate
)

// A Target is a [lir.Target].
type Target struct {
	level  Level
	buffer *lir.Buffer
}

// New returns a target that uses the instructions of a level.
func New(level Level) *Target { return &Target{level: level} }

// Traits describes the target.
func (t *Target) Traits() lir.Traits {
	traits := lir.Traits{Lanes: 1, Frame: frame, Heap: heap, ConstantCost: 0.25}
	traits.Registers[lir.Integers] = []uint8{2, 3, 8, 9, 10, 11, 12, 13, 15}
	for r := range uint8(32) {
		if r < v0 || r > v1 && t.level == AVX512 {
			traits.Registers[lir.Floats] = append(traits.Registers[lir.Floats], r)
		}
	}
	switch t.level {
	case AVX2:
		traits.Lanes = 4
	case AVX512:
		traits.Lanes, traits.HasPredicates = 8, true
		traits.Registers[lir.Predicates] = []uint8{1, 2, 3, 4, 5, 6}
	}
	return traits
}

// Begin directs the code to a buffer.
func (t *Target) Begin(buffer *lir.Buffer) { t.buffer = buffer }

func (t *Target) isPredicate(p *lir.Place) bool { return p.Kind == lir.Mask && t.level == AVX512 }

func (t *Target) widthOf(kind lir.Kind) width {
	switch {
	case kind == lir.Real:
		return xmm
	case t.level == AVX512:
		return zmm
	}
	return ymm
}

// operand names a place.
func (t *Target) operand(p *lir.Place) operand {
	if p.InRegister {
		return direct(p.Register)
	}
	rm := memory(frame, p.Offset)
	rm.isBroadcast = p.IsFixed && p.Kind == lir.Vector && t.level == AVX512
	return rm
}

func inRegister(kind lir.Kind, register uint8) *lir.Place {
	return &lir.Place{Kind: kind, InRegister: true, Register: register}
}

// fetch returns a register that holds p: its own, or else the spare one.
func (t *Target) fetch(p *lir.Place, spare uint8) uint8 {
	if p.InRegister {
		return p.Register
	}
	t.Move(inRegister(p.Kind, spare), p)
	return spare
}

// workplace returns the register in which to make a result: its own, or else the spare one.
func workplace(dst *lir.Place, spare uint8) uint8 {
	if dst.InRegister {
		return dst.Register
	}
	return spare
}

// deliver moves a result from the register in which it was made.
func (t *Target) deliver(dst *lir.Place, register uint8) { t.Move(dst, inRegister(dst.Kind, register)) }

// Move copies a value, and leaves the flags as they are.
func (t *Target) Move(to, from *lir.Place) {
	switch {
	case to.Kind == from.Kind && to.Is(from):
	case t.isPredicate(to):
		t.moveMask(to, from)
	case to.Kind == lir.Word && from.Kind == lir.Real && from.InRegister && to.InRegister:
		t.simd(toWord, xmm, from.Register, 0, t.operand(to))
	case from.Kind == lir.Real && from.InRegister && !to.InRegister:
		t.storeFloats(lir.Real, t.operand(to), from.Register)
	case to.Kind == lir.Real && from.Kind == lir.Word && to.InRegister:
		t.simd(fromWord, xmm, to.Register, 0, t.operand(from))
	case to.Kind == lir.Word || from.Kind == lir.Word:
		t.moveWord(to, from)
	case to.InRegister:
		t.loadFloats(to.Kind, to.Register, t.operand(from))
	default:
		t.storeFloats(to.Kind, t.operand(to), t.fetch(from, v0))
	}
}

// Compute encodes an operation.
func (t *Target) Compute(in *lir.Instr, o lir.Operands) {
	switch {
	case in.Op >= lir.Permute8:
		t.access(in, o)
	case in.Op == lir.Compare:
		t.compare(in.Cond, o)
	case in.Op == lir.Select:
		t.choose(in.Cond, o)
	case in.Op >= lir.ToInt:
		t.convert(in.Op, o)
	case o.Dst.Kind == lir.Word:
		t.computeWord(in, o)
	case t.isPredicate(o.Dst):
		t.computeMask(in.Op, o)
	default:
		t.computeFloats(in, o)
	}
}

func (t *Target) refer(label lir.Label) {
	t.buffer.Refer(label)
	t.int32(0)
}

// JumpIf jumps if a flag is set.
func (t *Target) JumpIf(f lir.Flag, label lir.Label) {
	t.bytes(0x0f, 0x80|byte(f))
	t.refer(label)
}

// Jump jumps.
func (t *Target) Jump(label lir.Label) {
	t.bytes(0xe9)
	t.refer(label)
}

// Suspend stores a request and the address of resume in the frame, and jumps to leave.
func (t *Target) Suspend(request int32, resume, leave lir.Label) {
	t.legacy(storeInt, 0, memory(frame, 8*lir.RequestWord))
	t.int32(request)
	t.bytes(0x48, 0x8d, 0x05) // lea rax, [rip + …]
	t.refer(resume)
	t.legacy(store, rax, memory(frame, 8*lir.ResumeWord))
	t.Jump(leave)
}

// Return goes back to Go, whose SSE would be slow if the upper halves of the vectors were in use.
func (t *Target) Return() {
	if t.level >= AVX2 {
		t.bytes(0xc5, 0xf8, 0x77) // vzeroupper
	}
	t.bytes(0xc3)
}

// Continue loads the address of the heap, and jumps to that in ResumeWord.
func (t *Target) Continue() {
	t.legacy(load, heap, memory(frame, 8*lir.HeapWord))
	t.legacy(jumpTo, near, memory(frame, 8*lir.ResumeWord))
}

// Patch fills in a distance, which counts from the end of its instruction.
func (t *Target) Patch(code []byte, distance int) bool {
	binary.LittleEndian.PutUint32(code, uint32(distance-4))
	return distance == int(int32(distance))
}
