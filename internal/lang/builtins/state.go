package builtins

import (
	"errors"
	"fmt"
	"hash/maphash"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/suggest"
)

// A State is what state() makes: a fixed set of assignable fields. It equals only itself.
type State struct {
	names  []string
	values []starlark.Value
	frozen bool
}

var _ starlark.HasSetField = (*State)(nil)

// IsState reports whether v is the built-in state, which alone may be given a sheet's unreadable cell.
func IsState(v starlark.Value) bool {
	fn, ok := v.(*starlark.Builtin)
	return ok && fn.Name() == "state"
}

// NewState returns a state with the given fields. It keeps both slices.
func NewState(names []string, values []starlark.Value) *State {
	return &State{names: names, values: values}
}

func newState(c call) (starlark.Value, error) {
	if len(c.args) > 0 {
		return nil, c.errorf("name each field, as in state(hp = 10), or spread a dict with state(**fields)")
	}
	if len(c.kwargs) > MaxFields {
		return nil, c.errorf("%d fields are over the limit of %s", len(c.kwargs), grouped(MaxFields))
	}
	s := NewState(make([]string, len(c.kwargs)), make([]starlark.Value, len(c.kwargs)))
	for i, pair := range c.kwargs {
		name, _ := starlark.AsString(pair[0])
		if slices.Contains(s.names[:i], name) {
			return nil, c.errorf("field %s is given twice", name)
		}
		s.names[i], s.values[i] = name, pair[1]
	}
	return s, RunOf(c.thread).Work(len(s.names) * (1 + len(s.names)/16))
}

// Fields returns the fields' names in declared order. The caller must not change them.
func (s *State) Fields() []string { return s.names }

// Frozen reports whether assignment is refused.
func (s *State) Frozen() bool { return s.frozen }

// Attr returns a field's value.
func (s *State) Attr(name string) (starlark.Value, error) {
	if i := slices.Index(s.names, name); i >= 0 {
		return readField(s.values[i])
	}
	return nil, starlark.NoSuchAttrError("state has no field ." + name)
}

// SetField assigns to an existing field.
func (s *State) SetField(name string, v starlark.Value) error {
	i := slices.Index(s.names, name)
	switch {
	case i < 0:
		hint := suggest.Hint(name, s.names)
		if hint == "" {
			hint = fmt.Sprintf("; give it a starting value with state(%s = ...)", name)
		}
		return fmt.Errorf("state has no field .%s%s", name, hint)
	case s.frozen:
		return errors.New("cannot assign to ." + name + " of a frozen state")
	}
	s.values[i] = v
	return nil
}

// Freeze makes the state and everything in it immutable.
func (s *State) Freeze() {
	if !s.frozen {
		s.frozen = true
		starlark.Tuple(s.values).Freeze()
	}
}

// AttrNames returns a copy of the fields' names, since dir sorts it.
func (s *State) AttrNames() []string { return slices.Clone(s.names) }

// Hash hashes by identity. Dicts and sets keep insertion order, so no result depends on it.
func (s *State) Hash() (uint32, error) { return identity(s), nil }

// Truth is always true.
func (s *State) Truth() starlark.Bool { return true }

// Type returns "state".
func (s *State) Type() string { return "state" }

func (s *State) String() string { return Brief(s) }

var identitySeed = maphash.MakeSeed()

func identity[T any](pointer *T) uint32 { return uint32(maphash.Comparable(identitySeed, pointer)) }
