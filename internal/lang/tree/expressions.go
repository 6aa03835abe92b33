package tree

import (
	"slices"

	"go.starlark.net/starlark"
)

// A Node is an expression, a statement or a clause. Each is a pointer, which may serve as its identity.
type Node interface {
	// Pos returns where an error in it is reported: the operator, the dot or the opening
	// bracket if it has one, and otherwise its first token.
	Pos() Position
}

// At gives a node its position.
type At struct{ Position Position }

// Pos implements [Node].
func (a At) Pos() Position { return a.Position }

// An Expr is a pointer to one of the types in this file.
type Expr = Node

// A Name reads, sets or deletes a variable.
type Name struct {
	At
	Name    string
	Binding *Binding
}

// A Literal is a number, a string, bytes, a bool or None.
type Literal struct {
	At
	Value starlark.Value
}

// An FString joins its parts, which are string Literals and Fields.
type FString struct {
	At
	Parts []Expr
}

// A Field is {X!Conversion:Spec} in an f-string.
type Field struct {
	At
	X          Expr
	Conversion string // "", "s", "r" or "a"
	Spec       Expr   // a string Literal, which may be empty, or an FString
}

// A Unary is NOT, MINUS, PLUS or TILDE.
type Unary struct {
	At
	Op Operator
	X  Expr
}

// A Binary is an operator of arithmetic or of bits. A power is STARSTAR.
type Binary struct {
	At
	Op   Operator
	X, Y Expr
}

// A Logical is AND or OR.
type Logical struct {
	At
	Op   Operator
	X, Y Expr
}

// A Compare is a chain of one or more comparisons, such as 0 < hp <= 10.
type Compare struct {
	At
	X     Expr
	Links []*Link
}

// A Link compares the operand before it with Y.
type Link struct {
	At
	Op      Operator // EQL, NEQ, LT, LE, GT, GE, IN or IS
	Negated bool     // for "not in" and "is not"
	Y       Expr
}

// A Conditional is "True if Cond else False".
type Conditional struct {
	At
	Cond, True, False Expr
}

// A Walrus is "Target := X".
type Walrus struct {
	At
	Target *Name
	X      Expr
}

// An Attribute is X.Name.
type Attribute struct {
	At
	X    Expr
	Name string
}

// A Super is super(Class, Self).Name. For super() they are [ClassCell] and the method's first parameter.
type Super struct {
	At
	Class, Self Expr
	Name        string
}

// An Index is X[Y].
type Index struct {
	At
	X, Y Expr
}

// A Slice is X[Lo:Hi:Step]. A part that was left out is the Literal None.
type Slice struct {
	At
	X, Lo, Hi, Step Expr
}

// A Call is Fn(Args).
type Call struct {
	At
	Fn   Expr
	Args []Argument // in the order of evaluation
	// StreamKey is made of the callee's name and the number of earlier calls to that name in the function.
	StreamKey uint64
}

// An Argument is one argument of a call.
type Argument struct {
	Name   string   // "" unless it is given by name
	Spread Operator // STAR or STARSTAR, or 0
	X      Expr
}

// A Starred is *X among the items of a list, a tuple or a set, or among the targets of an assignment.
type Starred struct {
	At
	X Expr
}

// A Kind is a kind of collection.
type Kind uint8

// The kinds.
const (
	List Kind = iota
	Tuple
	Set
	Dict
)

// A Display is a list, a tuple or a set that is written out. As a target, it unpacks.
type Display struct {
	At
	Kind  Kind
	Items []Expr
}

// Star returns the index of the first Starred item, or −1.
func (d *Display) Star() int {
	return slices.IndexFunc(d.Items, func(item Expr) bool {
		_, starred := item.(*Starred)
		return starred
	})
}

// A DictDisplay is a dict that is written out.
type DictDisplay struct {
	At
	Entries []*Entry
}

// An Entry is "Key: Value", or **Value if Key is nil.
type Entry struct {
	At
	Key, Value Expr
}

// A Comprehension makes a list, a set or a dict.
type Comprehension struct {
	At
	Kind      Kind
	Key, Item Expr // only a dict has a Key
	Clauses   []*Clause
	// Variables lists its targets, which are locals of the enclosing function that nothing else can name.
	Variables []*Binding
}

// A Clause is "for Target in Iterable", with the ifs that follow it.
type Clause struct {
	At
	Target, Iterable Expr
	Conditions       []Expr
}

// A Generator is a generator expression. Its first clause's Iterable belongs to the enclosing
// function and is evaluated at once. The rest belongs to Function and runs on demand.
type Generator struct {
	At
	Function *Function
	Item     Expr
	Clauses  []*Clause
}

// A Lambda makes a function.
type Lambda struct {
	At
	Function *Function
}
