package page

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

func TestASeriesIsDrawnWithItsBandsAndWhereItThins(t *testing.T) {
	d := compose(t, source{result: playRace(t, montecarlo.Plan{Trials: 20_000})}, Options{})
	v := opening(t, d, "total by round")
	panels := v.Figure.Chart.(plots.Panels).Panels
	means, reach := panels[0].Chart.(plots.Curves).Series[0].Points, panels[1].Chart.(plots.Curves).Series[0].Points
	// The second total is 2d6. Only two sixes end a race there, and 81 of the 216 throws of three dice make 12 or more.
	if p := means[1]; p.X != 2 || math.Abs(p.Y-7) > 0.06 || p.High-p.Low > 0.08 || *p.Spread != (plots.Spread{P05: 3, P25: 5, P50: 7, P75: 9, P95: 11}) {
		t.Errorf("round 2 is %+v, with %+v", p, p.Spread)
	}
	for i, want := range []float64{1, 1, 35.0 / 36, 135.0 / 216} {
		if math.Abs(reach[i].Y-want) > 0.01 || means[i].Thin {
			t.Errorf("%g of the trials reach round %d, want %g", reach[i].Y, i+1, want)
		}
	}
	if !means[4].Thin || !strings.Contains(v.Figure.Note, "all reach round 2; under half reach round 5") {
		t.Errorf("round 5 is %+v, and the note %q", means[4], v.Figure.Note)
	}
	drawAll(t, d)
}

func TestSeriesAreOverlaidAcrossCells(t *testing.T) {
	d := compose(t, source{result: playRace(t, montecarlo.Plan{Trials: 4096, Vary: []montecarlo.Axis{axis("a.bonus", 0, 10)}})}, Options{})
	v := opening(t, d, "total by round")
	for i, s := range v.Figure.Chart.(plots.Panels).Panels[0].Chart.(plots.Curves).Series {
		if bonus := 2 * i; s.Name != fmt.Sprint("a.bonus=", bonus) || math.Abs(s.Points[0].Y-3.5-float64(bonus)) > 0.1 {
			t.Errorf("curve %d is %s, starting at %g", i, s.Name, s.Points[0].Y)
		}
	}
	if !strings.Contains(v.Figure.Title, "6 of 11 a.bonus") {
		t.Errorf("the title is %q", v.Figure.Title)
	}
	drawAll(t, d)
}

// tallied plays one trial that reports these amounts.
func tallied(t *testing.T, amounts map[string]float64, vary ...montecarlo.Axis) document {
	m := model.Func(duel.Params(), func(model.Values) func(*model.Trial) { return func(t *model.Trial) { t.Tally("gold", amounts) } })
	return compose(t, source{result: play(t, m, montecarlo.Plan{Trials: 4, Vary: vary})}, Options{})
}

func TestATallysBarsAreSortedAndAddUp(t *testing.T) {
	for _, keys := range []int{3, 7, 60} {
		amounts, total := map[string]float64{}, 0.0
		for i := range keys {
			amounts[fmt.Sprint("k", i)] = float64(1 + i/3)
			total += float64(1 + i/3)
		}
		d := tallied(t, amounts)
		rows := opening(t, d, "Shares of gold").Figure.Chart.(plots.Intervals).Rows
		length, percent := 0.0, 0.0
		for i, row := range rows {
			words := strings.Fields(row.Note)
			share, _ := strconv.ParseFloat(strings.TrimSuffix(words[len(words)-1], "%"), 64)
			length, percent = length+row.Estimates[0].Value, percent+share
			if i > 0 && i < answer.MaxRows-1 && row.Estimates[0].Value > rows[i-1].Estimates[0].Value {
				t.Errorf("%s is longer than the bar above it", row.Name)
			}
		}
		if length != total || math.Abs(percent-100) > 1e-9 {
			t.Errorf("%d keys: the bars add up to %g and %g%%, want %g", keys, length, percent, total)
		}
		for _, stack := range opening(t, tallied(t, amounts, weapons), "Shares of gold").Figure.Chart.(plots.Stacks).Stacks {
			if sum := sumOf(stack.Shares); sum != total {
				t.Errorf("%d keys: a stack is %g long, want %g", keys, sum, total)
			}
		}
	}
}

func sumOf(values []float64) (sum float64) {
	for _, v := range values {
		sum += v
	}
	return sum
}

func TestATallyWithLossesHasNoShares(t *testing.T) {
	for _, amounts := range []map[string]float64{{"loot": 5, "repairs": -7}, {"loot": 0}} {
		for _, vary := range [][]montecarlo.Axis{nil, {weapons}} {
			d := tallied(t, amounts, vary...)
			if text := fmt.Sprint(opening(t, d, "Shares of gold").Table.Text(answer.Full, 99).Rows, d.Findings); strings.Contains(text, "%") {
				t.Errorf("%v: %s", amounts, text)
			}
			drawAll(t, d)
		}
	}
}

func TestASplitShowsEachSidesMean(t *testing.T) {
	d := compose(t, source{result: playRace(t, montecarlo.Plan{Trials: 20_000, By: []string{"win"}})}, Options{})
	// A win takes two rounds in 6 of the 81 ways of 216, and otherwise three.
	won := opening(t, d, "Split by win").Figure.Chart.(plots.Panels).Panels[0].Chart.(plots.Intervals).Rows[0]
	if e := won.Estimates[0]; !strings.HasPrefix(won.Name, "true (3") || math.Abs(e.Value-(3-6.0/81)) > 0.01 {
		t.Errorf("the first row is %+v", won)
	}
	if !slices.ContainsFunc(slices.Concat(d.Findings, d.MoreFindings), func(s string) bool { return strings.Contains(s, "in trials with win=false, against 2.9") }) {
		t.Errorf("the findings are %q", d.Findings)
	}
	drawAll(t, d)
}

func TestADiffDrawsSeriesAndTallies(t *testing.T) {
	run := func(bonus int) diff.Run {
		return diff.Run{Lead: "total[1]", Result: playRace(t, montecarlo.Plan{Trials: 1024, By: []string{"win"}, Set: model.Values{"a.bonus": bonus}})}
	}
	a, err := diff.Contrast(t.Context(), run(0), run(1))
	if err != nil {
		t.Fatal(err)
	}
	d := answerDocument("", a, a.Describe())
	change := opening(t, d, "Series").Figure.Chart.(plots.Panels).Panels[1].Chart.(plots.Curves).Series[0].Points
	if math.Abs(change[0].Y-1) > 1e-9 || math.Abs(change[1].Y-2) > 1e-9 || d.sections[0].Heading != "Series" || !strings.HasPrefix(d.Findings[0], "total rose") {
		t.Errorf("the change starts %+v, on a page of %q that says %q", change[:2], headings(d), d.Findings)
	}
	if rows := opening(t, d, "Shares").Figure.Chart.(plots.Intervals).Rows; len(rows) != 2 || rows[0].Name != "blade" {
		t.Errorf("the parts are %+v", rows)
	}
	drawAll(t, d)
}
