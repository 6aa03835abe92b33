// Package tree is the form of a rules file that the interpreter and the compiler both work from.
//
// A tree comes from package parse with every name bound to its variable and every call given the key
// that names its rolls' streams. It is read-only from then on, and safe for concurrent use. It holds only
// what has a meaning: no parentheses, annotations, docstrings or pass statements.
package tree

import (
	"path"
	"strings"

	"go.starlark.net/syntax"
)

// A Position is a file's name, a line and a column.
type Position = syntax.Position

// An Operator is one of Starlark's tokens, since its operators work on our values.
type Operator = syntax.Token

// A Dialect says what a file's operations mean. Both have the same syntax.
type Dialect uint8

// The dialects.
const (
	Starlark Dialect = iota // .star: bools are not numbers, and strings are bytes
	Python                  // .py: as in CPython 3.12
)

// DialectOf returns the dialect of a file, by its name.
func DialectOf(name string) Dialect {
	if strings.EqualFold(path.Ext(name), ".py") {
		return Python
	}
	return Starlark
}

// A File is a parsed and checked file of rules.
type File struct {
	Name    string // as positions carry it
	Text    string // as it was parsed
	Dialect Dialect
	// Top is the top level. Its only locals are those of its comprehensions.
	Top *Function
	// Globals lists the top-level variables, imported ones included, in the order that they index.
	Globals []*Binding
}

// A Function is a scope with its code: a def, a lambda, a generator expression, a class's body or a top level.
type Function struct {
	At   Position
	Name string // "lambda" for a lambda, "<generator>" and "<toplevel>" for those
	// Outer is how the qualified names of what is defined beside it begin, as in "trial.<locals>.". Only a def and a class have it.
	Outer string
	File  *File
	// Params holds the named parameters. The first Positional of them can be given by position,
	// and the first PositionalOnly in no other way.
	Params                     []Parameter
	Positional, PositionalOnly int
	Varargs, Kwargs            *Binding // nil if it has no *args, or no **kwargs
	Body                       []Stmt   // of a lambda, one Return; of a generator, none
	// Locals lists its variables, parameters included, in the order that they index.
	Locals []*Binding
	// Captures has an entry for each of its Free variables: the Cell or Free binding of the enclosing function.
	Captures []*Binding
}

// A Parameter is one named parameter of a function.
type Parameter struct {
	*Binding
	Default Expr // nil if it must be given; it belongs to the enclosing scope
}

// A Binding is a variable, as one function sees it.
type Binding struct {
	Name  string
	At    Position // where it is first bound
	Scope Scope
	Index int
	// Loaded marks a global that only load statements bind. Starlark does not pass those on to other files.
	Loaded bool
}

// A Scope says where a variable is kept.
type Scope uint8

// The scopes.
const (
	Local   Scope = iota // in the function's Locals
	Cell                 // the same, and captured by an inner function
	Free                 // in the function's Captures
	Global               // in the file's Globals
	Builtin              // found by name, or among what `from x import *` brought
)

// ClassCell names the local of a class's body that holds the class once it is made.
// It is there only if a method uses super.
const ClassCell = "__class__"
