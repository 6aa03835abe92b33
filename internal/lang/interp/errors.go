package interp

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/syntax"
)

const shownCallers = 8

// quote returns an error that ends by quoting its line.
func (p *Program) quote(at ast.Position, message string) *syntax.Error {
	return p.File(at.Filename()).Quote(at, message)
}

// explain words a failure of running rules: its line, its cause and how the line was reached.
func (p *Program) explain(err error) error {
	if worded, ok := errors.AsType[*syntax.Error](err); ok {
		return worded
	}
	failure, ok := errors.AsType[*starlark.EvalError](err)
	if !ok {
		return err
	}
	// A failure in a loaded file is wrapped by each load statement on the way to it.
	if inner, ok := errors.AsType[*starlark.EvalError](failure.Unwrap()); ok {
		return p.explain(inner)
	}
	frames := slices.DeleteFunc(slices.Clone(failure.CallStack), func(f starlark.CallFrame) bool { return f.Pos.Line == 0 })
	// Wrong arguments are the caller's mistake, though they are found in the callee.
	if len(frames) > 1 && badCall.MatchString(failure.Msg) {
		frames = frames[:len(frames)-1]
	}
	if len(frames) == 0 {
		return syntax.ErrorAt(p.Trial.Position(), failure.Msg)
	}
	slices.Reverse(frames)
	// The line that names the file is shown, so the message need not name it twice.
	if cause := errors.Unwrap(failure.Unwrap()); cause != nil && strings.HasPrefix(failure.Msg, "cannot load ") {
		failure.Msg = cause.Error()
	}
	worded := p.quote(frames[0].Pos, p.advise(frames[0].Pos, failure.Msg))
	for _, caller := range frames[1:min(len(frames), 1+shownCallers)] {
		worded.Message += fmt.Sprintf("\n  from %s", syntax.Place(caller.Pos))
		if caller.Name != "<toplevel>" {
			worded.Message += ", in " + caller.Name
		}
	}
	return worded
}
