package rules

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/swingset/swingset/internal/engine/lanes"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

const interpreterName = "interpreter"

// An engine is what a model keeps for playing quickly.
type engine struct {
	kernels     lanes.Kernels // empty for the interpreter
	mayFallBack bool
	programs    *programs
	*usage
}

// A usage is shared by a model and its edited copies.
type usage struct {
	played      atomic.Int64 // trials
	interpreted atomic.Int64 // those of them that were left to the interpreter for want of compiled code
	warned      sync.Map     // by line
}

// chooseEngine is the last step of loading.
func (m *Model) chooseEngine() error {
	e := &m.engine
	e.programs, e.usage = newPrograms(m), new(usage)
	if m.original != nil {
		e.usage = m.original.engine.usage
	}
	switch name := m.options.Engine; name {
	case interpreterName:
	case "", "auto", "lanes":
		e.kernels = lanes.Available()[0]
		e.mayFallBack = name != "lanes"
	case string(lanes.AVX512), string(lanes.AVX2), string(lanes.Portable):
		e.kernels = lanes.Kernels(name)
		if !e.kernels.IsAvailable() {
			return fmt.Errorf("this processor cannot run the %s engine; its fastest is %s", name, lanes.Available()[0])
		}
	default:
		known := []string{"auto", interpreterName, "lanes", string(lanes.AVX512), string(lanes.AVX2), string(lanes.Portable)}
		return fmt.Errorf("unknown engine %q%s", name, suggest.Hint(name, known))
	}
	return nil
}

// Engine names the engine that has played: avx512, avx2, portable or interpreter. Where only
// some cells or trials were beyond the compiler it names both, as in "avx512+interpreter".
func (m *Model) Engine() string {
	e := &m.engine
	played, interpreted := e.played.Load(), e.interpreted.Load()
	switch {
	case e.kernels == "" || interpreted > 0 && played-interpreted <= played/commonTraps:
		return interpreterName
	case interpreted > 0:
		return string(e.kernels) + "+" + interpreterName
	}
	return string(e.kernels)
}

// NewPlayer returns a player for one goroutine.
func (m *Model) NewPlayer() model.Player {
	if m.sheets.catalogue != nil {
		return &sheetPlayer{model: m}
	}
	return m.newOwnPlayer()
}

// newOwnPlayer returns a player that edits no sheet.
func (m *Model) newOwnPlayer() model.Player {
	if m.engine.kernels == "" {
		return m.newInterpreter()
	}
	return m.newLanesPlayer()
}

// warnOfSpeed tells the user, once for each line, why the rules run slowly there.
func (m *Model) warnOfSpeed(place, why string) {
	_, warned := m.engine.warned.LoadOrStore(place, true)
	if m.options.Warn != nil && !warned {
		m.options.Warn(place + ": " + why)
	}
}
