package builtins

import (
	"maps"
	"math"
	"slices"
	"strings"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
)

// A Builtin is one row of the table. It is read-only.
type Builtin struct {
	// Name is "chance" or "math.floor" for a function, and "list.append" for a method.
	Name string
	// Signature leaves out a method's receiver.
	Signature Signature
	Purity    Purity
	Compiled  Form

	scalar      scalarForm
	unpackNames []any
}

// A row is a Builtin as the table writes it.
type row struct {
	declaration string // the name and the signature
	purity      Purity
	scalar      scalarForm
	compiled    Form
}

// Purity is the set of things that a built-in does besides computing a new value from its arguments as they are given.
type Purity uint16

// Pure is the empty set: the arguments decide the result, and the result is new.
const Pure Purity = 0

// The members of a Purity.
const (
	Rolls       Purity = 1 << iota // it draws from the stream of its call path
	CallsBack                      // it calls the function given as its key
	Mutates                        // it changes its receiver or its first argument
	Picks                          // its result is a value that was there before, not a copy
	MayPick                        // its result is sometimes such a value, and sometimes new
	HasIdentity                    // its result equals only itself
	Prints                         // it adds to the story of a replay
	Loads                          // it reads a file, which only the top level may do

	// The rest say what the engines do to the arguments first, so that the forms meet only Starlark's own values.

	TakesItems   // they are iterables: a generator, an instance or a Python string becomes a list
	TakesNumbers // in Python, a bool becomes an int, and an instance its base
	TakesIndex   // the same, for the first argument alone
	TakesKey     // in Python, the first takes the spelling that the receiver has it under
	Defers       // in Starlark, it leaves an instance or a generator to the library's function of its name
)

// Has reports whether p includes any of the given members.
func (p Purity) Has(members Purity) bool { return p&members != 0 }

// Foldable reports whether a compiler may work out a call with constant arguments
// and no key function. Constants are frozen, so a call that mutates one fails then
// as it would in a trial. The result must be copied for each trial unless p has [Picks].
func (p Purity) Foldable() bool { return !p.Has(Rolls | MayPick | HasIdentity | Prints | Loads) }

// Iterates reports whether a call with so many positional arguments goes through them. With several, max and min do not.
func (b *Builtin) Iterates(positional int) bool {
	return b.Purity.Has(TakesItems) && (positional == 1 || !b.Purity.Has(CallsBack))
}

// Adapts reports whether an argument of this name is treated as the positional ones are.
func (b *Builtin) Adapts(name string) bool {
	return !b.Purity.Has(TakesItems) || name == "items" || name == "iterable" || name == "weights"
}

// A Form says how a call that depends on rolls is compiled. The first part that
// applies is used. If none does, the trial is left to the interpreter.
type Form struct {
	// Intrinsic says that the compiler emits code for it, under the built-in's name.
	// That code may decline a call, which then falls to Inline or PerLane.
	Intrinsic bool
	// Inline names a function of [LanesSource]. A method's takes the receiver first.
	Inline string
	// PerLane, if set, says to call the scalar form in each lane, and what it returns.
	PerLane Result
	// Traps says that there is no compiled form on purpose: the call is an error, or of no use in a trial.
	Traps bool
}

// A Result is the kind of value that a scalar form returns.
type Result uint8

// The kinds of result. The zero Result is none of them.
const (
	Bool Result = iota + 1
	Int
	Float
	Text
	// Formatted is text from a call that fails or not by its arguments' types alone.
	// If nothing reads the text, the call need not be made.
	Formatted
	// Parts is a sequence, which no lane can hold. The call is worked out ahead of
	// time for each value that its receiver may have.
	Parts
)

var (
	intrinsic = Form{Intrinsic: true}
	traps     = Form{Traps: true}
)

func inline(function string) Form { return Form{Inline: function} }

func perLane(result Result) Form { return Form{PerLane: result} }

func intrinsicOr(fallback Form) Form {
	fallback.Intrinsic = true
	return fallback
}

// An index holds the table in the forms in which it is looked up.
type index struct {
	all            []*Builtin
	functions      map[string]*Builtin
	methods        map[methodKey]*Builtin
	meteredMethods map[string]bool // by the method's name alone
	predeclared    starlark.StringDict
	hidden         starlark.StringDict
}

type methodKey struct{ receiver, name string }

// The index is built on first use, since scalar forms such as getattr's refer back to it.
var (
	builtIndex index
	indexOnce  sync.Once
)

func indexed() *index {
	indexOnce.Do(builtIndex.build)
	return &builtIndex
}

func (x *index) build() {
	mathModule := &starlarkstruct.Module{Name: "math", Members: starlark.StringDict{
		"e":   starlark.Float(math.E),
		"pi":  starlark.Float(math.Pi),
		"inf": starlark.Float(math.Inf(1)),
	}}
	x.functions = map[string]*Builtin{}
	x.methods = map[methodKey]*Builtin{}
	x.hidden = starlark.StringDict{}
	x.meteredMethods = map[string]bool{}
	x.predeclared = starlark.StringDict{mathModule.Name: mathModule}

	for _, r := range rows() {
		name, signature := parseDeclaration(r.declaration)
		b := &Builtin{Name: name, Signature: signature, Purity: r.purity, Compiled: r.compiled, scalar: r.scalar}
		b.unpackNames = unpackNames(signature)
		x.all = append(x.all, b)

		owner, member, dotted := strings.Cut(name, ".")
		switch {
		case strings.HasPrefix(name, "_"):
			x.functions[name] = b
			x.hidden[name] = b.newFunction()
		case !dotted:
			x.functions[name] = b
			if !b.scalar.isUnmetered() {
				x.predeclared[name] = b.newFunction()
			}
		case owner == mathModule.Name:
			x.functions[name] = b
			mathModule.Members[member] = b.newFunction()
		default:
			x.methods[methodKey{owner, member}] = b
			if !b.scalar.isUnmetered() {
				x.meteredMethods[member] = true
			}
		}
	}
	x.predeclared.Freeze()
}

// All returns every row, in the table's order.
func All() []*Builtin { return slices.Clone(indexed().all) }

// Function returns the row of a function, by the name that its Starlark value carries, or nil.
func Function(name string) *Builtin { return indexed().functions[name] }

// Method returns the row of a method, or nil. The receiver's type is named as type(x) names it.
func Method(receiver, name string) *Builtin { return indexed().methods[methodKey{receiver, name}] }

// RowOf returns the row of a function or a bound method, or nil.
func RowOf(fn *starlark.Builtin) *Builtin {
	if receiver := fn.Receiver(); receiver != nil {
		return Method(receiver.Type(), fn.Name())
	}
	return Function(fn.Name())
}

// Predeclared returns the functions by name, less those that are used straight
// from [starlark.Universe]. All but the random ones and table work on any thread.
func Predeclared() starlark.StringDict { return maps.Clone(indexed().predeclared) }

// Core returns every function by name: Starlark's, Swingset's, and those that only the library can name.
func Core() starlark.StringDict {
	all := maps.Clone(starlark.Universe)
	maps.Copy(all, indexed().predeclared)
	maps.Copy(all, indexed().hidden)
	return all
}
