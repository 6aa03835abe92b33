package check

import "github.com/swingset/swingset/internal/answer"

// A Gate holds a study's expectations, checked cell by cell.
type Gate struct {
	Verdict answer.Verdict `json:"verdict"`
	Checks  []Check        `json:"checks"` // by expectation, then by cell
}

// A Check is one expectation in one cell.
type Check struct {
	Metric string          `json:"metric"`
	Rate   bool            `json:"rate,omitempty"`
	Stat   string          `json:"stat"` // "mean", or a quantile such as "p95"
	Min    *float64        `json:"min,omitempty"`
	Max    *float64        `json:"max,omitempty"`
	Cell   int             `json:"cell"`
	Where  answer.Settings `json:"where,omitempty"`
	// Observed has the interval that gave the verdict, widened for the number of checks and rounds.
	Observed answer.Estimate `json:"observed"`
	Trials   int64           `json:"trials"`
	Verdict  answer.Verdict  `json:"verdict"`
	Finding  string          `json:"finding"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}

// Failed reports whether some check clearly fails.
func (g *Gate) Failed() bool { return g.Verdict == answer.Fail }
