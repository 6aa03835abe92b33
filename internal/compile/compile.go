package compile

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/lang/builtins"
)

// Limits on one compilation.
const (
	maxWork       = 10_000_000 // expressions and statements, over all its rounds
	maxNodes      = 1_000_000
	maxTupleParts = 200_000
)

// A Request is one cell of a model.
type Request struct {
	Trial  *starlark.Function
	Params starlark.Value
	Limit  lanes.Limit
	// ValidName reports whether a metric may have this name, within the groups of prefix.
	ValidName func(prefix, name string) bool
	// Cautious makes slower code that traps fewer large numbers and unforeseen keys.
	Cautious bool
	// OnTrap, if set, makes slow code that reports the line at which each lane is trapped.
	OnTrap func(at syntax.Position)
}

// A Program is a compiled cell. Only one machine may run it at a time.
type Program struct {
	*lanes.Program
	Metrics []Metric
	things  *things
}

// A Refusal says why rules cannot be compiled.
type Refusal struct {
	At             syntax.Position
	Reason, Advice string
}

func (r *Refusal) Error() string {
	return fmt.Sprintf("%s:%d: %s (%s)", r.At.Filename(), r.At.Line, r.Reason, r.Advice)
}

// A Compiler compiles one model's cells, on one goroutine.
type Compiler struct {
	sources *Sources
	builder *lanes.Builder
	hints   hints
}

// Hints are what earlier attempts found out. They change a program's speed, never its results.
type hints struct {
	onHeap map[siteKey]bool
	rolled map[loopKey]bool
	// patient widens the ranges of ints in small steps, since some are keys and must be gone through.
	patient bool
}

// NewCompiler returns a compiler for the rules in sources.
func NewCompiler(sources *Sources) *Compiler {
	return &Compiler{sources, lanes.NewBuilder(), hints{onHeap: map[siteKey]bool{}, rolled: map[loopKey]bool{}}}
}

// A toolkit is what all compilations share.
type toolkit struct {
	natives map[string]native
	lib     *library
}

var (
	shared     toolkit
	sharedErr  error
	sharedOnce sync.Once
)

// A compiler is the state of one compilation.
type compiler struct {
	place
	*things
	toolkit
	hints     *hints
	sources   *Sources
	request   Request
	ctx       context.Context
	b         *lanes.Builder
	reach     *reach
	maxPasses int // of any loop, in a trial that finishes

	sites   map[siteKey]*site
	objects []*object // those in columns, oldest first
	changes []change
	outputs []*output
	serial  int // orders slots, objects and marks by age
	marked  int // the serial of the latest mark
	pushes  int
	nesting int

	work, nextLook int
	round          int
	outdated       bool // a class has changed since it was read
	failing        bool
	abandoned      error
}

var (
	errRestart = errors.New("compile: start again")
	errForget  = errors.New("compile: start again, with no facts about the heap")
)

// Compile compiles a cell. If the rules are beyond it, the error is a *Refusal.
func (k *Compiler) Compile(ctx context.Context, request Request) (*Program, error) {
	sharedOnce.Do(func() {
		shared.natives = newNatives()
		shared.lib, sharedErr = loadLibrary(slices.Collect(maps.Keys(primitives())))
	})
	if sharedErr != nil {
		return nil, sharedErr
	}
	c := &compiler{
		things: newThings(), toolkit: shared, hints: &k.hints, sources: k.sources, request: request, ctx: ctx,
		b: k.builder, reach: &shortReach, sites: map[siteKey]*site{},
		// A built-in's own loop counts no passes, but has no more than the longest list has items.
		maxPasses: max(request.Limit.Steps, builtins.MaxItems),
	}
	if request.Cautious {
		c.reach = &longReach
	}
	for {
		program, err := c.attempt()
		if errors.Is(err, errForget) {
			return k.Compile(ctx, request)
		} else if !errors.Is(err, errRestart) {
			return program, err
		}
	}
}

func (c *compiler) attempt() (program *Program, err error) {
	c.reset()
	defer func() {
		if fault := recover(); c.abandoned != nil {
			err = c.abandoned
		} else if fault != nil {
			// The interpreter can still give the right answer.
			err = c.refusal(fmt.Sprintf("a fault in the compiler (%v)", fault), "please report it")
		}
	}()
	c.under(c.at, func() {
		c.report(c.call(c.request.Trial, arguments{positional: []value{c.request.Params}}))
	})
	if c.outdated {
		if c.round++; c.round > maxRounds {
			c.refuse("what the trial's lists and states can hold keeps growing", "keep fewer kinds of value in them")
		}
		return nil, errRestart
	}
	c.checkLimits()
	program = &Program{things: c.things}
	program.Program, err = c.b.Assemble(c.finishOutputs(program), c.request.Limit)
	return program, err
}

func (c *compiler) reset() {
	c.b.Reset()
	c.undo(mark{changes: len(c.changes)})
	for _, s := range c.sites {
		if s.class != nil {
			clear(s.class.read)
		}
	}
	root := &path{mask: lanes.Root}
	c.place = place{at: root, region: root, frame: &frame{library: true}}
	c.changes, c.outputs, c.marked, c.nesting, c.outdated, c.abandoned = c.changes[:0], nil, 0, 0, false, nil
}

// abandon unwinds the whole attempt.
func (c *compiler) abandon(why error) {
	c.abandoned = why
	panic(why)
}

func (c *compiler) position() syntax.Position {
	if c.line == nil {
		return c.request.Trial.Position()
	}
	return syntax.Start(c.line)
}

func (c *compiler) refusal(reason, advice string) error {
	return &Refusal{c.position(), reason, advice}
}

func (c *compiler) refuse(reason, advice string) { c.abandon(c.refusal(reason, advice)) }

// spend counts work against the limits.
func (c *compiler) spend(work int) {
	if c.work += work; c.work >= c.nextLook {
		c.checkLimits()
	}
}

func (c *compiler) checkLimits() {
	c.nextLook = c.work + 4096
	if err := c.ctx.Err(); err != nil {
		c.abandon(err)
	}
	if c.work > maxWork || c.b.Len() > maxNodes || c.full() {
		c.refuse("the trial is too large with its calls and short loops written out", "call large functions from fewer places")
	}
}

// spendOn counts the size of a constant that was just made.
func (c *compiler) spendOn(v starlark.Value) {
	if tuple, ok := v.(starlark.Tuple); ok {
		left := partsLeft(tuple, maxTupleParts)
		if c.spend(maxTupleParts - left); left < 0 {
			c.refuse("this tuple has too many parts", "use a list")
		}
	} else if v != nil && v.Type() != string(rangeKind) {
		c.spend(max(0, starlark.Len(v)) / 4)
	}
}

// partsLeft takes a tuple's parts from a budget. Shared ones count each time, as they do in hashing it.
func partsLeft(tuple starlark.Tuple, budget int) int {
	budget -= len(tuple)
	for _, item := range tuple {
		if inner, ok := item.(starlark.Tuple); ok && budget >= 0 {
			budget = partsLeft(inner, budget)
		}
	}
	return budget
}

func (c *compiler) trap(m lanes.Value) {
	if c.request.OnTrap == nil || m == lanes.NoLanes {
		c.b.Trap(m)
		return
	}
	c.b.Call(m, c.traced(lanes.Func{MayFail: true, Apply: func([]float64) (float64, bool) { return 0, false }}))
}

// check traps the lanes of m in which col is NaN or outside lo..hi.
func (c *compiler) check(m, col lanes.Value, lo, hi float64) {
	if c.request.OnTrap == nil {
		c.b.Check(m, col, lo, hi)
		return
	}
	inside := func(args []float64) (float64, bool) { return math.NaN(), lo <= args[0] && args[0] <= hi }
	c.b.Call(m, c.traced(lanes.Func{MayFail: true, Apply: inside}), col)
}

func (c *compiler) callPerLane(f lanes.Func, args ...lanes.Value) lanes.Value {
	return c.b.Call(c.at.mask, c.traced(f), args...)
}

func (c *compiler) traced(f lanes.Func) lanes.Func {
	if onTrap, at, apply := c.request.OnTrap, c.position(), f.Apply; onTrap != nil {
		f.Apply = func(args []float64) (float64, bool) {
			result, ok := apply(args)
			if !ok {
				onTrap(at)
			}
			return result, ok
		}
	}
	return f
}
