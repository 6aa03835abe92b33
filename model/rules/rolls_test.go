package rules_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

func TestRollsHaveTheirMeans(t *testing.T) {
	const trials = 4000
	for expression, want := range map[string]struct{ mean, variance float64 }{
		"chance(0.3)":                   {0.3, 0.21},
		"randint(-1, 4)":                {1.5, 35.0 / 12},
		"uniform(2, 8)":                 {5, 3},
		"dice(3, 6)":                    {10.5, 35.0 / 4},
		"max(roll(2, 6))":               {161.0 / 36, 2555.0 / 1296},
		"normal(10, 2)":                 {10, 4},
		"binomial(200, 0.25)":           {50, 37.5},
		"choice([0, 3, 6])":             {3, 6},
		"choice([0, 4], [3, 1])":        {1, 3},
		"round_random(100.1)":           {100.1, 0.09},
		"(shuffle(deck) or deck)[0]":    {1.5, 1.25},
		"[dice(1, 2) for _ in deck][3]": {1.5, 0.25},
	} {
		values := mustPlay(t, mustLoad(t, inTrial("deck = [0, 1, 2, 3]", "return {'x': "+expression+"}")), model.Batch{Count: trials}).Columns[0].Values
		mean, variance := stat.MeanVariance(values, nil)
		if math.Abs(mean-want.mean) > 4.5*math.Sqrt(want.variance/trials) || math.Abs(variance/want.variance-1) > 0.2 {
			t.Errorf("%s has mean %v and variance %v, want %v", expression, mean, variance, want)
		}
	}
}

func TestTrialAloneEqualsTrialInABatch(t *testing.T) {
	m := mustLoad(t, inTrial("return {'x': sum([uniform(0, 1) for _ in range(dice(1, 6))])}"))
	for i, want := range mustPlay(t, m, model.Batch{First: 1 << 40, Count: 20}).Columns[0].Values {
		wantEqual(t, mustPlay(t, m, model.Batch{First: 1<<40 + int64(i), Count: 1}).Columns[0].Values[0], want)
	}
}

// Edits that do not touch a roll's own call path leave its luck alone.
func TestRollsSurviveUnrelatedEdits(t *testing.T) {
	const blow, trial = "def blow(): return uniform(0, 1)\n", "def trial(p):\n  return {'x': blow()}\n"
	values := func(f files) []float64 {
		return column(t, mustPlay(t, mustLoad(t, f), model.Batch{Count: 5}), "x").Values
	}
	want := values(files{"r.star": blow + trial})
	for _, f := range []files{
		{"r.star": "# moved\n" + trial + "\n" + blow},
		{"r.star": "load('b.star', 'blow')\n" + trial, "b.star": blow},
		{"r.star": blow + "def trial(p):\n  y = uniform(0, 1) + dice(9, 6)\n  return {'x': blow(), 'y': blow()}"},
	} {
		wantEqual(t, values(f), want)
	}
}

func TestCallPathsAreUncorrelated(t *testing.T) {
	const trials = 3000
	out := mustPlay(t, mustLoad(t, inTrial(
		"def u(): return uniform(0, 1)",
		"loop = [u() for _ in range(2)]",
		"keys = []",
		"sorted([1], key = lambda _: keys.append(u()))",
		"return {'a': u(), 'b': u(), 'c': uniform(0, 1), 'd': uniform(0, 1), 'e': loop[0], 'f': loop[1], 'g': keys[0], 'h': (lambda: u())()}",
	)), model.Batch{Count: trials})
	for i, x := range out.Columns {
		for _, y := range out.Columns[:i] {
			if r := stat.Correlation(x.Values, y.Values, nil); math.Abs(r) > 4.5/math.Sqrt(trials) {
				t.Errorf("%s and %s have correlation %v", x.Name, y.Name, r)
			}
		}
	}
}

func TestCertainRollsStillAdvance(t *testing.T) {
	m := mustLoad(t, inTrial("return {'x': [dice(n, 1000) for n in (p.hp, 1)][1]}"))
	none := mustPlay(t, m, model.Batch{Values: model.Values{"hp": 0}, Count: 9})
	many := mustPlay(t, m, model.Batch{Values: model.Values{"hp": 50}, Count: 9})
	wantEqual(t, none.Columns[0].Values, many.Columns[0].Values)
}

func TestReplay(t *testing.T) {
	m := mustLoad(t, inTrial("x = randint(p.hp, 10)", "print('x is', x)", "return {'x': x, 'fate': choice(['won']), 'none': None}"))
	replay, err := m.Replay(t.Context(), model.Batch{First: 7})
	wantEqual(t, err, nil)
	wantEqual(t, replay, rules.Replay{
		Events: []rules.Event{
			{At: "r.star:3", Roll: "randint(10, 10)", Text: "10"},
			{At: "r.star:4", Text: "x is 10"},
			{At: "r.star:5", Roll: `choice(["won"])`, Text: `"won"`},
		},
		Metrics: []rules.Metric{{Name: "x", Value: 10}, {Name: "fate", Kind: model.Label, Label: "won"}},
	})
}

func TestReplayEndsAsItsTrialDid(t *testing.T) {
	m := mustLoad(t, inTrial("print('begun')", "x = dice(1, 4)", "while x == 1: pass", "return {'x': 6 // (x - 2)}"))
	var endings []string
	for trial := range int64(20) {
		batch := model.Batch{Seed: 1, First: trial, Count: 1, MaxSteps: 10}
		out, playErr := play(t, m, batch)
		replay, err := m.Replay(t.Context(), batch)
		wantEqual(t, err, playErr)
		wantEqual(t, replay.UnfinishedAt, out.UnfinishedAt)
		wantEqual(t, len(replay.Events), 2)
		if endings = append(endings, replay.Events[1].Text); len(out.Columns) > 0 {
			wantEqual(t, replay.Metrics[0].Value, out.Columns[0].Values[0])
		}
	}
	slices.Sort(endings)
	wantEqual(t, slices.Compact(endings), []string{"1", "2", "3", "4"})
}
