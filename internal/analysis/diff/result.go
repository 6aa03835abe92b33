package diff

import (
	"github.com/swingset/swingset/internal/analysis/breakpoints"
	"github.com/swingset/swingset/internal/answer"
)

// A Diff is what changed from one result to another.
type Diff struct {
	Old string `json:"old"` // the folders' names
	New string `json:"new"`
	// Paired says that both runs met the same luck. If not, a warning says why.
	Paired bool `json:"paired"`
	// Edits lists the fixed parameters and the files that differ.
	Edits []Edit `json:"edits,omitempty"`
	// Metrics names those compared: the lead first, and then in the order of the rules.
	Metrics []string `json:"metrics,omitempty"`
	// Changes has every metric of every cell in both runs: the clear ones first, the largest first.
	Changes []Change `json:"changes"`
	Moves   []Move   `json:"moves,omitempty"`
}

// An Edit is a parameter, a cell or a file that differs. A side that lacks it is empty, as are both for a file.
type Edit struct {
	Name string `json:"name"`
	Old  string `json:"old,omitempty"`
	New  string `json:"new,omitempty"`
	// Part is set, in their place, for a row or a column of a sheet that was added or removed.
	Part string `json:"part,omitempty"`
}

// What can become of a part of a sheet.
const (
	added   = "added"
	removed = "removed"
)

// A Change is one metric of one cell, before and after.
type Change struct {
	Metric     string          `json:"metric"`
	Rate       bool            `json:"rate,omitempty"`
	Where      answer.Settings `json:"where,omitempty"`
	Old        answer.Estimate `json:"old"`
	New        answer.Estimate `json:"new"`
	Difference answer.Estimate `json:"difference"`
	// Size compares metrics: a rate's difference, or another's as a share of its larger value.
	Size float64 `json:"size"`
	// Clear says that the difference stands after allowing for the number of comparisons.
	Clear bool `json:"clear"`
	// Undecided is set in its place if unfinished trials could undo the difference.
	Undecided bool `json:"undecided,omitempty"`
	// FinishedAlone is set if its figures leave out unfinished trials.
	FinishedAlone bool `json:"finished_alone,omitempty"`
	// Point or Key is set if the metric is a part of a series or a tally, and Split if it is over only some trials: "win=true".
	Point *Point `json:"point,omitempty"`
	Key   *Key   `json:"key,omitempty"`
	Split string `json:"split,omitempty"`

	tested answer.Estimate // Difference, with the interval that decided Clear
}

// A Point is a place in a series.
type Point struct {
	Series string  `json:"series"`
	Axis   string  `json:"axis"`
	At     float64 `json:"at"`
	// Thin is set if, in either run, under half of the trials have a value there.
	Thin bool `json:"thin,omitempty"`
}

// A Key is one part of a tally.
type Key struct {
	Tally string `json:"tally"`
	Name  string `json:"name"`
}

// A Move is a breakpoint that moved, appeared (Old is nil) or went (New is nil).
type Move struct {
	Old     *breakpoints.Breakpoint `json:"old,omitempty"`
	New     *breakpoints.Breakpoint `json:"new,omitempty"`
	Finding string                  `json:"finding"`
}
