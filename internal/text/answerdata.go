package text

import (
	"math"
	"slices"
	"strings"

	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/solve"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
)

// answerData returns an answer's rows at full precision. The columns are a promise to scripts.
func answerData(a *answer.Answer) Data {
	var d dataRows
	switch detail := a.Detail.(type) {
	case *compare.Ranking:
		d.header("rank,build,metric,mean,ci_low,ci_high,gap,gap_low,gap_high,trials,dropped")
		for _, b := range detail.Builds {
			d.add(b.Rank, b.Name, detail.Metric, b.Mean, b.Gap, b.Trials, b.Dropped)
		}
	case *matchups.Matchups:
		d.matchups(detail)
	case *weights.Weights:
		d.weights(detail)
	case *solve.Solution:
		d.solution(detail)
	case *sensitivity.Sensitivity:
		d.header("parameter,metric,first,first_low,first_high,total,total_low,total_high")
		for _, p := range detail.Parameters {
			d.add(p.Name, detail.Metric, p.First, p.Total)
		}
	case *check.Gate:
		d.header("verdict,metric,stat,cell,where,min,max,value,low,high,trials")
		for _, c := range detail.Checks {
			d.add(string(c.Verdict), c.Metric, c.Stat, c.Cell, c.Where.String(), c.Min, c.Max, c.Observed, c.Trials)
		}
	case *diff.Diff:
		d.header("metric,where,old,new,difference,ci_low,ci_high,clear,paired")
		for _, c := range detail.Changes {
			d.add(c.Metric, c.Where.String(), c.Old.Value, c.New.Value, c.Difference, c.Clear, detail.Paired)
		}
	default:
		d.breakpoints(breakpoints.In(a))
	}
	return Data{Columns: d.columns, Rows: slices.Values(d.rows)}
}

type dataRows struct {
	columns []string
	rows    [][]any
}

func (d *dataRows) header(names string) { d.columns = strings.Split(names, ",") }

// add adds a row. An estimate fills three columns, and a nil pointer leaves its columns empty.
func (d *dataRows) add(values ...any) {
	var row []any
	for _, value := range values {
		switch v := value.(type) {
		case *float64:
			row = append(row, *orElse(v, math.NaN()))
		case *answer.Estimate:
			e := orNothing(v)
			row = append(row, e.Value, e.Low, e.High)
		case answer.Estimate:
			row = append(row, v.Value, v.Low, v.High)
		default:
			row = append(row, v)
		}
	}
	d.rows = append(d.rows, row)
}

func orElse[T any](pointer *T, otherwise T) *T {
	if pointer == nil {
		return &otherwise
	}
	return pointer
}

func orNothing(e *answer.Estimate) *answer.Estimate {
	return orElse(e, answer.Estimate{Value: math.NaN(), Low: math.NaN(), High: math.NaN()})
}

func (d *dataRows) breakpoints(breakpoints []breakpoints.Breakpoint) {
	d.header("kind,metric,parameter,low,high,where,overtaken,before,after,change,change_low,change_high,slope_before,slope_after,size,finding")
	for _, b := range breakpoints {
		overtaken := ""
		if b.Overtaken != nil {
			overtaken = answer.Settings{*b.Overtaken}.String()
		}
		d.add(string(b.Kind), b.Metric, b.Parameter, b.Low, b.High, b.Where.String(), overtaken, b.Before.Value, b.After.Value,
			b.Change, orNothing(b.SlopeBefore).Value, orNothing(b.SlopeAfter).Value, b.Size, b.Finding)
	}
}

func (d *dataRows) matchups(m *matchups.Matchups) {
	d.header("build,opponent,win,win_low,win_high,draw,draw_low,draw_high,loss,loss_low,loss_high,score,score_low,score_high,score_as_a,score_as_b,edge,dominated")
	for i, build := range m.Builds {
		for j, p := range m.Pairs[i] {
			opponent := m.Builds[j].Name
			d.add(build.Name, opponent, p.Win, p.Draw, p.Loss, p.Score, p.ScoreAsA.Value, p.ScoreAsB.Value, p.Edge, slices.Contains(build.DominatedBy, opponent))
		}
	}
}

func (d *dataRows) weights(w *weights.Weights) {
	d.header("stat,metric,at,step,weight,ci_low,ci_high,relative,relative_low,relative_high,below,below_low,below_high,above,above_low,above_high,uneven,cap_low,cap_high")
	for _, s := range w.Stats {
		found := orElse(s.Cap, breakpoints.Breakpoint{Low: math.NaN(), High: math.NaN()})
		d.add(s.Stat, w.Metric, s.At, s.Step, s.PerPoint, s.Relative, s.Below, s.Above, s.Uneven, found.Low, found.High)
	}
}

// solution leaves the value empty when the goal is out of reach, so that no script takes a miss for an answer.
func (d *dataRows) solution(s *solve.Solution) {
	d.header("parameter,value,low,high,status,metric,relation,target,achieved,achieved_low,achieved_high,crossed_again")
	value := &answer.Estimate{Value: s.Value, Low: s.Low, High: s.High}
	if s.Status == solve.OutOfReach {
		value = nil
	}
	d.add(s.Parameter, value, string(s.Status), s.Metric, s.Relation, s.Target, s.Achieved, len(s.Crossings) > 1)
}
