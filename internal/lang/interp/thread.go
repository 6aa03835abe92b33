package interp

import (
	"context"
	"errors"
	"slices"

	"go.starlark.net/starlark"
	ast "go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/model"
)

// errUnfinished stops rules that have made too many loop passes.
var errUnfinished = errors.New("too many loop passes")

// A thread runs instrumented rules under the limits. It loads a program or plays
// trials, one at a time, and is the value that their hooks report to.
type thread struct {
	opaque
	run    *builtins.Run
	ctx    context.Context
	memory memoryWatch

	passes     int
	maxPasses  int
	loopPasses []int        // of each loop since it was last entered
	returned   ast.Position // where a function named trial last returned
}

const threadKey = "thread"

func newThread(run *builtins.Run) *thread {
	t := &thread{run: run}
	run.Thread.SetLocal(threadKey, t)
	run.Watch = t.watch
	return t
}

// findThread is the function by which instrumented code finds its thread.
var findThread = starlark.NewBuiltin("run", func(caller *starlark.Thread, _ *starlark.Builtin, _ starlark.Tuple, _ []starlark.Tuple) (starlark.Value, error) {
	caller.Steps += builtins.CallWork
	return caller.Local(threadKey).(*thread), nil
})

// do calls f, which runs rules, with fresh budgets and at most maxPasses loop passes (0 for the default).
func (t *thread) do(ctx context.Context, maxPasses int, f func() error) error {
	if maxPasses <= 0 {
		maxPasses = model.DefaultMaxSteps
	}
	t.ctx = ctx
	t.passes, t.maxPasses = 0, maxPasses
	t.returned = ast.Position{}
	clear(t.loopPasses)
	defer t.memory.end()
	return t.run.Do(maxPasses, f)
}

func (t *thread) watch() error {
	if err := t.ctx.Err(); err != nil {
		return err
	}
	return t.memory.check(t.ctx, t.run.Subject())
}

// counter returns the count of passes of the loop with the given number.
func (t *thread) counter(loop starlark.Value) *int {
	number, _ := loop.(starlark.Int).Int64()
	for int(number) >= len(t.loopPasses) {
		t.loopPasses = append(t.loopPasses, 0)
	}
	return &t.loopPasses[number]
}

// busiestLoop returns the number of the loop that has made the most passes since
// it was last entered. That blames an endless loop, not a short one inside it.
func (t *thread) busiestLoop() int { return slices.Index(t.loopPasses, slices.Max(t.loopPasses)) }
