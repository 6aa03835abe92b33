package lir

// A Class is one of a processor's files of registers.
type Class uint8

// The classes.
const (
	Integers Class = iota
	Floats
	Predicates
	classCount
)

// Traits describe a target.
type Traits struct {
	// Lanes is the length of a Vector, or 1 if there are none.
	Lanes int
	// HasPredicates says that Masks have registers of their own, and that a Vector's
	// constant takes one word. Otherwise a Mask is held like a Vector.
	HasPredicates bool
	// Registers lists, by class, those that may be handed out.
	Registers [classCount][]uint8
	// Frame and Heap are the Integers that hold those addresses.
	Frame, Heap uint8
	// ConstantCost is the cost of reading a constant from the frame, where that of any other spilt value is 1.
	ConstantCost float32
}

func (t *Traits) classOf(kind Kind) Class {
	switch {
	case kind == Word:
		return Integers
	case kind == Mask && t.HasPredicates:
		return Predicates
	}
	return Floats
}

// wordsOf returns the room that a value takes in the frame.
func (t *Traits) wordsOf(kind Kind) int {
	if kind == Vector || kind == Mask && !t.HasPredicates {
		return t.Lanes
	}
	return 1
}

// A Place is where a register's value is kept: in one of the processor's, or in the frame.
type Place struct {
	Kind       Kind
	InRegister bool
	IsFixed    bool // it is in the frame, and was put there before the code started
	IsConstant bool // it is in the frame, and is Bits
	Register   uint8
	Offset     int32
	Bits       uint64
}

// Is reports whether two places of one class are the same.
func (p *Place) Is(q *Place) bool {
	if p.InRegister || q.InRegister {
		return p.InRegister && q.InRegister && p.Register == q.Register
	}
	return p.Offset == q.Offset
}

// Operands are the places of an instruction's registers, or nil for those that it lacks.
// Dst may be the same place as any other.
type Operands struct{ Dst, A, B, C, D *Place }

// A Flag is a target's code for a test of the processor's flags. Its lowest bit negates it.
type Flag uint8

// A Target encodes instructions for one kind of processor. It keeps a few registers
// back, with which to reach operands in the frame.
type Target interface {
	Traits() Traits
	// Begin directs the code to a buffer.
	Begin(*Buffer)
	// Compute encodes an operation from Add to Scatter.
	Compute(in *Instr, o Operands)
	// Move leaves the flags as they are.
	Move(to, from *Place)
	// Test sets the flags, and returns the one that says whether cond holds.
	Test(cond Cond, a, b *Place) Flag
	JumpIf(Flag, Label)
	Jump(Label)
	// Suspend stores a request and the address of resume in the frame, and jumps to leave.
	Suspend(request int32, resume, leave Label)
	// Return goes back to Go.
	Return()
	// Continue loads Heap, and jumps to the address in ResumeWord.
	Continue()
	// Patch makes the reference at the start of code lead so many bytes from there. It reports false if that is too far.
	Patch(code []byte, distance int) bool
}
