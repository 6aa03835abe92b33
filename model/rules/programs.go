package rules

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/ir"
	"github.com/swingset/swingset/internal/lang/interp"
)

// programs is a model's cache of compiled code, which all its players share.
//
// A special program serves one cell, and is the fastest to play. A general one takes the
// numbers that differ between cells as uniforms, and serves all those of one shape. The
// first cells get special programs. Once compiling them is a real share of the time, later
// cells share a general one, whose ranges are guessed from the values seen so far. A cell
// that is played for long enough to repay it still gets its own. Many shapes may share a
// program too, as choices.go explains. All give the same digits.
type programs struct {
	model *Model
	now   func() time.Time

	mutex     sync.Mutex
	tuning    *tuning
	families  map[string]*family // by shape
	outlines  map[string]*family // by outline
	bytes     int                // that the entries of all the families take, roughly
	maxBytes  int                // if set, the limit on that in place of the usual one
	compiled  int                // programs so far
	compiling time.Duration      // spent on special programs
	playing   time.Duration
	// refusing is the time of compilations that were refused, less that of interpreting their cells.
	refusing time.Duration
}

// A family is the cells of one shape, or of all the shapes that have one outline.
type family struct {
	seen             box
	special, general []*entry // oldest first
	// The latest special program shows what another would cost to compile and to play.
	compileTime time.Duration
	size        ir.Size
	// unfit says that a general program was refused, or trapped too many trials.
	unfit bool
	// unprepared says that the program for [Model.Prepared] was refused, which a narrower one may not be.
	unprepared bool
	preparing  *entry // that program, until it is compiled
	// refused is the latest special entry, if it was refused.
	refused *entry

	swept    []bool        // the numbers that have varied within one of an outline's shapes
	shapes   int           // that an outline has had
	borrowed time.Duration // that a shape has spent on its outline's programs
}

// An entry is a program that is compiled by the first player to want it, while any others wait.
type entry struct {
	family   *family
	tuning   *tuning
	cell     *cell // the one that it was compiled for
	uniforms []compile.Uniform
	isWidest bool // it is for [Model.Prepared]

	mutex   sync.Mutex
	program *program
	err     error
	took    time.Duration // to compile; the cache's mutex guards it
}

// A program is compiled code, with the cells that it serves.
type program struct {
	*compile.Program
	entry  *entry
	serves box
	places []int // of its uniforms among the parameters
	size   ir.Size
	code   *code
}

func (p *program) isGeneral() bool { return len(p.Uniforms) > 0 }

func (p *program) takesChoices() bool {
	return slices.ContainsFunc(p.Uniforms, compile.Uniform.IsChoice)
}

// uniformsOf returns what p takes from a cell.
func (p *program) uniformsOf(c *cell) []float64 {
	uniforms := make([]float64, len(p.places))
	for i, place := range p.places {
		uniforms[i] = c.numbers[place]
	}
	return uniforms
}

const (
	// firstSpecials is how many programs are compiled before a general one is thought of.
	firstSpecials = 3
	// compileShare is the part of the time, one in so many, that compiling special programs may take.
	compileShare = 16
	// Past maxRefusing, a cell is taken to be refused like the one before, until interpreting has taken as long.
	maxRefusing = time.Second
	// The cache keeps this many programs of either kind for a shape, and this many bytes in all.
	maxEntries     = 64
	maxCachedBytes = 128 << 20
	// An entry takes so much for its own records and a page of code, and for each of its cell's parameters.
	entryBytes, parameterBytes = 6144, 64
)

func newPrograms(m *Model) *programs {
	return &programs{
		model:    m,
		now:      time.Now,
		tuning:   new(tuning),
		families: map[string]*family{},
		outlines: map[string]*family{},
	}
}

// get returns a program that serves c, and compiles it if need be. If the rules are beyond that, the error is a *compile.Refusal.
func (ps *programs) get(ctx context.Context, k *compile.Compiler, c *cell, special bool) (*program, error) {
	var passed []*entry
	for {
		e := ps.choose(c, special, passed)
		p, err := ps.await(ctx, k, e)
		_, refused := errors.AsType[*compile.Refusal](err)
		switch {
		case refused && len(e.uniforms) > 0:
			ps.distrust(e)
		case err != nil || p.serves.holds(c):
			return p, err
		}
		passed = append(passed, e) // it may have been specialised on a size
	}
}

// choose finds or adds an entry that may serve c.
func (ps *programs) choose(c *cell, special bool, passed []*entry) *entry {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	if ps.bytes > cmp.Or(ps.maxBytes, maxCachedBytes) {
		ps.forget()
	}
	f := ps.enrol(c)
	for _, e := range f.special {
		if slices.Equal(e.cell.numbers, c.numbers) {
			return e
		}
	}
	added := &entry{family: f, tuning: ps.tuning, cell: c}
	if !special && !f.unfit {
		if e := ps.generalFor(f, c, passed); e != nil {
			return e
		}
		if e := ps.borrow(c, passed); e != nil {
			return e
		}
		if ps.compilingIsCostly() || len(f.general) > 0 {
			added.uniforms = ps.model.uniforms(ps.outlines[c.outline].likelyFor(f), c)
		}
	}
	if f.refused != nil && ps.refusing > maxRefusing {
		return f.refused
	}
	ps.compiled++
	if len(added.uniforms) > 0 {
		f.general = ps.add(f.general, added)
	} else {
		f.special = ps.add(f.special, added)
	}
	return added
}

// enrol notes a cell in the families of its shape and of its outline, and returns the first.
func (ps *programs) enrol(c *cell) *family {
	if ps.outlines[c.outline] == nil {
		ps.outlines[c.outline] = &family{seen: c.box()}
	}
	all := ps.outlines[c.outline]
	if ps.families[c.shape] == nil {
		ps.families[c.shape] = &family{seen: c.box()}
		ps.bytes += familyBytes + len(c.shape) + 8*len(c.numbers)
		all.shapes++
	}
	own := ps.families[c.shape]
	own.seen, all.seen = own.seen.including(c), all.seen.including(c)
	if all.swept == nil {
		all.swept = make([]bool, len(c.numbers))
	}
	for i := range all.swept {
		all.swept[i] = all.swept[i] || own.seen.lo[i] != own.seen.hi[i]
	}
	return own
}

// likelyFor returns the values that one of an outline's shapes will probably meet: a number that
// is swept in one shape is swept in the rest. A search over many matchups then compiles each once.
func (all *family) likelyFor(shape *family) box {
	likely := box{slices.Clone(shape.seen.lo), slices.Clone(shape.seen.hi)}
	for i, swept := range all.swept {
		if swept {
			likely.lo[i], likely.hi[i] = min(likely.lo[i], all.seen.lo[i]), max(likely.hi[i], all.seen.hi[i])
		}
	}
	return likely
}

// generalFor returns the latest of a family's general entries that may serve c, or nil.
func (ps *programs) generalFor(f *family, c *cell, passed []*entry) *entry {
	for _, e := range slices.Backward(f.general) {
		mayServe := ps.model.served(e.cell, e.uniforms)
		if e.isWidest { // which is listed only once it is compiled
			mayServe = e.program.serves
		}
		if mayServe.holds(c) && !slices.Contains(passed, e) {
			return e
		}
	}
	return nil
}

func (ps *programs) compilingIsCostly() bool {
	return ps.compiled >= firstSpecials && ps.compiling*compileShare >= ps.playing
}

func (ps *programs) add(entries []*entry, added *entry) []*entry {
	if len(entries) == maxEntries {
		entries = slices.Delete(entries, 0, 1)
	}
	return append(entries, added)
}

// forget empties the cache. The caller holds its mutex.
func (ps *programs) forget() {
	clear(ps.families)
	clear(ps.outlines)
	ps.bytes = 0
}

// served returns the cells that differ from c only in the given uniforms, within their ranges.
func (m *Model) served(c *cell, uniforms []compile.Uniform) box {
	b := box{slices.Clone(c.numbers), slices.Clone(c.numbers)}
	for i, place := range m.placesOf(uniforms) {
		b.lo[place], b.hi[place] = uniforms[i].Lo, uniforms[i].Hi
	}
	return b
}

// servedBy returns the cells that a program serves, which was compiled for c.
func (m *Model) servedBy(c *cell, compiled *compile.Program) box {
	b := m.served(c, compiled.Uniforms)
	for index, isRead := range compiled.CellsRead {
		if place := len(m.params) - len(compiled.CellsRead) + index; m.isOpenText(place) && !isRead {
			b.lo[place], b.hi[place] = 0, maxOptions
		}
	}
	return b
}

// placesOf finds uniforms among the parameters, whose order they keep.
func (m *Model) placesOf(uniforms []compile.Uniform) (places []int) {
	for place, p := range m.params {
		if len(places) < len(uniforms) && uniforms[len(places)].Name == p.Name {
			places = append(places, place)
		}
	}
	return places
}

// await returns an entry's program. An interrupted compilation leaves the entry for the next player to try.
func (ps *programs) await(ctx context.Context, k *compile.Compiler, e *entry) (*program, error) {
	e.mutex.Lock()
	defer e.mutex.Unlock()
	if e.program != nil || e.err != nil {
		return e.program, e.err
	}
	start := ps.now()
	p, err := ps.compile(ctx, k, e)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	e.program, e.err = p, err
	if err == nil {
		p.code.forEngine(ps.model.engine.backEnds, false)
	}
	ps.record(e, ps.now().Sub(start))
	return p, err
}

func (ps *programs) compile(ctx context.Context, k *compile.Compiler, e *entry) (*program, error) {
	compiled, err := k.Compile(ctx, compile.Request{
		Trial:     ps.model.program.Trial,
		Params:    e.cell.params,
		OpenCells: e.cell.open,
		Uniforms:  e.uniforms,
		MaxSteps:  e.cell.maxSteps,
		ValidName: func(prefix, name string) bool { return interp.CheckName("metric", prefix, name) == nil },
		Cautious:  e.tuning.cautious,
		Keys:      e.tuning.keys,
	})
	if ps.model.open.wereRead() {
		return nil, errCellRead
	}
	if err != nil {
		return nil, err
	}
	return &program{
		Program: compiled,
		entry:   e,
		serves:  ps.model.servedBy(e.cell, compiled),
		places:  ps.model.placesOf(compiled.Uniforms),
		size:    compiled.IR.Size(),
		code:    newCode(compiled.IR, e.cell.maxSteps),
	}, nil
}

// record notes how an entry's compilation went.
func (ps *programs) record(e *entry, took time.Duration) {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	ps.bytes += entryBytes + parameterBytes*len(e.cell.numbers)
	e.took = took
	if e.err != nil {
		ps.refusing += took
		if len(e.uniforms) == 0 {
			e.family.refused = e
		}
		return
	}
	ps.bytes += e.program.Bytes()
	if e.program.size.Cost > smallCost {
		ps.model.engine.isLarge.Store(true)
	}
	if !e.program.isGeneral() {
		ps.compiling += took
		e.family.refused = nil
		e.family.compileTime = took
		e.family.size = e.program.size
	}
	all := ps.outlines[e.cell.outline]
	switch {
	case all == nil || e.program.takesChoices():
	case all == e.family:
		all.unfit = true // it was specialised on every choice
	default:
		all.compileTime, all.size = took, e.program.size
	}
}

// interpreted notes time that was spent on refused cells.
func (ps *programs) interpreted(took time.Duration) {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	ps.refusing -= took
}

// played notes time that was spent on a cell's trials.
func (ps *programs) played(p *program, c *cell, took time.Duration) {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	ps.playing += took
	if own := ps.families[c.shape]; own != nil && p.takesChoices() {
		own.borrowed += took
	}
}

// distrust gives up on general programs for an entry's family.
func (ps *programs) distrust(e *entry) {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	e.family.unfit = true
}

// leastGain is the share of its time that a general program is taken to waste, however small it looks.
const leastGain = 1.0 / compileShare

// repaysSpecial reports whether a cell that takes so long on a general program would be done sooner on its own.
func (ps *programs) repaysSpecial(general *program, c *cell, playing time.Duration) bool {
	ps.mutex.Lock()
	defer ps.mutex.Unlock()
	f, gain := general.entry.family, 1.0
	if f.refused != nil || general.entry.isWidest {
		return false
	}
	if own := ps.families[c.shape]; own != nil && general.takesChoices() {
		playing = max(playing, own.borrowed) // all the cells of its shape would gain
	}
	// With a loop or a list that a special program does without, there is no telling.
	if general.size.Loops <= f.size.Loops && general.size.Heap <= f.size.Heap {
		gain = max(leastGain, 1-float64(f.size.Cost)/float64(general.size.Cost+1))
	}
	// A family that has had no special program has only the general one to go by.
	return gain*float64(playing) > float64(cmp.Or(f.compileTime, general.entry.took))
}
