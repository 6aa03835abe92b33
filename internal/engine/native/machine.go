package native

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/engine/native/lir"
	"github.com/swingset/swingset/internal/ir"
)

// A Machine runs programs on one goroutine, keeping its memory between them.
type Machine struct {
	program  *Program
	env      ir.Env
	prologue *ir.Evaluator
	funcs    []ir.Apply // by node, once each has been called

	buffer  []uint64
	framed  *code // that the buffer holds a frame for
	arena   arena
	numbers []float64
	// outputs keeps the batch's buffers on Go's heap, where they do not move while the code has their addresses.
	outputs    [][]float64
	exceptions lanes.Exceptions
}

// Load makes p the program that Run runs, with env for its functions. A call of Enter must follow.
func (m *Machine) Load(p *Program, env ir.Env) {
	m.program, m.env = p, env
	m.prologue, m.funcs, m.framed = nil, nil, nil
	m.arena.stride = p.stride()
	m.arena.reset()
}

// Enter takes up the cell that has the given uniforms. It reports false if every trial of it is trapped.
func (m *Machine) Enter(uniforms []float64) bool {
	if len(uniforms) == 0 {
		return true
	}
	if m.prologue == nil {
		m.prologue = ir.NewEvaluator(m.program.Program, m.env)
	}
	return m.prologue.Enter(uniforms)
}

// Run plays a batch, as [lanes.Machine.Run] does.
func (m *Machine) Run(ctx context.Context, batch lanes.Batch) (lanes.Exceptions, error) {
	m.exceptions, m.outputs = lanes.Exceptions{}, batch.Outputs
	for _, list := range batch.Lists {
		if list != nil {
			list.Reset(batch.Count)
		}
	}
	err := m.playTuned(ctx, batch)
	if errors.Is(err, errMayBeLate) {
		exact, err := m.program.exact()
		if err != nil {
			return lanes.Exceptions{}, err
		}
		m.program = exact
		return m.Run(ctx, batch)
	}
	if len(m.arena.words) > keptWords {
		m.arena.reset()
	}
	slices.Sort(m.exceptions.Trapped)
	slices.Sort(m.exceptions.Unfinished)
	return m.exceptions, err
}

// frameFor returns the frame of some code, which starts at a multiple of 64 bytes.
func (m *Machine) frameFor(c *code) []uint64 {
	if len(m.buffer) < len(c.frame)+8 {
		m.buffer = make([]uint64, len(c.frame)+8)
	}
	frame := m.buffer[-addressOf(m.buffer)%64/8:]
	if m.framed != c {
		m.framed = c
		copy(frame, c.frame)
	}
	return frame
}

// play runs code on the trials of a batch from one position up to another.
func (m *Machine) play(ctx context.Context, c *code, batch lanes.Batch, from, to int) error {
	if from == to {
		return ctx.Err()
	}
	frame := m.frameFor(c)
	r := run{Machine: m, code: c, frame: frame, batch: batch, offset: from}
	for _, f := range c.fixed {
		bits := uint64(to - from)
		if f.from != ir.None {
			bits = m.fixedBits(f.from)
		}
		for i := range f.count {
			frame[f.first+i] = bits
		}
	}
	for i, out := range batch.Outputs {
		if out != nil {
			frame[c.outputs+i] = uint64(addressOf(out[from:to]))
		}
	}
	frame[c.origin] = mix(batch.Seed) + uint64(batch.First+int64(from))*gamma
	for lane := range c.width {
		frame[c.positions+lane] = uint64(lane)
		frame[c.seeds+lane] = frame[c.origin] + uint64(lane)*gamma
		frame[c.failed+lane] = 0
		r.showRegion(lane)
	}
	frame[lir.ResumeWord] = uint64(c.mapping.address) + uint64(c.start)
	return r.serve(ctx)
}

func (m *Machine) fixedBits(v ir.Value) uint64 {
	x := m.prologue.Get(v)
	if m.program.TypeOf(v) == ir.Bool {
		return truthBits(x != 0)
	}
	return math.Float64bits(x)
}

// function returns what works out a node that the code leaves to Go.
func (m *Machine) function(v ir.Value) ir.Apply {
	if m.funcs == nil {
		m.funcs = make([]ir.Apply, len(m.program.Nodes))
	}
	if m.funcs[v] == nil {
		if n := &m.program.Nodes[v]; n.Op == ir.Call {
			m.funcs[v] = m.program.Funcs[n.Aux].Bind(m.env)
		} else {
			m.funcs[v] = lanes.Definition(n.Op)(m.env)
		}
	}
	return m.funcs[v]
}
