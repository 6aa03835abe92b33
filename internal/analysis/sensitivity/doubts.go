package sensitivity

import (
	"context"
	"fmt"
	"math"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/montecarlo"
)

// margin returns the shift in a cell's mean that is too small to matter: its square is 1% of the variance.
func (s *Sensitivity) margin() float64 { return s.SD / 10 }

// findRare returns a barely seen outcome that could move a sample of the cells, or nil. The cells of a
// replicate share their luck, so an outcome has only as many tries as one cell from each replicate has trials.
func (s *Sensitivity) findRare(ctx context.Context, sim analysis.Simulator, r *montecarlo.Result, replicates int) (*caveat.Rare, error) {
	trials := int64(replicates) * r.Plan.Trials
	for _, cell := range caveat.Sample(len(r.Cells)) {
		margin := s.margin()
		if !answer.Finite(s.Parameters[0].Total.Value) { // nothing moves beyond noise, so noise is the measure
			margin = max(margin, r.Cells[cell].Metric(s.Metric).Estimate().StdErr)
		}
		rare, err := caveat.FindRareIn(ctx, sim.Model, r, cell, trials, s.Metric, margin)
		if rare != nil && rare.Seen >= leastReplicates {
			// Most replicates have met it, so their spread shows its noise. What is in doubt is about 1 / √Seen of its effect.
			rare, err = caveat.FindRareIn(ctx, sim.Model, r, cell, trials, s.Metric, margin*math.Sqrt(float64(rare.Seen)))
		}
		if err != nil {
			return nil, err
		}
		if rare != nil {
			rare.Needed = max(rare.Needed/float64(replicates), 1)
			return rare, nil
		}
	}
	return nil, nil
}

// leftOut is the most that unfinished trials could move any cell's mean.
type leftOut struct {
	bias   float64
	reason string
}

func (l *leftOut) note(r *montecarlo.Result, metric string) {
	m, _ := r.Metric(metric) // measureShares has found it
	for index, cell := range r.Cells {
		bias := caveat.BiasOf(cell, metric, analysis.IsRate(m.Kind))
		if most := max(bias.Down, bias.Up); most > l.bias {
			l.bias, l.reason = most, caveat.UnfinishedReason(cell, r.Describe(index))
		}
	}
}

// qualify rewords the findings if unfinished trials or a rare roll limit them.
func (s *Sensitivity) qualify(ans *answer.Answer, left leftOut, rare *caveat.Rare) {
	s.FinishedAlone = left.bias > 0
	var doubt string
	switch {
	case left.bias > s.margin():
		doubt = left.reason
	case rare != nil:
		doubt = rare.Reason()
	case left.bias > 0:
		ans.Findings[0] += caveat.FinishedAlone
		return
	default:
		return
	}
	soFar := s.Parameters[0].Name + " has the largest part in " + s.Metric
	if !answer.Finite(s.Parameters[0].Total.Value) {
		soFar = "nothing has moved " + s.Metric
	}
	ans.Undecided = true
	ans.Findings = []string{fmt.Sprintf("Undecided: %s so far, but %s", soFar, doubt)}
}
