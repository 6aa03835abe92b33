package analysis

import (
	"context"
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

var full = flag.Bool("full", false, "run the statistical tests on their full numbers of seeds")

// seeds returns how many seeds or trials a test runs: all with -full, and otherwise few.
func seeds(few, all int) uint64 {
	if *full {
		return uint64(all)
	}
	return uint64(few)
}

func simulator(m model.Model, trials int64, seed uint64) Simulator {
	return Simulator{m.Params(), montecarlo.Plan{Trials: trials, Seed: seed},
		func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
			o.Workers = 1
			return montecarlo.Run(ctx, m, plan, o)
		}}
}

func sweep(t *testing.T, sim Simulator, axes ...montecarlo.Axis) *montecarlo.Result {
	t.Helper()
	sim.Base.Vary = axes
	result, err := sim.Play(t.Context(), sim.Base, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func axis(name string, lo, hi, step float64) montecarlo.Axis {
	a, err := montecarlo.Range(name, lo, hi, step)
	if err != nil {
		panic(err)
	}
	return a
}

// params takes names and defaults in turn.
func params(pairs ...any) []model.Param {
	var list []model.Param
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, model.Param{Name: pairs[i].(string), Default: pairs[i+1]})
	}
	return list
}

// A noise turns a curve's true value into a model's metric y, whose mean is that value.
type noise func(t *model.Trial, x, y float64)

func coin(t *model.Trial, _, y float64) { t.Rate("y", t.Stream.Chance(y)) }

func scaled(t *model.Trial, _, y float64) { t.Number("y", y*float64(t.Stream.Int(5, 15))/10) }

// unshared gives each x luck of its own, as when a parameter changes the order of rolls.
func unshared(t *model.Trial, x, y float64) {
	stream := t.Stream.Branch(math.Float64bits(x))
	t.Rate("y", stream.Chance(y))
}

func noiseless(t *model.Trial, _, y float64) { t.Number("y", y) }

// shaped returns a model whose metric y has the mean shape(x).
func shaped(byDefault any, shape func(x float64) float64, add noise) model.Model {
	return model.Func(params("x", byDefault), func(v model.Values) func(*model.Trial) {
		x := v.Float("x")
		y := shape(x)
		return func(t *model.Trial) { add(t, x, y) }
	})
}

func (e Estimate) holds(truth float64) bool { return e.Low <= truth && truth <= e.High }

func wantSaid(t *testing.T, sentences []string, parts ...string) {
	t.Helper()
	text := strings.Join(sentences, "\n")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// coverage counts how often 95% intervals hold the truth.
type coverage struct{ held, tried float64 }

func (c *coverage) add(e Estimate, truth float64) {
	if c.tried++; e.holds(truth) {
		c.held++
	}
}

// check wants 93 to 97% of 1,000 seeds, and a band wider in step with the noise of fewer.
func (c *coverage) check(t *testing.T, name string) {
	t.Helper()
	t.Logf("%s: covered in %v of %v seeds", name, c.held, c.tried)
	if math.Abs(c.held/c.tried-0.95) > 0.02*math.Sqrt(1000/c.tried) {
		t.Errorf("%s: that is too far from 95%%", name)
	}
}
