package games_test

import (
	"context"
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

const (
	slowEngine = "interpreter"
	fastEngine = "lanes"

	// comparedTrials is how many trials of every play are also interpreted.
	comparedTrials = 8
)

// TestMain spares the tests a collection after every few megabytes that compiling throws away.
func TestMain(m *testing.M) {
	debug.SetGCPercent(400)
	m.Run()
}

// A set overrides parameters by name, with ints, floats, bools and strings.
type set map[string]any

// with returns s and more together; more wins.
func (s set) with(more set) set {
	both := set{}
	for _, from := range []set{s, more} {
		for name, value := range from {
			both[name] = value
		}
	}
	return both
}

var scenarios sync.Map // by name and engine

func scenario(t testing.TB, name, engine string) *rules.Model {
	t.Helper()
	key := [2]string{name, engine}
	if m, ok := scenarios.Load(key); ok {
		return m.(*rules.Model)
	}
	m, err := rules.Load(nil, "@"+name+".star", rules.Options{Library: games.FS, Engine: engine})
	if err != nil {
		t.Fatal(err)
	}
	scenarios.Store(key, m)
	return m
}

// batch is the first trials of seed 1, with the defaults and s. It fails as
// the command line would on a value that a parameter does not allow.
func batch(m model.Model, trials int, s set) (model.Batch, error) {
	values, err := model.Resolve(m.Params(), model.Values(s))
	return model.Batch{Values: values, Seed: 1, Count: trials}, err
}

func run(m model.Model, trials int, s set) (results, error) {
	r := results{new(model.Outcomes)}
	b, err := batch(m, trials, s)
	if err != nil {
		return r, err
	}
	return r, m.NewPlayer().Play(context.Background(), b, r.Outcomes)
}

func mustRun(t testing.TB, m model.Model, trials int, s set) results {
	t.Helper()
	r, err := run(m, trials, s)
	if err != nil {
		t.Fatalf("with %v: %v", s, err)
	}
	if len(r.Unfinished) > 0 {
		t.Fatalf("with %v: %d trials unfinished at %s", s, len(r.Unfinished), r.UnfinishedAt)
	}
	return r
}

// play runs a scenario such as "uo/duel" on the fast engine, and checks its
// first trials against the interpreter's.
func play(t testing.TB, name string, trials int, s set) results {
	t.Helper()
	fast := mustRun(t, scenario(t, name, fastEngine), trials, s)
	fast.startsWith(t, mustRun(t, scenario(t, name, slowEngine), min(trials, comparedTrials), s))
	return fast
}

// refuses checks that both engines refuse s with a message that holds want.
func refuses(t testing.TB, name string, s set, want string) {
	t.Helper()
	for _, engine := range []string{slowEngine, fastEngine} {
		if _, err := run(scenario(t, name, engine), 1, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s with %v on %s: got error %v, want one with %q", name, s, engine, err, want)
		}
	}
}

// results are the trials of one play.
type results struct{ *model.Outcomes }

// column returns a metric by trial, with NaN where it has no value. A name
// such as "outcome=crit" gives 1 or 0.
func (r results) column(metric string) []float64 {
	name, label, isLabel := strings.Cut(metric, "=")
	values := slices.Repeat([]float64{math.NaN()}, r.Len())
	for _, c := range r.Columns {
		if c.Name != name {
			continue
		}
		for i, v := range c.Values {
			switch {
			case !isLabel || math.IsNaN(v):
				values[i] = v
			case c.Labels[int(v)] == label:
				values[i] = 1
			default:
				values[i] = 0
			}
		}
	}
	return values
}

// has reports whether any trial gave the metric a value.
func (r results) has(metric string) bool {
	return slices.ContainsFunc(r.column(metric), func(v float64) bool { return !math.IsNaN(v) })
}

// values returns the metric's values, from the trials that have one.
func (r results) values(t testing.TB, metric string) []float64 {
	t.Helper()
	if !r.has(metric) {
		t.Fatalf("no trial reports %q", metric)
	}
	return slices.DeleteFunc(r.column(metric), math.IsNaN)
}

// mean returns the metric's mean, or its rate. For a ratio it is the numerators' mean.
func (r results) mean(t testing.TB, metric string) float64 {
	t.Helper()
	values, total := r.values(t, metric), 0.0
	for _, v := range values {
		total += v
	}
	return total / float64(len(values))
}

// near checks that the metric's mean is within four standard errors of want.
func (r results) near(t testing.TB, metric string, want float64) {
	t.Helper()
	values, mean, squares := r.values(t, metric), r.mean(t, metric), 0.0
	for _, v := range values {
		squares += (v - mean) * (v - mean)
	}
	if margin := 4*math.Sqrt(squares)/float64(len(values)) + slack(want); math.Abs(mean-want) > margin {
		t.Errorf("mean %s = %v ± %.3g, want %v", metric, mean, margin, want)
	}
}

// always checks that the metric is want in every trial that has it.
func (r results) always(t testing.TB, metric string, want float64) {
	t.Helper()
	r.spans(t, metric, want, want)
}

// spans checks the metric's least and greatest values.
func (r results) spans(t testing.TB, metric string, least, most float64) {
	t.Helper()
	values := r.values(t, metric)
	low, high := slices.Min(values), slices.Max(values)
	if math.Abs(low-least) > slack(least) || math.Abs(high-most) > slack(most) {
		t.Errorf("%s runs from %v to %v, want %v to %v", metric, low, high, least, most)
	}
}

// slack is the rounding error allowed in a figure.
func slack(want float64) float64 { return 1e-9 * max(1, math.Abs(want)) }

// startsWith checks that r's first trials are exactly those of head.
func (r results) startsWith(t testing.TB, head results) {
	t.Helper()
	for trial := range head.Len() {
		got, want := r.trial(trial), head.trial(trial)
		if !slices.Equal(got, want) {
			t.Fatalf("the engines differ in trial %d:\n%s: %v\n%s: %v", trial, fastEngine, got, slowEngine, want)
		}
	}
}

// A reading is one metric's value in one trial.
type reading struct {
	metric, label      string
	kind               model.Kind
	value, denominator float64
}

func (r results) trial(i int) []reading {
	var readings []reading
	for _, c := range r.Columns {
		if math.IsNaN(c.Values[i]) {
			continue
		}
		one := reading{metric: c.Name, kind: c.Kind, value: c.Values[i]}
		switch c.Kind {
		case model.Label:
			one.label, one.value = c.Labels[int(one.value)], 0
		case model.Ratio:
			one.denominator = c.Denominators[i]
		default:
		}
		readings = append(readings, one)
	}
	slices.SortFunc(readings, func(a, b reading) int { return strings.Compare(a.metric, b.metric) })
	return readings
}

// skipIfShort spares an emulated processor the tests of a game's balance, which play many fights and are not about digits.
func skipIfShort(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays many fights")
	}
}
