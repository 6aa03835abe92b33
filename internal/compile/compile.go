package compile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/swingset/swingset/internal/compile/orders"
	"github.com/swingset/swingset/internal/compile/ranges"
	"github.com/swingset/swingset/internal/compile/shapes"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/builtins"
	"github.com/swingset/swingset/internal/lang/interp"
)

// Limits on one compilation.
const (
	maxWork       = 10_000_000 // expressions and statements, over all its rounds
	maxNodes      = 1_000_000
	maxTupleParts = 200_000
)

// A Request asks for the program of a cell, and of those that differ from it only in their uniforms.
type Request struct {
	Trial  *interp.Function
	Params *builtins.Record
	// OpenCells, if not nil, has the value of each [builtins.OpenCell], under the name that its uniform would have.
	OpenCells *builtins.Record
	Uniforms  []Uniform
	MaxSteps  int
	// ValidName reports whether a metric may have this name, within the groups of prefix.
	ValidName func(prefix, name string) bool
	// Cautious makes slower code that traps fewer large numbers and unforeseen keys.
	Cautious bool
	// Solving asks for a program for the exact solver, which no engine can play: see solving.go.
	Solving bool
	// Keys lists keys that trials have been seen to give dicts and sets, beyond those that can be foreseen.
	Keys map[KeySite][]starlark.Value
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
	// What suits a program with uniforms may slow one without, so each kind has its own hints.
	plain, withUniforms, withChoices hints
}

// Hints are what earlier attempts found out. They change a program's speed, never its results.
type hints struct {
	onHeap map[siteKey]bool
	// united leads from a class of lists to one that stands for it too.
	united       map[siteKey]siteKey
	runtimeLoops map[loopKey]bool
	// changingLoops marks the loops whose list changes its length while they go through it.
	changingLoops map[loopKey]bool
	// listed marks the dicts and sets whose keys cannot be foreseen.
	listed map[siteKey]bool
	// boxed marks the variables that live on the heap, because a function there has captured them.
	boxed map[variableKey]bool
	// uses says which parameters are better specialised on than left as uniforms.
	uses map[string]parameterUse
	// stepwise widens the ranges of ints in small steps, since some are keys and must be gone through.
	stepwise bool
	// For the solver, keepsOrder takes no list as a multiset, and ranked marks the dicts whose keys' order is read.
	keepsOrder bool
	ranked     map[siteKey]bool
	// wholeLists marks the metrics that some trials report as a list on the heap, and so for the solver all must.
	wholeLists map[string]bool
}

func newHints() hints {
	return hints{
		onHeap:        map[siteKey]bool{},
		united:        map[siteKey]siteKey{},
		runtimeLoops:  map[loopKey]bool{},
		changingLoops: map[loopKey]bool{},
		ranked:        map[siteKey]bool{},
		wholeLists:    map[string]bool{},
		listed:        map[siteKey]bool{},
		boxed:         map[variableKey]bool{},
		uses:          map[string]parameterUse{},
	}
}

// NewCompiler returns a compiler that has learnt nothing yet.
func NewCompiler() *Compiler {
	return &Compiler{newHints(), newHints(), newHints()}
}

// A toolkit is what all compilations share.
type toolkit struct {
	natives map[string]native
	forms   starlark.StringDict // the built-ins written in Starlark
	core    starlark.StringDict // every function of the table
}

var (
	shared     toolkit
	sharedOnce sync.Once
)

// A compiler is the state of one compilation.
type compiler struct {
	place
	*symbolTable
	toolkit
	hints     *hints
	request   Request
	ctx       context.Context
	b         *ir.Builder
	limits    *ranges.Limits
	run       *builtins.Run // for working on constants
	maxPasses int           // of any loop, in a trial that finishes

	uniforms    []Uniform // those of the request that are still uniforms, by their numbers in the program
	openCells   []value   // by their indexes
	cellsRead   []bool    // likewise
	keySites    []KeySite // by their numbers in the program
	sites       map[siteKey]*site
	fields      map[[2]int]int32 // the IR's number for each class's id and cell
	objects     []*object        // those in columns, oldest first
	changes     []change
	outputs     outputs
	orders      orders.Finder
	watched     int  // the serial at which an expression began that must be harmless, or 0
	unrollsMore bool // for the solver, once there is a deck or a timeline in columns
	hashes      hashWatch
	equalities  [2]equalities // for each dialect
	serial      int           // orders slots, objects and marks by age
	marked      int           // the serial of the latest mark
	pushes      int           // counts the items added to collections
	newNames    int           // counts the strings that have become keys
	nesting     int

	work, nextCheck int
	round           int
	outdated        bool // a class has changed since it was read
	regrouped       bool // the hints have changed which lists share a class
	failing         bool
	abandoned       error
}

var (
	errRestart = errors.New("compile: start again")
	errForget  = errors.New("compile: start again, with no facts about the heap")
)

// Compile answers a request. If the rules are beyond it, the error is a *Refusal.
func (k *Compiler) Compile(ctx context.Context, request Request) (*Program, error) {
	sharedOnce.Do(func() {
		shared.natives = newNatives()
		shared.forms = loadForms(shared.natives)
		shared.core = builtins.Core()
	})
	c := &compiler{
		symbolTable: newSymbolTable(),
		toolkit:     shared,
		hints:       &k.plain,
		request:     request,
		ctx:         ctx,
		limits:      &ranges.Tight,
		sites:       map[siteKey]*site{},
		fields:      map[[2]int]int32{},
		// A built-in's own loop counts no passes, but has no more than the longest list has items.
		maxPasses: max(request.MaxSteps, builtins.MaxItems),
	}
	general := &k.withUniforms
	if slices.ContainsFunc(request.Uniforms, Uniform.IsChoice) {
		general = &k.withChoices
	}
	c.request.Uniforms = slices.DeleteFunc(slices.Clone(request.Uniforms), general.specialisesOn)
	if len(c.request.Uniforms) > 0 {
		c.hints = general
	}
	if request.Cautious {
		c.limits = &ranges.Loose
	}
	for {
		program, err := c.attempt()
		switch {
		case errors.Is(err, errForget):
			return k.Compile(ctx, request)
		case !errors.Is(err, errRestart):
			return program, err
		}
	}
}

func (c *compiler) attempt() (program *Program, err error) {
	c.reset()
	defer func() {
		fault := recover()
		if c.abandoned != nil {
			err = c.abandoned
		} else if fault != nil {
			// The interpreter can still give the right answer.
			err = c.refusal(fmt.Sprintf("a fault in the compiler (%v)", fault), "please report it")
		}
	}()
	c.under(c.at, func() {
		params := c.parameters("", c.request.Params)
		c.declareOpenCells()
		c.report(c.call(c.request.Trial, arguments{positional: []value{params}}))
	})
	if c.regrouped {
		return nil, errForget
	}
	if c.outdated {
		c.round++
		if c.round > maxRounds {
			c.refuse("what the trial's lists and states can hold keeps growing", "keep fewer kinds of value in them")
		}
		return nil, errRestart
	}
	c.checkLimits()
	return c.finish()
}

func (c *compiler) reset() {
	c.b = ir.NewBuilder()
	c.undo(mark{changes: len(c.changes)})
	for _, s := range c.sites {
		if s.class != nil {
			clear(s.class.read)
		}
	}
	root := &path{mask: ir.Root}
	c.place = place{at: root, region: root, frame: &frame{library: true}}
	c.moveTo(c.request.Trial.Code.At)
	c.uniforms, c.keySites, c.outputs = nil, nil, outputs{}
	c.changes, c.marked, c.nesting = c.changes[:0], 0, 0
	c.outdated, c.abandoned = false, nil
	c.hashes = newHashWatch()
}

// abandon unwinds the whole attempt.
func (c *compiler) abandon(why error) {
	c.abandoned = why
	panic(why)
}

// moveTo sets the line of the user's that refusals name and that nodes come from.
func (c *compiler) moveTo(line syntax.Position) {
	c.line = line
	c.b.At(ir.Place{File: line.Filename(), Line: line.Line})
}

// returnTo goes back to an earlier place.
func (c *compiler) returnTo(earlier place) {
	c.place = earlier
	c.moveTo(earlier.line)
}

func (c *compiler) refusal(reason, advice string) error { return &Refusal{c.line, reason, advice} }

func (c *compiler) refuse(reason, advice string) { c.abandon(c.refusal(reason, advice)) }

// spend counts work against the limits.
func (c *compiler) spend(work int) {
	c.work += work
	if c.work >= c.nextCheck {
		c.checkLimits()
	}
}

func (c *compiler) checkLimits() {
	c.nextCheck = c.work + 4096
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
		c.spend(maxTupleParts - left)
		if left < 0 {
			c.refuse("this tuple has too many parts", "use a list")
		}
	} else if v != nil && v.Type() != string(shapes.Range) {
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
