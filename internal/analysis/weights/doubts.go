package weights

import (
	"context"
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// qualify rewords a stat's finding if unfinished trials or a rare roll limit it. If they could overturn it, the answer is undecided.
func (s *statCurve) qualify(ctx context.Context, e *analysis.Experiment, ans *answer.Answer, finding *string) error {
	doubt, err := s.doubt(ctx, e)
	if err != nil {
		return err
	}
	if doubt != "" {
		metric := s.curve.Metric
		ans.Undecided = true
		*finding = fmt.Sprintf("The weight of %s is undecided: a point changes %s by %s so far, but %s",
			s.Name, metric.Name, s.slope(0, s.last()).Signed(analysis.IsRate(metric.Kind)), doubt)
		return nil
	}
	if s.hasUnfinished(e.Result) {
		*finding += caveat.FinishedAlone
	}
	return nil
}

func (s *statCurve) hasUnfinished(r *montecarlo.Result) bool {
	for _, cell := range s.cells {
		if r.Cells[cell].Unfinished > 0 {
			return true
		}
	}
	return false
}

// doubt returns why the stat's weight may be far from its interval, or "".
func (s *statCurve) doubt(ctx context.Context, e *analysis.Experiment) (string, error) {
	const negligible = 0.05 // as a share of the weight
	c := s.curve
	ends := [2]int{s.cells[c.X[s.last()]], s.cells[c.X[0]]}
	rise := analysis.Difference(c.Summaries[s.last()], c.Summaries[0], analysis.UsualRisk)
	top, bottom := e.Result.Cells[ends[0]], e.Result.Cells[ends[1]]
	rate := analysis.IsRate(c.Metric.Kind)
	bias := caveat.BiasOf(top, c.Metric.Name, rate).Minus(caveat.BiasOf(bottom, c.Metric.Name, rate))
	if bias.Overturns(rise, 0) || math.IsInf(bias.Up+bias.Down, 0) {
		if bottom.Unfinished > top.Unfinished {
			return caveat.UnfinishedReason(bottom, e.Result.Describe(ends[1])), nil
		}
		return caveat.UnfinishedReason(top, e.Result.Describe(ends[0])), nil
	}
	if rise.IsOpen(0, false) {
		return caveat.WideBounds, nil
	}
	for _, cell := range ends {
		rare, err := e.FindRare(ctx, cell, c.Metric.Name, max((rise.High-rise.Low)/2, negligible*math.Abs(rise.Value)))
		if err != nil {
			return "", err
		}
		if rare != nil {
			return rare.Reason(), nil
		}
	}
	return "", nil
}
