package montecarlo_test

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A coin is a model whose exact answers are written down: heads, with chance x, pays 10.
type coin struct {
	model.Model
	solved atomic.Int64
	fault  func(x float64) error
}

func newCoin() *coin { return &coin{Model: fight, fault: func(float64) error { return nil }} }

func sure(x float64) odds.Bounded { return odds.Bounded{Value: x, Low: x, High: x} }

// twoPoints returns a metric that is high with chance x, and otherwise 0.
func twoPoints(name string, kind model.Kind, high, x float64) odds.Metric {
	return odds.Metric{Name: name, Kind: kind, Present: 1, Mean: sure(high * x), Variance: high * high * x * (1 - x), Max: high,
		Points: []odds.Point{{Value: 0, Probability: 1 - x}, {Value: high, Probability: x}}}
}

func (c *coin) Solve(_ context.Context, q odds.Question) (*odds.Answer, error) {
	x := q.Values.Float("x")
	c.solved.Add(1)
	a := &odds.Answer{Metrics: []odds.Metric{
		twoPoints("pay", model.Number, 10, x),
		twoPoints("heads", model.Rate, 1, x),
		{Name: "face", Kind: model.Label, Present: 1, Labels: []odds.Label{{Text: "heads", Share: sure(x)}, {Text: "tails", Share: sure(1 - x)}}},
	}}
	for _, by := range q.By {
		a.Groups = append(a.Groups,
			odds.Group{By: by, Value: 0, Probability: 1 - x, Metrics: []odds.Metric{twoPoints("pay", model.Number, 10, 0)}},
			odds.Group{By: by, Value: 1, Probability: x, Metrics: []odds.Metric{twoPoints("pay", model.Number, 10, 1)}})
	}
	return a, c.fault(x)
}

func exactlyOverX(values ...any) montecarlo.Plan {
	plan := overX(1000, values...)
	plan.Exact = true
	return plan
}

func TestAnExactCellHasTheNamesOfASampledOne(t *testing.T) {
	plan := exactlyOverX(0.25)
	plan.By = []string{"heads"}
	r := run(t, newCoin(), plan, montecarlo.Options{})
	state, _ := r.Cells[0].AppendBinary(nil)
	saved := new(montecarlo.Cell)
	if err := saved.UnmarshalBinary(state); err != nil {
		t.Fatal(err)
	}
	for _, cell := range []*montecarlo.Cell{r.Cells[0], saved} {
		for name, want := range map[string]float64{"pay": 2.5, "heads": 0.25, "face=tails": 0.75, "pay|heads=true": 10, "pay|heads=false": 0} {
			if got := cell.Metric(name).Estimate(); got.Value != want || got.Low != want || got.High != want || !got.Exact {
				t.Errorf("%s is %+v, not exactly %v", name, got, want)
			}
		}
		pay := cell.Metric("pay")
		if got := pay.Quantiles(0.5, 0.75, 0.76); !slices.Equal(got, []float64{0, 0, 10}) || pay.SD() != math.Sqrt(18.75) {
			t.Errorf("pay has the quantiles %v and the sd %v", got, pay.SD())
		}
		if got := cell.Share("pay|heads=true", montecarlo.Split{}); got != 0.25 {
			t.Errorf("the split has a share of %v", got)
		}
	}
}

func TestAnExactRunSolvesOnlyItsNewCells(t *testing.T) {
	c := newCoin()
	first := run(t, c, exactlyOverX(0.1, 0.2), montecarlo.Options{})
	longer := run(t, c, exactlyOverX(0.1, 0.2, 0.3), montecarlo.Options{From: first})
	if c.solved.Load() != 3 || longer.Cells[2].Metric("heads").Mean() != 0.3 {
		t.Errorf("%d cells were solved, and the last has %v", c.solved.Load(), longer.Cells[2].Metric("heads").Mean())
	}
	_, err := montecarlo.Run(t.Context(), c, overX(1000, 0.1, 0.2), montecarlo.Options{From: first})
	if err == nil || !strings.Contains(err.Error(), "was exact, not sampled") {
		t.Errorf("sampling on from an exact result gives %v", err)
	}
}

func TestTheLowestRefusedCellIsReported(t *testing.T) {
	c := newCoin()
	c.fault = func(x float64) error {
		if x < 0.3 {
			return nil
		}
		return &odds.Refusal{At: "coin.py:3", Reason: "too many states", Advice: "sample it"}
	}
	for _, workers := range []int{1, 4} {
		_, err := montecarlo.Run(t.Context(), c, exactlyOverX(0.1, 0.2, 0.3, 0.4, 0.5), montecarlo.Options{Workers: workers})
		if _, refused := errors.AsType[*odds.Refusal](err); !refused || !strings.HasPrefix(err.Error(), "with x=0.3: coin.py:3") {
			t.Errorf("%d workers give %v", workers, err)
		}
	}
}

func TestAModelWithNoSolverIsNotSampledInstead(t *testing.T) {
	_, err := montecarlo.Run(t.Context(), fight, exactlyOverX(0.5), montecarlo.Options{})
	if _, bad := errors.AsType[*montecarlo.PlanError](err); !bad {
		t.Errorf("got %v", err)
	}
}
