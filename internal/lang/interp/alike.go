package interp

import (
	"math"
	"reflect"
	"slices"

	"go.starlark.net/resolve"
	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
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
			if !c.same(m.globals[global], twin.globals[global]) {
				return false
			}
		}
	}
	return c.same(p.Trial, other.Trial)
}

// globalsInFunctions lists the top-level names that the file's functions use.
func (m *module) globalsInFunctions() (names []string) {
	for _, function := range m.file.Functions {
		for _, statement := range function.Body {
			ast.Walk(statement, func(n ast.Node) bool {
				if name, ok := n.(*ast.Ident); ok {
					if binding, ok := name.Binding.(*resolve.Binding); ok && binding.Scope == resolve.Global {
						names = append(names, name.Name)
					}
				}
				return true
			})
		}
	}
	return names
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
	case *starlark.Function:
		parts = append(parts, starlark.String(x.Position().String()))
		for i := range x.NumParams() {
			parts = append(parts, x.ParamDefault(i))
		}
		for i := range x.NumFreeVars() {
			_, captured := x.FreeVar(i)
			parts = append(parts, captured)
		}
	default:
		return nil
	}
	return parts
}
