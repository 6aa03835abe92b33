package cluster

import (
	"context"
	"slices"
	"sync"

	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

const (
	shelfSize   = 8
	maxWarnings = 20 // they ride in every answer
)

// A shelf keeps the models that a worker used last, so that a job's rules are
// fetched and loaded once.
type shelf struct {
	mu     sync.Mutex
	places []*place // the latest last
}

type place struct {
	order order
	mu    sync.Mutex // held while loading, which other jobs need not wait for
	model *loaded
}

func (s *shelf) get(o order, load func() (*loaded, error)) (_ *loaded, err error) {
	p := s.place(o)
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.model == nil {
		p.model, err = load()
	}
	return p.model, err
}

func (s *shelf) place(o order) *place {
	s.mu.Lock()
	defer s.mu.Unlock()
	p := &place{order: o}
	if i := slices.IndexFunc(s.places, func(p *place) bool { return p.order == o }); i >= 0 {
		p = s.places[i]
		s.places = slices.Delete(s.places, i, i+1)
	} else if len(s.places) == shelfSize {
		s.places = slices.Delete(s.places, 0, 1)
	}
	s.places = append(s.places, p)
	return p
}

// loaded is a job's model on a worker.
type loaded struct {
	name  string
	model *rules.Model

	mu       sync.Mutex
	idle     []*montecarlo.Worker // with their buffers and compiled cells
	warnings []string
}

func (l *loaded) warn(message string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.warnings) < maxWarnings {
		l.warnings = append(l.warnings, message)
	}
}

func (l *loaded) play(ctx context.Context, shard []byte) (answer, error) {
	w := l.worker()
	reply, err := w.Play(ctx, shard)
	if err != nil {
		return answer{}, err
	}
	engine := l.model.Engine()
	l.mu.Lock()
	defer l.mu.Unlock()
	l.idle = append(l.idle, w)
	return answer{Reply: reply, Engine: engine, Warnings: slices.Clone(l.warnings)}, nil
}

func (l *loaded) worker() *montecarlo.Worker {
	l.mu.Lock()
	if last := len(l.idle) - 1; last >= 0 {
		defer l.mu.Unlock()
		w := l.idle[last]
		l.idle = l.idle[:last]
		return w
	}
	l.mu.Unlock()
	return montecarlo.NewWorker(l.model)
}
