package optimize

import "github.com/swingset/swingset/internal/answer"

// An Optimum is the best combination, and how others stand against it. All its estimates are of fresh trials.
type Optimum struct {
	Metric   string `json:"metric"`
	Rate     bool   `json:"rate,omitempty"`
	Minimize bool   `json:"minimize,omitempty"`
	// Params names the varied parameters, in the order of every list of values.
	Params []string `json:"params"`
	// Ranked has the best first, then its ties, and then the runners-up.
	Ranked   []Ranked `json:"ranked"`
	Defaults Measured `json:"defaults"`
	Swaps    []Swap   `json:"swaps,omitempty"`
	// OutOfReach is set if no combination met the requirements. Nearest is then the nearest miss, and none is ranked.
	OutOfReach bool      `json:"out_of_reach,omitempty"`
	Nearest    *Measured `json:"nearest,omitempty"`
	Effort     Effort    `json:"effort"`
}

// Failed reports whether the requirements are out of reach.
func (o *Optimum) Failed() bool { return o.OutOfReach }

// A Measured is a combination and its mean.
type Measured struct {
	Values []any           `json:"values"` // strings, bools and float64s
	Cell   int             `json:"cell"`
	Mean   answer.Estimate `json:"mean"`
	Trials int64           `json:"trials"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}

// A Ranked is one of the best combinations.
type Ranked struct {
	Measured
	// Rank counts from 1. Those that are too close to call share one.
	Rank int `json:"rank"`
	// Gain is its mean less that of the defaults, and Gap its mean less that of the first. Both are paired.
	Gain answer.Estimate `json:"gain"`
	Gap  answer.Estimate `json:"gap"`
	// Borderline is set if it is too close to call whether it meets the requirements.
	Borderline bool `json:"borderline,omitempty"`
}

// A Swap is the best combination with another value of one parameter.
type Swap struct {
	Param string `json:"param"`
	From  any    `json:"from"`
	To    any    `json:"to"`
	// Blocked says why the swap cannot be made alone: "illegal", "unfinished", or the requirement that it breaks.
	Blocked string `json:"blocked,omitempty"`
	// With lists the further changes that make room for a blocked swap, if any were found.
	With answer.Settings `json:"with,omitempty"`
	// Change is the mean after the swap less that of the best, paired.
	Change answer.Estimate `json:"change"`
	// Tie is set if it is not shown to be worse.
	Tie    bool  `json:"tie,omitempty"`
	Cell   int   `json:"cell"` // −1 if nothing was measured
	Trials int64 `json:"trials"`
}

// An Effort says how much of the space was seen.
type Effort struct {
	// Enumerated is set if every combination was tried, and otherwise the space was searched.
	Enumerated   bool    `json:"enumerated"`
	Combinations float64 `json:"combinations"`
	Tried        int     `json:"tried"`
	// Of those tried, so many were illegal, broke a requirement on a metric, or were set aside before they were beaten.
	Illegal  int `json:"illegal"`
	Broken   int `json:"broken"`
	SetAside int `json:"set_aside"`
}
