package interp

import (
	"errors"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
)

// An instrumented file reports to its thread through hooks. A report is the
// expression "thread HOOK x": the interpreter handles an operator several times
// faster than a call, and adds no frame to the stack for it.
const (
	hookEnter   = ast.PLUS       // loop number x begins; gives True
	hookPass    = ast.MINUS      // loop number x makes a pass; gives True
	hookOperand = ast.AMP        // gives x, behind the size limits of the operator that takes it
	hookUpdate  = ast.STAR       // the same, for the right side of += and its like
	hookRead    = ast.CIRCUMFLEX // gives x, which is about to be compared or hashed
	hookMade    = ast.PIPE       // gives x, which was just copied or is about to be
	hookSpread  = ast.LTLT       // gives x, all of whose fields are about to be read
	hookMethod  = ast.SLASH      // gives x, behind the size limits if it is a method
	hookReturn  = ast.PERCENT    // gives x, which trial is about to return
)

// opaque completes a [starlark.Value] that only the hooks ever hold.
type opaque struct{}

func (opaque) Freeze()               {}
func (opaque) Truth() starlark.Bool  { return true }
func (opaque) Hash() (uint32, error) { return 0, errors.New("unhashable type") }

func (t *thread) Type() string   { return "run" }
func (t *thread) String() string { return "run" }

// Binary serves the hooks.
func (t *thread) Binary(hook ast.Token, x starlark.Value, _ starlark.Side) (starlark.Value, error) {
	switch hook {
	case hookOperand, hookUpdate:
		if builtins.IsPlainNumber(x) {
			return x, nil
		}
		return &operand{run: t.run, value: x, inPlace: hook == hookUpdate}, nil
	case hookRead:
		return x, t.run.Read(x)
	case hookPass:
		*t.counter(x)++
		t.passes++
		if t.passes > t.maxPasses {
			return nil, errUnfinished
		}
		return starlark.True, nil
	case hookEnter:
		*t.counter(x) = 0
		return starlark.True, nil
	case hookMade:
		return x, t.run.Copy(x)
	case hookSpread:
		return x, builtins.ReadFields(x)
	case hookMethod:
		return builtins.LimitMethod(x), nil
	case hookReturn:
		t.returned = builtins.Caller(t.run.Thread)
	}
	return x, nil
}

// An operand takes over the operator that it meets.
type operand struct {
	opaque
	run     *builtins.Run
	value   starlark.Value
	inPlace bool
}

func (o *operand) Type() string   { return o.value.Type() }
func (o *operand) String() string { return o.value.String() }

func (o *operand) Binary(op ast.Token, other starlark.Value, side starlark.Side) (starlark.Value, error) {
	if wrapped, ok := other.(*operand); ok {
		other = wrapped.value
	}
	switch {
	case side == starlark.Left:
		return o.run.Binary(op, o.value, other)
	case o.inPlace:
		return o.run.Update(op, other, o.value)
	}
	return o.run.Binary(op, other, o.value)
}
