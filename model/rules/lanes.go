package rules

import (
	"fmt"

	"github.com/swingset/swingset/model"
)

// An engine is what a model keeps for playing quickly.
type engine struct{}

// chooseEngine is the last step of loading.
func (m *Model) chooseEngine() error {
	switch m.options.Engine {
	case "", "auto", "interpreter":
		m.engine = engine{}
		return nil
	}
	return fmt.Errorf("unknown engine %q", m.options.Engine)
}

// Engine names the engine in use.
func (m *Model) Engine() string { return "interpreter" }

// NewPlayer returns a player for one goroutine.
func (m *Model) NewPlayer() model.Player { return m.newInterpreter() }
