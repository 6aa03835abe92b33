package amd64

import "github.com/swingset/swingset/internal/engine/native/lir"

// On general registers. Those that share an opcode take a number in place of their first register.
var (
	load      = opcode{0, 0, 0x8b, true}
	load32    = opcode{0, 0, 0x8b, false}
	store     = opcode{0, 0, 0x89, true}
	storeInt  = opcode{0, 0, 0xc7, true}
	address   = opcode{0, 0, 0x8d, true}
	withInt8  = opcode{0, 0, 0x83, true}
	withInt32 = opcode{0, 0, 0x81, true}
	shift     = opcode{0, 0, 0xc1, true}
	invert    = opcode{0, 0, 0xf7, true}
	jumpTo    = opcode{0, 0, 0xff, false}
	test      = opcode{0, 0, 0x85, true}
	test8     = opcode{0, 0, 0x84, false}
	multiply  = opcode{0, x0F, 0xaf, true}
	countBits = opcode{xF3, x0F, 0xb8, true}
	lowestBit = opcode{xF3, x0F, 0xbc, true}
)

// The numbers that choose among the operations of an opcode.
const (
	add, or, and, sub, xor, cmp = 0, 1, 4, 5, 6, 7 // withInt8, withInt32, into and from
	left, right                 = 4, 5             // shift
	not, negate                 = 2, 3             // invert
	near                        = 4                // jumpTo
	lanesLeft, lanesRight       = 6, 2             // shiftLanes
)

var arithmetic = map[lir.Op]uint8{lir.IntAdd: add, lir.IntSub: sub, lir.And: and, lir.Or: or, lir.Xor: xor}

// into applies an operation to the ModRM operand, and from to the register.
func into(operation uint8) opcode { return opcode{0, 0, operation<<3 | 1, true} }
func from(operation uint8) opcode { return opcode{0, 0, operation<<3 | 3, true} }

func moveIf(f lir.Flag) opcode { return opcode{0, x0F, 0x40 | uint8(f), true} }
func setIf(f lir.Flag) opcode  { return opcode{0, x0F, 0x90 | uint8(f), false} }

// The flags.
const (
	below    lir.Flag = 2
	notBelow lir.Flag = 3
	zero     lir.Flag = 4
	notZero  lir.Flag = 5
	above    lir.Flag = 7
	ordered  lir.Flag = 11
	less     lir.Flag = 12
)

// On floats and vectors. Those that have a form for one float are given for vectors; see [opcode.single].
var (
	loadLanes     = opcode{x66, x0F, 0x10, false}
	storeLanes    = opcode{x66, x0F, 0x11, false}
	copyLanes     = opcode{x66, x0F, 0x28, false}
	compareFloats = opcode{x66, x0F, 0xc2, false}
	orderFloats   = opcode{x66, x0F, 0x2e, false}
	fromWord      = opcode{x66, x0F, 0x6e, true}
	toWord        = opcode{x66, x0F, 0x7e, true}
	floatToInt    = opcode{xF2, x0F, 0x2c, true}
	intToFloat    = opcode{xF2, x0F, 0x2a, true}
	shiftLanes    = opcode{x66, x0F, 0x73, false}
	roundLanes    = opcode{x66, x0F3A, 0x09, false}
	roundFloat    = opcode{x66, x0F3A, 0x0b, false}
	broadcast     = opcode{x66, x0F38, 0x19, false}

	// In AVX2 alone.
	loadUpper     = opcode{x66, x0F, 0x16, false}
	insertHalf    = opcode{x66, x0F3A, 0x18, false}
	blend         = opcode{x66, x0F3A, 0x4b, false}
	sameInts      = opcode{x66, x0F38, 0x29, false}
	greaterInts   = opcode{x66, x0F38, 0x37, false}
	testSigns     = opcode{x66, x0F38, 0x0f, false}
	packSigns     = opcode{x66, x0F, 0x50, false}
	floatsToInt32 = opcode{x66, x0F, 0xe6, false}
	int32ToFloats = opcode{xF3, x0F, 0xe6, false}
	widenInt32    = opcode{x66, x0F38, 0x25, false}
	shuffleInt32  = opcode{x66, x0F, 0x70, false}
	shuffleWords  = opcode{x66, x0F3A, 0x00, true}

	// In AVX-512 alone.
	blendUnder      = opcode{x66, x0F38, 0x65, true}
	compareInts     = opcode{x66, x0F3A, 0x1f, true}
	compareUnsigned = opcode{x66, x0F3A, 0x1e, true}
	floatsToInts    = opcode{x66, x0F, 0x7a, true}
	intsToFloats    = opcode{xF3, x0F, 0xe6, true}
	permute8        = opcode{x66, x0F38, 0x16, true}
	permute16       = opcode{x66, x0F38, 0x7f, true}
	gather          = opcode{x66, x0F38, 0x93, true}
	scatter         = opcode{x66, x0F38, 0xa3, true}
)

var onLanes = [...]opcode{
	lir.Add:       {x66, x0F, 0x58, false},
	lir.Sub:       {x66, x0F, 0x5c, false},
	lir.Mul:       {x66, x0F, 0x59, false},
	lir.Div:       {x66, x0F, 0x5e, false},
	lir.Min:       {x66, x0F, 0x5d, false},
	lir.Max:       {x66, x0F, 0x5f, false},
	lir.Sqrt:      {x66, x0F, 0x51, false},
	lir.Abs:       {x66, x0F, 0x54, false},
	lir.IntAdd:    {x66, x0F, 0xd4, false},
	lir.IntSub:    {x66, x0F, 0xfb, false},
	lir.IntMul:    {x66, x0F38, 0x40, false},
	lir.MulHalves: {x66, x0F, 0xf4, false},
	lir.And:       {x66, x0F, 0xdb, false},
	lir.AndNot:    {x66, x0F, 0xdf, false}, // it inverts its first operand
	lir.Or:        {x66, x0F, 0xeb, false},
	lir.Xor:       {x66, x0F, 0xef, false},
	lir.Clamp:     {x66, x0F38, 0x3b, false},
}

// single returns the form of an operation on vectors that takes one float.
func (op opcode) single() opcode {
	op.prefix = xF2
	return op
}

// On predicates of eight lanes, which VEX encodes.
var (
	loadMask  = opcode{x66, x0F, 0x90, false}
	storeMask = opcode{x66, x0F, 0x91, false}
	packMask  = opcode{x66, x0F, 0x93, false}
	testMasks = opcode{x66, x0F, 0x98, false}
)

var onMasks = [...]opcode{
	lir.And:    {x66, x0F, 0x41, false},
	lir.AndNot: {x66, x0F, 0x42, false}, // it inverts its first operand
	lir.Or:     {x66, x0F, 0x45, false},
	lir.Xor:    {x66, x0F, 0x47, false},
}
