// Package analysistest holds the models and helpers that the tests of the analyses share.
package analysistest

import (
	"context"
	"flag"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// These tests ask rules files questions whose answers are published or exact.

// OpenRules plays a rules file, whose path is from the module's root.
func OpenRules(t *testing.T, file string, trials int64, set model.Values) analysis.Simulator {
	t.Helper()
	m, err := rules.Open("../../../"+file, rules.Options{Library: games.FS})
	if err != nil {
		t.Fatal(err)
	}
	sim := NewSimulator(m, trials, 1)
	sim.Base.Set = set
	return sim
}

// Full is set to run the statistical tests at their full size.
var Full = flag.Bool("full", false, "run the statistical tests on their full numbers of seeds")

// Seeds returns how many seeds or trials a test runs: all with -full, and otherwise few.
func Seeds(few, all int) uint64 {
	if *Full {
		return uint64(all)
	}
	return uint64(few)
}

// NewSimulator plays a model on one worker.
func NewSimulator(m model.Model, trials int64, seed uint64) analysis.Simulator {
	params, _ := model.ParamsOf(m, nil) // with nothing set, it cannot fail
	return analysis.Simulator{Params: params, Model: m, Base: montecarlo.Plan{Trials: trials, Seed: seed},
		Play: func(ctx context.Context, plan montecarlo.Plan, o montecarlo.Options) (*montecarlo.Result, error) {
			o.Workers = 1
			return montecarlo.Run(ctx, m, plan, o)
		}}
}

// Sweep plays a grid.
func Sweep(t *testing.T, sim analysis.Simulator, axes ...montecarlo.Axis) *montecarlo.Result {
	t.Helper()
	sim.Base.Vary = axes
	result, err := sim.Play(t.Context(), sim.Base, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// Axis returns the values from lo to hi.
func Axis(name string, lo, hi, step float64) montecarlo.Axis {
	a, err := montecarlo.Range(name, lo, hi, step)
	if err != nil {
		panic(err)
	}
	return a
}

// Params takes names and defaults in turn.
func Params(pairs ...any) []model.Param {
	var list []model.Param
	for i := 0; i < len(pairs); i += 2 {
		list = append(list, model.Param{Name: pairs[i].(string), Default: pairs[i+1]})
	}
	return list
}

// Holds reports whether e's interval holds the truth.
func Holds(e answer.Estimate, truth float64) bool { return e.Low <= truth && truth <= e.High }

// WantSaid fails the test unless the sentences hold every part.
func WantSaid(t *testing.T, sentences []string, parts ...string) {
	t.Helper()
	text := strings.Join(sentences, "\n")
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// WantError fails the test unless err holds part.
func WantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("got error %v, want one with %q", err, part)
	}
}

// Coverage counts how often 95% intervals hold the truth.
type Coverage struct{ held, tried float64 }

// Add counts one interval.
func (c *Coverage) Add(e answer.Estimate, truth float64) {
	c.tried++
	if Holds(e, truth) {
		c.held++
	}
}

// Check wants 93 to 97% of 1,000 seeds, and a band wider in step with the noise of fewer.
func (c *Coverage) Check(t *testing.T, name string) {
	t.Helper()
	t.Logf("%s: covered in %v of %v seeds", name, c.held, c.tried)
	if math.Abs(c.held/c.tried-0.95) > 0.02*math.Sqrt(1000/c.tried) {
		t.Errorf("%s: that is too far from 95%%", name)
	}
}
