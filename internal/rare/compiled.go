package rare

import (
	"fmt"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/ir"
)

// A compiled subject is played on the IR's evaluator. It follows each rolled number through the
// arithmetic that keeps its order, such as 100 × x + 5, to the comparisons that it takes part
// in. Each of those cuts the roll's results in two, and so is a fork whose odds the roll's law gives.
type compiled struct {
	Cell
	evaluator *ir.Evaluator
	rolls     *Rolls
	traces    []*trace // for each node
	cuts      []int64  // for each comparison, where it last cut a roll
	entered   bool     // false if the prologue traps
	reached   []bool   // the watched nodes that some trial has run
	places    []string // for each node, once it is needed
	dice      map[[2]float64]*law
}

// A Cell is a compiled cell.
type Cell struct {
	Program  *ir.Program // with closed branches
	Uniforms []float64
	Env      ir.Env
	Seed     uint64
	MaxSteps int
	// Read returns the metrics of the trial that an evaluator has just finished.
	Read func(*ir.Evaluator) map[string]Reading
}

// A trace says how a number follows from a roll: by one more operation on an earlier trace, or directly.
type trace struct {
	roll    *roll
	value   float64
	earlier *trace
	apply   func(x float64) float64
	length  int
}

const (
	// maxTrace is how many operations a roll is followed through.
	maxTrace = 12
	// maxListed is the most results of a roll that are each an outcome, where it picks from a table.
	maxListed = 1 << 15
)

// at returns what the number would be if the roll had its k-th result.
func (t *trace) at(k int64) float64 {
	if t.earlier == nil {
		return t.roll.value(k)
	}
	return t.apply(t.earlier.at(k))
}

// Compiled returns a compiled cell as a subject.
func Compiled(cell Cell) Subject {
	c := &compiled{
		Cell:      cell,
		evaluator: ir.NewEvaluator(cell.Program, cell.Env),
		traces:    make([]*trace, len(cell.Program.Nodes)),
		cuts:      make([]int64, len(cell.Program.Nodes)),
		reached:   make([]bool, len(cell.Program.Nodes)),
		places:    make([]string, len(cell.Program.Nodes)),
		dice:      map[[2]float64]*law{},
	}
	c.evaluator.Watch = c.watch
	c.evaluator.Watched = watched(cell.Program)
	c.evaluator.OnUnknownKey = func(int, float64, bool) {} // a key that is left out loses less than a trial would
	c.entered = c.evaluator.Enter(cell.Uniforms)
	return c
}

// keepsOrder lists the operations whose result only rises, or only falls, with each operand.
var keepsOrder = [math.MaxUint8 + 1]bool{
	ir.Add: true, ir.Sub: true, ir.Mul: true, ir.Div: true, ir.FloorMul: true, ir.FloorDiv: true, ir.Min: true, ir.Max: true,
	ir.Floor: true, ir.Ceil: true, ir.Trunc: true, ir.RoundEven: true, ir.Sqrt: true, ir.Exp: true, ir.Log: true, ir.PositiveZero: true,
}

func isJoin(op ir.Op) bool { return op == ir.Merge || op == ir.Select || op == ir.Result }

// decides reports whether an operation makes a choice from a number.
func decides(op ir.Op) bool {
	return op == ir.Less || op == ir.LessEq || op == ir.Equal || op == ir.Lookup || op == ir.Load || isExtreme(op)
}

func isExtreme(op ir.Op) bool { return op == ir.Min || op == ir.Max }

// watched marks the rolls, and the nodes on the way from a rolled number to a decision.
func watched(p *ir.Program) []bool {
	traced := make([]bool, len(p.Nodes))
	for v := range p.Nodes {
		n := &p.Nodes[v]
		if n.Op.IsRoll() {
			traced[v] = n.Op != ir.Expand && n.Type == ir.Number
		} else if keepsOrder[n.Op] || decides(n.Op) || isJoin(n.Op) && n.Type == ir.Number {
			p.EachInput(n, func(input ir.Value) {
				op := p.Nodes[input].Op
				traced[v] = traced[v] || traced[input] && (keepsOrder[op] || !decides(op))
			})
		}
	}
	marked := make([]bool, len(p.Nodes))
	for v := len(p.Nodes) - 1; v > 0; v-- {
		n := &p.Nodes[v]
		marked[v] = traced[v] && (marked[v] || decides(n.Op)) || n.Op == ir.Chance || n.Op == ir.Pick || n.Op == ir.Range || n.Op == ir.Dice
		if marked[v] && !n.Op.IsRoll() {
			p.EachInput(n, func(input ir.Value) { marked[input] = true })
		}
	}
	return marked
}

func (c *compiled) Play(trial Trial, onFork func(Fork)) Result {
	if !c.entered {
		return Result{Failed: true}
	}
	c.rolls = NewRolls(trial, onFork)
	c.evaluator.Work = 0
	clear(c.traces)
	ending, _ := c.evaluator.Play(c.Seed, trial.Number, c.MaxSteps)
	result := Result{Failed: ending == ir.Trapped, Streaks: c.rolls.Streaks(), Work: c.evaluator.Work + int64(len(c.traces)/16)}
	if ending == ir.Finished {
		result.Metrics = c.Read(c.evaluator)
	}
	return result
}

func (c *compiled) Explored() bool { return slices.Equal(c.reached, c.evaluator.Watched) }

func (c *compiled) watch(v ir.Value) {
	n := &c.Program.Nodes[v]
	c.evaluator.Work += 4
	c.reached[v] = true
	switch {
	case n.Op.IsRoll():
		c.traces[v] = c.roll(v, n)
	case isJoin(n.Op):
		c.traces[v] = c.join(v, n)
	case isExtreme(n.Op):
		less := ir.Node{Op: ir.Less, A: n.A, B: n.B}
		c.compare(v, &less)
		c.traces[v] = c.extend(v, n)
	case keepsOrder[n.Op]:
		c.traces[v] = c.extend(v, n)
	case n.Op == ir.Lookup:
		c.index(v, c.traceOf(n.A))
	case n.Op == ir.Load:
		c.index(v, c.traceOf(n.B))
	default:
		c.compare(v, n)
	}
}

// traceOf returns nil unless v now holds a number that follows from a roll.
func (c *compiled) traceOf(v ir.Value) *trace {
	if v > ir.None && c.traces[v] != nil && c.traces[v].value == c.evaluator.Get(v) {
		return c.traces[v]
	}
	return nil
}

func (c *compiled) place(v ir.Value) string {
	if c.places[v] == "" {
		at := c.Program.PlaceOf(v)
		c.places[v] = fmt.Sprintf("%s:%d", at.File, at.Line)
	}
	return c.places[v]
}

func (c *compiled) roll(v ir.Value, n *ir.Node) *trace {
	e := c.evaluator
	a, b := e.Get(n.A), e.Get(n.B)
	var l *law
	switch n.Op {
	case ir.Chance:
		holds := c.rolls.Chance(uint64(v), c.place(v), a, e.Get(v) != 0)
		e.Set(v, 0)
		if holds {
			e.Set(v, 1)
		}
	case ir.Pick:
		var totals []float64
		for _, total := range c.Program.Args[n.Args] {
			totals = append(totals, e.Get(total))
		}
		e.Work += int64(len(totals) / 2)
		e.Set(v, float64(c.rolls.Pick(uint64(v), c.place(v), totals, int(e.Get(v)))))
	case ir.Unit:
		l = unitLaw
	case ir.Normal:
		l = normalLaw
	case ir.Range, ir.WideRange:
		l = rangeLaw(a, b)
	case ir.Binomial:
		l = binomialLaw(a, b)
	case ir.Dice:
		if _, known := c.dice[[2]float64{a, b}]; !known {
			c.dice[[2]float64{a, b}] = diceLaw(a, b)
			e.Work += int64(min(a*a*b*b, maxDiceWork) / 8)
		}
		l = c.dice[[2]float64{a, b}]
	}
	if l == nil {
		return nil
	}
	made, value, forced := c.rolls.next(l, c.place(v))
	if forced {
		e.Set(v, value)
	}
	return &trace{roll: made, value: e.Get(v)}
}

// join passes on the trace of whichever operand was taken.
func (c *compiled) join(v ir.Value, n *ir.Node) *trace {
	operands := [...]ir.Value{n.A, n.B}
	if n.Op != ir.Result {
		operands = [...]ir.Value{n.C, n.C}
		if c.evaluator.Get(n.A) != 0 {
			operands = [...]ir.Value{n.B, n.B}
		}
	}
	for _, operand := range operands {
		if t := c.traceOf(operand); t != nil && t.value == c.evaluator.Get(v) {
			return t
		}
	}
	return nil
}

// variable returns the operand of n that is taken to vary, which is that of the later roll, and n as a function of it.
func (c *compiled) variable(n *ir.Node) (*trace, func(x float64) float64) {
	first, second := c.traceOf(n.A), c.traceOf(n.B)
	a := c.evaluator.Get(n.A)
	b := c.evaluator.Get(n.B)
	eval := n.Op.Eval()
	switch {
	case first != nil && second != nil && first.roll == second.roll:
		return nil, nil
	case second != nil && (first == nil || first.roll.number < second.roll.number):
		return second, func(x float64) float64 { return eval(a, x) }
	}
	return first, func(x float64) float64 { return eval(x, b) }
}

func (c *compiled) extend(v ir.Value, n *ir.Node) *trace {
	t, apply := c.variable(n)
	if t == nil || t.length == maxTrace {
		return nil
	}
	isDivisor := (n.Op == ir.Div || n.Op == ir.FloorDiv) && t == c.traceOf(n.B)
	if isDivisor && math.Signbit(t.at(t.roll.from)) != math.Signbit(t.at(t.roll.to-1)) {
		return nil // the order breaks at 0
	}
	return &trace{t.roll, c.evaluator.Get(v), t, apply, t.length + 1}
}

// index notes that a roll picks one of many items.
func (c *compiled) index(v ir.Value, t *trace) {
	if t == nil {
		return
	}
	if results := t.roll.to - t.roll.from; 1/MaxChance < results && results <= maxListed {
		c.rolls.forkEach(t.roll, uint64(v))
		t.roll.from = t.roll.to - 1 // whatever else is read with it tells nothing new
	}
}

// compare reports the sides of a comparison as forks, and keeps the roll to the side that it took.
func (c *compiled) compare(v ir.Value, n *ir.Node) {
	t, holds := c.variable(n)
	if t == nil {
		return
	}
	made, site := t.roll, uint64(v)
	// cut returns the first result from which a test of the number differs from what it is at first.
	cut := func(test func(x float64) bool) int64 {
		atFirst := test(t.at(made.from))
		differs := func(k int64) bool {
			c.evaluator.Work += int64(1 + t.length)
			return test(t.at(k)) != atFirst
		}
		if !differs(made.to - 1) {
			return made.to
		}
		// Most thresholds are constants, and then the cut is where it was before.
		if last := c.cuts[v]; made.from < last && last < made.to && differs(last) && !differs(last-1) {
			return last
		}
		c.cuts[v] = firstWhere(made.from, made.to-1, differs)
		return c.cuts[v]
	}
	taken := holds(t.value)
	if n.Op != ir.Equal {
		at := cut(func(x float64) bool { return holds(x) != 0 })
		if at == made.to {
			return
		}
		c.rolls.fork(made, ForkName{site, 0}, made.from, at)
		c.rolls.fork(made, ForkName{site, 1}, at, made.to)
		if holds(t.at(made.from)) == taken {
			made.to = at
		} else {
			made.from = at
		}
		return
	}
	wanted := c.evaluator.Get(n.B)
	if t == c.traceOf(n.B) {
		wanted = c.evaluator.Get(n.A)
	}
	// The equal results lie between those that fall short and those that pass it.
	rising := t.at(made.from) <= t.at(made.to-1)
	bound := func(orEqual bool) int64 {
		isBefore := func(x float64) bool { return x == wanted && orEqual || x != wanted && x < wanted == rising }
		if !isBefore(t.at(made.from)) {
			return made.from
		}
		return cut(isBefore)
	}
	from, to := bound(false), bound(true)
	if from == to {
		return
	}
	c.rolls.fork(made, ForkName{site, 0}, from, to)
	if made.mass(from, to) > made.mass(made.from, made.to)/2 { // as in "binomial(n, p) == 0"
		c.rolls.fork(made, ForkName{site, 1}, made.from, from)
		c.rolls.fork(made, ForkName{site, 2}, to, made.to)
	}
	if taken != 0 {
		made.from, made.to = from, to
	}
}
