// Package lir is the low-level form between the IR and a processor's instructions:
// a list of simple operations on any number of registers.
//
// A [Builder] records a [Func]. [Assemble] then drops what is dead and joins what one
// instruction can do (optimise.go), finds when each register is live (liveness.go), gives it a
// [Place] (allocate.go), and has a [Target] encode each instruction (assemble.go).
//
// # Control
//
// A register is assigned once, unless it is made by [Builder.Variable]. Values that
// differ by path meet in two structures, whose copies all happen at once: Skip to Join,
// and Loop to Repeat. Any other jump goes forward, and leaves its results in variables.
// So a register is live over one stretch of the list, and no flow graph is needed.
//
// # Leaving the code
//
// The code uses no stack, and calls nothing. All its memory is a frame, and what the
// frame points to. To have Go do something it yields: it saves its registers in the
// frame, with a request and the address at which to resume, and returns.
package lir
