package caveat

import (
	"math"
	"slices"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/montecarlo"
)

// A Bias is how far below and above a figure of the finished trials that of all trials may lie.
// Either may be infinite.
type Bias struct{ Down, Up float64 }

// BiasOf bounds what a cell's unfinished trials could do to a metric's mean. Each could have given a
// rate either value, and a number any value, though not one below zero if no finished trial did.
func BiasOf(cell *montecarlo.Cell, metric string, rate bool) Bias {
	if cell.Unfinished == 0 {
		return Bias{}
	}
	s := cell.Metric(metric)
	share := UnfinishedShare(cell, metric)
	isRatio := math.IsNaN(s.SD())
	switch {
	case rate && s.N() > 0:
		return Bias{share * s.Mean(), share * (1 - s.Mean())}
	case !(s.Min() >= 0):
		return Bias{math.Inf(1), math.Inf(1)}
	case isRatio: // one long trial can outweigh the denominators of all the rest
		return Bias{s.Mean(), math.Inf(1)}
	}
	return Bias{share * s.Mean(), math.Inf(1)}
}

// UnfinishedShare returns the share of unfinished trials, among those and the ones that gave a metric a value.
func UnfinishedShare(cell *montecarlo.Cell, metric string) float64 {
	s := cell.Metric(metric)
	if law := s.Law(); law != nil {
		return cell.UnfinishedShare() / (cell.UnfinishedShare() + law.Present)
	}
	return float64(cell.Unfinished) / float64(cell.Unfinished+s.N())
}

// SpoilsPrecision reports whether a cell's unfinished trials could move a mean by more than the precision asked of it.
func SpoilsPrecision(r *montecarlo.Result, cell *montecarlo.Cell) bool {
	if cell.Unfinished == 0 {
		return false
	}
	for _, metric := range slices.Concat(r.Metrics, r.Totals) {
		margin, asked := r.Plan.Precision[metric.Name]
		if !asked { // a label's name stands for all of its values
			margin, asked = r.Plan.Precision[metric.Label]
		}
		if !asked {
			continue
		}
		if bias := BiasOf(cell, metric.Name, isRate(r, metric.Name)); max(bias.Down, bias.Up) > margin {
			return true
		}
	}
	return false
}

// Minus returns the bias of a difference.
func (b Bias) Minus(other Bias) Bias { return Bias{b.Down + other.Up, b.Up + other.Down} }

// Widen returns e with an interval that holds whatever the unfinished trials would have given.
func (b Bias) Widen(e answer.Estimate) answer.Estimate {
	return answer.Estimate{Value: e.Value, Low: e.Low - b.Down, High: e.High + b.Up, Exact: e.Exact}
}

// Spans reports whether the bias alone could carry value to level, so that more trials would not tell them apart.
func (b Bias) Spans(value, level float64) bool {
	return b != Bias{} && value-b.Down <= level && level <= value+b.Up
}

// Overturns reports whether the bias could take an estimate to the other side of a level, or take away its side.
func (b Bias) Overturns(e answer.Estimate, level float64) bool {
	return b.Spans(e.Value, level) || b.Widen(e).Side(level) != e.Side(level)
}

// FinishedAlone ends a sentence whose figures leave out unfinished trials.
const FinishedAlone = " This is of the finished trials alone."

// UnfinishedReason says how many of a cell's trials did not finish and what to do, to follow "but". name may be empty.
func UnfinishedReason(cell *montecarlo.Cell, name string) string {
	if cell.IsExact() {
		return Endless(cell, name) + ". End the fight in the rules."
	}
	text := digits.Count(cell.Unfinished) + " of " + digits.Counted(cell.Trials, "trial")
	if name != "" {
		text += " (" + name + ")"
	}
	text += " did not finish"
	if cell.UnfinishedAt != "" {
		text += ", at " + cell.UnfinishedAt
	}
	return text + ". Raise --max-steps, or end the fight in the rules."
}
