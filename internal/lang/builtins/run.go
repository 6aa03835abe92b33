package builtins

import (
	"errors"
	"fmt"
	"math"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/model"
)

// ErrOutsideTrial is the error of a random built-in called while no trial is being played.
var ErrOutsideTrial = errors.New("the top level of a file runs only once, so it cannot roll; move this into trial or a function that trial calls")

// A Run is a Starlark thread with the budgets that its built-ins are charged to,
// and the services that they need from whoever runs it.
type Run struct {
	Thread *starlark.Thread
	// ReadTable serves a call of table() in the file from. It is set while loading.
	ReadTable func(from string, call TableCall) (starlark.Value, error)
	// Stream returns the stream of the roll that is being made. It is set for playing trials.
	Stream func() *distributions.Stream
	// OnRoll, if set, is told of each roll while its call is still on the stack.
	OnRoll func(call, result string)
	// Steer, if set, is told of each chance and weighted choice, and of whether a randint is at either end.
	// It gets the running totals of the outcomes' weights and the outcome drawn, and returns the one to take.
	Steer func(totals []float64, drawn int) int
	// Watch, if set, is called at short intervals of work. An error from it stops the rules.
	Watch func() error

	scale     int // multiplies the budgets
	allocated int // items
	nextCheck uint64
	refusal   error // of a check between instructions
}

const runKey = "run"

// checkInterval is the work between calls of Watch.
const checkInterval = 1 << 18

// NewRun returns a run on a new thread.
func NewRun() *Run {
	r := &Run{Thread: new(starlark.Thread)}
	r.Thread.SetLocal(runKey, r)
	r.Thread.OnMaxSteps = func(thread *starlark.Thread) {
		r.refusal = r.check()
		if r.refusal != nil {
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
	r.reset(model.DefaultMaxSteps)
	return r
}

func (r *Run) reset(maxPasses int) {
	roundedUp := (maxPasses-1)/model.DefaultMaxSteps + 1
	r.scale = min(roundedUp, math.MaxInt32)
	r.allocated = 0
	r.nextCheck = checkInterval
	r.refusal = nil
	r.Thread.Steps = 0
	r.Thread.SetMaxExecutionSteps(checkInterval)
	r.Thread.Uncancel()
}

// Do calls f, which runs rules on r.Thread, with fresh budgets. They are those
// of a trial that is allowed maxPasses loop passes, which must be positive.
func (r *Run) Do(maxPasses int, f func() error) error {
	r.reset(maxPasses)
	err := f()
	if failure, ok := errors.AsType[*starlark.EvalError](err); ok && r.refusal != nil {
		failure.Msg = r.refusal.Error()
	}
	return err
}

// Subject names what is running, for a message about a limit.
func (r *Run) Subject() string {
	if r.Stream != nil {
		return "one trial"
	}
	return "loading"
}

// work spends n units of time, before they are used.
func (r *Run) work(n int) error {
	r.Thread.Steps += uint64(max(0, min(n, 1<<62)))
	if r.Thread.Steps < r.nextCheck {
		return nil
	}
	return r.check()
}

func (r *Run) check() error {
	limit := MaxWork * r.scale
	if r.Thread.Steps > uint64(limit) {
		return fmt.Errorf("%s needs over %s operations, which is the limit (it grows with --max-steps)", r.Subject(), grouped(limit))
	}
	r.nextCheck = r.Thread.Steps + checkInterval
	r.Thread.SetMaxExecutionSteps(r.nextCheck)
	if r.Watch == nil {
		return nil
	}
	return r.Watch()
}

// scratch allows for n items that are dropped at once.
func (r *Run) scratch(n int) error {
	if n > MaxItems {
		return fmt.Errorf("this would hold %s items or characters, over the limit of %s in one value", grouped(n), grouped(MaxItems))
	}
	return r.work(n)
}

// allocate allows for a new value of n items.
func (r *Run) allocate(n int) error {
	if err := r.scratch(n); err != nil {
		return err
	}
	r.allocated += n
	limit := MaxAllocation * r.scale
	if r.allocated > limit {
		return fmt.Errorf("%s made over %s items in lists, dicts and strings, which is the limit (it grows with --max-steps)", r.Subject(), grouped(limit))
	}
	return nil
}

// Copy allows for a copy of v's items.
func (r *Run) Copy(v starlark.Value) error { return r.allocate(length(v)) }

// writeText allows for going through size bytes of text.
func (r *Run) writeText(size int) error {
	if size > maxText {
		return errTooMuchText
	}
	return r.work(size)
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
