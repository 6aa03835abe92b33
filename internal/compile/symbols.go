package compile

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
)

// A symbol is anything but a number: a column holds its id, boxed. Symbols are
// constants, objects in columns, and classes of objects on the heap.
type symbolTable struct {
	byID      []any // nil for an object that does not exist at this point
	counting  []int // 0, 1, 2, …, so that a set of one id needs no memory of its own
	strings   map[starlark.String]int
	constants map[any]int
	textBytes int
}

func newSymbolTable() *symbolTable {
	t := &symbolTable{strings: map[starlark.String]int{}, constants: map[any]int{}}
	for _, v := range []starlark.Value{starlark.None, starlark.False, starlark.True} {
		t.add(v)
	}
	return t
}

func (t *symbolTable) add(thing any) int {
	id := len(t.byID)
	t.byID = append(t.byID, thing)
	t.counting = append(t.counting, id)
	return id
}

// clone returns a copy that may be added to.
func (t *symbolTable) clone() *symbolTable {
	return &symbolTable{slices.Clone(t.byID), slices.Clone(t.counting), maps.Clone(t.strings), maps.Clone(t.constants), t.textBytes}
}

// dropObjects leaves only the constants, which are all that a finished program needs.
func (t *symbolTable) dropObjects() {
	for id := range t.byID {
		if t.constant(id) == nil {
			t.byID[id] = nil
		}
	}
}

func (t *symbolTable) only(id int) []int { return t.counting[id : id+1 : id+1] }

func (t *symbolTable) full() bool { return len(t.byID) >= ir.MaxID || t.textBytes > 64<<20 }

// contents is the key of a constant that has no identity of its own.
type contents string

// id returns a constant's id. Constants that rules cannot tell apart share one.
func (t *symbolTable) id(v starlark.Value) int {
	var key any = v
	switch v := v.(type) {
	case starlark.NoneType:
		return ranges.NoneID
	case starlark.Bool:
		if v {
			return ranges.TrueID
		}
		return ranges.FalseID
	case starlark.String:
		id, ok := t.strings[v]
		if !ok {
			id = t.add(v)
			t.strings[v], t.textBytes = id, t.textBytes+len(v)
		}
		return id
	case starlark.Tuple:
		var text strings.Builder
		for _, item := range v {
			if _, ok := plainNumber(item); ok {
				fmt.Fprintf(&text, "%s,", item)
			} else {
				fmt.Fprintf(&text, "#%d,", t.id(item))
			}
		}
		key = contents(text.String())
	case starlark.Int, starlark.Float:
		key = contents(v.String())
	}
	id, ok := t.constants[key]
	if !ok {
		id = t.add(v)
		t.constants[key] = id
	}
	return id
}

// constant returns the symbol if it is a constant, and otherwise nil.
func (t *symbolTable) constant(id int) starlark.Value {
	v, _ := t.byID[id].(starlark.Value)
	return v
}

// plainNumber converts a constant that a column can hold as a number.
func plainNumber(v value) (float64, bool) {
	switch v := v.(type) {
	case starlark.Int:
		n, ok := v.Int64()
		return float64(n), ok && -ranges.MaxInt <= n && n <= ranges.MaxInt
	case starlark.Float:
		return float64(v), !math.IsNaN(float64(v))
	}
	return 0, false
}

// encode returns a constant as a column holds it.
func (t *symbolTable) encode(v starlark.Value) float64 {
	if x, ok := plainNumber(v); ok {
		return x
	}
	return ir.Box(t.id(v))
}

// decode is the reverse of encode.
func (t *symbolTable) decode(x float64, isInt bool) starlark.Value {
	switch {
	case math.IsNaN(x):
		return t.constant(ir.Unbox(x))
	case isInt:
		return starlark.MakeInt64(int64(x))
	}
	return starlark.Float(x)
}

// typeName is Starlark's type() of a symbol.
func (t *symbolTable) typeName(id int) string {
	switch thing := t.byID[id].(type) {
	case *object:
		return string(thing.Kind)
	case *class:
		return string(thing.Kind)
	}
	return t.constant(id).Type()
}

// factsOf describes any value.
func (t *symbolTable) factsOf(v value) ranges.Facts {
	switch v := v.(type) {
	case nil:
		return ranges.Facts{}
	case *dynamic:
		return v.Facts
	case *object:
		return ranges.Facts{IDs: t.only(v.id)}
	}
	x, isNumber := plainNumber(v)
	if !isNumber {
		return ranges.Facts{IDs: t.only(t.id(v.(starlark.Value)))}
	}
	if _, isInt := v.(starlark.Int); isInt {
		return ranges.Facts{Ints: ranges.Between(x, x)}
	}
	return ranges.Facts{Floats: ranges.Between(x, x)}
}

// factsOfAll describes a value that is any of the constants. It passes over nil.
func (t *symbolTable) factsOfAll(constants []starlark.Value) (all ranges.Facts) {
	for _, v := range constants {
		if v == nil {
			continue
		}
		f := t.factsOf(v)
		all.Ints = all.Ints.Join(f.Ints)
		all.Floats = all.Floats.Join(f.Floats)
		all.IDs = append(all.IDs, f.IDs...)
	}
	slices.Sort(all.IDs)
	all.IDs = slices.Clip(slices.Compact(all.IDs))
	return all
}

// typeOf returns the one type that a value has, "number" for ints and floats, or "" for a mixture.
func (t *symbolTable) typeOf(v value) string {
	switch v := v.(type) {
	case *object:
		return string(v.Kind)
	case *dynamic:
		name := ""
		switch {
		case v.HasNumbers() && v.HasSymbols():
			return ""
		case v.HasNumbers():
			return "number"
		case v.Text:
			name = "string"
		}
		for _, id := range v.IDs {
			if name != "" && name != t.typeName(id) {
				return ""
			}
			name = t.typeName(id)
		}
		return name
	}
	if isNumber(v) {
		return "number"
	}
	return v.(starlark.Value).Type()
}

// mayBe reports whether a value can be a symbol of one of the given types.
func (t *symbolTable) mayBe(v value, types ...shapes.Kind) bool {
	is := func(name string) bool {
		for _, k := range types {
			if name == string(k) {
				return true
			}
		}
		return false
	}
	r, ok := v.(*dynamic)
	if !ok {
		return is(t.typeOf(v))
	}
	for _, id := range r.IDs {
		if is(t.typeName(id)) {
			return true
		}
	}
	return r.Text && is("string")
}

func isNumber(v value) bool {
	if r, ok := v.(*dynamic); ok {
		return !r.HasSymbols()
	}
	_, ok := plainNumber(v)
	return ok
}
