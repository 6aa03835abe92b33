package page

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/solve"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
)

func about(value float64) answer.Estimate {
	return answer.Estimate{Value: value, Low: value - 0.01, High: value + 0.01}
}

func TestEachAnswerHasItsFigure(t *testing.T) {
	unknown, limit, steep := about(math.NaN()), 0.55, about(2)
	curve := []answer.Point{{X: 1, Y: about(0.4)}, {X: 2, Y: unknown}, {X: 3, Y: about(0.6)}}
	for _, c := range []struct {
		heading string
		answer  answer.Answer
		row     string // how the table begins
		drawn   string // a text in the figure
	}{
		{"Ranking", answer.Answer{Detail: &compare.Ranking{Metric: "win", Rate: true, Builds: []compare.RankedBuild{
			{Name: "меч", Rank: 1, Mean: about(0.6)}, {Name: markup, Rank: 1, Mean: about(0.59)}, {Name: "none", Rank: 3, Mean: unknown, Gap: unknown, Dropped: true},
		}}}, "1 меч 60.0% ± 1.0%", "too close to call"},
		{"Matchups", answer.Answer{Detail: &matchups.Matchups{
			Builds: []matchups.Standing{{Name: "rock", Score: about(0.51)}, {Name: markup, Score: about(0.49)}},
			Pairs:  [][]matchups.Matchup{{{Score: about(0.5)}, {Score: about(0.51)}}, {{Score: about(0.49)}, {Score: unknown}}},
		}}, "rock rock mirror 50.0% ± 1.0%", "≈51%"},
		{"Weights", answer.Answer{Detail: &weights.Weights{Metric: "dps", Stats: []weights.Weight{
			{Stat: "crit", At: 2, Step: 1, PerPoint: about(1), Uneven: true, Below: &steep, Above: &unknown, Curve: curve},
		}}}, "crit 1 3 +1.000 ± 0.010", "below 2"},
		{"Solution", answer.Answer{Detail: &solve.Solution{
			Parameter: "hp", Metric: "win", Rate: true, Relation: "=", Target: 0.7, Value: 3, Status: solve.OutOfReach, Curve: curve,
		}}, "1 40.0% ± 1.0%", "nearest miss: hp = 3"},
		{"Sensitivity", answer.Answer{Detail: &sensitivity.Sensitivity{Metric: "win", Parameters: []sensitivity.Influence{
			{Name: "str", Range: "1 to 9", First: about(0.3), Total: about(0.4)}, {Name: markup, First: unknown, Total: unknown},
		}}}, "str 1 to 9 30.0% ± 1.0% 40.0% ± 1.0%", "share of the variance of win"},
		{"Checks", answer.Answer{Detail: &check.Gate{Checks: []check.Check{
			{Metric: "win", Stat: "mean", Rate: true, Max: &limit, Observed: about(0.5), Verdict: answer.Pass},
			{Metric: "win", Stat: "mean", Rate: true, Max: &limit, Observed: about(0.7), Verdict: answer.Fail, Where: answer.Settings{{Name: "hp", Value: "9"}}},
		}}}, "fail win with hp=9 70.0% ± 1.0%", "win at most 55%"},
		{"Before and after", answer.Answer{Detail: &diff.Diff{Edits: []diff.Edit{{Name: "duel.star"}}, Changes: []diff.Change{
			{Metric: "dps", Old: about(5), New: about(7), Difference: steep, Clear: true},
		}}}, " 5.000 ± 0.010 7.000 ± 0.010 +2.000 ± 0.010 changed", "+2.000"},
	} {
		d := answerDocument("", &c.answer, c.answer.Describe())
		v := opening(t, d, c.heading)
		picture := drawView(v, nil)
		if row := fmt.Sprint(v.Table.Text(answer.Full, 1).Rows[0]); !strings.HasPrefix(row[1:], c.row) || !strings.Contains(picture.Wide.SVG, c.drawn) {
			t.Errorf("%s: the table begins %s, want %s; or the figure lacks %q", c.heading, row, c.row, c.drawn)
		}
		drawAll(t, d)
	}
}

func TestADiffAlongANumberIsTwoCurves(t *testing.T) {
	var changes []diff.Change
	for _, str := range []float64{10, 9, 3, 4, 5, 6, 7, 8} {
		for _, weapon := range []string{"axe", "bow"} {
			where := answer.Settings{{Name: "weapon", Value: weapon}, {Name: "str", Value: fmt.Sprint(str)}}
			changes = append(changes, diff.Change{Metric: "dps", Where: where, Old: about(str), New: about(2 * str)})
		}
	}
	a := &answer.Answer{Detail: &diff.Diff{Changes: append(changes, diff.Change{Metric: "rare"})}}
	d := answerDocument("", a, a.Describe())
	series := opening(t, d, "Along str").Figure.Chart.(plots.Curves).Series
	for i := range 8 {
		if before, after := series[0].Points[i], series[1].Points[i]; before.X != float64(i+3) || before.Y != before.X || after.Y != 2*before.X {
			t.Errorf("point %d: %+v, then %+v", i, before, after)
		}
	}
	drawAll(t, d)
}
