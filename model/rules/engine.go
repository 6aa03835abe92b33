package rules

import (
	"fmt"
	"sync"
	"sync/atomic"

	"github.com/swingset/swingset/internal/engine/native"
	"github.com/swingset/swingset/internal/suggest"
	"github.com/swingset/swingset/model"
)

const (
	interpreterName = "interpreter"
	portableName    = "portable"
)

// An engine is what a model keeps for playing quickly.
type engine struct {
	isCompiled  bool
	backEnds    []native.BackEnd // that may be used; none for the portable machine
	mayFallBack bool
	programs    *programs
	*usage
}

// A usage is shared by a model and its edited copies.
type usage struct {
	played      atomic.Int64 // trials
	interpreted atomic.Int64 // those of them that were left to the interpreter for want of compiled code
	warned      sync.Map     // by line
	isLarge     atomic.Bool  // whether some program has cost over smallCost
	isPortable  atomic.Bool  // whether the system has refused to run native code
}

// smallCost is that of a program which compiles in a millisecond or two.
const smallCost = 2000

// IsSmall reports whether all that has been played was compiled, and to a short program. It is for Swingset's own packages.
func (m *Model) IsSmall() bool { return !m.engine.isLarge.Load() && m.engine.interpreted.Load() == 0 }

// chooseEngine is the last step of loading.
func (m *Model) chooseEngine() error {
	e := &m.engine
	e.programs, e.usage = newPrograms(m), new(usage)
	if m.original != nil {
		e.usage = m.original.engine.usage
	}
	name := m.options.Engine
	e.isCompiled = name != interpreterName
	switch name {
	case interpreterName, portableName:
	case "", "auto", "lanes":
		e.backEnds = native.Fastest()
		e.mayFallBack = name != "lanes"
	case string(native.AVX512), string(native.AVX2), string(native.Scalar):
		e.backEnds = []native.BackEnd{native.BackEnd(name)}
		if !e.backEnds[0].IsAvailable() {
			return fmt.Errorf("this processor cannot run the %s engine; its fastest is %s", name, nameOf(native.Fastest()))
		}
	default:
		known := []string{"auto", interpreterName, "lanes", string(native.AVX512), string(native.AVX2), string(native.Scalar), portableName}
		return fmt.Errorf("unknown engine %q%s", name, suggest.Hint(name, known))
	}
	return nil
}

// nameOf names some back ends by the widest of them. Which has played depends on timing, and a name should not.
func nameOf(backEnds []native.BackEnd) string {
	if len(backEnds) == 0 {
		return portableName
	}
	return string(backEnds[0])
}

// Engine names the engine that has played: avx512, avx2, scalar, portable or interpreter. Where only
// some cells or trials were beyond the compiler it names both, as in "avx512+interpreter".
func (m *Model) Engine() string {
	e := &m.engine
	name := nameOf(e.backEnds)
	if e.isPortable.Load() {
		name = portableName
	}
	played, interpreted := e.played.Load(), e.interpreted.Load()
	switch {
	case !e.isCompiled || interpreted > 0 && played-interpreted <= played/commonTraps:
		return interpreterName
	case interpreted > 0:
		return name + "+" + interpreterName
	}
	return name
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
	if !m.engine.isCompiled {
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
