package rules

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/model"
)

// The cache in programs.go suits a run, which can wait for the compiler to find out which numbers vary.
// Someone who drags a slider cannot, so for them a program is prepared in which every number is a uniform.

// A server makes a cache for each version of its files. All of them together are kept to these limits.
const (
	maxPreparedBytes  = 256 << 20
	maxPreparedCaches = 32
)

// Prepared returns a model that gives m's digits, and compiles nothing more when only numbers change. That covers
// the given cells of sheets, which must come with their sheets' own values. Other text in one of them
// costs a compilation only where it is read. It is for Swingset's own packages.
func (m *Model) Prepared(cells model.Values) model.Model {
	if !m.engine.isCompiled {
		return m
	}
	m.templates.mutex.Lock()
	defer m.templates.mutex.Unlock()
	m.templates.opensText = true
	return prepared{m, cells}
}

type prepared struct {
	*Model
	cells model.Values
}

func (m prepared) NewPlayer() model.Player {
	return &preparedPlayer{prepared: m, player: m.Model.NewPlayer()}
}

type preparedPlayer struct {
	prepared
	player model.Player
	ready  model.Values // the latest values that were prepared for
}

func (p *preparedPlayer) Play(ctx context.Context, batch model.Batch, out *model.Outcomes) error {
	values := model.Values{}
	maps.Copy(values, p.cells)
	maps.Copy(values, batch.Values)
	batch.Values = values
	if p.ready == nil || !maps.Equal(p.ready, values) {
		p.prepare(ctx, batch)
		p.ready = values
	}
	return p.player.Play(ctx, batch, out)
}

// prepare compiles the program for a batch, unless it is there. It passes over errors, since playing the batch will word them.
func (m *Model) prepare(ctx context.Context, batch model.Batch) {
	m, values, err := m.copyFor(batch.Values)
	if err != nil {
		return
	}
	c, err := m.newCell(values, batch.MaxSteps)
	if err != nil {
		return
	}
	ps := m.engine.programs
	preparedCaches.use(ps)
	if e := ps.widestFor(c); e != nil {
		ps.prepare(ctx, e)
	}
}

// widestFor returns an entry that is to serve c with any other numbers. It returns nil if one does already, or none can.
func (ps *programs) widestFor(c *cell) *entry {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	ps.maxBytes = maxPreparedBytes
	f := ps.enrol(c)
	serves := func(e *entry) bool { return e.isWidest && e.program.serves.holds(c) }
	if f.unfit || f.unprepared || c.hasVastNumber || slices.ContainsFunc(f.general, serves) {
		return nil
	}
	if f.preparing != nil && slices.Equal(f.preparing.cell.numbers, c.numbers) {
		return f.preparing
	}
	uniforms := ps.model.uniforms(ps.model.widest(c), c)
	if len(uniforms) == 0 {
		return nil
	}
	f.preparing = &entry{family: f, tuning: ps.tuning, cell: c, uniforms: uniforms, isWidest: true}
	return f.preparing
}

// prepare compiles an entry from widestFor, and adds it to its family.
func (ps *programs) prepare(ctx context.Context, e *entry) {
	_, err := ps.await(ctx, compile.NewCompiler(), e)
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	f := e.family
	switch {
	case err == nil && !slices.Contains(f.general, e):
		f.general, f.preparing = ps.add(f.general, e), nil
	case err != nil && ctx.Err() == nil:
		f.unprepared = true
	}
}

// preparedCaches lists the caches that hold prepared programs, the latest used first.
var preparedCaches cacheList

type cacheList struct {
	mutex  sync.Mutex
	caches []*programs
}

// use puts a cache first, and empties any others for which there is then no room.
func (l *cacheList) use(latest *programs) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	others := slices.DeleteFunc(l.caches, func(ps *programs) bool { return ps == latest })
	l.caches = nil
	total := 0
	for i, ps := range append([]*programs{latest}, others...) {
		ps.mutex.Lock()
		total += ps.bytes
		if i > 0 && (total > maxPreparedBytes || i >= maxPreparedCaches) {
			ps.forget()
		} else {
			l.caches = append(l.caches, ps)
		}
		ps.mutex.Unlock()
	}
}

// widest returns the box that has each of c's numbers over its declared range, or else from zero to its value.
func (m *Model) widest(c *cell) box {
	b := box{slices.Clone(c.numbers), slices.Clone(c.numbers)}
	for i, p := range m.params {
		switch p.Default.(type) {
		case int64, float64:
		default:
			continue
		}
		x := c.numbers[i]
		b.lo[i], b.hi[i] = min(x, 0), max(x, 1)
		if p.Min != nil && *p.Min >= -maxUniform {
			b.lo[i] = min(x, *p.Min)
		}
		if p.Max != nil && *p.Max <= maxUniform {
			b.hi[i] = max(x, *p.Max)
		}
	}
	return b
}
