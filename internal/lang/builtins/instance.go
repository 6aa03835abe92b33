package builtins

import (
	"fmt"
	"runtime"
	"sync/atomic"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// InstanceType is what every instance reports as its type, whatever its class.
const InstanceType = "object"

// An Instance is what calling a class makes.
type Instance struct {
	fields
	Class *Class
	// Base is set if the class inherits from a built-in type. It is the list, dict, tuple, string
	// or number to which the operations go that the class does not define.
	Base starlark.Value
}

var _ starlark.Comparable = (*Instance)(nil)

// Unwrap returns an instance's base. Any other value is returned as it is.
func Unwrap(v starlark.Value) starlark.Value {
	if o, ok := v.(*Instance); ok && o.Base != nil {
		return o.Base
	}
	return v
}

// CallSpecial calls a method such as __repr__ for code that has no thread, such as a dict that hashes
// a key. The method has budgets of its own and cannot roll. The result is nil if there is no such method.
func (o *Instance) CallSpecial(name string, args ...starlark.Value) (starlark.Value, error) {
	method := o.Class.Special(name)
	if method == nil {
		return nil, nil //nolint:nilnil // as starlark.HasAttrs says that there is none
	}
	running := specialCalls.Add(1)
	defer specialCalls.Add(-1)
	if running > maxSpecialCalls && callsOfCaller() > maxSpecialCalls {
		return nil, fmt.Errorf("RecursionError: %s.%s is nested over %d deep; does the object hold itself?", o.Class.Name, name, maxSpecialCalls)
	}
	return starlark.Call(new(starlark.Thread), method, append(starlark.Tuple{o}, args...), nil)
}

// maxSpecialCalls bounds the calls of [Instance.CallSpecial] within each other, which no thread's limit sees.
const maxSpecialCalls = 500

// specialCalls counts those that are running on any goroutine. While they are few, no stack need be read.
var specialCalls atomic.Int64

// callsOfCaller counts how often the function that calls it is on this goroutine's stack.
func callsOfCaller() (count int) {
	stack := make([]uintptr, 1<<20)
	stack = stack[:runtime.Callers(2, stack)]
	caller := runtime.FuncForPC(stack[0] - 1).Entry()
	for _, pc := range stack {
		if runtime.FuncForPC(pc-1).Entry() == caller {
			count++
		}
	}
	return count
}

// Hash is that of __hash__'s result or of the base, and otherwise goes by identity.
func (o *Instance) Hash() (uint32, error) {
	if o.Class.Special("__hash__") == starlark.None {
		return 0, fmt.Errorf("TypeError: unhashable type: '%s'", o.Class.Name)
	}
	hash, err := o.CallSpecial("__hash__")
	switch {
	case err != nil:
		return 0, err
	case hash != nil:
		return hash.Hash()
	case o.Base != nil:
		return o.Base.Hash()
	}
	return o.Identity(), nil
}

// Identity is the hash that object.__hash__ gives.
func (o *Instance) Identity() uint32 { return identity(o) }

// CompareSameType serves dicts, sets and Starlark's own functions. The operators do not come here.
func (o *Instance) CompareSameType(op syntax.Token, other starlark.Value, depth int) (bool, error) {
	if op == syntax.EQL || op == syntax.NEQ {
		equal, err := equalKeys(o, other, depth)
		return equal == (op == syntax.EQL), err
	}
	name := map[syntax.Token]string{syntax.LT: "__lt__", syntax.LE: "__le__", syntax.GT: "__gt__", syntax.GE: "__ge__"}
	mirror := map[syntax.Token]syntax.Token{syntax.LT: syntax.GT, syntax.LE: syntax.GE, syntax.GT: syntax.LT, syntax.GE: syntax.LE}
	holds, err := o.CallSpecial(name[op], other)
	if holds == nil && err == nil {
		holds, err = other.(*Instance).CallSpecial(name[mirror[op]], o)
	}
	if answer, ok := holds.(starlark.Bool); ok || err != nil {
		return bool(answer), err
	}
	if o.Base == nil {
		return false, fmt.Errorf("TypeError: '%s' not supported between instances of '%s'", op, o.Class.Name)
	}
	return starlark.CompareDepth(op, o.Base, Unwrap(other), depth-1)
}

// Freeze makes the instance and everything in it immutable.
func (o *Instance) Freeze() {
	if o.frozen {
		return
	}
	o.frozen = true
	o.Class.Freeze()
	starlark.Tuple(o.values).Freeze()
	if o.Base != nil {
		o.Base.Freeze()
	}
}

// Truth is true. The interpreter asks the class instead.
func (o *Instance) Truth() starlark.Bool { return true }

// Type returns [InstanceType].
func (o *Instance) Type() string { return InstanceType }

func (o *Instance) String() string {
	text, err := o.CallSpecial("__repr__")
	if written, ok := text.(starlark.String); ok && err == nil {
		return string(written)
	}
	if o.Base != nil {
		return Brief(o.Base)
	}
	return "<" + o.Class.Name + " object>"
}

// A Bound is a function with its first argument, as x.method gives it.
type Bound struct{ Function, Self starlark.Value }

var (
	_ starlark.Callable   = (*Bound)(nil)
	_ starlark.Comparable = (*Bound)(nil)
)

// CallInternal calls the function.
func (b *Bound) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (starlark.Value, error) {
	return starlark.Call(thread, b.Function, append(starlark.Tuple{b.Self}, args...), kwargs)
}

// CompareSameType finds two equal if they bind one function to one object.
func (b *Bound) CompareSameType(op syntax.Token, y starlark.Value, _ int) (bool, error) {
	if op != syntax.EQL && op != syntax.NEQ {
		return false, fmt.Errorf("TypeError: '%s' not supported between methods", op)
	}
	other := y.(*Bound)
	return (b.Function == other.Function && Identical(b.Self, other.Self)) == (op == syntax.EQL), nil
}

// Freeze freezes both parts.
func (b *Bound) Freeze() { starlark.Tuple{b.Function, b.Self}.Freeze() }

// Hash is the function's.
func (b *Bound) Hash() (uint32, error) { return b.Function.Hash() }

// Name returns "method".
func (b *Bound) Name() string { return "method" }

// Truth is always true.
func (b *Bound) Truth() starlark.Bool { return true }

// Type returns "method".
func (b *Bound) Type() string { return "method" }

func (b *Bound) String() string { return "<bound method>" }
