package arm64

import (
	"encoding/binary"

	"github.com/swingset/swingset/internal/engine/native/lir"
)

// An opcode is an instruction with zeros in place of its operands.
type opcode uint32

// Registers go in bits 0, 5 and 16, in the order in which they are written.
const (
	addShifted  opcode = 0x8b000c00 // d = n + 8 × m
	compare     opcode = 0xeb000000 // subs
	lowHalf     opcode = 0x2a0003e0 // mov wd, wm
	copyWord    opcode = 0xaa0003e0
	choose      opcode = 0x9a800000 // with a flag in bit 12
	truthUnless opcode = 0xda9f03e0 // likewise
	bitField    opcode = 0xd3400000 // ubfm, with its rotation in bit 16 and its last bit in bit 10

	copyFloat     opcode = 0x1e604000
	compareFloats opcode = 0x1e602000
	chooseFloat   opcode = 0x1e600c00
	fromWord      opcode = 0x9e670000
	toWord        opcode = 0x9e660000
	floatToInt    opcode = 0x9e780000
	intToFloat    opcode = 0x9e620000

	// These take 12 bits in bit 10.
	addInt     opcode = 0x91000000
	addPages   opcode = 0x91400000 // in units of 4096
	subInt     opcode = 0xd1000000
	compareInt opcode = 0xf1000000
	load       opcode = 0xf9400000 // in units of their size
	store      opcode = 0xf9000000
	load32     opcode = 0xb9400000
	loadFloat  opcode = 0xfd400000
	storeFloat opcode = 0xfd000000

	// These take 16 bits, or a distance in instructions, in bit 5.
	setInt      opcode = 0xd2800000
	setInverted opcode = 0x92800000
	setUpper    opcode = 0xf2a00000 // bits 16 to 31
	addressOf   opcode = 0x10000000
	jumpIf      opcode = 0x54000000 // with a flag in bit 0

	jump   opcode = 0x14000000 // with a distance in bit 0
	jumpTo opcode = 0xd61f0000
	ret    opcode = 0xd65f03c0
)

var operations = [...]opcode{
	lir.Add:    0x1e602800,
	lir.Sub:    0x1e603800,
	lir.Mul:    0x1e600800,
	lir.Div:    0x1e601800,
	lir.Sqrt:   0x1e61c000,
	lir.Abs:    0x1e60c000,
	lir.IntAdd: 0x8b000000,
	lir.IntSub: 0xcb000000,
	lir.IntMul: 0x9b007c00,
	lir.And:    0x8a000000,
	lir.AndNot: 0x8a200000,
	lir.Or:     0xaa000000,
	lir.Xor:    0xca000000,
}

var roundings = [...]opcode{lir.ToEven: 0x1e644000, lir.Up: 0x1e64c000, lir.Down: 0x1e654000, lir.ToZero: 0x1e65c000}

// flags holds the flag of each plain test. Those of floats are false for a NaN.
var flags = [...]lir.Flag{
	lir.Any:     1,  // ne
	lir.Less:    4,  // mi
	lir.LessEq:  9,  // ls
	lir.Equal:   0,  // eq
	lir.Same:    0,  // eq
	lir.Below:   3,  // lo
	lir.IntLess: 11, // lt
}

// with puts a field in an instruction, from the given bit up.
func (op opcode) with(field uint32, bit int) opcode { return op | opcode(field<<bit) }

func (t *Target) emit(op opcode, d, n, m uint8) {
	word := op.with(uint32(d), 0).with(uint32(n), 5).with(uint32(m), 16)
	t.buffer.Code = binary.LittleEndian.AppendUint32(t.buffer.Code, uint32(word))
}

// access loads or stores a register at an offset from base, from 0 to 16 MB.
func (t *Target) access(op opcode, register, base uint8, offset int32) {
	size := uint32(1) << (op >> 30)
	rest := uint32(offset)
	if rest/size >= 1<<12 {
		t.emit(addPages.with(rest>>12, 10), pointer, base, 0)
		base, rest = pointer, rest%(1<<12)
	}
	t.emit(op.with(rest/size, 10), register, base, 0)
}

// Patch fills in the distance of a jump or of an address.
func (t *Target) Patch(code []byte, distance int) bool {
	op, width, bit := opcode(binary.LittleEndian.Uint32(code)), 19, 5
	if op == jump {
		width, bit = 26, 0
	}
	steps := distance / 4
	binary.LittleEndian.PutUint32(code, uint32(op.with(uint32(steps)&(1<<width-1), bit)))
	return -1<<(width-1) <= steps && steps < 1<<(width-1)
}
