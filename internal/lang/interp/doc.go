// Package interp runs a tree of rules. It defines what a file means: other engines must
// give its values, and leave it to word any error.
//
// [Load] runs the top level of each file once and freezes what it made. A [Player]
// then calls trial, one trial at a time, and flattens each result into metrics.
// [Program.Replay] does the same for one trial while it notes each roll and print.
//
// A machine walks the tree (statements.go, expressions.go) on the values of go.starlark.net, to which
// package builtins adds classes. Each operation takes its meaning from the dialect of the file that it
// is written in, so a .py file and a .star file can call each other and share values.
//
// The machine is kept small, since the compiler must mirror all of it. Most of Python, from sorted to
// dataclasses, is written in Python, in package library, and both engines run that. So is what an operator
// does to an instance: the machine only hands it to a function of the module _operators. The library
// reaches the machine through a few primitives (primitives.go). Its code counts no loop passes,
// and an error in it is reported at the user's line.
//
// A roll draws from the stream of its call path, which each frame works out from its caller's.
// Work and memory are charged to the budgets of package builtins. What those cannot see is
// caught by a watch on the heap (memory.go).
package interp
