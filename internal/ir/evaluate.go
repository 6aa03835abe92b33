package ir

import (
	"math"
	"sort"

	"github.com/swingset/swingset/distributions"
)

// An Evaluator plays a program one trial at a time, on one goroutine. It is plain
// and slow. It defines what a program means, runs prologues for the engines, and
// lets its owner watch a trial or change its luck.
type Evaluator struct {
	// Watch, if set, is called after each node of the body that Watched marks, unless its guard is false.
	Watch   func(v Value)
	Watched []bool
	// OnUnknownKey, if set, is told of an UnknownKey node, which then does not trap.
	OnUnknownKey func(site int, key float64, isInt bool)
	// Work counts the nodes that have been run.
	Work int64

	program *Program
	env     Env
	values  []float64 // the constants, last first, and then the nodes
	partner []Value   // each If's end, and each EndLoop's beginning
	funcs   []Apply
	streams []distributions.Stream // Expanded first
	heap    heap
	steps   int
	scratch []float64
}

// An Ending says how a trial ended.
type Ending uint8

// The endings.
const (
	Finished Ending = iota
	Trapped
	Unfinished // it passed the step limit
)

// NewEvaluator returns an evaluator of p.
func NewEvaluator(p *Program, env Env) *Evaluator {
	e := &Evaluator{
		program: p,
		env:     env,
		values:  make([]float64, len(p.Constants)+len(p.Nodes)),
		funcs:   make([]Apply, len(p.Funcs)),
		streams: make([]distributions.Stream, len(p.Streams)+1),
	}
	for i, x := range p.Constants {
		e.Set(Value(-i-1), x)
	}
	e.Set(Root, 1)
	return e
}

// Get returns a value as it now stands: 0 or 1 for a Bool.
func (e *Evaluator) Get(v Value) float64 { return e.values[len(e.program.Constants)+int(v)] }

// Set changes a value.
func (e *Evaluator) Set(v Value, x float64) { e.values[len(e.program.Constants)+int(v)] = x }

func (e *Evaluator) holds(v Value) bool { return e.Get(v) != 0 }

// Enter takes up the cell that has the given uniforms, and runs the prologue.
// It reports false if that traps, and with it every trial of the cell.
func (e *Evaluator) Enter(uniforms []float64) bool {
	for v := Root + 1; int(v) < len(e.program.Nodes); v++ {
		n := &e.program.Nodes[v]
		switch {
		case n.Op == Uniform:
			e.Set(v, uniforms[n.Aux])
		case v >= e.program.Body && e.program.Body > Root+1:
			return true // the uniforms have been hoisted, so there are no more
		case v < e.program.Body && !e.step(v, n):
			return false
		}
	}
	return true
}

// Play plays one trial of the cell, and returns how it ended and at which node. Get then reads its outputs.
func (e *Evaluator) Play(seed uint64, trial int64, maxSteps int) (Ending, Value) {
	if e.partner == nil {
		e.partner = e.program.partners()
	}
	root := distributions.NewStream(seed, trial)
	for i, key := range e.program.Streams {
		e.streams[i+1] = root.Branch(key)
	}
	e.heap.reset()
	e.steps = 0
	end := Value(len(e.program.Nodes))
	for v := e.program.Body; v < end; v++ {
		n := &e.program.Nodes[v]
		e.Work++
		switch {
		case n.Op == If && e.program.Closed && !e.holds(n.Guard):
			v = e.skipBranch(v)
		case n.Op == EndLoop && e.steps > maxSteps:
			return Unfinished, v
		case n.Op == EndLoop:
			v = e.endPass(v)
		case !e.step(v, n):
			return Trapped, v
		case e.Watch != nil && e.Watched[v] && (n.Guard == None || e.holds(n.Guard)):
			e.Watch(v)
		}
	}
	if e.steps > maxSteps {
		return Unfinished, end - 1
	}
	return Finished, end - 1
}

func (p *Program) partners() []Value {
	partner := make([]Value, len(p.Nodes))
	var open []Value
	for i := range p.Nodes {
		switch v := Value(i); p.Nodes[i].Op {
		case If, Loop:
			open = append(open, v)
		case EndIf, EndLoop:
			begin := open[len(open)-1]
			open = open[:len(open)-1]
			partner[begin], partner[v] = v, begin
		}
	}
	return partner
}

// skipBranch sets the results of a branch that is not taken, and returns the last of its nodes.
func (e *Evaluator) skipBranch(begin Value) Value {
	nodes, v := e.program.Nodes, e.partner[begin]
	for int(v)+1 < len(nodes) && nodes[v+1].Op == Result {
		v++
		e.Set(v, e.Get(nodes[v].B))
		e.Work++
		if e.Watch != nil && e.Watched[v] {
			e.Watch(v)
		}
	}
	return v
}

// endPass moves a loop's variables on, all at once. It returns the node after which the trial goes on.
func (e *Evaluator) endPass(end Value) Value {
	nodes, active := e.program.Nodes, e.partner[end]+1
	next := e.scratch[:0]
	for v := active; nodes[v].Op == Carry; v++ {
		next = append(next, e.Get(nodes[v].B))
	}
	for i, x := range next {
		e.Set(active+Value(i), x)
	}
	e.scratch = next
	if e.holds(active) {
		return active + Value(len(next)-1)
	}
	return end
}

// step runs a node that jumps nowhere, and reports false if it traps.
func (e *Evaluator) step(v Value, n *Node) bool {
	if n.Guard != None && !e.holds(n.Guard) {
		e.Set(v, 0)
		return true
	}
	a, b, c := e.Get(n.A), e.Get(n.B), e.Get(n.C)
	if eval := n.Op.Eval(); eval != nil {
		e.Set(v, eval(a, b))
		return true
	}
	result, ok := 0.0, true
	switch n.Op {
	case Uniform:
		return true
	case Merge, Select:
		result = either(a != 0, b, c)
	case Result, Carry, Last:
		result = a
	case Trap:
		ok = false
	case Check:
		ok = b <= a && a <= c
	case UnknownKey:
		ok = e.OnUnknownKey != nil
		if ok {
			e.OnUnknownKey(int(n.Aux), a, b != 0)
		}
	case Tick:
		e.steps += int(n.Aux)
	case Lookup:
		result = e.program.Tables[n.Aux].At(a)
	case Call:
		result, ok = e.call(n)
	case Nop, If, EndIf, Loop:
	default:
		if n.Op.IsRoll() {
			result = e.roll(n, a, b)
		} else {
			result, ok = e.useHeap(n, a, b, c)
		}
	}
	e.Set(v, result)
	return ok
}

func (e *Evaluator) args(n *Node) []float64 {
	e.scratch = e.scratch[:0]
	for _, arg := range e.program.Args[n.Args] {
		e.scratch = append(e.scratch, e.Get(arg))
	}
	return e.scratch
}

func (e *Evaluator) call(n *Node) (float64, bool) {
	if e.funcs[n.Aux] == nil {
		e.funcs[n.Aux] = e.program.Funcs[n.Aux].Bind(e.env)
	}
	return e.funcs[n.Aux](e.args(n))
}

func (e *Evaluator) stream(s Stream) *distributions.Stream { return &e.streams[s-Expanded] }

func (e *Evaluator) roll(n *Node, a, b float64) float64 {
	s := e.stream(Stream(n.Aux))
	switch n.Op {
	case Unit:
		return s.Float64()
	case Chance:
		return truth(s.Chance(a))
	case Range, WideRange:
		return a + float64(s.Int(0, int(b)-1))
	case Dice:
		e.Work += int64(a)
		return float64(s.Dice(int(a), int(b)))
	case Pick:
		totals := e.program.Args[n.Args]
		last := len(totals) - 1
		target := s.Float64() * e.Get(totals[last])
		return float64(sort.Search(last, func(i int) bool { return e.Get(totals[i]) > target }))
	case Normal:
		return s.Normal(0, 1)
	case Binomial:
		return float64(s.Binomial(int(a), b))
	}
	bits := s.Uint64()
	e.stream(Expanded).Seed(bits)
	return math.Float64frombits(bits)
}
