package compare

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/montecarlo"
)

// findBuild returns the place of the build with a name, in any letter case unless that tells two apart.
func findBuild(builds []study.Build, name string) (int, error) {
	name = study.TidyName(name)
	names := make([]string, len(builds))
	for i, build := range builds {
		names[i] = build.Name
	}
	if i := slices.Index(names, name); i >= 0 {
		return i, nil
	}
	if i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) }); i >= 0 {
		return i, nil
	}
	hint := suggest.Hint(name, names)
	if hint == "" {
		hint = "; the builds are " + answer.List(names)
	}
	return 0, fmt.Errorf("no build is called %q%s", name, hint)
}

// Against is [Compare] with every build played in full, and measured against the one at the place baseline.
func Against(ctx context.Context, sim analysis.Simulator, builds []study.Build, baseline int, metric string, minimize bool) (*answer.Answer, *montecarlo.Result, error) {
	r := newRace(sim, builds, minimize)
	r.inFull = true
	ans, err := r.answer(ctx, builds, metric)
	if err != nil {
		return nil, nil, err
	}
	if !r.measured(baseline) {
		if r.Plan.Exact {
			return nil, nil, analysis.NeedValues(r.Result, baseline, metric)
		}
		return nil, nil, &analysis.NoDataError{Cause: fmt.Sprintf("the baseline, %s, gave too few values of %s to measure the others against", builds[baseline].Name, metric)}
	}
	ranking := ans.Detail.(*Ranking)
	ranking.Baseline = builds[baseline].Name
	var doubted []string
	for i := range ranking.Builds {
		doubt, err := r.measureAgainst(ctx, &ranking.Builds[i], baseline)
		if err != nil {
			return nil, nil, err
		}
		if doubt != "" {
			doubted = append(doubted, fmt.Sprintf("Undecided: %s seems to differ from %s, but %s", ranking.Builds[i].Name, ranking.Baseline, doubt))
		}
	}
	ans.Findings = slices.Concat(doubted[:min(len(doubted), 1)], ranking.gainFindings(), ans.Findings)
	ans.Undecided = ans.Undecided || len(doubted) > 0
	return ans, r.Result, nil
}

// measureAgainst gives a build its gain. If more than chance keeps it from a verdict, it returns the reason, to follow "but".
func (r *race) measureAgainst(ctx context.Context, b *RankedBuild, baseline int) (doubt string, err error) {
	switch {
	case b.Cell == baseline:
		b.Gain, b.Relative = new(answer.Exactly(0)), new(answer.Exactly(0))
		return "", nil
	case !r.measured(b.Cell):
		b.Gain = new(answer.Unknown())
		return "", nil
	}
	own, base := r.latest(b.Cell), r.latest(baseline)
	b.Gain = new(analysis.Difference(own, base, analysis.UsualRisk))
	b.FinishedAlone = b.FinishedAlone || r.Result.Cells[baseline].Unfinished > 0
	baseMean := analysis.MeanOf(base, analysis.IsRate(r.metric.Kind))
	relative, known := analysis.Quotient(analysis.MeanOf(own, analysis.IsRate(r.metric.Kind)).Minus(baseMean), baseMean)
	if known && baseMean.Value > 0 {
		b.Relative = &relative
	}
	strict := analysis.Difference(own, base, analysis.RankingRisk/float64(len(r.seen)-1))
	if strict.IsOpen(0, false) {
		return caveat.WideBounds, nil
	}
	if strict.Side(0) == 0 && !strict.Exact {
		return "", nil
	}
	if r.bias(b.Cell, baseline).Overturns(strict, 0) {
		return r.unfinishedReason(b.Cell, baseline), nil
	}
	for _, build := range []int{b.Cell, baseline} {
		rare, err := r.FindRare(ctx, build, r.metric.Name, caveat.Leeway(strict, 0))
		if err != nil {
			return "", err
		}
		if rare != nil {
			return rare.Reason(), nil
		}
	}
	b.Edge = strict.Side(0) * int(r.better)
	return "", nil
}

// standing says how a build stands against the baseline, or nothing if there is none.
func (r *Ranking) standing(b RankedBuild) string {
	switch {
	case r.Baseline == "":
		return ""
	case b.Name == r.Baseline:
		return "baseline"
	case !answer.Finite(b.Mean.Value):
		return "no value"
	case b.Edge == 0 && b.Gain != nil && b.Gain.IsTie() && !b.FinishedAlone:
		return "equal"
	case b.Edge == 0:
		return "too close"
	}
	return answer.Either(float64(b.Edge), "better", "worse")
}

// shownRelative leaves out the share of a rate, which would be mistaken for its gain in points.
func (r *Ranking) shownRelative(b RankedBuild) any {
	if r.Rate || b.Name == r.Baseline {
		return nil
	}
	return answer.Optional(answer.AsChange, b.Relative, true)
}

// gainFindings counts the builds on either side of the baseline, and names the farthest on each.
func (r *Ranking) gainFindings() []string {
	sides := map[string][]RankedBuild{}
	for _, b := range r.Builds {
		sides[r.standing(b)] = append(sides[r.standing(b)], b)
	}
	var counts, findings []string
	for _, side := range []string{"better", "worse", "equal", "too close"} {
		if n := len(sides[side]); n > 0 {
			subject := digits.Count(n)
			if len(counts) == 0 {
				subject = digits.Counted(n, "build")
			}
			counts = append(counts, subject+answer.Either(float64(n-1), " are ", " is ")+side+answer.Note(side == "too close", " to call"))
		}
	}
	findings = append(findings, fmt.Sprintf("Against %s, %s. Its own %s is %s.",
		r.Baseline, cmp.Or(answer.List(counts), "no build has a value"), r.Metric, sides["baseline"][0].Mean.Text(r.Rate)))
	if better := sides["better"]; len(better) > 0 {
		findings = append(findings, r.gainSentence(better[0], "gains most"))
	}
	if worse := sides["worse"]; len(worse) > 0 {
		findings = append(findings, r.gainSentence(worse[len(worse)-1], "loses most"))
	}
	return findings
}

func (r *Ranking) gainSentence(b RankedBuild, verb string) string {
	text := fmt.Sprintf("%s %s: its %s is %s by %s", b.Name, verb, r.Metric, answer.Either(b.Gain.Value, "higher", "lower"), answer.Amount(*b.Gain, r.Rate))
	if b.Relative != nil && !r.Rate {
		text += " (" + b.Relative.Signed(true) + ")"
	}
	return text + "." + answer.Note(b.FinishedAlone, caveat.FinishedAlone)
}

func (r *Ranking) gainsFigure() plots.Figure {
	colours := map[string]plots.Color{"better": plots.Blue, "worse": plots.Vermilion, "equal": plots.Grey, "too close": plots.Grey}
	chart := plots.Intervals{X: answer.MetricAxis("change in "+r.Metric, r.Rate), Bars: true, Whisker: answer.IntervalName}
	for i, b := range answer.Drawn(r.Builds) {
		row := plots.Row{Name: b.Name, Note: r.standing(b)}
		if colour, isDrawn := colours[r.standing(b)]; isDrawn {
			row.Note, row.Estimates = b.Gain.Signed(r.Rate), []plots.Estimate{answer.Dot(*b.Gain, colour, answer.RowID(i))}
			if key := (plots.Key{Name: r.standing(b), Color: colour}); !slices.Contains(chart.Keys, key) {
				chart.Keys = append(chart.Keys, key)
			}
		}
		chart.Rows = append(chart.Rows, row)
	}
	return plots.Figure{
		Title: "Each build against " + r.Baseline,
		Note:  answer.Note(!r.Confirmed.Exact, "Each is paired with the baseline on the same trials.") + answer.DrawnNote(len(r.Builds), "best"),
		Chart: chart,
	}
}
