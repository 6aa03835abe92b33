package ir

import (
	"math"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/portable"
)

// An Op is an operation on a node's operands A to D, under its Guard.
type Op uint8

// The operations. The table below gives their types and meanings.
const (
	Nop Op = iota
	Start
	Uniform

	Add
	Sub
	Mul
	Div
	Min
	Max
	FloorDiv
	FloorMul
	Floor
	Ceil
	Trunc
	RoundEven
	Sqrt
	Abs
	PositiveZero
	Mod
	Exp
	Log
	Pow
	NormalQuantile

	Less
	LessEq
	Equal
	Same
	SameID
	And
	AndNot
	Or
	Merge
	Select

	Unit
	Chance
	Range
	WideRange
	Dice
	Pick
	Normal
	Binomial
	Expand

	Trap
	Check
	UnknownKey
	Tick
	Lookup
	Call

	New
	Length
	Load
	LoadIsInt
	Find
	Store
	Push
	Insert
	Remove
	Extend
	Fill
	Shuffle
	Sort

	If
	EndIf
	Result
	Loop
	Carry
	EndLoop
	Last

	Weighted
	Deck
	Card
	Pool
	Nth
	Unorder
	TooDeep

	opCount
)

// A Type is what a node gives or takes.
type Type uint8

// The types.
const (
	Void Type = iota
	Number
	Bool
	// alike, in the table, is either of the last two: the same for the result and each operand so marked.
	alike
)

type traits uint8

const (
	guarded    traits = 1 << iota // it has a guard, and its result matters only where that holds
	effect                        // it must run even if nothing reads its result
	roll                          // it draws from the stream in Aux
	stateful                      // its result depends on more than its operands
	signedZero                    // it may tell −0 from 0

	change = guarded | effect | stateful
	draw   = guarded | roll | stateful
	read   = guarded | stateful
)

type operation struct {
	name     string
	result   Type
	operands [4]Type
	traits   traits
	// cost estimates its time, in quarters of an addition.
	cost int
	// eval defines an operation of at most two operands and no state. A Bool is 0 or 1.
	// An engine needs nothing else to run it.
	eval func(a, b float64) float64
}

var (
	nothing    = [4]Type{}
	oneNumber  = [4]Type{Number}
	twoNumbers = [4]Type{Number, Number}
	twoBools   = [4]Type{Bool, Bool}
)

var operations = [opCount]operation{
	Nop:     {"nop", Void, nothing, 0, 0, nil},
	Start:   {"start", Bool, nothing, 0, 0, nil},     // true for as long as the trial lasts
	Uniform: {"uniform", Number, nothing, 0, 0, nil}, // the cell's uniform number Aux

	Add:       {"add", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return a + b }},
	Sub:       {"sub", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return a - b }},
	Mul:       {"mul", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return a * b }},
	Div:       {"div", Number, twoNumbers, 0, 12, func(a, b float64) float64 { return a / b }},
	Min:       {"min", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return either(a < b, a, b) }},
	Max:       {"max", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return either(a > b, a, b) }},
	FloorDiv:  {"floor_div", Number, twoNumbers, 0, 12, func(a, b float64) float64 { return math.Floor(a / b) }},
	FloorMul:  {"floor_mul", Number, twoNumbers, 0, 4, func(a, b float64) float64 { return math.Floor(a * b) }},
	Floor:     {"floor", Number, oneNumber, 0, 4, unary(math.Floor)},
	Ceil:      {"ceil", Number, oneNumber, 0, 4, unary(math.Ceil)},
	Trunc:     {"trunc", Number, oneNumber, 0, 4, unary(math.Trunc)},
	RoundEven: {"round_even", Number, oneNumber, 0, 4, unary(math.RoundToEven)},
	Sqrt:      {"sqrt", Number, oneNumber, 0, 12, unary(math.Sqrt)},
	Abs:       {"abs", Number, oneNumber, 0, 4, unary(math.Abs)},
	// Ints have one zero. Where nothing can see the sign of a zero, DropZeroFixes removes this.
	PositiveZero:   {"positive_zero", Number, oneNumber, 0, 4, func(a, _ float64) float64 { return either(a == 0, 0, a) }},
	Mod:            {"mod", Number, twoNumbers, guarded, 100, floorMod},
	Exp:            {"exp", Number, oneNumber, guarded, 100, unary(portable.Exp)},
	Log:            {"log", Number, oneNumber, guarded, 100, unary(portable.Log)},
	Pow:            {"pow", Number, twoNumbers, guarded | signedZero, 100, portable.Pow},
	NormalQuantile: {"normal_quantile", Number, oneNumber, guarded, 100, unary(distributions.NormalQuantile)},

	Less:   {"less", Bool, twoNumbers, 0, 4, func(a, b float64) float64 { return truth(a < b) }},
	LessEq: {"less_eq", Bool, twoNumbers, 0, 4, func(a, b float64) float64 { return truth(a <= b) }},
	Equal:  {"equal", Bool, twoNumbers, 0, 4, func(a, b float64) float64 { return truth(a == b) }},
	Same:   {"same", Bool, twoNumbers, 0, 4, func(a, b float64) float64 { return truth(bitsOf(a) == bitsOf(b)) }},
	SameID: {"same_id", Bool, twoNumbers, 0, 4, func(a, b float64) float64 { return truth(bitsOf(a)>>32 == bitsOf(b)>>32) }},
	And:    {"and", Bool, twoBools, 0, 1, func(a, b float64) float64 { return a * b }},
	AndNot: {"and_not", Bool, twoBools, 0, 1, func(a, b float64) float64 { return truth(a > b) }},
	Or:     {"or", Bool, twoBools, 0, 1, func(a, b float64) float64 { return truth(a+b > 0) }},
	// Both give B if A holds, and otherwise C. A Merge is C when its branch is
	// skipped. A Select is right even then, so a branch that it outlives cannot be skipped.
	Merge:  {"merge", alike, [4]Type{Bool, alike, alike}, 0, 4, nil},
	Select: {"select", alike, [4]Type{Bool, alike, alike}, 0, 4, nil},

	Unit:      {"unit", Number, nothing, draw, 18, nil},                        // a number in [0, 1)
	Chance:    {"chance", Bool, oneNumber, draw, 18, nil},                      // true with probability A; false outside its guard
	Range:     {"range", Number, twoNumbers, draw, 18, nil},                    // one of the B whole numbers from A on
	WideRange: {"wide_range", Number, twoNumbers, draw, 118, nil},              // the same, where B is above distributions.WideSpan
	Dice:      {"dice", Number, [4]Type{Number, Number, Number}, draw, 0, nil}, // the total of A dice of B sides; the constant C bounds A
	Pick:      {"pick", Number, nothing, draw, 26, nil},                        // an index; Args are the running totals of the weights
	Normal:    {"normal", Number, nothing, draw, 118, nil},                     // with mean 0 and deviation 1
	Binomial:  {"binomial", Number, twoNumbers, draw, 136, nil},                // the successes in A tries of probability B
	Expand:    {"expand", Number, nothing, draw | effect, 18, nil},             // 64 bits, which also start the Expanded stream

	Trap:  {"trap", Void, nothing, guarded | effect, 1, nil},
	Check: {"check", Void, [4]Type{Number, Number, Number}, guarded | effect, 4, nil}, // traps unless A is within the constants B..C
	// It traps a trial whose new key A, an int if B holds, was not foreseen at the place that Aux numbers.
	UnknownKey: {"unknown_key", Void, [4]Type{Number, Bool}, change, 1, nil},
	Tick:       {"tick", Void, nothing, change, 0, nil},         // counts Aux loop passes against the step limit
	Lookup:     {"lookup", Number, oneNumber, guarded, 30, nil}, // the entry for A in table Aux
	Call:       {"call", Number, nothing, guarded, 100, nil},    // function Aux of Args

	// A is an object on the heap. A negative index counts from its end, and one out of range traps.
	// Each item is a number with a flag that says whether it is an int. See also [Node.IsField].
	New:       {"new", Number, twoNumbers, read, 30, nil},    // B zeros, their address boxed with the id in A; both are constants
	Length:    {"length", Number, oneNumber, read, 30, nil},  // the number of items
	Load:      {"load", Number, twoNumbers, change, 30, nil}, // item B
	LoadIsInt: {"load_is_int", Bool, twoNumbers, read, 30, nil},
	Find:      {"find", Number, twoNumbers, read, 30, nil},                                // the index of the first item that is B, or −1
	Store:     {"store", Void, [4]Type{Number, Number, Number, Bool}, change, 30, nil},    // item B becomes C
	Push:      {"push", Void, [4]Type{Number, Void, Number, Bool}, change, 30, nil},       // C is added at the end
	Insert:    {"insert", Void, [4]Type{Number, Number, Number, Bool}, change, 30, nil},   // C goes before B, or at the nearer end
	Remove:    {"remove", Void, twoNumbers, change, 30, nil},                              // item B goes
	Extend:    {"extend", Void, [4]Type{Number, Number, Number, Number}, change, 30, nil}, // D[B:C] is added at the end
	Fill:      {"fill", Void, oneNumber, change, 30, nil},                                 // constant list Aux is added at the end
	Shuffle:   {"shuffle", Void, oneNumber, change, 30, nil},                              // by Fisher and Yates, from the Expanded stream
	Sort:      {"sort", Void, twoNumbers, change, 30, nil},                                // stably; B has the same count of keys for each item

	If:      {"if", Void, nothing, read, 0, nil},
	EndIf:   {"end_if", Void, nothing, stateful, 0, nil},
	Result:  {"result", alike, [4]Type{alike, alike}, stateful, 0, nil}, // A if the branch just ended has run, and otherwise B
	Loop:    {"loop", Void, nothing, stateful, 0, nil},
	Carry:   {"carry", alike, [4]Type{alike, alike}, stateful, 0, nil}, // A in the first pass, and then B as the pass before left it
	EndLoop: {"end_loop", Void, nothing, stateful, 0, nil},
	Last:    {"last", alike, [4]Type{alike}, stateful, 0, nil}, // the Carry A when its loop ended

	// These are only in programs that are compiled for solving, which no engine plays. See solving.go.
	Weighted: {"weighted", Number, nothing, draw, 0, nil},   // a Pick whose Args are the weights themselves
	Deck:     {"deck", Number, [4]Type{Bool}, draw, 0, nil}, // Args in a random order; the constant A says whether they are ints
	Card:     {"card", Number, twoNumbers, 0, 0, nil},       // item B, a constant, of the Deck A
	Pool:     {"pool", Number, [4]Type{Bool}, 0, 0, nil},    // Args in rising order or, unless the constant A holds, in any order
	Nth:      {"nth", Number, twoNumbers, 0, 0, nil},        // item B, a constant, of the Pool A
	Unorder:  {"unorder", Void, oneNumber, change, 0, nil},  // nothing will depend on the order of the list A
	TooDeep:  {"too_deep", Void, nothing, change, 0, nil},   // recursion goes on past what was compiled
}

func (op Op) String() string { return operations[op].name }

func (op Op) has(t traits) bool { return operations[op].traits&t != 0 }

// IsRoll reports whether op draws from a stream.
func (op Op) IsRoll() bool { return op.has(roll) }

// UsesHeap reports whether op makes, reads or changes an object.
func (op Op) UsesHeap() bool { return New <= op && op <= Sort }

// Eval returns the definition of an operation that has at most two operands and no state, or nil.
func (op Op) Eval() func(a, b float64) float64 { return operations[op].eval }

func unary(f func(float64) float64) func(a, b float64) float64 {
	return func(a, _ float64) float64 { return f(a) }
}

func either(first bool, a, b float64) float64 {
	if first {
		return a
	}
	return b
}

func truth(holds bool) float64 { return either(holds, 1, 0) }

func bitsOf(x float64) uint64 { return math.Float64bits(x) }

// floorMod is the remainder that has the divisor's sign.
func floorMod(a, b float64) float64 {
	z := math.Mod(a, b)
	if z != 0 && (a < 0) != (b < 0) {
		z += b
	}
	return z
}
