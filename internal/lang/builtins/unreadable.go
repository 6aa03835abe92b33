package builtins

import (
	"errors"

	"go.starlark.net/starlark"
)

// An Unreadable stands in a record for a cell that has no value, such as #DIV/0!. Rules never
// get hold of one: reading the field fails instead. Only state(**row) carries it along.
type Unreadable struct {
	inert
	cause error
}

// NewUnreadable returns a field that fails with the given message when it is read.
func NewUnreadable(message string) *Unreadable { return &Unreadable{cause: errors.New(message)} }

// Type returns "unreadable cell".
func (*Unreadable) Type() string { return "unreadable cell" }

func (u *Unreadable) String() string { return "<" + u.cause.Error() + ">" }

// readField returns the value of a field, unless it has none.
func readField(v starlark.Value) (starlark.Value, error) {
	switch field := v.(type) {
	case *Unreadable:
		return nil, field.cause
	case *OpenCell:
		return field.get()
	}
	return v, nil
}

// ReadFields fails if v is a record with an unreadable field. It comes before all that
// takes the values of a whole record.
func ReadFields(v starlark.Value) error {
	if r, ok := v.(*Record); ok {
		for _, field := range r.values {
			if _, err := readField(field); err != nil {
				return err
			}
		}
	}
	return nil
}

// StoredField returns a field of a record or a state even if it is unreadable, or nil if there is none.
func StoredField(v starlark.Value, name string) starlark.Value {
	switch v := v.(type) {
	case *Record:
		return v.find(starlark.String(name))
	case *State:
		for i, field := range v.names {
			if field == name {
				return v.values[i]
			}
		}
	}
	return nil
}
