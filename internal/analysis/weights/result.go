package weights

import (
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
)

// Weights holds what a point of each stat is worth.
type Weights struct {
	Metric string          `json:"metric"`
	Rate   bool            `json:"rate,omitempty"`
	Base   answer.Estimate `json:"base"`  // the metric with no stat changed
	Stats  []Weight        `json:"stats"` // in the order asked
}

// A Weight is one stat's gain per point around the value At.
type Weight struct {
	Stat string  `json:"stat"`
	At   float64 `json:"at"`
	Step float64 `json:"step"`
	// PerPoint is the slope from At − Step to At + Step, or over the side that the stat's range allows.
	PerPoint answer.Estimate `json:"per_point"`
	// Relative is PerPoint over the first stat's; nil when that may be zero.
	Relative *answer.Estimate `json:"relative,omitempty"`
	// Below and Above are the slopes on each side; nil outside the stat's range.
	Below *answer.Estimate `json:"below,omitempty"`
	Above *answer.Estimate `json:"above,omitempty"`
	// Uneven is set when they differ, so that PerPoint describes neither side.
	Uneven bool `json:"uneven,omitempty"`
	// Cap is the breakpoint that makes them differ, if one was found.
	Cap *breakpoints.Breakpoint `json:"cap,omitempty"`
	// Curve is the metric around At, by rising X.
	Curve []answer.Point `json:"curve"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}
