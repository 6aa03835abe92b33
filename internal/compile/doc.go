// Package compile turns a rules file's trial function, for one set of parameter
// values, into a program of package trials.
//
// It is an interpreter whose values may depend on rolls. What does not is
// computed on the spot with Starlark's own operators; for the rest it records
// operations on columns, under the mask of the trials that get there. Every call
// is inlined, and lists, dicts and states dissolve into columns unless their
// number or size is only known at run time.
//
// The compiler never words an error in the rules. It traps the trials that would
// meet one, and the interpreter plays those trials again. Trapping is therefore
// always safe, and it is also the answer to anything too rare to compile.
package compile
