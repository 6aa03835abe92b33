// Package compile turns a rules file's trial function into a program of package ir.
//
// It is an interpreter whose values may be unknown. What it can know, such as tables, strings and
// the parameters that the program is specialised on, it computes on the spot with Starlark's own
// operators. The rest is dynamic: it depends on rolls or on uniforms, and the compiler records the
// operations that will compute it, along with what it can be (package ranges).
//
// It helps to picture all the trials of a cell at once. A dynamic number is then a column, with an
// entry for each trial, and a condition is a mask, the set of trials in which it holds. These are the
// IR's Number and Bool. Code is compiled under the mask of the trials that get there.
//
//   - paths.go keeps those masks, and slots.go and variables.go merge what each branch assigns.
//   - statements.go, expressions.go and calls.go walk the tree. Every call is inlined, those of Python's
//     library too. dialects.go, chains.go and attributes.go mirror what the interpreter does for Python.
//   - loops.go and walks.go write short loops out. carry.go compiles the rest in rounds, until the ranges
//     assumed at the start of a pass hold at its end.
//   - objects.go takes lists, dicts and states apart into columns (package shapes). One whose
//     number or size is known only at run time goes to the heap, and the compilation starts again.
//   - Anything but a number is a symbol (symbols.go). cases.go compiles an operation once for each
//     symbol that a value can be, or makes a table, and classify.go once for each class.
//   - natives.go finds each built-in's compiled form in the table of package builtins.
//
// The compiler never words an error in the rules. It traps the trials that would
// meet one, and the interpreter plays those trials again. Trapping is therefore
// always safe, and it is also the answer to anything too rare to compile.
package compile
