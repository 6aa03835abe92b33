package lanes

// Width is the number of lanes. With 64, a mask is one machine word, 64 columns
// fit the L1 cache, and a 1% branch is skipped half the time.
const Width = 64

// An Op is an operation on operands a, b and c, under the mask m where it has one.
type Op uint8

// Arithmetic on columns. Each has a merged form: m ? result : c.
const (
	Add Op = iota + 1
	Sub
	Mul
	Div
	Min      // a < b ? a : b
	Max      // a > b ? a : b
	FloorDiv // floor(a / b)
	FloorMul // floor(a × b)
	addBits  // a + b as 64-bit integers
	Floor
	Ceil
	Trunc
	RoundEven
	Sqrt
	Abs
	move
)

// Comparisons of columns, which give the lanes of m in which they hold.
const (
	Less Op = iota + move + 1
	LessEq
	Equal
	Same    // the same bits
	SameTag // the same upper 32 bits
)

const (
	// Masks.
	and Op = iota + SameTag + 1
	andNot
	or
	mergeMask // m ? a : c

	// Rolls advance the stream a in the lanes of m.
	drawUnit   // a number in [0, 1)
	drawChance // the lanes of m whose 64 bits are below the constant b
	drawInt    // c + floor(unit × b), for constants b and c
	drawBits   // all 64 bits, merged into the destination

	// Control. A jump goes b instructions on from its own.
	check      // kill the lanes of m in which a is outside the constants b..c
	jump       // always
	jumpIfNone // if m is empty
	repeat     // set m to a, less the lanes that have been killed, and jump if any are left
	repeatMain // likewise, unless refilling the idle lanes would now pay
	halt

	// These go lane by lane.
	lookup
	call
	newObject
	objectLen
	load
	loadWhole
	find
	store
	push
	insert
	remove
	extend
	shuffle
	sort
	fill

	// These exist only before assembly.
	register    // a fixed register
	trap        // kill the lanes of m
	tick        // count aux loop passes in the lanes of m
	beginBranch // skip to endBranch if m is empty
	endBranch
	beginLoop
	endLoop
	phi  // a on entry to the loop, then b
	exit // the last value of the phi a
)

func (op Op) isArithmetic() bool { return op >= Add && op <= move }

func (op Op) isComparison() bool { return op >= Less && op <= SameTag }

// An instruction's operands are byte offsets into the machine's memory.
type instruction struct {
	dst, a, b, c, m int32
	op              Op
	isMerged        bool
}

// cost estimates an op's time, in quarters of a plain operation on columns.
func (op Op) cost() int {
	switch {
	case op == 0:
		return 0
	case op == Div || op == FloorDiv || op == Sqrt:
		return 12
	case op <= SameTag || op == check:
		return 4
	case op <= mergeMask || op == trap:
		return 1
	case op <= drawBits:
		return 18
	case op == call:
		return 100
	case op >= lookup && op <= fill:
		return 30
	}
	return 0
}
