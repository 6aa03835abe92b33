package rules

import (
	"testing"

	"github.com/swingset/swingset/model"
)

func TestAPreparedProgramServesEveryNumber(t *testing.T) {
	m, _ := loadWithClock(t, gridRules)
	for i := range 50 {
		values := model.Values{"hp": int64(100 + 40*i), "crit": 0.1 + float64(i)/100, "weapon": "axe"}
		batch := model.Batch{Values: values, Seed: 3, Count: 8}
		if d := difference(transcript(m.Prepared(nil).NewPlayer(), batch), transcript(m.newInterpreter(), batch)); d != "" {
			t.Errorf("with %v, %s", values, d)
		}
	}
	for _, f := range m.engine.programs.families {
		if len(f.general) != 1 || len(f.special) != 0 {
			t.Errorf("50 cells took %d general programs and %d special ones; want 1 and 0", len(f.general), len(f.special))
		}
	}
}
