package lir

import (
	"errors"
	"slices"
)

// An Object is finished code. It is entered at its first byte, with the address of a frame
// in the target's Frame register, and goes on from the address in that frame's ResumeWord.
type Object struct {
	Code []byte
	// Start is the offset in Code at which the function begins.
	Start int
	// Frame is how a frame must start out. It must be aligned for a Vector.
	Frame []uint64
}

// ErrTooLarge says that a jump, or the end of the frame, is beyond a target's reach.
var ErrTooLarge = errors.New("the code is too large")

const maxFrameWords = 1 << 21

// asideShare is the share of its Skip's runs under which the code up to a Join is set aside.
const asideShare = 0.3

type assembler struct {
	*Func
	*allocation
	target Target
	buffer Buffer
	spare  [kindCount]Place
	// saved lists the processor's registers that are in use, each with its place while Go runs.
	saved   []savedRegister
	leave   Label
	isAside []bool // for each open Skip
}

type savedRegister struct{ register, slot Place }

// Assemble turns a function into code for a target. The function cannot be used again.
func Assemble(f *Func, target Target) (*Object, error) {
	f.fuse(f.dropDead())
	w := f.findWebs()
	f.coalesce(w)
	a := &assembler{Func: f, allocation: f.allocate(w), target: target}
	a.buffer.Code = make([]byte, 0, 6*len(f.instrs))
	a.buffer.marks = make([]position, f.labels, 2*f.labels+1)
	target.Begin(&a.buffer)
	for kind := range kindCount {
		a.spare[kind] = f.newSlot(kind)
	}
	a.enterAndLeave()
	start := len(a.buffer.Code)
	for r := range f.regs {
		if f.regs[r].isFixed && a.places[r].InRegister {
			home := f.regs[r].home()
			target.Move(&a.places[r], &home)
		}
	}
	for i := range f.instrs {
		a.instruction(i)
	}
	code, ok := a.buffer.Link(target)
	if !ok || len(f.frame) > maxFrameWords {
		return nil, ErrTooLarge
	}
	f.Reserve(1) // a target may read two words where it needs one
	return &Object{Code: code, Start: start, Frame: f.frame}, nil
}

// enterAndLeave encodes the way in from Go, and the way out.
func (a *assembler) enterAndLeave() {
	kinds := [classCount]Kind{Word, Vector, Mask}
	if a.traits.Lanes == 1 {
		kinds[Floats] = Real
	}
	for class, calendars := range a.calendars {
		for i, c := range calendars {
			if slices.Max(c) != 0 {
				register := Place{Kind: kinds[class], InRegister: true, Register: a.traits.Registers[class][i]}
				a.saved = append(a.saved, savedRegister{register, a.newSlot(register.Kind)})
			}
		}
	}
	for i := range a.saved {
		a.target.Move(&a.saved[i].register, &a.saved[i].slot)
	}
	a.target.Continue()
	a.leave = a.buffer.NewLabel()
	a.buffer.Mark(a.leave)
	for i := range a.saved {
		a.target.Move(&a.saved[i].slot, &a.saved[i].register)
	}
	a.target.Return()
}

func (a *assembler) placeOf(r Reg) *Place {
	if r == 0 {
		return nil
	}
	return &a.places[r]
}

func (a *assembler) test(in *Instr) Flag {
	return a.target.Test(in.Cond, a.placeOf(in.A), a.placeOf(in.B))
}

func (a *assembler) instruction(i int) {
	switch in := &a.instrs[i]; in.Op {
	case Nop:
	case Move:
		to, from := a.placeOf(in.Dst), a.placeOf(in.A)
		if to.Kind != from.Kind || !to.Is(from) {
			a.target.Move(to, from)
		}
	case Mark:
		a.buffer.Mark(in.Label)
	case Jump:
		a.target.Jump(in.Label)
	case Branch:
		a.target.JumpIf(a.test(in), in.Label)
	case Yield:
		resume := a.buffer.NewLabel()
		a.target.Suspend(in.Imm, resume, a.leave)
		a.buffer.Mark(resume)
	case Skip:
		a.skip(i)
	case Join:
		a.join(in)
	case Loop:
		a.copyAll(a.transfers(in))
		a.buffer.Mark(in.Label)
	case Repeat:
		again := a.test(in)
		a.copyAll(a.transfers(in))
		a.target.JumpIf(again, in.Label)
	case Aside:
		a.buffer.aside()
	case Resume:
		a.buffer.resume()
	default:
		a.target.Compute(in, Operands{a.placeOf(in.Dst), a.placeOf(in.A), a.placeOf(in.B), a.placeOf(in.C), a.placeOf(in.D)})
	}
}

// skip lays a branch out so that its commoner path runs straight on.
func (a *assembler) skip(i int) {
	in := &a.instrs[i]
	inside := slices.IndexFunc(a.instrs[i+1:], func(next Instr) bool { return next.Op != Nop })
	isAside := a.instrs[i+1+inside].runs < asideShare*in.runs
	a.isAside = append(a.isAside, isAside)
	skips, transfers := a.test(in), a.transfers(in)
	if !isAside && len(transfers) == 0 {
		a.target.JumpIf(skips, in.Label)
		return
	}
	away := a.buffer.NewLabel()
	if isAside {
		a.target.JumpIf(skips^1, away)
		a.copyAll(transfers)
		a.buffer.aside()
		a.buffer.Mark(away)
		return
	}
	a.target.JumpIf(skips, away)
	a.buffer.aside()
	a.buffer.Mark(away)
	a.copyAll(transfers)
	a.target.Jump(in.Label)
	a.buffer.resume()
}

func (a *assembler) join(in *Instr) {
	a.copyAll(a.transfers(in))
	innermost := len(a.isAside) - 1
	if a.isAside[innermost] {
		a.target.Jump(in.Label)
		a.buffer.resume()
	}
	a.isAside = a.isAside[:innermost]
	a.buffer.Mark(in.Label)
}
