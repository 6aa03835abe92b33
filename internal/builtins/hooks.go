package builtins

import (
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"
)

// Package rules rewrites a file so that it reports to its run. A report is the
// expression "run HOOK x": the interpreter handles an operator several times
// faster than a call, and adds no frame to the stack for it.
const (
	HookEnter   = syntax.PLUS       // loop number x begins; gives True
	HookPass    = syntax.MINUS      // loop number x makes a pass; gives True
	HookOperand = syntax.AMP        // gives x, behind the size limits of the operator that takes it
	HookUpdate  = syntax.STAR       // the same, for the right side of += and its like
	HookRead    = syntax.CIRCUMFLEX // gives x, which is about to be compared or hashed
	HookMade    = syntax.PIPE       // gives x, which was just copied or is about to be
	HookMethod  = syntax.SLASH      // gives x, behind the size limits if it is a method
	HookReturn  = syntax.PERCENT    // gives x, which trial is about to return
)

// CurrentRun is the function by which rewritten code finds its run.
var CurrentRun = starlark.NewBuiltin("run", func(thread *starlark.Thread, _ *starlark.Builtin, _ starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	thread.Steps += callWork
	return runOf(thread), nil
})

// Type returns "run".
func (r *Run) Type() string { return "run" }

func (r *Run) String() string { return "run" }

// Binary serves the hooks.
func (r *Run) Binary(hook syntax.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	switch hook {
	case HookOperand, HookUpdate:
		if isPlainNumber(x) {
			return x, nil
		}
		return &operand{run: r, value: x, inPlace: hook == HookUpdate}, nil
	case HookRead:
		return x, r.read(x)
	case HookPass:
		*r.loop(x)++
		if r.passes++; r.passes > r.maxPasses {
			return nil, ErrUnfinished
		}
		return starlark.True, nil
	case HookEnter:
		*r.loop(x) = 0
		return starlark.True, nil
	case HookMade:
		return x, r.allocate(length(x))
	case HookMethod:
		return LimitMethod(x), nil
	case HookReturn:
		r.Returned = Caller(r.Thread)
	}
	return x, nil
}

func (r *Run) loop(number starlark.Value) *int {
	n, _ := number.(starlark.Int).Int64()
	for int(n) >= len(r.loops) {
		r.loops = append(r.loops, 0)
	}
	return &r.loops[n]
}

// An operand takes over the operator that it meets.
type operand struct {
	inert
	run     *Run
	value   starlark.Value
	inPlace bool
}

func (o *operand) Type() string   { return o.value.Type() }
func (o *operand) String() string { return o.value.String() }

func (o *operand) Binary(op syntax.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if wrapped, ok := other.(*operand); ok {
		other = wrapped.value
	}
	switch {
	case side == starlark.Left:
		return o.run.binary(op, o.value, other)
	case o.inPlace:
		return o.run.update(op, other, o.value)
	}
	return o.run.binary(op, other, o.value)
}
