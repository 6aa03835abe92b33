package compare

import "github.com/swingset/swingset/internal/answer"

// A Ranking orders builds by one metric.
type Ranking struct {
	Metric   string        `json:"metric"`
	Rate     bool          `json:"rate,omitempty"`
	Minimize bool          `json:"minimize,omitempty"`
	Builds   []RankedBuild `json:"builds"` // the best first
	// Confirmed is the first build's mean on fresh trials, which had no part in picking it.
	Confirmed answer.Estimate `json:"confirmed"`
	// Baseline names the build that the others are measured against, if there is one.
	Baseline string `json:"baseline,omitempty"`
}

// A RankedBuild is one row of a Ranking.
type RankedBuild struct {
	Name string `json:"name"`
	Cell int    `json:"cell"`
	// Makeup holds the values that tell it from the other builds.
	Makeup answer.Settings `json:"makeup,omitempty"`
	// Rank counts from 1. Builds that are too close to call share one.
	Rank int             `json:"rank"`
	Mean answer.Estimate `json:"mean"`
	// Gap is this build less the first, paired. Its interval is the one that decides ranks, widened for the number of pairs and rounds.
	Gap answer.Estimate `json:"gap"`
	// Gain is this build less the baseline, paired. Edge is 1 if it is shown to be better than that, −1 if worse, and otherwise 0.
	Gain *answer.Estimate `json:"gain,omitempty"`
	Edge int              `json:"edge,omitempty"`
	// Relative is its gain as a share of the baseline's mean, unless that may be 0 or less.
	Relative *answer.Estimate `json:"relative,omitempty"`
	Trials   int64            `json:"trials"`
	// Dropped marks a clear loser that was stopped early.
	Dropped bool `json:"dropped,omitempty"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
}
