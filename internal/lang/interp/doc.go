// Package interp runs rules on the interpreter of go.starlark.net. It defines what
// a file means: other engines must give its values, and leave it to word any error.
//
// [Load] runs the top level of each file once and freezes what it made. A [Player]
// then calls trial, one trial at a time, and flattens each result into metrics.
// [Program.Replay] does the same for one trial while it notes each roll and print.
//
// Starlark counts neither loop passes nor the size of what an operator makes, so
// it is given a copy of each file's tree with hooks added (instrument.go). The loop
//
//	while hp > 0:
//	    log = log + line
//
// runs as if it were written
//
//	enter(loop)
//	while hp > 0:
//	    pass(loop)
//	    log = log + operand(line)
//
// The hooks (hooks.go) end a trial at its step limit, and charge operators to the
// budgets of package builtins. What those cannot see is caught by a watch on the
// heap (memory.go).
//
// A roll draws from the stream of its call path, which is found from the call stack
// when the roll is made (paths.go). A call that rolls nothing thus costs nothing.
package interp
