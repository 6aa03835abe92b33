// Package shapes describes the objects that a trial makes: lists, tuples, dicts, sets, states and the like.
//
// The IR has no such types. The compiler takes each object apart into cells, each of which holds one
// value, and its [Shape] says what the cells mean. A state has one for each field and a list one for each
// item. A dict has two for every key that it may ever hold. The shape is the same whether the cells are
// the compiler's own variables or the items of an object on the heap.
package shapes

import (
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// A Kind is the name of a type.
type Kind string

// The kinds of object.
const (
	List      Kind = "list"
	Tuple     Kind = "tuple"
	Dict      Kind = "dict"
	Set       Kind = "set"
	State     Kind = "state"
	Ratio     Kind = "ratio"
	Series    Kind = "series"
	Timeline  Kind = "timeline"
	Tally     Kind = "tally" // only of a constant: one that a trial makes is a Dict whose Shape says so
	Range     Kind = "range"
	Record    Kind = "record" // a constant, or a group of parameters that holds a uniform
	Instance  Kind = "object"
	Class     Kind = "type"   // always a constant
	Bound     Kind = "method" // its cells are a function and self
	Generator Kind = "generator"
	Function  Kind = "function"
	Method    Kind = "builtin_function_or_method"
)

// A Shape says what an object's cells mean.
type Shape struct {
	Kind  Kind
	Grows bool     // a list, or a tuple that was built like one
	Size  int      // of one that does not grow; of a dict, so far
	Names []string // a state's fields, or a method's name
	Keys  *Keys    // of a dict or a set
	// Listed says that a dict or a set keeps its keys in a list, and not in Keys.
	Listed bool
	// Class is that of an instance, or the function of a bound method.
	Class starlark.Value
	// Disordered says that an instance's attributes may have been set in another order than that of Names.
	Disordered bool
	Tally      bool       // a dict in which a missing key reads as 0, and which is reported as a tally
	Axis       model.Axis // of a series or a timeline
}

// A dict or a set has two cells for every key that it may ever hold: its rank
// in the order of insertion, which is 0 while it is absent, and its item.
const (
	CountCell    = iota // insertions so far
	ShuffledCell        // whether the ranks may be out of the keys' order
	firstKeyCell
)

// The cells of a dict or a set that is listed.
const (
	KeysCell = iota
	ItemsCell
)

// RankCell returns the cell of the k-th key's rank.
func RankCell(k int) int { return firstKeyCell + 2*k }

// ItemCell returns the cell of the k-th key's item.
func ItemCell(k int) int { return RankCell(k) + 1 }

// Keys lists the keys of a dict: constants, and the ids of states.
type Keys struct {
	All   []any
	index starlark.Dict
}

// Clone returns a copy that may be added to.
func (k *Keys) Clone() *Keys {
	copied := &Keys{All: slices.Clone(k.All)}
	for key, at := range k.index.Entries() {
		_ = copied.index.SetKey(key, at) // it was hashed before
	}
	return copied
}

// A generator's cells.
const (
	CodeCell     = iota // a closure
	SourceCell          // the iterable of its first clause
	PositionCell        // how many items it has taken from that, or −1 if it cannot go on from there
	EndedCell
)

// BaseField names the first field of an instance that has a base. No attribute can have this name.
const BaseField = "\x00base"

// A range's cells.
const (
	StartCell = iota
	StepCell
	LengthCell
)

// Find returns the place of a constant, or of a state's id, or −1. It fails for a constant that cannot be a key.
func (k *Keys) Find(key any, python bool) (int, error) {
	constant, isConstant := key.(starlark.Value)
	if !isConstant {
		return slices.Index(k.All, key), nil
	}
	if python {
		stored, err := builtins.StoredKey(&k.index, constant)
		if err != nil {
			return -1, err
		}
		constant = stored
	}
	at, found, err := k.index.Get(constant)
	if !found {
		return -1, err
	}
	return starlark.AsInt32(at)
}

// AddKey gives a dict or a set the cells for a key that Find has not found, and returns its place.
func (s *Shape) AddKey(key any) int {
	place := len(s.Keys.All)
	if constant, ok := key.(starlark.Value); ok {
		_ = s.Keys.index.SetKey(constant, starlark.MakeInt(place)) // Find has hashed it
	}
	s.Keys.All = append(s.Keys.All, key)
	s.Size = ItemCell(place) + 1
	return place
}
