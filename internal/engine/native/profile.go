package native

import (
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// A profile says how often code of some shape ran each branch and each pass of a loop, by node, for each time
// that it started trials. It steers which branches are skipped and which values get registers. Nil means to guess.
type profile []float32

// What is guessed.
const (
	passesPerLoop = 8
	scalarShare   = 0.5 // of the times that a branch is reached, those that it is taken
	vectorShare   = 0.8
	// leastSkipped is the cost of the smallest branch that is worth a test, which may be mispredicted.
	leastScalarSkipped = 5
	leastVectorSkipped = 24
)

// The costs of a test, and of mispredicting it, in simple instructions.
const (
	testCost = 1.5
	missCost = 25
)

// neverRun stands for the runs of code that a profile has not seen, to keep the ratios within it.
const neverRun = 1e-4

// runsOf returns how often a branch or a loop that starts here is expected to run.
func (g *generator) runsOf(v ir.Value) float32 {
	switch {
	case g.runs != nil:
		return max(g.runs[v], neverRun*g.b.Runs)
	case g.Nodes[v].Op == ir.Loop:
		return min(passesPerLoop*g.b.Runs, 1e20)
	case g.isScalar():
		return scalarShare * g.b.Runs
	}
	return vectorShare * g.b.Runs
}

func (g *generator) isWorthSkipping(v ir.Value) bool {
	switch {
	case g.counters != nil:
		return true
	case g.runs != nil:
		skipping, running := g.costsOf(v, g.b.Runs)
		return skipping < running
	case g.isScalar():
		return g.costWithin(v) >= leastScalarSkipped
	}
	return g.costWithin(v) >= leastVectorSkipped
}

// costsOf estimates what a branch costs each time that it is reached, if it is skipped where it can be and if it is not.
func (g *generator) costsOf(v ir.Value, reached float32) (skipping, running float32) {
	share := min(g.runs[v]/max(reached, neverRun), 1)
	running = float32(g.costWithin(v) * g.parts)
	skipping = testCost + share*running + missCost*min(share, 1-share)
	if g.isScalar() {
		// Within a scalar branch its guard is known. Without one, each merge is a conditional move.
		running += 2 * float32(len(g.following(g.end[v], ir.Result)))
	}
	return skipping, running
}

// countRun counts a run of a branch or a loop, in code that is to give a profile. Root stands for the starts of trials.
func (g *generator) countRun(v ir.Value) {
	if g.counters == nil {
		return
	}
	g.counters[v] = g.b.Reserve(1)
	at := inFrame(g.counters[v])
	g.b.Store(at, g.b.Binary(lir.IntAdd, g.b.Load(lir.Word, at), g.b.Int(1)))
}

// profileIn reads the counts that c has left in a frame.
func (c *code) profileIn(a *analysis, frame []uint64) profile {
	runs := make(profile, len(c.counters))
	around := []float32{1} // the runs of each open branch or loop
	for v, word := range c.counters {
		switch a.Nodes[v].Op {
		case ir.If, ir.Loop:
			runs[v] = around[len(around)-1]
			if word != 0 {
				runs[v] = float32(frame[word]) / float32(frame[c.counters[ir.Root]])
			}
			around = append(around, runs[v])
		case ir.EndIf, ir.EndLoop:
			around = around[:len(around)-1]
		}
	}
	return runs
}
