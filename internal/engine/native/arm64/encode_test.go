package arm64

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/engine/native/llvmtest"
)

// Each case has the kinds of its result and of its operands (w for a Word, r for a Real, - for none),
// and the instructions that it should come to, in which R is the result's register and A to D are the operands'.
var cases = []struct {
	in          lir.Instr
	kinds, want string
}{
	{lir.Instr{Op: lir.Move}, "ww", "mov xR, xA"},
	{lir.Instr{Op: lir.Move}, "rr", "fmov dR, dA"},
	{lir.Instr{Op: lir.Move}, "wr", "fmov xR, dA"},
	{lir.Instr{Op: lir.Move}, "rw", "fmov dR, xA"},
	{lir.Instr{Op: lir.Add}, "rrr", "fadd dR, dA, dB"},
	{lir.Instr{Op: lir.Sub}, "rrr", "fsub dR, dA, dB"},
	{lir.Instr{Op: lir.Mul}, "rrr", "fmul dR, dA, dB"},
	{lir.Instr{Op: lir.Div}, "rrr", "fdiv dR, dA, dB"},
	{lir.Instr{Op: lir.Min}, "rrr", "fcmp dA, dB; fcsel dR, dA, dB, mi"},
	{lir.Instr{Op: lir.Max}, "rrr", "fcmp dB, dA; fcsel dR, dA, dB, mi"},
	{lir.Instr{Op: lir.Sqrt}, "rr", "fsqrt dR, dA"},
	{lir.Instr{Op: lir.Abs}, "rrr", "fabs dR, dA"},
	{lir.Instr{Op: lir.Round, Imm: lir.ToEven}, "rr", "frintn dR, dA"},
	{lir.Instr{Op: lir.Round, Imm: lir.Down}, "rr", "frintm dR, dA"},
	{lir.Instr{Op: lir.Round, Imm: lir.Up}, "rr", "frintp dR, dA"},
	{lir.Instr{Op: lir.Round, Imm: lir.ToZero}, "rr", "frintz dR, dA"},
	{lir.Instr{Op: lir.IntAdd}, "www", "add xR, xA, xB"},
	{lir.Instr{Op: lir.IntSub}, "www", "sub xR, xA, xB"},
	{lir.Instr{Op: lir.IntMul}, "www", "mul xR, xA, xB"},
	{lir.Instr{Op: lir.And}, "www", "and xR, xA, xB"},
	{lir.Instr{Op: lir.AndNot}, "www", "bic xR, xA, xB"},
	{lir.Instr{Op: lir.Or}, "www", "orr xR, xA, xB"},
	{lir.Instr{Op: lir.Xor}, "www", "eor xR, xA, xB"},
	{lir.Instr{Op: lir.ShiftLeft, Imm: 3}, "ww", "lsl xR, xA, #3"},
	{lir.Instr{Op: lir.ShiftRight, Imm: 27}, "ww", "lsr xR, xA, #27"},
	{lir.Instr{Op: lir.Compare, Cond: lir.Less}, "wrr", "fcmp dA, dB; csetm xR, mi"},
	{lir.Instr{Op: lir.Compare, Cond: lir.NotLessEq}, "wrr", "fcmp dA, dB; csetm xR, hi"},
	{lir.Instr{Op: lir.Compare, Cond: lir.Equal}, "wrr", "fcmp dA, dB; csetm xR, eq"},
	{lir.Instr{Op: lir.Compare, Cond: lir.NotSame}, "www", "cmp xA, xB; csetm xR, ne"},
	{lir.Instr{Op: lir.Compare, Cond: lir.Below}, "www", "cmp xA, xB; csetm xR, lo"},
	{lir.Instr{Op: lir.Select, Cond: lir.IntLess}, "wwwww", "cmp xA, xB; csel xR, xC, xD, lt"},
	{lir.Instr{Op: lir.Select}, "rw-rr", "cmp xA, #0; fcsel dR, dC, dD, ne"},
	{lir.Instr{Op: lir.ToInt}, "wr", "fcvtzs xR, dA"},
	{lir.Instr{Op: lir.ToFloat}, "rw", "scvtf dR, xA"},
	{lir.Instr{Op: lir.LowHalf}, "wr", "fmov xR, dA; mov wR, wR"},
	{lir.Instr{Op: lir.Load, Imm: 32760}, "ww", "ldr xR, [xA, #32760]"},
	{lir.Instr{Op: lir.Load, Imm: 32776}, "rw", "add x27, xA, #8, lsl #12; ldr dR, [x27, #8]"},
	{lir.Instr{Op: lir.Load32, Imm: 4}, "www", "add x27, xA, xB, lsl #3; ldr wR, [x27, #4]"},
	{lir.Instr{Op: lir.Store, Imm: 16}, "-w-w", "str xC, [xA, #16]"},
	{lir.Instr{Op: lir.Store, Imm: 1<<24 - 8}, "-wwr", "add x27, xA, xB, lsl #3; add x27, x27, #4095, lsl #12; str dC, [x27, #4088]"},
}

func newTarget(isLarge bool) *Target {
	t := New(isLarge)
	t.Begin(new(lir.Buffer))
	return t
}

func TestEncodingsAgreeWithLLVM(t *testing.T) {
	target := newTarget(false)
	registers := target.Traits().Registers
	var want []string
	for _, c := range cases {
		for k := range 30 {
			var places [5]*lir.Place
			text := c.want
			for i, letter := range c.kinds {
				kind, class := lir.Word, registers[lir.Integers]
				if letter == 'r' {
					kind, class = lir.Real, registers[lir.Floats]
				}
				if letter != '-' {
					places[i] = inRegister(kind, class[(k+3*i)%len(class)])
					text = strings.ReplaceAll(text, "RABCD"[i:i+1], fmt.Sprint(places[i].Register))
				}
			}
			if c.in.Op == lir.Move {
				target.Move(places[0], places[1])
			} else {
				target.Compute(&c.in, lir.Operands{Dst: places[0], A: places[1], B: places[2], C: places[3], D: places[4]})
			}
			want = append(want, strings.Split(text, "; ")...)
		}
	}
	llvmtest.Require(t, "arm64", target.buffer.Code, want)
}

func TestConstantsAndJumpsAgreeWithLLVM(t *testing.T) {
	target := newTarget(false)
	x2, buffer := inRegister(lir.Word, 2), target.buffer
	constant := func(bits uint64) *lir.Place { return &lir.Place{IsConstant: true, Bits: bits, Offset: 200} }
	start, end := buffer.NewLabel(), buffer.NewLabel()
	buffer.Mark(start)
	for _, bits := range []uint64{65535, math.MaxUint64 - 6, 65536} {
		target.Move(x2, constant(bits))
	}
	target.Compute(&lir.Instr{Op: lir.IntAdd}, lir.Operands{Dst: x2, A: x2, B: constant(4095)})
	target.Compute(&lir.Instr{Op: lir.IntSub}, lir.Operands{Dst: &lir.Place{Offset: 208}, A: x2, B: constant(1)})
	flag := target.Test(lir.IntLess, x2, constant(7))
	target.JumpIf(flag, start)
	target.isLarge = true
	target.JumpIf(flag, end)
	target.Suspend(70000, end, start)
	buffer.Mark(end)
	target.Continue()
	target.Return()
	code, _ := buffer.Link(target)
	llvmtest.Require(t, "arm64", code, []string{
		"mov x2, #65535", "mov x2, #-7", "ldr x2, [x0, #200]", "add x2, x2, #4095", "sub x16, x2, #1", "str x16, [x0, #208]",
		"cmp x2, #7", "b.lt #-28", "b.ge #8", "b #28",
		"mov x16, #4464", "movk x16, #1, lsl #16", "str x16, [x0]", "adr x16, #12", "str x16, [x0, #8]", "b #-60",
		"ldr x1, [x0, #16]", "ldr x16, [x0, #8]", "br x16", "ret",
	})
}

func TestConditionalJumpReachesOneMegabyte(t *testing.T) {
	for distance, reaches := range map[int]bool{1<<20 - 4: true, 1 << 20: false, -1 << 20: true, -1<<20 - 4: false} {
		target := newTarget(false)
		target.emit(jumpIf, 0, 0, 0)
		if target.Patch(target.buffer.Code, distance) != reaches {
			t.Errorf("a jump of %d bytes: want %v", distance, reaches)
		}
	}
}
