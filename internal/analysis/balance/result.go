package balance

import (
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/answer"
)

// A Patch is the smallest set of edits that was found to pass a gate, or else the one that came nearest.
type Patch struct {
	Verdict answer.Verdict `json:"verdict"` // the gate's, on fresh trials
	Tuned   int            `json:"tuned"`   // the numbers that were free to change
	Edits   []Edit         `json:"edits"`
	Checks  []Check        `json:"checks"`
	// Obstacles say why the gate fails.
	Obstacles []Obstacle `json:"obstacles,omitempty"`
	// Files are the patched copies, by their paths in the result's folder.
	Files []string `json:"files,omitempty"`
}

// An Edit changes one number.
type Edit struct {
	Parameter string `json:"parameter"`
	// Label is what patch notes call it: "Ogre hp".
	Label string `json:"label"`
	// Cell is where it is, if it is in a sheet.
	Cell string  `json:"cell,omitempty"`
	Old  float64 `json:"old"`
	New  float64 `json:"new"`
	Cost float64 `json:"cost"`
	// Check is the one that it does most for, by its index.
	Check int `json:"check"`
	// Without is that check with all the other edits, and not this one. It is nil if there are no others.
	Without *answer.Estimate `json:"without,omitempty"`
	// Undone is what is seen with this edit alone taken back. It is nil unless the patch passes.
	Undone *Undone `json:"undone,omitempty"`
}

// Undone is the worst check of a patch that lacks one edit.
type Undone struct {
	Check    int             `json:"check"`
	Observed answer.Estimate `json:"observed"`
	Verdict  answer.Verdict  `json:"verdict"`
}

// A Check is one of the gate's, with the patch applied, and what it measured without.
type Check struct {
	check.Check
	Before answer.Estimate `json:"before"`
}

// An Obstacle is a check that cannot be met even alone, or some that cannot be met together.
type Obstacle struct {
	Checks []int `json:"checks"`
	// Best is the nearest that a lone check can come.
	Best *answer.Estimate `json:"best,omitempty"`
	// Unmoved is set if no tuned number changes a lone check.
	Unmoved bool    `json:"unmoved,omitempty"`
	Bounds  []Bound `json:"bounds,omitempty"` // that stand in the way, the tightest first
}

// A Bound is one end of a tuned number's range.
type Bound struct {
	Parameter string  `json:"parameter"`
	Value     float64 `json:"value"`
	Upper     bool    `json:"upper"`
}

// Failed reports whether the goal is out of reach.
func (p *Patch) Failed() bool { return p.Verdict == answer.Fail }
