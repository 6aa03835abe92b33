package native

import (
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/swingset/swingset/internal/ir"
)

// A Program is ready for any number of machines to run. It replaces its code by faster code as it is played.
type Program struct {
	*analysis
	backEnds []BackEnd
	best     atomic.Pointer[code]
	// exact returns the same program with each trial's steps counted, and not just bounded.
	exact func() (*Program, error)

	// credit is the time that has been played, less a multiple of that spent on tuning.
	credit atomic.Int64
	// tuning is held by the one machine that is trying other code.
	tuning sync.Mutex
	tuner  tuner
}

// Compile makes code for a program that has been through [ir.Simplify]. A trial is unfinished after more than
// maxSteps passes. The first of the back ends is used, until one of the others has proved faster.
// It fails if the system gives no executable memory.
func Compile(source *ir.Program, maxSteps int, backEnds ...BackEnd) (*Program, error) {
	return newProgram(analyse(source, maxSteps), backEnds)
}

func newProgram(a *analysis, backEnds []BackEnd) (*Program, error) {
	start := time.Now()
	p := &Program{analysis: a, backEnds: backEnds, tuner: tuner{untried: a.shapes(backEnds)}}
	c, err := generate(a, p.tuner.untried[0], nil, false)
	if err != nil {
		return nil, err
	}
	p.best.Store(c)
	p.credit.Store(-tuningShare * int64(2*time.Since(start)+timings*leastTiming))
	p.exact = sync.OnceValues(func() (*Program, error) {
		exact := *a
		exact.isExact = true
		return newProgram(&exact, backEnds)
	})
	return p, nil
}

// smallProgram is the cost under which a program's values leave room in the registers for more vectors.
const smallProgram = 1500

// shapes lists the shapes that are worth trying, the likeliest first. Lanes that keep in step
// tend to take the same branches, which usually repays their waiting for the longest trial.
func (a *analysis) shapes(backEnds []BackEnd) (shapes []shape) {
	parts := []int{1, 2}
	if a.cost() < smallProgram || a.loopsOverLists { // gathers are slow to answer, too
		parts = []int{2, 1, 4}
	}
	for _, b := range backEnds {
		if !b.hasVectors() {
			// Whole lists are worked on one lane at a time in any case.
			at := len(shapes)
			if a.loopsOverLists {
				at = min(at, 1)
			}
			shapes = slices.Insert(shapes, at, shape{b, 1, false})
			continue
		}
		for _, count := range parts {
			shapes = append(shapes, shape{b, count, false})
			if a.mainLoop != ir.None {
				shapes = append(shapes, shape{b, count, true})
			}
		}
	}
	return shapes
}
