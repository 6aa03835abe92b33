package solve

import "github.com/swingset/swingset/internal/answer"

// A Status says how a search ended.
type Status string

// The ends of a search.
const (
	Solved     Status = "solved"
	TooClose   Status = "too_close"    // neighbouring values cannot be told apart
	OutOfReach Status = "out_of_reach" // Value is the nearest miss
)

// A Solution is the value of a parameter at which a metric meets a goal.
type Solution struct {
	Parameter string  `json:"parameter"`
	Metric    string  `json:"metric"`
	Rate      bool    `json:"rate,omitempty"`
	Relation  string  `json:"relation"` // "=", ">=" or "<="
	Target    float64 `json:"target"`
	Status    Status  `json:"status"`
	// Value is the answer, and the true one lies from Low to High.
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	// Achieved is the metric at Value, on fresh trials.
	Achieved answer.Estimate `json:"achieved"`
	// Crossings brackets each place where the metric passes the target, if there are several.
	Crossings [][2]float64 `json:"crossings,omitempty"`
	// Curve holds the values tried, by rising X.
	Curve []answer.Point `json:"curve"`
	// FinishedAlone is set if Achieved leaves out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}

// Failed reports whether the goal is out of reach.
func (s *Solution) Failed() bool { return s.Status == OutOfReach }
