package analysis

import (
	"fmt"

	"github.com/swingset/swingset/internal/analysis/caveat"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/digits"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// IsRate reports whether a metric of that kind is a share from 0 to 1.
func IsRate(kind model.Kind) bool { return kind == model.Rate || kind == model.Label }

// HasUnfinished reports whether some trial of a cell passed the step limit.
func HasUnfinished(cell *montecarlo.Cell) bool { return cell.Unfinished > 0 }

// FindMetric is [montecarlo.Result.Metric], and names the cause when no trial finished.
func FindMetric(result *montecarlo.Result, name string) (montecarlo.Metric, error) {
	if cell := result.Cells[0]; len(result.Metrics) == 0 && cell.Unfinished > 0 {
		if cell.IsExact() {
			return montecarlo.Metric{}, MostlyUnfinished(cell, "")
		}
		cause := fmt.Sprintf("no trial finished: the loop at %s passed the step limit (--max-steps)", cell.UnfinishedAt)
		return montecarlo.Metric{}, &NoDataError{Cause: cause, Unfinished: true}
	}
	return result.Metric(name)
}

// A NoDataError says that the trials gave too little to answer from.
type NoDataError struct {
	Cause      string
	Unfinished bool // sampled trials passed the step limit
}

// MostlyUnfinished is the error for a cell that was abandoned. name may be empty.
func MostlyUnfinished(cell *montecarlo.Cell, name string) *NoDataError {
	if cell.IsExact() {
		return &NoDataError{Cause: caveat.Endless(cell, name)}
	}
	const cause = "most trials%s did not finish: the loop at %s passed the step limit (--max-steps)"
	return &NoDataError{Cause: fmt.Sprintf(cause, answer.Note(name != "", " with "+name), cell.UnfinishedAt), Unfinished: true}
}

func (e *NoDataError) Error() string { return e.Cause }

// NeedValues returns an error unless a cell's mean can be used.
func NeedValues(result *montecarlo.Result, cell int, metric string) error {
	c, where := result.Cells[cell], result.Describe(cell)
	if where != "" {
		where = " with " + where
	}
	switch {
	case c.Abandoned:
		return MostlyUnfinished(c, result.Describe(cell))
	case c.IsExact() && !answer.Finite(c.Metric(metric).Mean()):
		return &NoDataError{Cause: fmt.Sprintf("%s never has a value%s", metric, where)}
	case !answer.Finite(c.Metric(metric).Mean()):
		return &NoDataError{Cause: fmt.Sprintf("%s has no value in %s%s", metric, digits.Counted(c.Trials, "trial"), where)}
	}
	return nil
}

// PartialWarning says so if a metric is missing from many trials of some cell.
func PartialWarning(result *montecarlo.Result, metric string) []string {
	named, _ := result.Metric(metric) // an unknown one has no values, and no split
	for i, cell := range result.Cells {
		if cell.IsExact() {
			if share := cell.Share(metric, named.Split); share > 0 && share < 0.99 {
				where := answer.Within(caveat.Chance(share), result.Describe(i))
				return []string{fmt.Sprintf("%s has a value only with probability %s, and the answer describes those outcomes alone.", metric, where)}
			}
			continue
		}
		if n, finished := cell.Metric(metric).N(), cell.TrialsIn(named.Split); n > 0 && n < finished-finished/100 {
			trials := digits.Counted(finished, "trial")
			if where := result.Describe(i); where != "" {
				trials += " (" + where + ")"
			}
			return []string{fmt.Sprintf("%s has a value in only %s of %s, and the answer describes those alone.", metric, digits.Count(n), trials)}
		}
	}
	return nil
}
