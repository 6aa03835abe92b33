package builtins

import (
	"errors"
	"sync/atomic"

	"go.starlark.net/starlark"
)

// An OpenCell stands in a record for a sheet's cell whose value changes from one run of trials to
// the next, so that one compiled program can serve them all. Like an [Unreadable], it never reaches the rules.
//
// While the rules load, reading it gives its value and is noted: whatever the top level works out
// from it holds for that value alone. Once it is sealed, only the compiler may take it, by its
// Index. Any other read fails and is noted too, so that the rules can be loaded with the value itself.
type OpenCell struct {
	inert
	// Index is its place among the values that the compiler is given, or −1 if it has none.
	Index int

	value starlark.Value // nil once it is sealed
	read  atomic.Bool
}

// NewOpenCell returns a cell that gives value until it is sealed. With nil, it is sealed already.
func NewOpenCell(index int, value starlark.Value) *OpenCell {
	return &OpenCell{Index: index, value: value}
}

// Seal ends the loading, and reports whether the cell was read in it.
func (c *OpenCell) Seal() (wasRead bool) {
	c.value = nil
	return c.read.Swap(false)
}

// WasRead reports whether anything has asked for the value since the cell was sealed.
func (c *OpenCell) WasRead() bool { return c.read.Load() }

// Miss notes that the value was needed, and could not be had.
func (c *OpenCell) Miss() { c.read.Store(true) }

var errSealed = errors.New("the value of this cell is not known yet")

func (c *OpenCell) get() (starlark.Value, error) {
	c.read.Store(true)
	if c.value == nil {
		return nil, errSealed
	}
	return c.value, nil
}

// Type returns "open cell".
func (*OpenCell) Type() string { return "open cell" }

func (c *OpenCell) String() string {
	v, err := c.get()
	if err != nil {
		return "?"
	}
	return v.String()
}

// onceRead returns the value of an open cell that [ReadFields] has passed, and any other field as it is stored.
func onceRead(field starlark.Value) starlark.Value {
	if c, ok := field.(*OpenCell); ok && c.value != nil && c.WasRead() {
		return c.value
	}
	return field
}
