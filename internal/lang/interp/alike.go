package interp

import (
	"math"
	"reflect"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
)

// Alike reports whether no trial could tell p from another load of the same files, as when an edited
// sheet has changed only the defaults of parameters. Then they can share compiled code. In doubt, it says no.
func (p *Program) Alike(other *Program) bool {
	c := comparison{twins: map[starlark.Value]starlark.Value{}, taken: map[starlark.Value]bool{}}
	for name, m := range p.modules {
		twin := other.modules[name]
		if twin == nil {
			return false
		}
		for _, global := range m.globalsInFunctions() {
			if !c.same(m.Value(global), twin.Value(global)) {
				return false
			}
		}
	}
	return c.same(p.Trial, other.Trial)
}

// globalsInFunctions lists the top-level names that the file's functions use.
func (mod *Module) globalsInFunctions() (globals []*tree.Binding) {
	note := func(n tree.Node) bool {
		if name, ok := n.(*tree.Name); ok && (name.Binding.Scope == tree.Global || name.Binding.Scope == tree.Builtin) {
			globals = append(globals, name.Binding)
		}
		return true
	}
	tree.WalkAll(mod.File.Top.Body, func(n tree.Node) bool {
		switch n := n.(type) {
		case *tree.Def:
			tree.WalkAll(n.Function.Body, note)
		case *tree.Lambda:
			tree.WalkAll(n.Function.Body, note)
		}
		return true
	})
	return globals
}

// A comparison pairs the objects of two programs one to one, since rules can tell objects apart by identity.
type comparison struct {
	twins map[starlark.Value]starlark.Value
	taken map[starlark.Value]bool
}

func (c comparison) same(a, b starlark.Value) bool {
	if reflect.TypeOf(a) != reflect.TypeOf(b) {
		return false
	}
	switch x := a.(type) {
	case nil, starlark.NoneType, starlark.Bool, starlark.String, starlark.Bytes:
		return a == b
	case starlark.Int:
		return x.String() == b.String()
	case starlark.Float:
		return math.Float64bits(float64(x)) == math.Float64bits(float64(b.(starlark.Float)))
	case starlark.Tuple:
		return slices.EqualFunc(x, b.(starlark.Tuple), c.same)
	case *builtins.OpenCell:
		return x.Index == b.(*builtins.OpenCell).Index
	}
	if reflect.TypeOf(a).Kind() != reflect.Pointer {
		return a.Type() == "range" && a.String() == b.String()
	}
	if twin, paired := c.twins[a]; paired || c.taken[b] {
		return twin == b
	}
	c.twins[a], c.taken[b] = b, true
	if a == b {
		return true // a built-in, or a row that no edit touches
	}
	parts := partsOf(a)
	return parts != nil && c.same(parts, partsOf(b))
}

// partsOf returns all that an object is made of, or nil if that is not known.
func partsOf(v starlark.Value) starlark.Tuple {
	parts := starlark.Tuple{}
	switch x := v.(type) {
	case *starlark.List, *starlark.Set:
		return slices.AppendSeq(parts, starlark.Elements(x.(starlark.Iterable)))
	case *starlark.Dict:
		for _, item := range x.Items() {
			parts = append(parts, item)
		}
	case *builtins.Record, *builtins.State:
		for _, name := range x.(interface{ Fields() []string }).Fields() {
			parts = append(parts, starlark.String(name), builtins.StoredField(x, name))
		}
	case *Function:
		parts = append(x.Parts(), starlark.String(x.Code.At.String()))
	case *Module:
		parts = append(slices.Clone(x.globals), starlark.String(x.File.Name))
	case *builtins.Bound:
		parts = append(parts, x.Function, x.Self)
	case *builtins.Instance:
		parts = append(fieldsOf(x), x.Class, x.Base)
	case *builtins.Class:
		parts = append(fieldsOf(x), starlark.String(x.Name), x.Describes("__mro__"))
	default:
		return nil
	}
	return parts
}

func fieldsOf(holder builtins.Holder) (parts starlark.Tuple) {
	for _, name := range holder.Fields() {
		parts = append(parts, starlark.String(name), holder.Field(name))
	}
	return parts
}
