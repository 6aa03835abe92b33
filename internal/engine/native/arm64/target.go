// Package arm64 encodes the scalar instructions of package lir for AArch64.
//
// Operands in the frame are loaded into registers that are kept back for that. The stack
// pointer, X18 (the platform's), X28 (Go's goroutine), X29 and X30 are never touched.
package arm64

import "github.com/swingset/swingset/internal/engine/native/lir"

// The registers that are kept back. The two spare ones have the same numbers among words and among floats.
const (
	frame, heap    = 0, 1
	spare0, spare1 = 16, 17
	pointer        = 27
	discarded      = 31
)

// A Target is a [lir.Target].
type Target struct {
	isLarge bool
	buffer  *lir.Buffer
}

// New returns a target. A conditional jump reaches 1 MB, so in code that may be larger each takes two instructions.
func New(isLarge bool) *Target { return &Target{isLarge: isLarge} }

// Traits describes the target.
func (t *Target) Traits() lir.Traits {
	traits := lir.Traits{Lanes: 1, Frame: frame, Heap: heap, ConstantCost: 0.7}
	for r := range uint8(32) {
		if r == spare0 || r == spare1 {
			continue
		}
		traits.Registers[lir.Floats] = append(traits.Registers[lir.Floats], r)
		if r > heap && r < pointer && r != 18 {
			traits.Registers[lir.Integers] = append(traits.Registers[lir.Integers], r)
		}
	}
	return traits
}

// Begin directs the code to a buffer.
func (t *Target) Begin(buffer *lir.Buffer) { t.buffer = buffer }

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

// forKind returns the first opcode for a Word, and the second for a Real.
func forKind(kind lir.Kind, word, float opcode) opcode {
	if kind == lir.Word {
		return word
	}
	return float
}

// Move copies a value, and leaves the flags as they are.
func (t *Target) Move(to, from *lir.Place) {
	isInt := from.IsConstant && to.Kind == lir.Word
	switch {
	case to.Kind == from.Kind && to.Is(from):
	case !to.InRegister:
		t.access(forKind(from.Kind, store, storeFloat), t.fetch(from, spare0), frame, to.Offset)
	case isInt && from.Bits < 1<<16:
		t.emit(setInt.with(uint32(from.Bits), 5), to.Register, 0, 0)
	case isInt && ^from.Bits < 1<<16:
		t.emit(setInverted.with(uint32(^from.Bits), 5), to.Register, 0, 0)
	case !from.InRegister:
		t.access(forKind(to.Kind, load, loadFloat), to.Register, frame, from.Offset)
	case to.Kind != from.Kind:
		t.emit(forKind(to.Kind, toWord, fromWord), to.Register, from.Register, 0)
	case to.Kind == lir.Word:
		t.emit(copyWord, to.Register, 0, from.Register)
	default:
		t.emit(copyFloat, to.Register, from.Register, 0)
	}
}

// JumpIf jumps if a flag is set.
func (t *Target) JumpIf(f lir.Flag, label lir.Label) {
	if t.isLarge {
		t.emit(jumpIf.with(2, 5), uint8(f^1), 0, 0)
		t.Jump(label)
		return
	}
	t.buffer.Refer(label)
	t.emit(jumpIf, uint8(f), 0, 0)
}

// Jump jumps.
func (t *Target) Jump(label lir.Label) {
	t.buffer.Refer(label)
	t.emit(jump, 0, 0, 0)
}

// Suspend stores a request and the address of resume in the frame, and jumps to leave.
func (t *Target) Suspend(request int32, resume, leave lir.Label) {
	t.emit(setInt.with(uint32(request)&0xffff, 5), spare0, 0, 0)
	t.emit(setUpper.with(uint32(request)>>16, 5), spare0, 0, 0)
	t.access(store, spare0, frame, 8*lir.RequestWord)
	t.buffer.Refer(resume)
	t.emit(addressOf, spare0, 0, 0)
	t.access(store, spare0, frame, 8*lir.ResumeWord)
	t.Jump(leave)
}

// Return goes back to Go.
func (t *Target) Return() { t.emit(ret, 0, 0, 0) }

// Continue loads the address of the heap, and jumps to that in ResumeWord.
func (t *Target) Continue() {
	t.access(load, heap, frame, 8*lir.HeapWord)
	t.access(load, spare0, frame, 8*lir.ResumeWord)
	t.emit(jumpTo, 0, spare0, 0)
}
