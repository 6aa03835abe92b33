package builtins

import (
	"strconv"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// A Tallier is a value that is reported as a tally: a key that one trial lacks counts there as 0.
type Tallier interface {
	// Amounts returns its keys and their numbers.
	Amounts() *starlark.Dict
}

// A Tally is what tally() makes: a dict in which a missing key reads as 0. Reading adds no key.
// Its methods are those of the dict inside, so get and pop do not see that 0.
type Tally struct{ *starlark.Dict }

var (
	_ starlark.HasSetKey = (*Tally)(nil)
	_ starlark.Container = (*Tally)(nil)
)

// newTally takes the arguments that dict does.
func newTally(c call) (starlark.Value, error) {
	if len(c.args) > 1 {
		return nil, c.errorf("got %d arguments, want at most 1", len(c.args))
	}
	if _, iterable := c.subject().(starlark.Iterable); len(c.args) == 1 && !iterable {
		return nil, c.errorf("it starts from a dict or from pairs, not from %s", Describe(c.subject()))
	}
	c.builtin = Function("dict")
	amounts, err := RunOf(c.thread).callMetered(starlark.Universe["dict"].(*starlark.Builtin), c)
	if err != nil {
		return nil, err
	}
	return &Tally{amounts.(*starlark.Dict)}, nil
}

// KeyText returns how a tally's key is written in a metric's name, or "" if it cannot be.
func KeyText(key starlark.Value) string {
	switch key := key.(type) {
	case starlark.String:
		return string(key)
	case starlark.Bool:
		return strconv.FormatBool(bool(key))
	case starlark.Int, starlark.Float:
		return key.String()
	}
	return ""
}

// Amounts returns the dict inside.
func (t *Tally) Amounts() *starlark.Dict { return t.Dict }

// Get gives 0 for a missing key.
func (t *Tally) Get(key starlark.Value) (starlark.Value, bool, error) {
	amount, found, err := t.Dict.Get(key)
	if err == nil && !found {
		return starlark.MakeInt(0), true, nil
	}
	return amount, found, err
}

// Has reports whether a key has been given an amount. As in a dict, one that cannot be hashed is missing.
func (t *Tally) Has(key starlark.Value) (bool, error) {
	_, found, _ := t.Dict.Get(key)
	return found, nil
}

// CompareSameType compares two tallies as it would their dicts.
func (t *Tally) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	return t.Dict.CompareSameType(op, other.(*Tally).Dict, depth)
}

// Type returns "tally".
func (*Tally) Type() string { return "tally" }

func (t *Tally) String() string { return Brief(t) }
