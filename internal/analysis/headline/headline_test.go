package headline

import (
	"context"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/rare"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func explain(t *testing.T, m model.Model, trials int64, seed uint64, r Request, axes ...montecarlo.Axis) []string {
	t.Helper()
	result := analysistest.Sweep(t, analysistest.NewSimulator(m, trials, seed), axes...)
	a, err := Explain(result, breakpoints.In(breakpoints.Find(result)), r)
	if err != nil {
		t.Fatal(err)
	}
	return a.Findings
}

func listed(name string, values ...any) montecarlo.Axis {
	return montecarlo.Axis{Name: name, Values: values}
}

// exact has no luck: y is a function of a weapon, a foe and a number x. The rate won is y > 10, and twice is 2 y.
func exact(y func(weapon, foe string, x float64) float64) model.Model {
	return model.Func(analysistest.Params("weapon", "axe", "foe", "orc", "x", 0.0), func(v model.Values) func(*model.Trial) {
		value := y(v.Text("weapon"), v.Text("foe"), v.Float("x"))
		return func(t *model.Trial) {
			t.Number("y", value)
			t.Number("twice", 2*value)
			t.Rate("won", value > 10)
		}
	})
}

func TestCurves(t *testing.T) {
	for _, c := range []struct {
		name    string
		shape   func(x float64) float64
		request Request
		want    string
	}{
		{"a cap", func(x float64) float64 { return 2 * min(x, 12.5) }, Request{Metric: "y"},
			"y rises from 0 at x=0 to 25 at 20. It stops rising between 12 and 13 (from 2.000 to 0 per 1)."},
		{"a step", func(x float64) float64 { return 9 - 4*math.Floor(x/15) }, Request{Metric: "y"},
			"y falls from 9 at x=0 to 5 at 20. It steps from 9 to 5 between 14 and 15."},
		{"a peak", func(x float64) float64 { return x * (16 - x) }, Request{Metric: "y", Beside: []string{"y", "twice"}},
			"y is highest at x=8, with 64, where twice is 128, against 0 at 0 and -80 at 20."},
		{"a trough", func(x float64) float64 { return (x - 5.5) * (x - 5.5) * 4 }, Request{Metric: "y", Minimize: true},
			"y is lowest at x=5, with 1 (too close to call from 5 to 6), against 121 at 0 and 841 at 20."},
		{"a peak where less is better", func(x float64) float64 { return x * (16 - x) }, Request{Metric: "y", Minimize: true},
			"y is lowest at x=20, with -80, and highest at x=8, with 64."},
		{"level ground", func(float64) float64 { return 3 }, Request{Metric: "y"},
			"y does not clearly change with x, and is 3 at 0."},
		{"a rate", func(x float64) float64 { return x + 3.5 }, Request{Metric: "won", Beside: []string{"y"}},
			"won rises from 0% at x=0 to 100% at 20. It passes 50% between 6 and 7, where y is 9.5 to 10.5. It steps from 0% to 100% between 6 and 7."},
	} {
		m := exact(func(_, _ string, x float64) float64 { return c.shape(x) })
		got := explain(t, m, 512, 1, c.request, analysistest.Axis("x", 0, 20, 1))
		if !slices.Equal(got, []string{c.want}) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestChoices(t *testing.T) {
	damage := map[string]float64{"axe orc": 30, "bow orc": 20, "club orc": 5, "axe elf": 10, "bow elf": 12, "club elf": 7}
	m := exact(func(weapon, foe string, x float64) float64 { return damage[weapon+" "+foe] + x })
	weapons, foes := listed("weapon", "axe", "bow", "club"), listed("foe", "orc", "elf", "imp")
	for _, c := range []struct {
		name    string
		request Request
		axes    []montecarlo.Axis
		want    []string
	}{
		{"one cell", Request{}, nil, []string{"y is 30."}},
		{"one choice", Request{}, []montecarlo.Axis{weapons, listed("foe", "orc")},
			[]string{"axe has the highest y, at 30: 10 above bow (20), and 25 above club (5)."}},
		{"the lowest", Request{Minimize: true}, []montecarlo.Axis{weapons},
			[]string{"club has the lowest y, at 5: 15 below bow (20), and 25 below axe (30)."}},
		{"only an upset is told in full", Request{About: "weapon"}, []montecarlo.Axis{weapons, listed("foe", "orc", "elf")}, []string{
			"On average over foe, axe has the highest y, at 20: 4 above bow (16), and 14 above club (6).",
			"It leads with foe=orc.",
			"With foe=elf, bow has the highest y, at 12: 2 above axe (10), and 5 above club (7).",
		}},
		{"no subject", Request{}, []montecarlo.Axis{listed("weapon", "axe", "bow"), foes}, []string{
			"On average over the grid, y changes with foe, by 25 (25 at orc, 0 at imp); with weapon, by 2.66667 (13.3333 at axe, 10.6667 at bow).",
			"Its cells run from 0 with weapon=bow, foe=imp up to 30 with weapon=axe, foe=orc.",
		}},
	} {
		c.request.Metric = "y"
		got := explain(t, m, 64, 1, c.request, c.axes...)
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
	analysistest.WantSaid(t, explain(t, m, 64, 1, Request{Metric: "y", About: "weapon"}, weapons, foes), "no clear difference with foe=imp.")
}

func TestLeadersAlongASweep(t *testing.T) {
	// The axe deals 20 + 0.1 x, and the bow and the club 10 + 0.35 x: all are level at 40.
	m := exact(func(weapon, _ string, x float64) float64 {
		if weapon == "axe" {
			return 20 + x/10
		}
		return 10 + 7*x/20
	})
	const want = "axe has the highest y at x 0 to 20, by up to 10 (at 0); " +
		"bow or club leads at x 60 to 100, by up to 15 (at 100). Elsewhere none stands clear."
	weapons, falling := listed("weapon", "axe", "bow", "club"), listed("x", 100.0, 80.0, 60.0, 40.0, 20.0, 0.0)
	got := explain(t, m, 64, 1, Request{Metric: "y"}, falling, weapons)
	if len(got) != 5 || got[0] != "bow overtakes axe between x 20 and 60, for the higher y." || got[1] != want || got[2] != "With weapon=axe, y rises from 20 at x=0 to 30 at 100." {
		t.Errorf("got %q", got)
	}
	got = explain(t, m, 64, 1, Request{Metric: "y", About: "x"}, weapons, falling)
	if len(got) != 5 || got[4] != want {
		t.Errorf("about x: got %q", got)
	}
	got = explain(t, m, 64, 1, Request{Metric: "y", Minimize: true}, listed("weapon", "axe", "bow"), falling)
	if got[0] != "axe overtakes bow between x 20 and 60, for the lower y." {
		t.Errorf("where less is better: got %q", got)
	}
}

func TestNoiseIsRarelyAnAnswer(t *testing.T) {
	m := model.Func(analysistest.Params("weapon", "a", "foe", "a", "x", 0), func(v model.Values) func(*model.Trial) {
		luck := uint64(v.Text("weapon")[0])<<16 | uint64(v.Text("foe")[0])<<8 | uint64(v.Int("x"))
		return func(t *model.Trial) {
			stream := t.Stream.Branch(luck)
			t.Rate("win", stream.Chance(0.4))
		}
	})
	weapons := listed("weapon", "a", "b", "c", "d")
	for name, axes := range map[string][]montecarlo.Axis{
		"a choice":         {weapons},
		"two choices":      {weapons, listed("foe", "a", "b")},
		"a sweep":          {analysistest.Axis("x", 0, 9, 1)},
		"a choice's sweep": {weapons, analysistest.Axis("x", 0, 4, 1)},
	} {
		const seeds = 100
		claims := 0
		for seed := range uint64(seeds) {
			first := explain(t, m, 512, seed, Request{Metric: "win"}, axes...)[0]
			if !strings.Contains(first, "not clearly") {
				claims++
			}
		}
		if claims > seeds/10 { // at a risk of 5%, over 10 of 100 comes once in 90
			t.Errorf("%s: %d of %d seeds claim a difference between equals", name, claims, seeds)
		}
	}
}

func TestTooLittleToGoOn(t *testing.T) {
	chances := listed("p", 0.0, 0.2, 0.4, 0.8)
	analysistest.WantSaid(t, explain(t, analysistest.Coins, 8, 1, Request{Metric: "win"}, chances), "No cell has enough values of win")
	analysistest.WantSaid(t, explain(t, analysistest.Coins, 4000, 1, Request{Metric: "seconds"}, chances),
		"at p=0.2 to", "too few values at 1 other point", "seconds has a value in only")

	result := analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Coins, 64, 1))
	_, err := Explain(result, nil, Request{Metric: "wins"})
	analysistest.WantError(t, err, `did you mean "win"`)
}

// jackpot is a model that knows of a roll that comes once in a million trials.
type jackpot struct{ model.Model }

func (jackpot) Unseen(context.Context, rare.Question) ([]rare.Outcome, error) {
	return []rare.Outcome{{Place: "gold.star:4", Chance: 1e-6}}, nil
}

func TestARareRollComesFirst(t *testing.T) {
	result := analysistest.Sweep(t, analysistest.NewSimulator(analysistest.Coins, 512, 1), listed("p", 0.2, 0.8))
	a, err := Explain(result, nil, Request{Metric: "win"})
	if err != nil {
		t.Fatal(err)
	}
	if err := a.Doubt(t.Context(), jackpot{analysistest.Coins}, result); err != nil {
		t.Fatal(err)
	}
	analysistest.WantSaid(t, a.Findings[:1], "not settled", "gold.star:4")
}

// A short run has few batches, but its cells' own intervals still tell 2% from 96%, and do not invent a trend.
func TestAShortRunSeesALargeChange(t *testing.T) {
	m := model.Func(analysistest.Params("x", 0.0, "slope", 0.0), func(v model.Values) func(*model.Trial) {
		odds, skipped := 0.5+v.Float("slope")*(v.Float("x")-10), int(v.Float("x"))
		return func(t *model.Trial) {
			for range skipped { // so that the cells share no luck
				t.Stream.Float64()
			}
			t.Rate("won", t.Stream.Float64() < odds)
		}
	})
	invented := 0
	for seed := range uint64(40) {
		said := func(slope float64) []string {
			return explain(t, m, 64, seed, Request{Metric: "won"}, listed("slope", slope), analysistest.Axis("x", 0, 20, 1))
		}
		analysistest.WantSaid(t, said(0.047), "won rises from")
		if !strings.Contains(said(0)[0], "does not clearly change") {
			invented++
		}
	}
	if invented > 2 {
		t.Errorf("level ground has a trend in %d of 40 seeds", invented)
	}
}
