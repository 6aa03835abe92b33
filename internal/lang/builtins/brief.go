package builtins

import (
	"slices"
	"strconv"
	"strings"

	"go.starlark.net/starlark"
)

// States may point at each other, so their text stops at a fixed depth and length.
const (
	briefDepth = 4
	briefBytes = 1000
)

// Brief returns a value as rules would write it, cut short if it is long or deep.
func Brief(v starlark.Value) string {
	var b briefWriter
	b.value(v, briefDepth)
	return b.String()
}

// Describe names a value for a message: `the string "x"`, `a list`, `None`.
func Describe(v starlark.Value) string {
	switch v.(type) {
	case starlark.NoneType, starlark.Bool:
		return v.String()
	case starlark.Int, starlark.Float, starlark.String:
		return "the " + v.Type() + " " + Brief(v)
	case *starlark.Builtin:
		return "a function"
	}
	return "a " + v.Type()
}

// BriefCall returns a call as rules would write it, with the values of its arguments.
func BriefCall(name string, args starlark.Tuple, kwargs []starlark.Tuple) string {
	var b briefWriter
	b.items(name+"(", ")", len(args)+len(kwargs), briefDepth, func(i int) {
		if i < len(args) {
			b.value(args[i], briefDepth-1)
			return
		}
		name, _ := starlark.AsString(kwargs[i-len(args)][0])
		b.field(name, kwargs[i-len(args)][1], briefDepth-1)
	})
	return b.String()
}

type briefWriter struct {
	strings.Builder
	open []*State // being written
}

func (b *briefWriter) value(v starlark.Value, depth int) {
	switch v := v.(type) {
	case *State:
		if slices.Contains(b.open, v) {
			depth = 0
		}
		b.open = append(b.open, v)
		b.items("state(", ")", len(v.values), depth, func(i int) { b.field(v.names[i], v.values[i], depth-1) })
		b.open = b.open[:len(b.open)-1]
	case *Record:
		b.items("record(", ")", v.Len(), depth, func(i int) { b.field(v.shape.names[i], v.values[i], depth-1) })
	case *starlark.List:
		b.elements("[", "]", v, depth)
	case starlark.Tuple:
		b.elements("(", ")", v, depth)
	case *starlark.Set:
		b.elements("set([", "])", v, depth)
	case *starlark.Dict:
		b.elements("{", "}", v, depth)
	case *Tally:
		b.elements("tally({", "})", v.Dict, depth)
	case starlark.String:
		b.text(cut(string(v), briefBytes).String())
	default:
		b.text(v.String())
	}
}

func (b *briefWriter) text(s string) { b.WriteString(string(cut(s, briefBytes+len(`"..."`)))) }

func cut(s string, size int) starlark.String {
	if len(s) > size {
		s = strings.ToValidUTF8(s[:size], "") + "..."
	}
	return starlark.String(s)
}

func (b *briefWriter) field(name string, v starlark.Value, depth int) {
	b.text(name + " = ")
	b.value(v, depth)
}

func (b *briefWriter) elements(open, end string, of starlark.Sequence, depth int) {
	items := of.Iterate()
	defer items.Done()
	b.items(open, end, of.Len(), depth, func(int) {
		var item starlark.Value
		items.Next(&item)
		b.value(item, depth-1)
		if dict, ok := of.(*starlark.Dict); ok {
			if v, found, _ := dict.Get(item); found {
				b.WriteString(": ")
				b.value(v, depth-1)
			}
		}
	})
}

func (b *briefWriter) items(open, end string, count, depth int, write func(i int)) {
	b.WriteString(open)
	for i := range count {
		if i > 0 {
			b.WriteString(", ")
		}
		if depth <= 0 || b.Len() > briefBytes {
			b.WriteString("...")
			break
		}
		write(i)
	}
	b.WriteString(end)
}

// grouped writes a count with thousands separators.
func grouped(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}
