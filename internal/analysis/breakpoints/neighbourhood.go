package breakpoints

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/odds"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Neighbourhood is a metric at a parameter's present value and at a step to
// either side, or to the one side that the parameter's range allows.
type Neighbourhood struct {
	Metric    montecarlo.Metric
	Parameter string
	Whole     bool  // the parameter takes only whole values
	Trials    int64 // for each value

	X         []float64 // rising
	Summaries []*distributions.Summary
}

func (n Neighbourhood) curve() *curve {
	c := &curve{metric: n.Metric.Name, rate: analysis.IsRate(n.Metric.Kind), parameter: n.Parameter, trials: n.Trials, whole: n.Whole, size: DefaultSize}
	for i, x := range n.X {
		c.insert(x, n.Summaries[i], analysis.MeanOf(n.Summaries[i], c.rate))
	}
	return c
}

// Points returns the metric at each value.
func (n Neighbourhood) Points() []answer.Point { return n.curve().points() }

// Bends reports whether the slopes on the two sides clearly differ, allowing for that many such tests.
func (n Neighbourhood) Bends(tests int) bool {
	c := n.curve()
	if len(c.x) < 3 || c.at[0].Batches < 2 {
		return false
	}
	z := analysis.Critical(breakpointRisk/float64(tests), c.at[0].Batches-1)
	below, above := segment{0, 1}, segment{1, 2}
	steeper := max(math.Abs(c.slopeEstimate(below).Value), math.Abs(c.slopeEstimate(above).Value))
	turning := c.turningCombination(bend{below, above})
	return turning.Sign(z) != 0 && math.Abs(turning.Value) >= leastBend*steeper
}

// Nearby is what a search of a neighbourhood found.
type Nearby struct {
	Curve   []answer.Point
	Largest *Breakpoint // nil if none shows
	Trials  int64       // that the search played
}

// Search plays more values of the parameter, and narrows the largest breakpoint between the neighbourhood's ends.
func (n Neighbourhood) Search(ctx context.Context, sim analysis.Simulator, values []float64) (Nearby, error) {
	c := n.curve()
	found := Nearby{Curve: c.points()}
	if len(values) == 0 {
		return found, nil
	}
	z := zoom{Experiment: sim.NewExperiment()}
	for _, x := range values {
		z.wanted = append(z.wanted, newPoint{c, x, z.Add(model.Values{n.Parameter: x}, c.trials)})
	}
	err := z.play(ctx)
	_, failed := errors.AsType[*montecarlo.CellError](err)
	_, refused := errors.AsType[*odds.Refusal](err)
	if failed || refused {
		return found, nil // the rules refuse a value that the user did not ask for
	}
	if err != nil {
		return found, err
	}
	found.Curve, found.Trials = c.points(), z.Spent()

	c.z = analysis.Critical(breakpointRisk/float64(len(c.x)), c.at[0].Batches-1)
	near := slices.DeleteFunc(c.breakpoints(), func(b Breakpoint) bool {
		return b.Kind == Crossover || b.High <= n.X[0] || b.Low >= n.X[len(n.X)-1]
	})
	if len(near) == 0 {
		return found, nil
	}
	largest := slices.MaxFunc(near, func(a, b Breakpoint) int { return cmp.Compare(a.Size, b.Size) })
	refined, spent, err := refine(ctx, sim, []site{{Breakpoint: largest, curve: c}})
	if err != nil {
		return found, err
	}
	found.Largest = &refined[0].Breakpoint
	found.Trials += spent
	return found, nil
}
