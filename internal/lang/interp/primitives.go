package interp

import (
	"slices"
	"sort"
	"unicode/utf8"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// A primitive is a function of the machine's that only the library can name. The library gives it its
// arguments by position. Package compile has a twin of each.
type primitive func(m *machine, args starlark.Tuple) starlark.Value

func primitives() starlark.StringDict {
	values := starlark.StringDict{}
	for name, f := range map[string]primitive{
		"_instance":  newInstance,
		"_base":      func(_ *machine, args starlark.Tuple) starlark.Value { return builtins.Unwrap(args[0]) },
		"_class_of":  classOf,
		"_special":   special,
		"_new_class": makeClass,
		"_bind": func(_ *machine, args starlark.Tuple) starlark.Value {
			return &builtins.Bound{Function: args[0], Self: args[1]}
		},

		"_attribute":       getAttribute,
		"_has_attribute":   hasAttribute,
		"_set_attribute":   storing((*machine).setAttribute),
		"_store_attribute": storing((*machine).storeAttribute),
		"_method":          ownMethod,
		"_fields":          fieldNames,
		"_field":           getField,
		"_set_field":       storing(putField),
		"_delete_field":    storing(putField),

		"_length":   length,
		"_truth":    func(m *machine, args starlark.Tuple) starlark.Value { return starlark.Bool(m.truth(args[0])) },
		"_hash":     hash,
		"_identity": identity,
		"_find":     find,
		"_sort":     sortByKeys,
		"_stop":     stop,

		"_is_solving": func(*machine, starlark.Tuple) starlark.Value { return starlark.False },
	} {
		values[name] = starlark.NewBuiltin(name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
			m := machineOf(thread)
			return m.guarded(func() starlark.Value { return f(m, args) })
		})
	}
	return values
}

// PrimitiveNames lists the primitives.
func PrimitiveNames() []string { return primitives().Keys() }

// optional returns an argument, or nil if it was left out.
func optional(args starlark.Tuple, i int) starlark.Value {
	if i < len(args) {
		return args[i]
	}
	return nil
}

func orNone(v starlark.Value) starlark.Value {
	if v == nil {
		return starlark.None
	}
	return v
}

func (m *machine) class(v starlark.Value) *builtins.Class {
	class, ok := v.(*builtins.Class)
	if !ok {
		m.fail("TypeError: %s is not a class", builtins.Describe(v))
	}
	return class
}

func (m *machine) name(v starlark.Value) string {
	name, ok := builtins.Unwrap(v).(starlark.String)
	if !ok {
		m.fail("TypeError: an attribute's name must be a string, not %s", builtins.Describe(v))
	}
	return string(name)
}

func newInstance(m *machine, args starlark.Tuple) starlark.Value {
	o := &builtins.Instance{Class: m.class(args[0])}
	if base := optional(args, 1); base != starlark.None {
		o.Base = base
	}
	return o
}

func classOf(_ *machine, args starlark.Tuple) starlark.Value {
	if o, ok := args[0].(*builtins.Instance); ok {
		return o.Class
	}
	return starlark.None
}

// special takes None for a class that has no methods.
func special(m *machine, args starlark.Tuple) starlark.Value {
	if args[0] == starlark.None {
		return starlark.None
	}
	return orNone(m.class(args[0]).Special(m.name(args[1])))
}

func makeClass(m *machine, args starlark.Tuple) starlark.Value {
	class := m.newClass(m.name(args[0]), m.appendItems(nil, args[1]))
	for _, attribute := range m.namedItems(nil, args[2]) {
		m.check(class.Put(m.name(attribute[0]), attribute[1]))
	}
	m.completeClass(class)
	return class
}

func getAttribute(m *machine, args starlark.Tuple) starlark.Value {
	if len(args) == 2 {
		return m.attribute(args[0], m.name(args[1]))
	}
	if v := m.findAttribute(args[0], m.name(args[1])); v != nil {
		return v
	}
	return args[2]
}

func hasAttribute(m *machine, args starlark.Tuple) starlark.Value {
	return starlark.Bool(m.findAttribute(args[0], m.name(args[1])) != nil)
}

func storing(store func(m *machine, x starlark.Value, name string, v starlark.Value)) primitive {
	return func(m *machine, args starlark.Tuple) starlark.Value {
		store(m, args[0], m.name(args[1]), optional(args, 2))
		return starlark.None
	}
}

func ownMethod(m *machine, args starlark.Tuple) starlark.Value {
	x, name := builtins.Unwrap(args[0]), m.name(args[1])
	if v := m.ownAttribute(x, name); v != nil {
		return v
	}
	return m.missingAttribute(x, name)
}

func (m *machine) holder(v starlark.Value) builtins.Holder {
	h, ok := v.(builtins.Holder)
	if !ok {
		m.fail("AttributeError: %s has no attributes of its own", builtins.Describe(v))
	}
	return h
}

func fieldNames(m *machine, args starlark.Tuple) starlark.Value {
	return builtins.Strings(m.holder(args[0]).Fields())
}

func getField(m *machine, args starlark.Tuple) starlark.Value {
	if v := m.holder(args[0]).Field(m.name(args[1])); v != nil {
		return v
	}
	return m.missingAttribute(args[0], m.name(args[1]))
}

func putField(m *machine, x starlark.Value, name string, v starlark.Value) {
	m.check(m.holder(x).Put(name, v))
}

func length(m *machine, args starlark.Tuple) starlark.Value {
	x := args[0]
	if isObject(x) {
		return m.operator("length", x)
	}
	if text, ok := x.(starlark.String); ok {
		m.check(m.run.Read(text))
		return starlark.MakeInt(utf8.RuneCountInString(string(text)))
	}
	if starlark.Len(x) < 0 {
		m.fail("TypeError: object of type '%s' has no len()", x.Type())
	}
	return starlark.MakeInt(starlark.Len(x))
}

func hash(m *machine, args starlark.Tuple) starlark.Value {
	m.check(m.run.Read(args[0]))
	h, err := builtins.HashOfEquals(args[0])
	return m.must(starlark.MakeUint(uint(h)), err)
}

func identity(m *machine, args starlark.Tuple) starlark.Value {
	if o, ok := args[0].(*builtins.Instance); ok {
		return starlark.MakeUint(uint(o.Identity()))
	}
	return hash(m, args)
}

func find(m *machine, args starlark.Tuple) starlark.Value {
	items, item := args[0].(starlark.Indexable), args[1]
	m.check(m.run.Search(item, items))
	for i := 0; i < items.Len(); i++ {
		if m.equal(items.Index(i), item, m.deepest()) {
			return starlark.MakeInt(i)
		}
	}
	return starlark.MakeInt(-1)
}

// sortByKeys declines keys that hold an instance, since the order of its comparisons is the library's to fix.
func sortByKeys(m *machine, args starlark.Tuple) starlark.Value {
	items, keys := m.appendItems(nil, args[0]), m.appendItems(nil, args[1])
	m.check(m.run.Sort(starlark.Tuple(keys)))
	if slices.ContainsFunc(keys, builtins.HoldsInstance) {
		return starlark.None
	}
	sooner := syntax.LT
	if m.truth(args[2]) {
		sooner = syntax.GT
	}
	order := make([]int, len(items))
	for i := range order {
		order[i] = i
	}
	sort.SliceStable(order, func(a, b int) bool { return m.compare(sooner, keys[order[a]], keys[order[b]], m.deepest()) })
	sorted := make([]starlark.Value, len(items))
	for i, from := range order {
		sorted[i] = items[from]
	}
	return starlark.NewList(sorted)
}

// stop is a condition of a generator that ends it.
func stop(m *machine, _ starlark.Tuple) starlark.Value {
	m.frame.generator.ended = true
	return starlark.False
}
