package interp

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"go.starlark.net/starlark"

	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/tree"
	"github.com/swingset/swingset/model"
)

// errUnfinished stops rules that have made too many loop passes.
var errUnfinished = errors.New("too many loop passes")

// A machine runs rules under the limits. It loads a program or plays trials, one at a time.
type machine struct {
	run    *builtins.Run
	ctx    context.Context
	memory memoryWatch
	// crowded is set if the latest run was stopped for memory that may not have been its own.
	crowded bool
	// loader is set while it loads rules, and loadsLibrary while it loads the library.
	loader       *loader
	loadsLibrary bool
	// isSpare marks a machine that serves one call, such as that of __hash__, and has no trial to leave unfinished.
	isSpare bool

	frame   *frame
	path    uint64 // of the latest call of a built-in
	nesting int    // of expressions and blocks, over all frames

	passes    int
	maxPasses int
	loops     []*loop       // those of the rules that are running, outermost first
	returned  tree.Position // where the outermost function returned
	failure   *failure
}

// A frame is one running function.
type frame struct {
	*Function
	caller    *frame
	depth     int
	locals    []starlark.Value  // a captured one is a *Cell
	fewLocals [4]starlark.Value // spares a small function an allocation
	path      uint64            // names the chain of calls that led here
	node      tree.Node         // the latest operation that can fail
	python    bool
	generator *generator // set if this is its frame
	// isClassBody lets a variable that is not yet set stand for the global of that name.
	isClassBody bool
	result      starlark.Value
}

// outerFrame returns a frame for operations that no rules have asked for.
func outerFrame(python bool) *frame { return &frame{Function: &noFunction, python: python} }

var noFunction = Function{Module: &Module{IsLibrary: true}}

// A loop is a loop of the rules, with the passes that it has made since it was entered.
type loop struct {
	at     tree.Position
	passes int
}

// A failure ends a trial or a load. The machine panics with it, which spares every step a check.
type failure struct {
	cause   error
	trace   []step        // the user's frames, innermost first
	deepest tree.Position // which may be in the library
}

// A step is a place on the way to a failure.
type step struct {
	node     tree.Node
	function *Function
}

func (f *failure) Error() string { return f.cause.Error() }
func (f *failure) Unwrap() error { return f.cause }

const machineKey = "machine"

func newMachine(run *builtins.Run) *machine {
	m := &machine{run: run, ctx: context.Background(), maxPasses: model.DefaultMaxSteps}
	run.Thread.SetLocal(machineKey, m)
	run.Watch = m.watch
	run.Caller = m.userPosition
	return m
}

// machineOf returns a thread's machine. A thread without one gets a new one, which cannot roll.
func machineOf(thread *starlark.Thread) *machine {
	if m, ok := thread.Local(machineKey).(*machine); ok {
		return m
	}
	m := newMachine(builtins.RunOf(thread))
	m.isSpare = true
	return m
}

// do calls f, which runs rules, with fresh budgets and at most maxPasses loop passes (0 for the default).
func (m *machine) do(ctx context.Context, maxPasses int, f func() starlark.Value) (starlark.Value, error) {
	if maxPasses <= 0 {
		maxPasses = model.DefaultMaxSteps
	}
	m.ctx = ctx
	m.passes, m.maxPasses = 0, maxPasses
	m.loops, m.failure, m.path = m.loops[:0], nil, 0
	m.returned = tree.Position{}
	m.run.Reset(maxPasses)
	defer func() { m.crowded = m.memory.end() }()
	return m.guarded(f)
}

// guarded calls f, and returns a failure in it as an error.
func (m *machine) guarded(f func() starlark.Value) (result starlark.Value, err error) {
	frame, path, nesting := m.frame, m.path, m.nesting
	defer func() {
		m.frame, m.path, m.nesting = frame, path, nesting
		if fault := recover(); fault != nil {
			failed, ok := fault.(*failure)
			if !ok {
				panic(fault)
			}
			err = failed
		}
	}()
	return f(), nil
}

// check fails if there is an error. The first failure stands, since a built-in
// that called back into the rules only passes theirs along.
func (m *machine) check(err error) {
	if err == nil {
		return
	}
	if m.failure == nil {
		m.failure = &failure{cause: err}
		if m.frame != nil && m.frame.node != nil {
			m.failure.deepest = m.frame.node.Pos()
		}
		for f := m.frame; f != nil; f = f.caller {
			if !f.Module.IsLibrary && f.node != nil {
				m.failure.trace = append(m.failure.trace, step{f.node, f.Function})
			}
		}
	}
	panic(m.failure)
}

// must returns v unless there is an error.
func (m *machine) must(v starlark.Value, err error) starlark.Value {
	m.check(err)
	return v
}

func (m *machine) fail(format string, args ...any) starlark.Value {
	m.check(fmt.Errorf(format, args...))
	return nil
}

// userPosition returns the innermost position in a file of the user's.
func (m *machine) userPosition() tree.Position {
	for f := m.frame; f != nil; f = f.caller {
		if !f.Module.IsLibrary && f.node != nil {
			return f.node.Pos()
		}
	}
	return tree.Position{}
}

func (m *machine) watch() error {
	if err := m.ctx.Err(); err != nil {
		return err
	}
	return m.memory.check(m.ctx, m.run.Subject())
}

// enterLoop returns the counter of a loop that begins, or nil in the library. It must be left again.
func (m *machine) enterLoop(node tree.Node) *loop {
	if m.frame.Module.IsLibrary {
		return nil
	}
	l := &loop{at: node.Pos()}
	m.loops = append(m.loops, l)
	return l
}

func (m *machine) leaveLoop(l *loop) {
	if l != nil {
		m.loops = m.loops[:len(m.loops)-1]
	}
}

// pass counts a pass of a loop.
func (m *machine) pass(l *loop) {
	m.check(m.run.Work(1))
	if l == nil {
		return
	}
	l.passes++
	m.passes++
	if m.passes > m.maxPasses && m.isSpare {
		m.fail("the loop at %s does not end", m.busiestLoop())
	} else if m.passes > m.maxPasses {
		m.check(errUnfinished)
	}
}

// busiestLoop returns the place of the running loop that has made the most passes.
// That blames an endless loop, not a short one inside it.
func (m *machine) busiestLoop() string {
	return tree.Place(slices.MaxFunc(m.loops, func(a, b *loop) int { return a.passes - b.passes }).at)
}
