package interp

import (
	"errors"

	"github.com/swingset/swingset/internal/lang/tree"
)

const shownCallers = 8

// quote returns an error that ends by quoting its line.
func (p *Program) quote(at tree.Position, message string) *tree.Error {
	return p.File(at.Filename()).Quote(at, message)
}

// explain words a failure of running rules: its line, its cause and how the line was reached.
func (p *Program) explain(err error) error {
	failed, _ := errors.AsType[*failure](err)
	if _, worded := errors.AsType[*tree.Error](err); worded {
		return failed.cause
	}
	switch {
	case len(failed.trace) > 0:
	case p.Trial != nil:
		return tree.ErrorAt(p.Trial.Code.At, failed.Error())
	default:
		return failed.cause
	}
	message := advise(failed.cause)
	if failed.trace[0].function.Code.File.Dialect == tree.Python {
		message = withException(message)
	}
	worded := p.quote(failed.trace[0].node.Pos(), message)
	for _, caller := range failed.trace[1:min(len(failed.trace), 1+shownCallers)] {
		worded.Message += "\n  from " + tree.Place(caller.node.Pos())
		if code := caller.function.Code; code != code.File.Top {
			worded.Message += ", in " + code.Name
		}
	}
	return worded
}
