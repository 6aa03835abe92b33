// Package ir is the form that a trial takes between the compiler and the engines
// that play it. It knows no engine.
//
// A [Program] is a list of nodes in single-assignment form, and describes one
// trial. A node applies one of the operations in the table in op.go, and gives a
// Number, a Bool or nothing. A Number is a float64; anything else that the rules
// handle, such as a string or a list, is an id boxed in a NaN (see [Box]).
//
// # Guards and branches
//
// Whatever has an effect (a roll, a trap, a change to the heap) has a guard, a Bool
// that says whether the trial gets there. Variables are joined with Merge. So a
// program means the same if every node is run in order, which is what a vector
// engine wants. If and EndIf bracket code that does nothing unless a guard holds,
// and that an engine may therefore skip. Once [CloseBranches] has run, a value leaves a
// branch only through a Result, which says what it is when the branch is skipped.
//
// A loop runs from Loop to EndLoop at least once. Carry nodes follow Loop and hold
// its variables; the first is the guard of the pass, and the loop ends when that is
// false. Values leave a loop only through Last.
//
// # Rolls
//
// Rolls stay what the rules wrote: a Chance, a whole Range, Dice, a weighted Pick.
// Their odds can thus be read from the program. An engine that only samples asks
// [ExpandRolls] to turn them into plain draws and arithmetic.
//
// # Uniforms
//
// A Uniform is a number that differs between cells but is fixed within one, such as
// a varied parameter. [HoistUniforms] moves all that follows from uniforms alone into
// a prologue, which runs once for each cell. One program then serves a whole grid.
//
// # Traps
//
// A program words no errors. A trial that meets one, or anything too rare to compile,
// is trapped, and whoever runs the program has the interpreter play that trial again.
//
// A [Builder] records a program, a [Pass] makes a new one from it, [Verify] checks
// one, and an [Evaluator] plays one a trial at a time, which defines what it means.
package ir
