package native

import (
	"math/rand/v2"
	"runtime"
	"sync"

	"github.com/swingset/swingset/internal/ir"
)

// Vary replaces p's code by any of those that tuning might come to, chosen by a seed. It is for tests.
func (p *Program) Vary(seed uint64) error {
	r := rand.New(rand.NewPCG(seed, 0))
	shapes := p.shapes(p.backEnds)
	s := shapes[r.IntN(len(shapes))]
	if s.backEnd == Scalar && runtime.GOARCH == "amd64" && r.IntN(2) == 0 {
		s.backEnd = scalarSSE4
	}
	runs := make(profile, len(p.Nodes))
	for v := ir.Root; int(v) < len(runs); v++ {
		runs[v] = r.Float32() * r.Float32()
	}
	c, err := generate(p.analysis, s, runs, r.IntN(8) == 0)
	if err != nil {
		return err
	}
	p.best.Store(c)
	if p.counts && !p.isExact {
		exact := p.exact
		p.exact = sync.OnceValues(func() (*Program, error) {
			q, err := exact()
			if err != nil {
				return nil, err
			}
			return q, q.Vary(seed)
		})
	}
	return nil
}
