package solve

import (
	"context"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// judgeAll places probes, and returns those that need more trials.
func (s *search) judgeAll(ctx context.Context, probes []*probe) (open []*probe, err error) {
	for _, p := range probes {
		settled := s.judge(p)
		if last := s.Result.Cells[p.cell].Trials == s.Plan.Trials; p.doubt == "" && (settled || last) {
			rare, err := s.FindRare(ctx, p.cell, s.goal.Metric, caveat.Leeway(p.y, s.goal.Target))
			if err != nil {
				return nil, err
			}
			if rare != nil {
				p.unplace(rare.Reason())
				settled = false
			}
		}
		if !settled {
			open = append(open, p)
		}
	}
	return open, nil
}

// unplace takes away a probe's side, for a reason that its interval does not show.
func (p *probe) unplace(doubt string) {
	p.side, p.plain, p.exact, p.doubt = 0, false, false, doubt
}

// judge places a probe by its trials, and reports whether it needs no more.
func (s *search) judge(p *probe) bool {
	cell, summary, target := s.Result.Cells[p.cell], s.Summary(p.cell, s.metric), s.goal.Target
	enough := cell.Trials >= min(s.Plan.Trials, montecarlo.DefaultTrials)
	p.y, p.doubt = analysis.Mean(summary, analysis.UsualRisk), ""
	if cell.Abandoned || !p.known() {
		p.y, p.side = answer.Unknown(), 0
		if s.goal.Relation != "=" {
			p.side = -1
		}
		return cell.Abandoned || enough
	}
	rate := analysis.IsRate(s.metric.Kind)
	p.y = p.y.Settled(rate, target)
	strict, bias := analysis.Mean(summary, probeRisk).Settled(rate, target), caveat.BiasOf(cell, s.metric.Name, rate)
	if bias.Overturns(p.y, target) {
		p.unplace(caveat.UnfinishedReason(cell, s.Result.Describe(p.cell)))
		return bias.Spans(strict.Low, target) && bias.Spans(strict.High, target) // more trials would not help
	}
	p.side = p.y.Side(target)
	p.plain = bias.Widen(strict).Side(target) != 0
	p.exact = summary.N() > 1 && summary.Min() == target && summary.Max() == target || p.y.Is(target, rate)
	if s.goal.Relation == "<=" {
		p.side = -p.side
	}
	if p.exact && s.goal.Relation != "=" {
		p.side, p.plain = 1, true
	}
	if p.exact {
		return enough
	}
	return p.plain && analysis.CanJudgeEarly(summary, rate) && !caveat.Shaky(strict, target, s.metric.Kind, summary)
}

// doubt returns why unfinished trials or a rare roll could overturn a solution, or "" if they could not.
func (s *search) doubt(solution *Solution) string {
	found := s.metAtOnce() || len(s.crossings(false)) > 0
	for _, p := range s.probes {
		// The smallest value that meets an inequality is in doubt while any lower one is.
		matters := p.x <= solution.High && (solution.Low <= p.x || s.goal.Relation != "=")
		if p.doubt != "" && (matters || !found) {
			return p.doubt
		}
	}
	if s.Plan.Exact && solution.Status == TooClose {
		return caveat.WideBounds
	}
	// A fight that does not end is no way to keep a number down, but might well bring one up.
	for _, p := range s.probes {
		if cell := s.Result.Cells[p.cell]; cell.Abandoned && solution.Status == OutOfReach && s.goal.Relation != "<=" {
			return caveat.UnfinishedReason(cell, s.Result.Describe(p.cell))
		}
	}
	return ""
}
