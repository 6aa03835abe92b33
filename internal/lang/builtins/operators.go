package builtins

import (
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Binary is [starlark.Binary] behind the size limits.
func Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if IsPlainNumber(x) && IsPlainNumber(y) {
		return starlark.Binary(op, x, y)
	}
	return NewRun().Binary(op, x, y)
}

// IsPlainNumber reports whether v is a float or an int of 64 bits.
func IsPlainNumber(v starlark.Value) bool {
	switch v := v.(type) {
	case starlark.Int:
		_, fits := v.Int64()
		return fits
	case starlark.Float:
		return true
	}
	return false
}

// Binary is [starlark.Binary], charged to r.
func (r *Run) Binary(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	if IsPlainNumber(x) && IsPlainNumber(y) {
		return starlark.Binary(op, x, y)
	}
	if err := r.beforeBinary(op, x, y); err != nil {
		return nil, err
	}
	z, err := starlark.Binary(op, x, y)
	if isRicherFormat(err) {
		return r.callCore("_percent", nil, x, y)
	}
	if err != nil {
		return nil, err
	}
	return z, r.made(z)
}

// beforeBinary refuses what could take too long or too much before there is a result to measure.
func (r *Run) beforeBinary(op syntax.Token, x, y starlark.Value) error {
	switch op {
	case syntax.STAR:
		return r.scratch(max(repeated(x, y), repeated(y, x)))
	case syntax.IN, syntax.NOT_IN:
		return r.Search(x, y)
	case syntax.PERCENT:
		if format, ok := x.(starlark.String); ok {
			return r.format(string(format), strings.Count(string(format), "%("), y)
		}
	case syntax.MINUS, syntax.AMP, syntax.PIPE, syntax.CIRCUMFLEX:
		if err := r.hashAll(x); err != nil {
			return err
		}
		return r.hashAll(y)
	}
	return nil
}

// repeated returns the length of items * count, or 0 if that is no repetition.
func repeated(items, count starlark.Value) int {
	n, ok := count.(starlark.Int)
	if !ok || n.Sign() <= 0 {
		return 0
	}
	times, fits := n.Int64()
	if !fits {
		times = math.MaxInt64
	}
	return product(length(items), int(times))
}

// product multiplies counts without overflow.
func product(a, b int) int {
	if b > 0 && a > largestCount/b {
		return largestCount
	}
	return a * b
}

// Update applies an augmented assignment, which changes a list or a dict in place.
func (r *Run) Update(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.List:
		if _, ok := y.(starlark.Iterable); ok && op == syntax.PLUS {
			return x, r.callMethod(x, "extend", y)
		}
	case *starlark.Dict:
		if _, ok := y.(*starlark.Dict); ok && op == syntax.PIPE {
			return x, r.callMethod(x, "update", y)
		}
	}
	return r.Binary(op, x, y)
}

func (r *Run) callMethod(receiver starlark.HasAttrs, name string, arg starlark.Value) error {
	method, err := receiver.Attr(name)
	if err != nil {
		return err
	}
	r.Thread.Steps += CallWork
	c := call{Method(receiver.Type(), name), r.Thread, name, receiver, starlark.Tuple{arg}, nil}
	_, err = r.callMetered(method.(*starlark.Builtin), c)
	return err
}

// made accounts for a new value.
func (r *Run) made(v starlark.Value) error {
	n, ok := v.(starlark.Int)
	if !ok {
		return r.allocate(length(v))
	}
	if IsPlainNumber(n) {
		return nil
	}
	bits := n.BigInt().BitLen()
	if bits > MaxIntBits {
		return errIntTooLarge
	}
	return r.Work(slowCallWork + bits/8)
}

// Search allows for looking for x in a container.
func (r *Run) Search(x, in starlark.Value) error {
	size, err := measure(x, false)
	if err != nil {
		return err
	}
	switch in := in.(type) {
	case *starlark.List, starlark.Tuple:
		return r.Work(product(length(in), size))
	case starlark.String, starlark.Bytes:
		return r.Work(size + length(in)/bytesPerWork)
	}
	return r.Work(size)
}

// format allows for filling a template, in which any of args may stand up to repeats times.
func (r *Run) format(template string, repeats int, args ...starlark.Value) error {
	largest, total := 0, len(template)
	for _, arg := range args {
		size, err := measure(arg, true)
		if err != nil {
			return err
		}
		largest, total = max(largest, size), total+size
	}
	return r.writeText(total + product(largest, repeats))
}

func withValues(args starlark.Tuple, kwargs []starlark.Tuple) starlark.Tuple {
	args = slices.Clip(args)
	for _, pair := range kwargs {
		args = append(args, pair[1])
	}
	return args
}
