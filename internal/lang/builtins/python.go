package builtins

import (
	"fmt"
	"math"
	"slices"

	"go.starlark.net/starlark"
)

// pythonRows has the functions under the Python library (package library). Their names begin with an
// underscore, which hides them from rules. Each means what its namesake means in Python, and each error
// begins with the name of Python's exception.
func pythonRows() []row {
	return slices.Concat(formatRows(), pythonNumberRows(), pythonMathRows(), textRows())
}

// A pythonCall is a call whose arguments have been matched with the signature. Its methods read them.
// The first that finds one wrong keeps the error and returns a harmless value, so a function needs no
// check after each.
type pythonCall struct {
	call
	run *Run
	// given has a value for each parameter, or nil for one that was left out.
	given []starlark.Value
	err   error
}

// python makes a scalar form of f, whose result counts only if it has not failed.
func python(f func(*pythonCall) starlark.Value) scalarForm {
	return own(func(c call) (starlark.Value, error) {
		p := &pythonCall{call: c, run: RunOf(c.thread), given: c.args}
		if len(c.kwargs) > 0 || len(c.args) != len(c.builtin.Signature.Params) {
			p.match()
		}
		if p.err != nil {
			return nil, p.err
		}
		result := f(p)
		if p.err != nil {
			return nil, p.err
		}
		return result, p.run.made(result)
	})
}

func (p *pythonCall) match() {
	var names []string
	for _, pair := range p.kwargs {
		names = append(names, string(pair[0].(starlark.String)))
	}
	places, fits := p.builtin.Signature.Bind(len(p.args), names)
	if !fits {
		p.raise("TypeError", "%s() does not take these arguments", p.shownName())
		return
	}
	all := withValues(p.args, p.kwargs)
	p.given = make([]starlark.Value, len(places))
	for i, place := range places {
		if place != Omitted {
			p.given[i] = all[place]
		}
	}
}

// shownName is the name by which rules know the function.
func (p *pythonCall) shownName() string {
	if len(p.name) > len(textPrefix) && p.name[:len(textPrefix)] == textPrefix {
		return p.name[len(textPrefix):]
	}
	return p.name[1:]
}

// raise fails with one of Python's exceptions. Its result is there to be returned.
func (p *pythonCall) raise(exception, format string, args ...any) starlark.Value {
	p.check(fmt.Errorf(exception+": "+format, args...))
	return starlark.None
}

// check keeps an error, and reports whether the call is still sound.
func (p *pythonCall) check(err error) bool {
	if p.err == nil {
		p.err = err
	}
	return p.err == nil
}

// lacks reports whether an argument was left out or is None.
func (p *pythonCall) lacks(i int) bool { return p.given[i] == nil || p.given[i] == starlark.None }

func (p *pythonCall) text(i int) string {
	text, ok := Unwrap(p.given[i]).(starlark.String)
	if !ok {
		p.raise("TypeError", "%s() needs a str, not %s", p.shownName(), PythonType(p.given[i]))
	}
	return string(text)
}

func (p *pythonCall) integer(i int) starlark.Int {
	n, ok := plainOf(p.given[i]).(starlark.Int)
	if !ok {
		p.raise("TypeError", "'%s' object cannot be interpreted as an integer", PythonType(p.given[i]))
		return starlark.MakeInt(0)
	}
	return n
}

// count reads an optional int. One that is too large for any use is cut down.
func (p *pythonCall) count(i, omitted int) int {
	if p.given[i] == nil {
		return omitted
	}
	n := p.integer(i)
	if small, ok := smallInt(n); ok {
		return int(max(-largestCount, min(small, largestCount)))
	}
	return n.Sign() * largestCount
}

func (p *pythonCall) real(i int) float64 { return p.realOf(p.given[i]) }

func (p *pythonCall) realOf(v starlark.Value) float64 {
	if o, ok := v.(*Instance); ok && o.Class.HasSpecial("__float__") {
		v = p.result(starlark.Call(p.thread, o.Class.Special("__float__"), starlark.Tuple{o}, nil))
	}
	plain := plainOf(v)
	x, ok := starlark.AsFloat(plain)
	if _, isInt := plain.(starlark.Int); isInt && math.IsInf(x, 0) {
		p.raise("OverflowError", "int too large to convert to float")
		return 0
	}
	if !ok {
		p.raise("TypeError", "must be a real number, not %s", PythonType(v))
	}
	return x
}

// plainOf returns an instance's base, and a bool as an int.
func plainOf(v starlark.Value) starlark.Value { return AsNumber(Unwrap(v)) }

// PythonType returns the name that Python gives to a value's type.
func PythonType(v starlark.Value) string {
	switch v := v.(type) {
	case *Instance:
		return v.Class.Name
	case starlark.String:
		return "str"
	}
	return v.Type()
}
