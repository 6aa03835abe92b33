package lir

// A Reg names a virtual register or a constant. Zero is none.
type Reg int32

// The registers that every function has.
const (
	Frame Reg = iota + 1 // the address of the frame
	Heap                 // the address in the frame's HeapWord, as it was when the code last resumed
)

// The first words of every frame.
const (
	RequestWord = iota // the Imm of the latest Yield
	ResumeWord         // the address at which the code goes on
	HeapWord
	SpareWord     = 8 // the first of eight that are the target's own
	firstFreeWord = 16
)

// A Kind is what a register holds.
type Kind uint8

// The kinds. A truth in a Word or in a lane of a Mask is all ones or all zeros.
const (
	Word   Kind = iota // 64 bits
	Real               // a float64
	Vector             // 64 bits in each lane, taken as either
	Mask               // a truth in each lane
	kindCount
)

// An Op is an operation on the registers A to D. It works on whichever kinds make sense for it.
type Op uint8

// The operations. Where a target has predicates, those from Add to ShiftRight may
// take a Mask in C, and then give D in its other lanes.
const (
	Nop  Op = iota
	Move    // between a Word and a Real, it keeps the bits

	Add
	Sub
	Mul
	Div
	Min // A < B ? A : B
	Max // A > B ? A : B
	Sqrt
	Abs   // B is all bits but the sign
	Round // in the way that Imm names

	IntAdd
	IntSub
	IntMul    // of Vectors, only where the target has it
	MulHalves // the product of the lower 32 bits of each
	And
	AndNot // A and not B
	Or
	Xor
	ShiftLeft  // by Imm
	ShiftRight // by Imm, bringing in zeros

	Clamp   // a Vector of indexes A, each made no greater than B; right only within 32 bits
	Compare // the truth of Cond; with predicates, only in the lanes of C if there is one
	Select  // Cond ? C : D
	ToInt   // rounding toward zero; in a Vector, right only within 32 bits
	ToFloat
	LowHalf  // the lower 32 bits of a Word or a Real, as a Word
	PackMask // a Word with a bit for each lane
	Spread   // a Word to every lane of a Vector
	CountBits
	LowestBit // its number
	// With predicates only: for each lane of B, that one of 8 or 16 constant words, which start at byte Imm of the frame.
	Permute8
	Permute16

	// These address Imm bytes past word B of A. B may be none.
	Load
	Load32
	Gather  // for each lane of B; with predicates, only those of C
	Store   // C
	Scatter // D, in the lanes of C

	Mark   // Label stands here
	Jump   // to Label
	Branch // to Label if Cond holds
	Yield  // with the request Imm
	Skip   // if Cond holds, make the copies and go to the Join that has the same Label
	Join   // make the copies, if the Skip was not taken
	Loop   // make the copies; Label stands after them
	Repeat // make the copies, and go back to Label if Cond held before them
	Aside  // what follows, as far as its Resume, is placed out of the way
	Resume
)

// The ways to Round, as amd64 numbers them.
const (
	ToEven = iota
	Down
	Up
	ToZero
)

func (op Op) isPure() bool { return op < Load }

func (op Op) hasEffect() bool { return op >= Store }

// Commutes reports whether A and B may change places. That can change which NaN comes out, and nothing else.
func (op Op) Commutes() bool {
	switch op {
	case Add, Mul, IntAdd, IntMul, MulHalves, And, Or, Xor:
		return true
	}
	return false
}

// A Cond is a test of A and B.
type Cond uint8

// The tests, each followed by its opposite.
const (
	Any Cond = iota // some bit or lane of A is set, or of B if there is one
	None
	Less // of floats, so false if either is NaN
	NotLess
	LessEq
	NotLessEq
	Equal
	NotEqual
	Same // of bits
	NotSame
	Below // of unsigned integers; in Vectors without predicates, only those under 2^63
	NotBelow
	IntLess // of signed integers
	NotIntLess
)

// Not returns the opposite test.
func (c Cond) Not() Cond { return c ^ 1 }

// IsNegated reports whether c is the second of its pair.
func (c Cond) IsNegated() bool { return c&1 != 0 }

// Plain returns the first of c's pair.
func (c Cond) Plain() Cond { return c &^ 1 }

// A Label names a point in the code.
type Label int32

// An Instr is one instruction.
type Instr struct {
	Op         Op
	Cond       Cond
	Dst        Reg
	A, B, C, D Reg
	Imm        int32
	Label      Label
	copies     int32   // an index into the function's copies; 0 for none
	runs       float32 // how often it is expected to run
}

type regCopy struct{ to, from Reg }

type regInfo struct {
	kind       Kind
	isVariable bool
	isFixed    bool  // it is read from the frame, which holds it before the code starts
	isConstant bool  // it is fixed, and bits is its value
	offset     int32 // in the frame, if it is fixed
	def        int32 // the instruction that assigns it, unless a copy does
	bits       uint64
}

// A Func is recorded code.
type Func struct {
	traits Traits
	instrs []Instr
	regs   []regInfo
	copies [][]regCopy
	// ties are pairs that must have one place: a loop's variable at its start and at its end.
	ties   []regCopy
	labels int
	frame  []uint64
}

// eachUse visits the registers that in reads.
func (f *Func) eachUse(in *Instr, visit func(Reg)) {
	for _, r := range [...]Reg{in.A, in.B, in.C, in.D} {
		if r != 0 {
			visit(r)
		}
	}
	for _, c := range f.copies[in.copies] {
		visit(c.from)
	}
}
