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
	// Bend, if set, is asked about each uniform, even choice and throw of dice. It may give a
	// share of the way from the least outcome to the greatest, which every die then shows.
	Bend func() (share float64, ok bool)
	// Caller returns the innermost position in a file of the user's.
	Caller func() syntax.Position
	// Watch, if set, is called at short intervals of work. An error from it stops the rules.
	Watch func() error

	scale     int // multiplies the budgets
	allocated int // items
	nextCheck uint64
}

const runKey = "run"

// checkInterval is the work between calls of Watch.
const checkInterval = 1 << 18

// NewRun returns a run on a new thread.
func NewRun() *Run { return newRunOn(new(starlark.Thread)) }

func newRunOn(thread *starlark.Thread) *Run {
	r := &Run{Thread: thread, Caller: func() syntax.Position { return syntax.Position{} }}
	r.Thread.SetLocal(runKey, r)
	r.Reset(model.DefaultMaxSteps)
	return r
}

// RunOf returns a thread's run. A thread without one is given one.
func RunOf(thread *starlark.Thread) *Run {
	if r, ok := thread.Local(runKey).(*Run); ok {
		return r
	}
	return newRunOn(thread)
}

// Reset gives the run fresh budgets: those of a trial that is allowed maxPasses loop passes, which must be positive.
func (r *Run) Reset(maxPasses int) {
	roundedUp := (maxPasses-1)/model.DefaultMaxSteps + 1
	r.scale = min(roundedUp, math.MaxInt32)
	r.allocated = 0
	r.nextCheck = checkInterval
	r.Thread.Steps = 0
}

// Subject names what is running, for a message about a limit.
func (r *Run) Subject() string {
	if r.Stream != nil {
		return "one trial"
	}
	return "loading"
}

// Work spends n units of time, before they are used.
func (r *Run) Work(n int) error {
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
	return r.Work(n)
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
	return r.Work(size)
}

// Caller returns the innermost position in a file of the user's that a thread is running.
func Caller(thread *starlark.Thread) syntax.Position { return RunOf(thread).Caller() }
