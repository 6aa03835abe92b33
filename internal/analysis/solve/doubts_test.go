package solve

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

func TestSolveIsUndecidedWhileTheGoalCouldBeMet(t *testing.T) {
	for name, c := range map[string]struct {
		set       model.Values
		span      analysis.Span
		goal      Goal
		status    Status
		undecided bool
		says      string
	}{
		"a jackpot":                        {nil, analysis.Span{Name: "prize", High: 1e6}, Goal{"gold", ">=", 60}, TooClose, true, "gold.star:4"},
		"a jackpot too small to matter":    {nil, analysis.Span{Name: "prize", High: 1e3}, Goal{"gold", ">=", 60}, OutOfReach, false, "out of reach"},
		"long fights could raise the mean": {model.Values{"rate": 0, "stall": 0.01}, analysis.Span{Name: "base", High: 5}, Goal{"gold", ">=", 60}, TooClose, true, "did not finish"},
		"they could not lower it that far": {model.Values{"rate": 0, "stall": 0.01}, analysis.Span{Name: "base", High: 5}, Goal{"gold", "<=", 40}, OutOfReach, false, "finished trials alone"},
		"nor move a rate far":              {model.Values{"rate": 0, "stall": 0.001}, analysis.Span{Name: "base", High: 50, Step: 10}, Goal{"win", ">=", 0.75}, Solved, false, "base=30 is the smallest"},
	} {
		ans, _, err := Solve(t.Context(), analysistest.OfGold(8192, 1, c.set), c.span, c.goal)
		if err != nil {
			t.Fatal(err)
		}
		if ans.Detail.(*Solution).Status != c.status || ans.Undecided != c.undecided {
			t.Errorf("%s: %v", name, ans.Findings)
		}
		analysistest.WantSaid(t, ans.Findings, c.says)
	}
}
