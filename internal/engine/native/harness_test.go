package native

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/ir"
)

// everyShape lists all that this processor can run.
func everyShape(t *testing.T, a *analysis) []shape {
	t.Helper()
	backEnds := Available()
	if len(backEnds) == 0 {
		t.Skip("this processor has no back end")
	}
	if runtime.GOARCH == "amd64" {
		backEnds = append(backEnds, scalarSSE4)
	}
	return a.shapes(backEnds)
}

// machineIn returns a machine that has loaded a program, and will play it in one shape alone.
func machineIn(t *testing.T, a *analysis, s shape) *Machine {
	t.Helper()
	var pinned func(a analysis) (*Program, error)
	pinned = func(a analysis) (*Program, error) {
		c, err := generate(&a, s, nil, false)
		p := &Program{analysis: &a}
		p.best.Store(c)
		exact := a
		exact.isExact = true
		p.exact = func() (*Program, error) { return pinned(exact) }
		return p, err
	}
	p, err := pinned(*a)
	if err != nil {
		t.Fatal(err)
	}
	m := new(Machine)
	m.Load(p, nil)
	return m
}

func batchFor(p *ir.Program, count int) lanes.Batch {
	batch := lanes.Batch{Seed: 11, First: 3, Count: count}
	for _, out := range p.Outputs {
		if out.IsList {
			batch.Outputs, batch.Lists = append(batch.Outputs, nil), append(batch.Lists, new(lanes.List))
		} else {
			batch.Outputs, batch.Lists = append(batch.Outputs, make([]float64, count)), append(batch.Lists, nil)
		}
	}
	return batch
}

// line spells a trial's numbers. Which NaN arithmetic gives is unspecified.
func line(ending ir.Ending, numbers []float64) string {
	if ending != ir.Finished {
		return [...]string{ir.Trapped: "trapped", ir.Unfinished: "unfinished"}[ending]
	}
	return fmt.Sprint(numbers)
}

func linesOf(batch lanes.Batch, found lanes.Exceptions) (lines []string) {
	for k := range batch.Count {
		ending, numbers := ir.Finished, []float64(nil)
		if slices.Contains(found.Trapped, k) {
			ending = ir.Trapped
		} else if slices.Contains(found.Unfinished, k) {
			ending = ir.Unfinished
		}
		for i, out := range batch.Outputs {
			if out != nil {
				numbers = append(numbers, out[k])
			} else {
				numbers = append(numbers, batch.Lists[i].Items(k)...)
			}
		}
		lines = append(lines, line(ending, numbers))
	}
	return lines
}

// evaluated plays a batch on the evaluator, which defines the IR.
func evaluated(p *ir.Program, batch lanes.Batch, maxSteps int) (lines []string) {
	e := ir.NewEvaluator(p, nil)
	for k := range batch.Count {
		ending, _ := e.Play(batch.Seed, batch.First+int64(k), maxSteps)
		var numbers []float64
		for _, out := range p.Outputs {
			if !out.IsList {
				numbers = append(numbers, e.Get(out.Value))
			} else if ending == ir.Finished {
				numbers = append(numbers, e.Items(out)...)
			}
		}
		lines = append(lines, line(ending, numbers))
	}
	return lines
}

// requireSame holds every shape against the evaluator, and returns what that gives.
func requireSame(t *testing.T, p *ir.Program, count, maxSteps int) []string {
	t.Helper()
	p = ir.Run(p, ir.DropDead)
	want := evaluated(p, batchFor(p, count), maxSteps)
	a := analyse(p, maxSteps)
	for _, s := range everyShape(t, a) {
		batch := batchFor(p, count)
		found, err := machineIn(t, a, s).Run(t.Context(), batch)
		if err != nil {
			t.Fatal(err)
		}
		for k, got := range linesOf(batch, found) {
			if got != want[k] {
				t.Fatalf("%+v: trial %d gives\n\t%.400s\nbut the evaluator gives\n\t%.400s", s, k, got, want[k])
			}
		}
	}
	return want
}

// A script builds a program's nodes.
type script struct{ *ir.Builder }

func newScript() script { return script{ir.NewBuilder()} }

func (s script) finish(values ...ir.Value) *ir.Program {
	var outputs []ir.Output
	for _, v := range values {
		outputs = append(outputs, ir.Output{Value: v})
	}
	return s.Finish(outputs...)
}

func (s script) between(guard ir.Value, first, count float64) ir.Value {
	return s.Roll(ir.Range, guard, s.Stream(9), s.Constant(first), s.Constant(count))
}

func (s script) oneOf(numbers ...float64) ir.Value {
	return s.Lookup(ir.Root, s.between(ir.Root, 0, float64(len(numbers))), ir.Table{Entries: numbers})
}

func (s script) asNumber(truth ir.Value) ir.Value {
	return s.Merge(truth, s.Constant(1), s.Constant(0))
}

// times makes a loop of at least one pass, and returns how many it made.
func (s script) times(count ir.Value, body func(active, pass ir.Value)) ir.Value {
	active := s.Loop(ir.Root)
	pass := s.Carry(s.Constant(0))
	body(active, pass)
	next := s.Merge(active, s.Binary(ir.Add, pass, s.Constant(1)), pass)
	s.Next(pass, next)
	s.EndLoop(s.And(active, s.Binary(ir.Less, next, count)))
	return s.Last(pass)
}

// endless returns a program that counts its passes for ever.
func endless() *ir.Program {
	s := newScript()
	return s.finish(s.times(s.Constant(math.Inf(1)), func(active, _ ir.Value) { s.Tick(active) }))
}

// coinTosses returns a program whose trials differ in length, and of which one in fifty is trapped.
func coinTosses() *ir.Program {
	s := newScript()
	s.Trap(s.Roll(ir.Chance, ir.Root, s.Stream(1), s.Constant(0.02)))
	return s.finish(s.times(s.between(ir.Root, 1, 40), func(active, _ ir.Value) {
		s.Tick(s.Roll(ir.Chance, active, s.Stream(2), s.Constant(0.5)))
	}))
}
