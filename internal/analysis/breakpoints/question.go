// Package breakpoints finds where a result's numbers break: steps, kinks, crossovers and reversals.
//
// It arranges the cells in lines along each varied number, and reads each metric on a line as
// a curve. Each kind of breakpoint has its own test, which must pass noise by a margin that allows
// for every point and metric searched. [Refine] then plays more cells inside each to narrow it.
package breakpoints

import (
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
)

// Name is that of the question.
const Name = "breakpoints"

// RefineKey says whether a run goes on to narrow its breakpoints.
var RefineKey = study.SwitchKey("refine")

func init() { //nolint:gochecknoinits // it only registers the question
	answer.Register[List](Name, "breakpoints")
}
