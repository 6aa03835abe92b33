package compile

import (
	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// metered runs the interpreter's code on constants, and counts its operations as
// the compiler's work. Rules that would exhaust a trial's budget thus exhaust the
// compiler's about as soon.
func (c *compiler) metered(f func(*builtins.Run)) {
	if c.run == nil {
		c.run = builtins.NewRun()
	}
	c.run.Reset(model.DefaultMaxSteps)
	f(c.run)
	const operationsPerWork = builtins.MaxWork / maxWork
	c.spend(int(min(c.run.Thread.Steps, builtins.MaxWork)) / operationsPerWork)
}

// callMetered is callConstant for a call that is made while compiling.
func (c *compiler) callMetered(fn starlark.Value, args starlark.Tuple, names []string) (result starlark.Value) {
	c.metered(func(run *builtins.Run) { result = callOn(run.Thread, fn, args, names) })
	return result
}
