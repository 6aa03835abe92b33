package builtins

import (
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/suggest"
)

// A Shape is the field names that records share, such as a table's columns.
type Shape struct {
	label string
	names []string
	index map[string]int
}

// NewShape returns a shape with the given distinct names. Messages call its
// records by label: "p.a", or "a row of units.csv".
func NewShape(label string, names []string) *Shape {
	s := &Shape{label, names, make(map[string]int, len(names))}
	for i, name := range names {
		s.index[name] = i
	}
	return s
}

// Record returns a record of one immutable value for each name. It keeps the slice.
func (s *Shape) Record(values []starlark.Value) *Record { return &Record{s, values} }

// A Record is a table's row or a group of parameters. It is immutable, reads
// both as r.name and as a dict, and equals only itself.
type Record struct {
	shape  *Shape
	values []starlark.Value
}

var (
	_ starlark.HasSetField     = (*Record)(nil)
	_ starlark.IterableMapping = (*Record)(nil)
	_ starlark.Container       = (*Record)(nil)
	_ starlark.Sequence        = (*Record)(nil)
)

// Fields returns the fields' names in declared order. The caller must not change them.
func (r *Record) Fields() []string { return r.shape.names }

// Field returns the value of Fields()[i].
func (r *Record) Field(i int) starlark.Value { return r.values[i] }

// Attr returns a field or, failing that, a method.
func (r *Record) Attr(name string) (starlark.Value, error) {
	if i, ok := r.shape.index[name]; ok {
		return readField(r.values[i])
	}
	if method, ok := recordMethods[name]; ok {
		return method.BindReceiver(r), nil
	}
	return nil, starlark.NoSuchAttrError(fmt.Sprintf("%s has no field .%s", r.shape.label, name))
}

// SetField explains why a record cannot change.
func (r *Record) SetField(name string, _ starlark.Value) error {
	return fmt.Errorf("cannot assign to .%s: %s is read-only; copy it with state(**x), or what changes with state(%[1]s = x.%[1]s)", name, r.shape.label)
}

// Get implements r[key].
func (r *Record) Get(key starlark.Value) (starlark.Value, bool, error) {
	if v := r.find(key); v != nil {
		v, err := readField(v)
		return v, err == nil, err
	}
	name, _ := starlark.AsString(key)
	return nil, false, fmt.Errorf("%s has no field %s%s", r.shape.label, Brief(key), suggest.Hint(name, r.shape.names))
}

// Has implements key in r.
func (r *Record) Has(key starlark.Value) (bool, error) { return r.find(key) != nil, nil }

func (r *Record) find(key starlark.Value) starlark.Value {
	if name, ok := key.(starlark.String); ok {
		if i, ok := r.shape.index[string(name)]; ok {
			return r.values[i]
		}
	}
	return nil
}

// Items returns the names and values in declared order.
func (r *Record) Items() []starlark.Tuple {
	items := make([]starlark.Tuple, len(r.values))
	for i, name := range r.shape.names {
		items[i] = starlark.Tuple{starlark.String(name), onceRead(r.values[i])}
	}
	return items
}

func (r *Record) keys() starlark.Tuple {
	keys := make(starlark.Tuple, len(r.values))
	for i, name := range r.shape.names {
		keys[i] = starlark.String(name)
	}
	return keys
}

// Iterate yields the names.
func (r *Record) Iterate() starlark.Iterator { return r.keys().Iterate() }

// AttrNames returns a copy of the fields' names, since dir sorts it.
func (r *Record) AttrNames() []string { return slices.Clone(r.shape.names) }

// Len returns the number of fields.
func (r *Record) Len() int { return len(r.values) }

// Hash hashes by identity.
func (r *Record) Hash() (uint32, error) { return identity(r), nil }

// Truth reports whether there are any fields.
func (r *Record) Truth() starlark.Bool { return len(r.values) > 0 }

// Freeze has nothing to do.
func (r *Record) Freeze() {}

// Type returns "record".
func (r *Record) Type() string { return "record" }

func (r *Record) String() string { return Brief(r) }

var recordMethods = map[string]*starlark.Builtin{
	"get":  starlark.NewBuiltin("get", recordGet),
	"keys": recordListing("keys", func(r *Record) []starlark.Value { return r.keys() }),
	"values": recordListing("values", func(r *Record) (values []starlark.Value) {
		for _, v := range r.values {
			values = append(values, onceRead(v))
		}
		return values
	}),
	"items": recordListing("items", func(r *Record) (items []starlark.Value) {
		for _, item := range r.Items() {
			items = append(items, item)
		}
		return items
	}),
}

func recordListing(name string, list func(*Record) []starlark.Value) *starlark.Builtin {
	return starlark.NewBuiltin(name, func(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		if name != "keys" {
			if err := ReadFields(b.Receiver()); err != nil {
				return nil, err
			}
		}
		return starlark.NewList(list(b.Receiver().(*Record))), starlark.UnpackPositionalArgs(name, args, kwargs, 0)
	})
}

func recordGet(_ *starlark.Thread, b *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	var key starlark.Value
	var fallback starlark.Value = starlark.None
	if err := starlark.UnpackPositionalArgs("get", args, kwargs, 1, &key, &fallback); err != nil {
		return nil, err
	}
	if v := b.Receiver().(*Record).find(key); v != nil {
		return readField(v)
	}
	return fallback, nil
}
