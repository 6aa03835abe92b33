package caveat_test

import (
	"context"
	"math"
	"testing"

	"github.com/swingset/swingset/distributions"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
)

// Each interval holds the truth or comes with a warning, 93% of the time or more, and light tails get none.
func TestHeavyTails(t *testing.T) {
	ratio := func(t *model.Trial, denominator int) {
		t.Ratio("y", float64(t.Stream.Int(0, 200)), float64(denominator))
	}
	for name, c := range map[string]struct {
		play  func(*model.Trial)
		truth float64
		light bool
	}{
		"Pareto":          {func(t *model.Trial) { t.Number("y", math.Pow(1-t.Stream.Float64(), -1/1.5)) }, 3, false},
		"lognormal":       {func(t *model.Trial) { t.Number("y", math.Exp(t.Stream.Normal(0, 2))) }, math.Exp(2), false},
		"losses":          {func(t *model.Trial) { t.Number("y", -math.Exp(t.Stream.Normal(0, 2))) }, -math.Exp(2), false},
		"uneven ratio":    {func(t *model.Trial) { ratio(t, 1+999*int(t.Stream.Float64()+0.001)) }, 100 / 1.999, false},
		"even ratio":      {func(t *model.Trial) { ratio(t, t.Stream.Int(1, 9)) }, 20, true},
		"exponential":     {func(t *model.Trial) { t.Number("y", -math.Log(1-t.Stream.Float64())) }, 1, true},
		"a 5% proc":       {func(t *model.Trial) { t.Number("y", 200*math.Floor(t.Stream.Float64()+0.05)) }, 10, true},
		"nearly constant": {func(t *model.Trial) { t.Number("y", 12-5*math.Floor(t.Stream.Float64()+0.002)) }, 11.99, true},
		"a rare prize":    {func(t *model.Trial) { t.Number("y", 12+5000*math.Floor(t.Stream.Float64()+0.001)) }, 17, false},
		"narrow":          {func(t *model.Trial) { t.Number("y", 1000+t.Stream.Normal(1, 0.5)) }, 1001, true},
	} {
		m := model.Func(nil, func(model.Values) func(*model.Trial) { return c.play })
		n, honest, warned := analysistest.Seeds(50, 2000), uint64(0), uint64(0)
		for seed := range n {
			r := analysistest.Sweep(t, analysistest.NewSimulator(m, 4096, seed))
			warns := caveat.HeavyTailWarnings(r, "y") != nil
			if warns {
				warned++
			}
			if warns || analysistest.Holds(answer.FromInterval(r.Cells[0].Metric("y").Estimate()), c.truth) {
				honest++
			}
		}
		t.Logf("%s: warned in %d of %d seeds, and warned or right in %d", name, warned, n, honest)
		if c.light && warned*100 > n || !c.light && honest*100 < n*93 {
			t.Errorf("%s: that is wrong", name)
		}
	}
}

func TestCoarseQuantilesAreSaidToBe(t *testing.T) {
	for offset, coarse := range map[float64]bool{0: false, 10: false, 1000: true, -1000: true} {
		m := model.Func(nil, func(model.Values) func(*model.Trial) {
			return func(t *model.Trial) { t.Number("y", offset+t.Stream.Uniform(0, 4)) }
		})
		warnings := caveat.CoarseQuantileWarnings(analysistest.Sweep(t, analysistest.NewSimulator(m, 4096, 1)), "y")
		if (warnings != nil) != coarse {
			t.Errorf("from %v: %v", offset, warnings)
		}
	}
}

func TestCoarseMetricsShareAWarning(t *testing.T) {
	m := model.Func(nil, func(model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			for _, name := range []string{"x", "y", "z"} {
				t.Number(name, 1000+t.Stream.Uniform(0, 4))
			}
		}
	})
	warnings := caveat.CoarseQuantileWarnings(analysistest.Sweep(t, analysistest.NewSimulator(m, 1024, 1)), "x", "y", "z")
	if len(warnings) != 1 {
		t.Fatal(warnings)
	}
	analysistest.WantSaid(t, warnings, "quantiles of x are coarse", "y and z are coarse too")
}

// A counter counts the cells that are asked about their gold.
type counter struct {
	model.Model
	cells int
}

func (c *counter) Unseen(ctx context.Context, q rare.Question) ([]rare.Outcome, error) {
	if q.Metric == "gold" {
		c.cells++
	}
	return rare.Unseen(ctx, c.Model, q)
}

func TestARunOfManyCellsIsSurveyedInPart(t *testing.T) {
	sim := analysistest.OfGold(int64(distributions.BatchCount), 1, nil)
	r := analysistest.Sweep(t, sim, analysistest.Axis("base", 0, 29, 1), analysistest.Axis("rate", 0, 0.00002, 0.00002))
	counted := &counter{Model: sim.Model}
	warnings, err := caveat.OfRun(t.Context(), counted, r)
	if err != nil || len(warnings) != 1 || counted.cells > 4 {
		t.Fatal(warnings, err)
	}
	analysistest.WantSaid(t, warnings, "could move gold", "gold.star:4", "rate=0.00002", "--trials 1500000")
}
