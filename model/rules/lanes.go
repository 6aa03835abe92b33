package rules

import (
	"fmt"
	"sync/atomic"

	"github.com/swingset/swingset/internal/compile"
	"github.com/swingset/swingset/internal/lanes"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

const interpreterName = "interpreter"

// An engine is what a model keeps for playing quickly.
type engine struct {
	kernels     lanes.Kernels // empty for the interpreter
	mayFallBack bool
	sources     *compile.Sources
	fellBack    atomic.Bool
	warned      atomic.Bool
}

// chooseEngine is the last step of loading.
func (m *Model) chooseEngine() error {
	e := &m.engine
	switch name := m.options.Engine; name {
	case interpreterName:
		return nil
	case "", "auto", "lanes":
		e.kernels, e.mayFallBack = lanes.Available()[0], name != "lanes"
	case string(lanes.AVX512), string(lanes.AVX2), string(lanes.Portable):
		if e.kernels = lanes.Kernels(name); !e.kernels.IsAvailable() {
			return fmt.Errorf("this processor cannot run the %s engine; its fastest is %s", name, lanes.Available()[0])
		}
	default:
		known := []string{"auto", interpreterName, "lanes", string(lanes.AVX512), string(lanes.AVX2), string(lanes.Portable)}
		return fmt.Errorf("unknown engine %q%s", name, suggest.Hint(name, known))
	}
	e.sources = compile.NewSources(m.program.File)
	return nil
}

// Engine names the engine in use: avx512, avx2, portable or interpreter. Auto
// becomes the last once a cell has proved to be beyond the compiler.
func (m *Model) Engine() string {
	if m.engine.kernels == "" || m.engine.fellBack.Load() {
		return interpreterName
	}
	return string(m.engine.kernels)
}

// NewPlayer returns a player for one goroutine.
func (m *Model) NewPlayer() model.Player {
	if m.engine.kernels == "" {
		return m.newInterpreter()
	}
	return &lanesPlayer{
		interpreter: m.newInterpreter(),
		compiler:    compile.NewCompiler(m.engine.sources),
		machine:     lanes.NewMachine(m.engine.kernels),
	}
}

// warnOfSpeed tells the user, once, why the rules run slowly.
func (m *Model) warnOfSpeed(message func() string) {
	if m.options.Warn != nil && !m.engine.warned.Swap(true) {
		m.options.Warn(message())
	}
}
