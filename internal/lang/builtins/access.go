package builtins

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	"go.starlark.net/starlark"
)

// Indexing and slicing of all but instances. Each function is told whether the code that asks is Python.

// named starts an error with the name of Python's exception, if the code is Python.
func named(python bool, exception string, err error) error {
	if !python {
		return err
	}
	return fmt.Errorf("%s: %w", exception, err)
}

// CharactersOf returns the characters of a string.
func CharactersOf(text starlark.String) starlark.Tuple {
	return Strings(strings.Split(string(text), ""))
}

// Strings returns texts as a tuple.
func Strings(texts []string) starlark.Tuple {
	tuple := make(starlark.Tuple, len(texts))
	for i, text := range texts {
		tuple[i] = starlark.String(text)
	}
	return tuple
}

// isWide reports whether x is a string whose characters are not its bytes.
func isWide(x starlark.Value) bool {
	text, ok := x.(starlark.String)
	return ok && utf8.RuneCountInString(string(text)) != len(text)
}

// Index is x[index]. In Python, a dict's key must be a [StoredKey].
func Index(python bool, x, index starlark.Value) (starlark.Value, error) {
	if python && isWide(x) {
		x = CharactersOf(x.(starlark.String))
	}
	switch x := x.(type) {
	case starlark.Mapping:
		if python && x.Type() != "dict" {
			index = Unwrap(index)
		}
		v, found, err := x.Get(index)
		switch {
		case err != nil:
			return nil, err
		case !found:
			return nil, named(python, "KeyError", fmt.Errorf("key %s not in %s", Brief(index), x.Type()))
		}
		return v, nil
	case starlark.Indexable:
		at, err := place(python, x, index)
		if err != nil {
			return nil, err
		}
		return x.Index(at), nil
	}
	return nil, named(python, "TypeError", fmt.Errorf("unhandled index operation %s[%s]", x.Type(), index.Type()))
}

// SetIndex is x[index] = item.
func SetIndex(python bool, x, index, item starlark.Value) error {
	switch x := x.(type) {
	case starlark.HasSetKey:
		return x.SetKey(index, item)
	case starlark.HasSetIndex:
		at, err := place(python, x, index)
		if err != nil {
			return err
		}
		return x.SetIndex(at, item)
	}
	return named(python, "TypeError", fmt.Errorf("%s value does not support item assignment", x.Type()))
}

// place returns an index as it counts from the start.
func place(python bool, x starlark.Indexable, index starlark.Value) (int, error) {
	at, err := position(python, index)
	n := x.Len()
	switch {
	case err != nil:
		return 0, named(python, "TypeError", fmt.Errorf("%s index: %w", x.Type(), err))
	case n == 0:
		return 0, named(python, "IndexError", fmt.Errorf("index %d out of range: empty %s", at, x.Type()))
	case at < -n || at >= n:
		return 0, named(python, "IndexError", fmt.Errorf("%s index %d out of range [%d:%d]", x.Type(), at, -n, n-1))
	case at < 0:
		return at + n, nil
	}
	return at, nil
}

// position reads an index or a part of a slice. Starlark takes only ints of 32 bits.
func position(python bool, v starlark.Value) (int, error) {
	if python {
		v = AsNumber(Unwrap(v))
	}
	at, err := starlark.AsInt32(v)
	if huge, isInt := v.(starlark.Int); err != nil && isInt && python {
		return huge.Sign() * math.MaxInt32, nil
	}
	return at, err
}

// Slice is x[lo:hi:step], where a part that was left out is None.
func Slice(python bool, x, lo, hi, step starlark.Value) (starlark.Value, error) {
	if python && isWide(x) {
		characters, err := Slice(python, CharactersOf(x.(starlark.String)), lo, hi, step)
		if err != nil {
			return nil, err
		}
		var text strings.Builder
		for _, character := range characters.(starlark.Tuple) {
			text.WriteString(string(character.(starlark.String)))
		}
		return starlark.String(text.String()), nil
	}
	items, ok := x.(starlark.Sliceable)
	if !ok {
		return nil, named(python, "TypeError", fmt.Errorf("invalid slice operand %s", x.Type()))
	}
	var failed error
	read := func(what string, part starlark.Value, omitted int) int {
		if part == starlark.None {
			return omitted
		}
		n, err := position(python, part)
		if err != nil && failed == nil {
			failed = named(python, "TypeError", fmt.Errorf("invalid %s: %w", what, err))
		}
		return n
	}
	stride, n := read("slice step", step, 1), items.Len()
	// Forwards the ends lie from 0 to n, and backwards from n − 1 to −1.
	first, last := 0, n
	if stride < 0 {
		first, last = n-1, -1
	}
	end := func(what string, part starlark.Value, omitted int) int {
		at := read(what, part, omitted)
		if at < 0 && part != starlark.None {
			at += n
		}
		return max(min(first, last), min(at, max(first, last)))
	}
	from, to := end("start index", lo, first), end("end index", hi, last)
	switch {
	case failed != nil:
		return nil, failed
	case stride == 0:
		return nil, named(python, "ValueError", errors.New("zero is not a valid slice step"))
	case (to < from) != (stride < 0):
		to = from
	}
	return items.Slice(from, to, stride), nil
}
