package builtins

// Limits on one value or call.
const (
	MaxItems   = 2_000_000 // in a list, tuple, dict or set, and bytes in a string
	MaxIntBits = 16_384
	MaxFields  = 1000 // of a state
	MaxDice    = 1_000_000
	MaxSides   = 1 << 32
	MaxSpan    = 1 << 48 // randint's hi − lo and binomial's n are below it
)

// Budgets of one trial, or of loading, for each 100,000 loop passes allowed.
const (
	// MaxAllocation counts the items that operators and built-ins make.
	MaxAllocation = 50_000_000
	// MaxWork counts the interpreter's instructions, and built-ins' time in the same unit.
	MaxWork = 100_000_000
)

// The work of things that take longer than an instruction.
const (
	CallWork     = 10 // calling a function
	slowCallWork = 50
	itemWork     = 2  // visiting an item
	hashWork     = 24 // putting an item in a dict or set, or formatting it
	bytesPerWork = 8
)

// largestCount stands for any count that is larger, so that sums of a few cannot overflow.
const largestCount = 1 << 60
