package exact

import "github.com/swingset/swingset/internal/ir"

// An outcome is one result of a roll. One with an ending has no value.
type outcome struct {
	value, probability float64
	ending
}

// An ending says why a trial gets no further, and at which node of the IR.
type ending struct {
	fate fate
	at   ir.Value
}

type fate uint8

const (
	goesOn  fate = iota
	rolling      // it waits at a roll
	pausing      // it has gone far with no roll, and waits to be merged with its like
	finished
	trapped
	endless
	unexplored
	tooLarge // it needs a number, a list or a depth of calls that compiled code cannot hold
)

func value(x float64) outcome { return outcome{value: x} }

func stop(f fate) outcome { return outcome{ending: ending{fate: f}} }

func either(first bool, a, b float64) float64 {
	if first {
		return a
	}
	return b
}

func truth(holds bool) float64 { return either(holds, 1, 0) }
