package builtins

import (
	"context"
	"errors"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

var (
	// ErrUnfinished stops a trial that has made too many loop passes.
	ErrUnfinished = errors.New("too many loop passes")
	// ErrOutsideTrial is the error of a random built-in called while no trial is being played.
	ErrOutsideTrial = errors.New("the top level of a file runs only once, so it cannot roll; move this into trial or a function that trial calls")
)

// Sites holds the keys of [CallSites] by the position of each call's opening parenthesis.
type Sites map[syntax.Position]uint64

// A Run is one interpreter thread with its streams and budgets. It loads a file
// or plays trials, one at a time.
type Run struct {
	inert
	Thread *starlark.Thread
	// ReadTable serves table(name, sheet) called in the file from. It is set while loading.
	ReadTable func(from, name, sheet string) (starlark.Value, error)
	// OnRoll, if set, is told of each roll while its call is still on the stack.
	OnRoll func(call, result string)
	// Returned is where a function named trial last returned.
	Returned syntax.Position

	sites   Sites
	inTrial bool
	trials  uint64 // counts from 1
	root    distributions.Stream
	paths   pathNode
	streams map[uint64]*pathStream

	passes, maxPasses int
	loops             []int // passes of each loop since it was last entered
	budget
}

const runKey = "run"

// NewRun returns a run on a new thread. Rolls need the sites of every loaded file.
func NewRun(sites Sites) *Run {
	r := &Run{Thread: new(starlark.Thread), sites: sites, streams: map[uint64]*pathStream{}}
	r.Thread.SetLocal(runKey, r)
	r.Thread.OnMaxSteps = func(thread *starlark.Thread) {
		if r.refusal = r.check(); r.refusal != nil {
			thread.Cancel("over a limit")
		}
	}
	return r
}

// runOf returns a thread's run. A thread without one gets fresh budgets for each call.
func runOf(thread *starlark.Thread) *Run {
	if r, ok := thread.Local(runKey).(*Run); ok {
		return r
	}
	return detachedRun()
}

func detachedRun() *Run {
	r := &Run{Thread: new(starlark.Thread)}
	r.reset(context.Background(), 0)
	return r
}

func (r *Run) reset(ctx context.Context, maxPasses int) {
	if maxPasses <= 0 {
		maxPasses = model.DefaultMaxSteps
	}
	r.passes, r.maxPasses, r.Returned = 0, maxPasses, syntax.Position{}
	scale := min(max(1, (maxPasses-1)/model.DefaultMaxSteps+1), math.MaxInt32)
	r.budget = budget{ctx: ctx, scale: scale, nextCheck: checkInterval}
	clear(r.loops)
	r.Thread.Steps = 0
	r.Thread.SetMaxExecutionSteps(checkInterval)
	r.Thread.Uncancel()
}

// Do calls f, which runs rules on r.Thread, with fresh budgets and at most
// maxPasses loop passes (0 for the default). Random built-ins fail with ErrOutsideTrial.
func (r *Run) Do(ctx context.Context, maxPasses int, f func() error) error {
	r.reset(ctx, maxPasses)
	defer r.endTurn()
	err := f()
	var failure *starlark.EvalError
	if r.refusal != nil && errors.As(err, &failure) {
		failure.Msg = r.refusal.Error()
	}
	return err
}

// Play calls trial(p) as Do would, with rolls that branch from root.
func (r *Run) Play(ctx context.Context, maxPasses int, root distributions.Stream, trial, p starlark.Value) (result starlark.Value, err error) {
	r.inTrial, r.root = true, root
	r.trials++
	err = r.Do(ctx, maxPasses, func() error {
		result, err = starlark.Call(r.Thread, trial, starlark.Tuple{p}, nil)
		return err
	})
	r.inTrial = false
	return result, err
}

// Passes returns the loop passes made in the latest Do or Play.
func (r *Run) Passes() int { return r.passes }

// LoopPasses returns the passes of one loop since it was last entered.
func (r *Run) LoopPasses(loop int) int {
	if loop >= len(r.loops) {
		return 0
	}
	return r.loops[loop]
}

// Caller returns the innermost position in a rules file on the thread's stack.
func Caller(thread *starlark.Thread) syntax.Position {
	for depth := range thread.CallStackDepth() {
		if at := thread.DebugFrame(depth).Position(); at.Line > 0 {
			return at
		}
	}
	return syntax.Position{}
}
