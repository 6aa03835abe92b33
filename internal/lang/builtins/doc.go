// Package builtins defines all that a rules file can call, in one table (table.go).
//
// A row describes a function ("chance", "math.floor") or a method ("list.append"):
//
//   - Its [Signature] names the parameters, as Python would write them.
//   - Its [Purity] says what a call does besides giving a result, and so whether a
//     compiler may work it out ahead of time.
//   - Its scalar form is what the interpreter calls. It defines what the built-in
//     means and words its errors. Starlark's own built-ins keep their code, and
//     the row adds a meter.
//   - Its compiled [Form] tells a compiler how to give the same values for many
//     trials at once. The table names that form, and imports no compiler.
//
// # Metering
//
// Starlark counts a call as one step, however long it takes. So before a built-in
// or an operator works on a large value, it charges the work and the items to the
// thread's [Run], and is refused if that would pass a limit. Nothing reads a
// clock, so a slow machine refuses the same rules as a fast one.
//
// # Adding a built-in
//
// Add its row to table.go, and write its scalar form in a file of this package. A
// function of numbers or text is then complete with perLane. Anything else needs
// one more file: a Starlark function in lanes/*.star for inline, or an entry in
// the compiler's table of intrinsics. Tests fail for a row that lacks a form.
package builtins
