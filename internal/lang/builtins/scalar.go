package builtins

import (
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/suggest"
)

// A scalarForm is what the interpreter does for a call: our own function, or the
// code that Starlark or the receiver has for that name, behind a meter.
type scalarForm struct {
	own   function
	meter meter
	// numbersAreFree spares the meter when every argument is a plain number, as in min(hp, 100).
	numbersAreFree bool
}

type function func(call) (starlark.Value, error)

// A meter charges a run for a call that is about to be made, or refuses it.
type meter func(*Run, call) error

// unmetered is the form of those of Starlark's built-ins that take one step.
var unmetered scalarForm

func own(f function) scalarForm { return scalarForm{own: f} }

func metered(m meter) scalarForm { return scalarForm{meter: m} }

func meteredBeyondNumbers(m meter) scalarForm { return scalarForm{meter: m, numbersAreFree: true} }

func (s scalarForm) isUnmetered() bool { return s.own == nil && s.meter == nil }

// A call is one call of a built-in.
type call struct {
	builtin  *Builtin
	thread   *starlark.Thread
	name     string         // as messages give it
	receiver starlark.Value // of a method
	args     starlark.Tuple
	kwargs   []starlark.Tuple
}

// newFunction returns the value that rules reach by a function's name.
func (b *Builtin) newFunction() *starlark.Builtin {
	f := b.scalar.own
	if f == nil {
		f = meteredFunction(starlark.Universe[b.Name].(*starlark.Builtin))
	}
	return starlark.NewBuiltin(b.Name, func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		return f(call{builtin: b, thread: thread, name: b.Name, args: args, kwargs: kwargs})
	})
}

func meteredFunction(inner *starlark.Builtin) function {
	return func(c call) (starlark.Value, error) {
		if c.builtin.scalar.numbersAreFree && c.hasOnlyPlainNumbers() {
			return inner.CallInternal(c.thread, c.args, c.kwargs)
		}
		return RunOf(c.thread).callMetered(inner, c)
	}
}

// callMetered charges for a call of inner, makes it, and charges for its result.
func (r *Run) callMetered(inner *starlark.Builtin, c call) (starlark.Value, error) {
	if err := c.builtin.scalar.meter(r, c); err != nil {
		return nil, c.errorf("%w", err)
	}
	if c.builtin.Purity.Has(CallsBack) {
		c.kwargs = r.meterKey(c.kwargs)
	}
	result, err := inner.CallInternal(c.thread, c.args, c.kwargs)
	if c.builtin.Name == "string.format" && isRicherFormat(err) {
		return r.callCore("_format_text", c.kwargs, append(starlark.Tuple{c.receiver}, c.args...)...)
	}
	if err != nil || c.builtin.Purity.Has(Picks) {
		return result, err
	}
	return result, r.made(result)
}

// IsLimitedMethod reports whether [LimitMethod] would wrap some type's method of this name.
func IsLimitedMethod(name string) bool { return indexed().meteredMethods[name] }

// LimitMethod puts a bound method behind its meter, keeping its name and
// receiver. Any other value is returned as it is.
func LimitMethod(v starlark.Value) starlark.Value {
	method, ok := v.(*starlark.Builtin)
	if !ok || method.Receiver() == nil {
		return v
	}
	b := Method(method.Receiver().Type(), method.Name())
	if b.scalar.isUnmetered() {
		return v
	}
	limited := starlark.NewBuiltin(method.Name(), func(thread *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
		r := RunOf(thread)
		r.Thread.Steps += CallWork
		return r.callMetered(method, call{b, thread, method.Name(), method.Receiver(), args, kwargs})
	})
	return limited.BindReceiver(method.Receiver())
}

func (c call) paramName(i int) string { return c.builtin.Signature.Params[i].Name }

// bind stores the arguments in targets, one pointer for each parameter of the
// signature, as [starlark.UnpackArgs] does. An omitted argument leaves its target
// alone, and so does None where that is the default.
func (c call) bind(targets ...any) error {
	params := c.builtin.Signature.Params
	pairs := make([]any, 0, 2*len(params))
	for i := range params {
		pairs = append(pairs, c.builtin.unpackNames[i], targets[i])
	}
	err := starlark.UnpackArgs(c.name, c.args, c.kwargs, pairs...)
	if err == nil {
		return nil
	}
	var known []string
	for _, p := range params {
		known = append(known, p.Name)
	}
	for _, pair := range c.kwargs {
		name, _ := starlark.AsString(pair[0])
		if !slices.Contains(known, name) {
			return c.errorf("there is no argument %s, only %s%s", name, strings.Join(known, ", "), suggest.Hint(name, known))
		}
	}
	return err
}

// unpackNames returns the parameters as [starlark.UnpackArgs] takes them, already boxed.
func unpackNames(s Signature) (names []any) {
	for _, p := range s.Params {
		switch p.Default {
		case "":
			names = append(names, p.Name)
		case "None":
			names = append(names, p.Name+"??")
		default:
			names = append(names, p.Name+"?")
		}
	}
	return names
}

// one returns the only argument. Like two, it spares the usual call the cost of bind.
func (c call) one() (starlark.Value, error) {
	if len(c.args) == 1 && len(c.kwargs) == 0 {
		return c.args[0], nil
	}
	var x starlark.Value
	err := c.bind(&x)
	return x, err
}

func (c call) two() (starlark.Value, starlark.Value, error) {
	if len(c.args) == 2 && len(c.kwargs) == 0 {
		return c.args[0], c.args[1], nil
	}
	var x, y starlark.Value
	err := c.bind(&x, &y)
	return x, y, err
}

// subject returns the first argument, however it was passed, or None.
func (c call) subject() starlark.Value {
	if len(c.args) > 0 {
		return c.args[0]
	}
	for _, pair := range c.kwargs {
		name := pair[0].(starlark.String)
		if name == "iterable" || name == "x" {
			return pair[1]
		}
	}
	return starlark.None
}

func (c call) hasOnlyPlainNumbers() bool {
	for _, arg := range c.args {
		if !IsPlainNumber(arg) {
			return false
		}
	}
	return len(c.kwargs) == 0
}

func (c call) errorf(format string, args ...any) error {
	return fmt.Errorf(c.name+": "+format, args...)
}
