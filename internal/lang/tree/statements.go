package tree

import "strings"

// A Stmt is a pointer to one of the types in this file.
type Stmt = Node

// An Evaluate is an expression on a line of its own.
type Evaluate struct {
	At
	X Expr
}

// An Assign gives X to each target, from left to right. A target is a Name, an Attribute,
// an Index, a Slice, or a Display of targets of which one may be Starred.
type Assign struct {
	At
	Targets []Expr
	X       Expr
}

// An Update is += or its like. Its target is a Name, an Attribute or an Index.
type Update struct {
	At
	Op        Operator // PLUS for +=
	Target, X Expr
}

// An If is an if statement. An elif is an If alone in Else.
type If struct {
	At
	Cond       Expr
	Then, Else []Stmt
}

// A While is a while loop.
type While struct {
	At
	Cond       Expr
	Body, Else []Stmt
}

// A For is a for loop.
type For struct {
	At
	Target, Iterable Expr
	Body, Else       []Stmt
}

// A Return leaves a function. With no value written, X is the Literal None.
type Return struct {
	At
	X Expr
}

// A Break leaves a loop.
type Break struct{ At }

// A Continue ends a loop's pass.
type Continue struct{ At }

// A Def makes a function, passes it through its decorators from last to first, and names it.
type Def struct {
	At
	Name       *Name
	Decorators []Expr
	Function   *Function
}

// A Class makes a class, whose attributes are the variables that its body has set.
type Class struct {
	At
	Name              *Name
	Decorators, Bases []Expr
	Body              *Function
	// Attributes lists the variables of Body in the order of their first assignment.
	// It leaves out those of comprehensions, and [ClassCell].
	Attributes  []*Binding
	Annotations []Annotation
}

// An Annotation is "Name: Text" in a class's body. Annotations are never evaluated.
type Annotation struct{ Name, Text string }

// A Delete deletes one Name, Attribute, Index or Slice.
type Delete struct {
	At
	Target Expr
}

// An Assert fails unless Cond holds.
type Assert struct {
	At
	Cond, Message Expr // Message may be nil
}

// A Raise fails.
type Raise struct {
	At
	X Expr
}

// An Import is an import or a load of one module.
type Import struct {
	At
	// Module is dotted for an import, without any leading dots, and a file's name for a load.
	Module string
	IsLoad bool
	// Whole, if set, is given the module itself. For "import a.b" with no "as", it is named a.
	Whole *Name
	// Aliased says that Whole was named with "as".
	Aliased bool
	Members []Member
	All     bool // from Module import *
}

// NamesPackage reports whether Whole is given a package that holds the module, as in "import a.b".
func (s *Import) NamesPackage() bool {
	return s.Whole != nil && !s.Aliased && strings.Contains(s.Module, ".")
}

// A Member is one name that is taken from a module.
type Member struct {
	From string
	To   *Name
}
