package sensitivity

import "github.com/swingset/swingset/internal/answer"

// Sensitivity shares out a metric's variance over the parameters' ranges.
type Sensitivity struct {
	Metric string  `json:"metric"`
	Rate   bool    `json:"rate,omitempty"`
	Mean   float64 `json:"mean"`
	// SD is the spread of the metric's mean over the ranges, without trial noise.
	SD float64 `json:"sd"`
	// Samples is the number of base points; each costs one cell for each parameter, and two more.
	Samples    int         `json:"samples"`
	Parameters []Influence `json:"parameters"` // the largest total first
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}

// An Influence holds one parameter's Sobol indices, as shares of the variance.
type Influence struct {
	Name  string          `json:"name"`
	Range string          `json:"range"` // "10 to 125", or the choices
	First answer.Estimate `json:"first"` // alone
	Total answer.Estimate `json:"total"` // with its interactions
}
