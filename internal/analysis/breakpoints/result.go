package breakpoints

import "github.com/swingset/swingset/internal/answer"

// In every type here, Rate says that the metric is a share from 0 to 1, best
// shown in percent, and a Cell is a cell's number in the result folder.

// A Kind is a way in which a curve breaks.
type Kind string

// The kinds of breakpoint.
const (
	Step      Kind = "step"      // a jump: one hit fewer to kill
	Kink      Kind = "kink"      // a change of slope: a cap
	Crossover Kind = "crossover" // one choice overtakes another, or win passes 50%
	Reversal  Kind = "reversal"  // a move against the curve's trend
)

// A Breakpoint lies between the values Low and High of a parameter.
type Breakpoint struct {
	Kind      Kind    `json:"kind"`
	Metric    string  `json:"metric"`
	Rate      bool    `json:"rate,omitempty"`
	Parameter string  `json:"parameter"`
	Low       float64 `json:"low"`
	High      float64 `json:"high"`
	// Where holds the other varied parameters: the curve that it lies on.
	Where answer.Settings `json:"where,omitempty"`
	// Overtaken is set when two choices cross: the curve of Where rises above
	// the one that has this setting instead.
	Overtaken *answer.Setting `json:"overtaken,omitempty"`
	// Before and After are the metric at Low and High.
	Before answer.Estimate `json:"before"`
	After  answer.Estimate `json:"after"`
	// Change is After less Before, paired; for a kink, the change of slope.
	Change answer.Estimate `json:"change"`
	// SlopeBefore and SlopeAfter are a kink's gains per point.
	SlopeBefore *answer.Estimate `json:"slope_before,omitempty"`
	SlopeAfter  *answer.Estimate `json:"slope_after,omitempty"`
	// Size, from 0 to 1, ranks breakpoints: about the share of the metric's range at stake.
	Size    float64 `json:"size"`
	Finding string  `json:"finding"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`

	whole bool // the parameter takes no value between whole numbers
}

// A List is the detail of an answer about breakpoints, the largest first.
type List []Breakpoint

// In returns an answer's breakpoints. The answer to another question has none.
func In(a *answer.Answer) List {
	list, _ := a.Detail.(List)
	return list
}
