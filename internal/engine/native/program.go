package native

import (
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
	start := time.Now()
	p := &Program{analysis: analyse(source, maxSteps), backEnds: backEnds}
	shapes := p.shapes(backEnds)
	c, err := generate(p.analysis, shapes[0], nil, false)
	if err != nil {
		return nil, err
	}
	p.best.Store(c)
	p.tuner = tuner{untried: shapes, generating: time.Since(start)}
	p.charge(p.tuner.nextCost())
	return p, nil
}

// smallProgram is the cost under which a program's values leave room in the registers for more vectors.
const smallProgram = 600

// shapes lists the shapes that are worth trying, the likeliest first.
func (a *analysis) shapes(backEnds []BackEnd) (shapes []shape) {
	parts := []int{1, 2}
	if a.cost() < smallProgram {
		parts = []int{2, 1, 4}
	}
	for _, b := range backEnds {
		if !b.hasVectors() {
			shapes = append(shapes, shape{b, 1, false})
			continue
		}
		for _, count := range parts {
			if a.mainLoop != ir.None {
				shapes = append(shapes, shape{b, count, true})
			}
			shapes = append(shapes, shape{b, count, false})
		}
	}
	return shapes
}
