package amd64

import "encoding/binary"

// An operand is what an instruction's ModRM byte names: a register, or memory at base + 8 × index + offset.
type operand struct {
	isMemory    bool
	register    uint8 // or the base
	hasIndex    bool
	isGathered  bool // the index is a vector
	isBroadcast bool // one word stands for a whole vector
	index       uint8
	offset      int32
}

func direct(register uint8) operand { return operand{register: register} }

func memory(base uint8, offset int32) operand {
	return operand{isMemory: true, register: base, offset: offset}
}

// An opcode is an instruction's fixed bytes.
type opcode struct {
	prefix uint8 // none, or one of the three below
	escape uint8 // likewise
	code   uint8
	wide   bool // the W bit, in any encoding but EVEX, where it is always set
}

// Prefixes and escapes, as VEX numbers them.
const (
	x66 = iota + 1
	xF3
	xF2
)

const (
	x0F = iota + 1
	x0F38
	x0F3A
)

// A width is that of a vector register, as EVEX numbers them.
type width uint8

const (
	xmm width = iota
	ymm
	zmm
)

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

func (t *Target) bytes(code ...byte) { t.buffer.Code = append(t.buffer.Code, code...) }

func (t *Target) int32(x int32) {
	t.buffer.Code = binary.LittleEndian.AppendUint32(t.buffer.Code, uint32(x))
}

// modRM ends an instruction. An offset of one byte counts in units of scale.
func (t *Target) modRM(register uint8, rm operand, scale int32) {
	fields := register & 7 << 3
	if !rm.isMemory {
		t.bytes(0xc0 | fields | rm.register&7)
		return
	}
	short := rm.offset / scale
	isShort := rm.offset%scale == 0 && short == int32(int8(short))
	fields |= 0x80 >> bit(isShort)
	switch {
	case rm.hasIndex:
		t.bytes(fields|4, 0xc0|rm.index&7<<3|rm.register&7)
	case rm.register&7 == 4:
		t.bytes(fields|4, 0x24)
	default:
		t.bytes(fields | rm.register&7)
	}
	if isShort {
		t.bytes(byte(short))
	} else {
		t.int32(rm.offset)
	}
}

// extension returns the fourth bits of the three registers that ModRM and SIB can name, in the order R, X, B.
func extension(register uint8, rm operand) uint8 {
	return register>>3&1<<2 | rm.index>>3&1<<1 | rm.register>>3&1
}

// legacy encodes an instruction on general registers, or one of SSE.
func (t *Target) legacy(op opcode, register uint8, rm operand) {
	if op.prefix != 0 {
		t.bytes([...]byte{x66: 0x66, xF3: 0xf3, xF2: 0xf2}[op.prefix])
	}
	if rex := bit(op.wide)<<3 | extension(register, rm); rex != 0 {
		t.bytes(0x40 | rex)
	}
	switch op.escape {
	case x0F:
		t.bytes(0x0f)
	case x0F38:
		t.bytes(0x0f, 0x38)
	case x0F3A:
		t.bytes(0x0f, 0x3a)
	}
	t.bytes(op.code)
	t.modRM(register, rm, 1)
}

// vex encodes an instruction of AVX. Second is 0 if it has no such operand.
func (t *Target) vex(op opcode, w width, register, second uint8, rm operand) {
	inverted := ^extension(register, rm) & 7
	last := ^second&15<<3 | uint8(w)<<2 | op.prefix
	if inverted&3 == 3 && op.escape == x0F && !op.wide {
		t.bytes(0xc5, inverted>>2<<7|last, op.code)
	} else {
		t.bytes(0xc4, inverted<<5|op.escape, bit(op.wide)<<7|last, op.code)
	}
	t.modRM(register, rm, 1)
}

// evex encodes an instruction of AVX-512, under a predicate unless that is 0.
func (t *Target) evex(op opcode, w width, register, second uint8, rm operand, predicate uint8) {
	extended, fifth := extension(register, rm), second>>4
	if !rm.isMemory {
		extended |= rm.register >> 4 << 1
	}
	if rm.isGathered {
		fifth = rm.index >> 4
	}
	t.bytes(0x62,
		^extended&7<<5|^register>>4&1<<4|op.escape,
		0x84|^second&15<<3|op.prefix,
		uint8(w)<<5|bit(rm.isBroadcast)<<4|^fifth&1<<3|predicate,
		op.code)
	scale := int32(8)
	if w == zmm && !rm.isBroadcast && !rm.isGathered && op != broadcast {
		scale = 64
	}
	t.modRM(register, rm, scale)
}

// simd encodes an instruction on floats or vectors in the target's own way. SSE has no second operand.
func (t *Target) simd(op opcode, w width, register, second uint8, rm operand) {
	switch t.level {
	case SSE4:
		t.legacy(op, register, rm)
	case AVX512:
		t.evex(op, w, register, second, rm, 0)
	default:
		t.vex(op, w, register, second, rm)
	}
}
