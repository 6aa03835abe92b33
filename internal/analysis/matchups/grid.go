package matchups

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// A Point is the matchups at one combination of the varied values.
type Point struct {
	Where answer.Settings `json:"where"`
	*Matchups
}

// PlayGrid is [Play] at every point of the grid of sim.Base. Of a grid of size points, cell k×size + p of its result is pair k at point p.
func PlayGrid(ctx context.Context, sim analysis.Simulator, builds []study.Build) (*answer.Answer, *montecarlo.Result, error) {
	layout, err := Layout(sim.Params, sim.Base, builds)
	if err != nil {
		return nil, nil, err
	}
	grid, size := new(Matchups), len(layout.Cells)/len(layout.Plan.Cells)
	ans := &answer.Answer{Question: Name, Detail: grid}
	cells := make([]*montecarlo.Cell, len(layout.Cells))
	var doubts []string
	for point := range size {
		here, where := sim, answer.Settings{}
		here.Base.Set = model.Values{}
		maps.Copy(here.Base.Set, sim.Base.Set)
		for _, axis := range layout.Plan.Vary {
			value := layout.Value(point, axis.Name)
			here.Base.Set[axis.Name] = value
			where = append(where, answer.Setting{Name: axis.Name, Value: digits.Value(value)})
		}
		one, result, err := Play(ctx, here, builds)
		if err != nil {
			return nil, nil, err
		}
		for pair, cell := range result.Cells {
			cells[pair*size+point] = cell
		}
		m := one.Detail.(*Matchups)
		for _, row := range m.Pairs {
			for j := range row {
				row[j].Cell = row[j].Cell*size + point
			}
		}
		grid.Points = append(grid.Points, Point{where, m})
		ans.Trials += one.Trials
		if one.Undecided && !ans.Undecided {
			ans.Undecided, doubts = true, []string{one.Findings[0] + " That is" + where.Clause() + "."}
		}
		for _, warning := range one.Warnings {
			const mostWarnings = 8
			if !slices.Contains(ans.Warnings, warning) && len(ans.Warnings) < mostWarnings {
				ans.Warnings = append(ans.Warnings, warning)
			}
		}
	}
	ans.Findings = append(doubts, grid.gridFindings()...)
	result, err := layout.WithCells(cells)
	return ans, result, err
}

// Layout returns the cells of every ordered pair of builds on a plan's grid, before any trial.
func Layout(params []model.Param, plan montecarlo.Plan, builds []study.Build) (layout *montecarlo.Result, err error) {
	plan.Precision = nil
	plan.Cells, plan.Names, err = Pairings(builds)
	if err != nil {
		return nil, err
	}
	if err := study.CheckUnvaried(plan); err != nil {
		return nil, err
	}
	return montecarlo.NewResult(params, plan)
}

// scoresOf returns a build's score at each point.
func (m *Matchups) scoresOf(build string) []answer.Estimate {
	scores := make([]answer.Estimate, len(m.Points))
	for i, p := range m.Points {
		scores[i] = p.Builds[slices.Index(p.names(), build)].Score
	}
	return scores
}

// byMovement returns the builds' names, with the one whose score differs most between the points first.
func (m *Matchups) byMovement() []string {
	spans := map[string]float64{}
	names := m.Points[0].names()
	for _, name := range names {
		low, high := m.extremes(name)
		spans[name] = m.scoresOf(name)[high].Value - m.scoresOf(name)[low].Value
	}
	slices.SortStableFunc(names, func(a, b string) int { return analysis.SignOf(spans[b] - spans[a]) })
	return names
}

// extremes returns the points at which a build's score is lowest and highest.
func (m *Matchups) extremes(build string) (low, high int) {
	scores := m.scoresOf(build)
	for i, score := range scores {
		if score.Value < scores[low].Value {
			low = i
		}
		if score.Value > scores[high].Value {
			high = i
		}
	}
	return low, high
}

// gridFindings says which build moves most, where the field is most even, and who leads where.
func (m *Matchups) gridFindings() []string {
	moved := m.byMovement()[0]
	scores := m.scoresOf(moved)
	low, high := m.extremes(moved)
	findings := []string{"No build's score " + answer.Note(!m.Points[0].isExact(), "clearly ") + "differs across the grid."}
	if scores[low].High < scores[high].Low {
		from, to := min(low, high), max(low, high)
		findings[0] = fmt.Sprintf("%s's score moves most: from %s%s to %s%s.", moved,
			scores[from].Text(true), m.Points[from].Where.Clause(), scores[to].Text(true), m.Points[to].Where.Clause())
		spread := func(p Point) float64 { return p.Builds[0].Score.Value - p.Builds[len(p.Builds)-1].Score.Value }
		even := slices.MinFunc(m.Points, func(a, b Point) int { return analysis.SignOf(spread(a) - spread(b)) })
		best, worst := even.Builds[0], even.Builds[len(even.Builds)-1]
		findings = append(findings, fmt.Sprintf("The scores came out closest%s: from %s for %s to %s for %s.",
			even.Where.Clause(), worst.Score.Brief(true), worst.Name, best.Score.Brief(true), best.Name))
	}
	leaders, led := answer.GroupBy(m.Points, func(p Point) string { return answer.Note(p.Lead.Side(0) > 0, p.Builds[0].Name) })
	for i, leader := range leaders[:min(len(leaders), 4)] {
		subject := leader + " is strongest"
		if leader == "" {
			subject = "The lead is too close to call"
			if !slices.ContainsFunc(led[i], func(p Point) bool { return !p.Lead.IsTie() }) {
				subject = "The lead is shared"
			}
		}
		findings = append(findings, subject+m.clauseFor(led[i])+".")
	}
	return findings
}

// clauseFor names some of the points: " with hp=60, 80 and 100".
func (m *Matchups) clauseFor(points []Point) string {
	if len(points) == len(m.Points) {
		return " throughout"
	}
	var names []string
	for i, p := range points {
		switch {
		case len(p.Where) > 1:
			names = append(names, "("+p.Where.String()+")")
		case i == 0:
			names = append(names, p.Where.String())
		default:
			names = append(names, p.Where[0].Value)
		}
	}
	return " with " + answer.List(names)
}
