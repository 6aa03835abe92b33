package rules

import (
	"context"
	"errors"
	"sync"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/engine/native"
	"github.com/swingset/swingset/internal/ir"
)

// A code is a program in the forms that machines run. Each is made when it is first wanted.
type code struct {
	source   *ir.Program
	maxSteps int

	mutex sync.Mutex
	forms map[formKey]form
}

type formKey struct {
	engine string
	counts bool
}

// A form is native code, or else a program for the portable machine.
type form struct {
	native   *native.Program
	portable *lanes.Program
	refusal  error // why it is not native, if that was wanted
}

func newCode(source *ir.Program, maxSteps int) *code {
	return &code{source: source, maxSteps: maxSteps, forms: map[formKey]form{}}
}

// compileNative is a variable so that tests can stand in for a system that gives no executable memory.
var compileNative = native.Compile

// forEngine returns the form for some back ends. With counts, the portable machine counts the passes of each trial.
func (c *code) forEngine(backEnds []native.BackEnd, counts bool) form {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := formKey{nameOf(backEnds), counts}
	f, ok := c.forms[key]
	if ok {
		return f
	}
	if len(backEnds) > 0 {
		f.native, f.refusal = compileNative(c.source, c.maxSteps, backEnds...)
	}
	if f.native == nil {
		f.portable = lanes.Assemble(c.source, lanes.Limit{Steps: c.maxSteps, Exact: counts})
	}
	c.forms[key] = f
	return f
}

// A machine runs code on one goroutine: natively if it can, and otherwise on the portable machine.
type machine struct {
	backEnds []native.BackEnd
	native   native.Machine
	portable lanes.Machine
	counts   bool // whether a trial has run for long enough to need its passes counted

	code     *code
	loaded   form
	env      ir.Env
	uniforms []float64
}

// load takes up some code, which then runs whatever it returns. An error says why that is not native.
func (m *machine) load(c *code, env ir.Env) error {
	m.code, m.env, m.loaded = c, env, c.forEngine(m.backEnds, m.counts)
	if m.loaded.native != nil {
		m.native.Load(m.loaded.native, env)
	} else {
		m.portable.Load(m.loaded.portable, env)
	}
	return m.loaded.refusal
}

// enter takes up a cell, and reports false if every trial of it is trapped.
func (m *machine) enter(uniforms []float64) bool {
	m.uniforms = uniforms
	if m.loaded.native != nil {
		return m.native.Enter(uniforms)
	}
	return m.portable.Enter(uniforms)
}

func (m *machine) run(ctx context.Context, batch lanes.Batch) (lanes.Exceptions, error) {
	if m.loaded.native != nil {
		return m.native.Run(ctx, batch)
	}
	exceptions, err := m.portable.Run(ctx, batch)
	if !errors.Is(err, lanes.ErrNeedsExactLimit) {
		return exceptions, err
	}
	m.counts = true
	_ = m.load(m.code, m.env) // the first load has told of any refusal
	m.enter(m.uniforms)
	return m.run(ctx, batch)
}

// width returns how many trials it may play side by side.
func (m *machine) width() int {
	if m.loaded.native != nil {
		return native.MaxLanes
	}
	return lanes.Width
}
