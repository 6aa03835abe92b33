package builtins

import (
	"fmt"

	"go.starlark.net/starlark"
)

const (
	maxDepth = 200           // of a value that is compared, hashed or written as text
	maxText  = 10 * MaxItems // bytes that may be formatted before the result is measured exactly
)

var (
	errTooDeep     = fmt.Errorf("this value contains itself, or is nested over %d deep, which is the limit", maxDepth)
	errIntTooLarge = fmt.Errorf("this int has over %s bits, which is the limit", grouped(MaxIntBits))
	errTooMuchText = fmt.Errorf("this text would be over the limit of %s characters", grouped(MaxItems))
	errTooMuchData = fmt.Errorf("this value, with all that it contains, is over the limit of %s items", grouped(maxText))
)

// length returns the number of items or bytes in v, or 0 if it holds none.
func length(v starlark.Value) int {
	if n := starlark.Len(v); n >= 0 {
		return n
	}
	n := 0
	if items, ok := v.(starlark.Iterable); ok {
		for range starlark.Elements(items) {
			n++
		}
	}
	return n
}

// measure returns the work of comparing or hashing v or, if asText, roughly the
// length of its text. A part that is shared counts each time it is reached, as it
// does in those operations: 60 doublings make a small value that none could finish.
func measure(v starlark.Value, asText bool) (int, error) {
	m := measurer{asText: asText}
	m.add(v, maxDepth)
	return m.total, m.err
}

type measurer struct {
	asText bool
	total  int
	err    error
}

func (m *measurer) add(v starlark.Value, depth int) {
	m.total += itemWork
	switch v := v.(type) {
	case starlark.Float, starlark.Bool, starlark.NoneType:
	case starlark.Int:
		if !IsPlainNumber(v) {
			m.total += v.BigInt().BitLen() / 3
		}
	case starlark.String:
		m.bytes(len(v))
	case starlark.Bytes:
		m.bytes(len(v))
	case *starlark.List:
		for i := 0; i < v.Len() && m.mayGoOn(depth); i++ {
			m.add(v.Index(i), depth-1)
		}
	case starlark.Tuple:
		for i := 0; i < len(v) && m.mayGoOn(depth); i++ {
			m.add(v[i], depth-1)
		}
	case *starlark.Dict, *starlark.Set:
		m.hashed(v, depth)
	case *Tally:
		m.hashed(v.Dict, depth)
	case *State, *Record:
		if m.asText {
			m.total += len(v.String())
		}
	}
}

func (m *measurer) bytes(n int) {
	if !m.asText {
		n /= bytesPerWork
	}
	m.total += n
}

func (m *measurer) hashed(v starlark.Value, depth int) {
	add := func(key, value starlark.Value) bool {
		if !m.mayGoOn(depth) {
			return false
		}
		m.total += itemWork
		m.add(key, depth-1)
		m.add(value, depth-1)
		return true
	}
	if dict, ok := v.(*starlark.Dict); ok {
		dict.Entries()(add)
		return
	}
	v.(*starlark.Set).Elements()(func(key starlark.Value) bool { return add(key, starlark.None) })
}

func (m *measurer) mayGoOn(depth int) bool {
	switch {
	case m.err != nil:
	case depth == 0:
		m.err = errTooDeep
	case m.total > maxText:
		m.err = errTooMuchData
	}
	return m.err == nil
}

// Read allows for comparing or hashing v.
func (r *Run) Read(v starlark.Value) error {
	switch v := v.(type) {
	case starlark.Int, starlark.Float, starlark.Bool, *State, *Record:
		return nil
	case starlark.String:
		return r.Work(len(v) / bytesPerWork)
	}
	size, err := measure(v, false)
	if err != nil {
		return err
	}
	return r.Work(size)
}

// visit allows for one pass over the items of v.
func (r *Run) visit(v starlark.Value) error { return r.Work(product(length(v), 2*itemWork)) }

// hashAll allows for putting the items of v, or a dict's keys, in a dict or set.
func (r *Run) hashAll(v starlark.Value) error {
	items, ok := v.(starlark.Iterable)
	if !ok {
		return nil
	}
	n := length(v)
	if err := r.scratch(n); err != nil {
		return err
	}
	for item := range starlark.Elements(items) {
		if err := r.Read(item); err != nil {
			return err
		}
	}
	return r.Work(n * hashWork)
}

// maxFreezeDepth is generous because states may form a long chain, such as a map's rooms.
const maxFreezeDepth = 100_000

// FreezeGlobals freezes a file's top-level values. Starlark's own Freeze retraces a
// shared tuple each time it is reached, so its work is counted first.
func (r *Run) FreezeGlobals(globals starlark.StringDict) error {
	f := freezer{r, map[starlark.Value]bool{}}
	for _, name := range globals.Keys() {
		if err := f.walk(globals[name], maxFreezeDepth); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	globals.Freeze()
	return nil
}

// A closure is a function of the rules.
type closure interface{ Parts() []starlark.Value }

type freezer struct {
	run  *Run
	seen map[starlark.Value]bool
}

func (f freezer) walk(v starlark.Value, depth int) error {
	if depth == 0 {
		return fmt.Errorf("this value is nested over %s deep, which is the limit", grouped(maxFreezeDepth))
	}
	parts := f.parts(v)
	if err := f.run.Work(len(parts) * 2 * itemWork); err != nil {
		return err
	}
	for _, part := range parts {
		if err := f.walk(part, depth-1); err != nil {
			return err
		}
	}
	return nil
}

// parts returns what freezing v goes on to freeze. Some may be nil.
func (f freezer) parts(v starlark.Value) (parts []starlark.Value) {
	switch v := v.(type) {
	case starlark.Tuple:
		return v
	case *Tally:
		return []starlark.Value{v.Dict}
	case *Series:
		return []starlark.Value{v.Values}
	case *starlark.Builtin:
		return []starlark.Value{v.Receiver()}
	case *Bound:
		return []starlark.Value{v.Function, v.Self}
	case *starlark.List, *starlark.Dict, *starlark.Set, *State, *Instance, *Class, closure:
		if !f.seen[v] {
			f.seen[v] = true
			return contents(v)
		}
	}
	return parts
}

func contents(v starlark.Value) (parts []starlark.Value) {
	switch v := v.(type) {
	case *State:
		return v.values
	case *Instance:
		return append([]starlark.Value{v.Base, v.Class}, v.values...)
	case *Class:
		return v.values
	case closure:
		return v.Parts()
	case *starlark.Dict:
		for key, value := range v.Entries() {
			parts = append(parts, key, value)
		}
	case starlark.Iterable:
		for item := range starlark.Elements(v) {
			parts = append(parts, item)
		}
	}
	return parts
}
