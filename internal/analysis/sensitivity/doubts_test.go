package sensitivity

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

func TestSensitivityAllowsForWhatWasNotSeen(t *testing.T) {
	factors := []Factor{{Span: analysis.Span{Name: "base", High: 10}}, {Span: analysis.Span{Name: "prize", High: 1e7}}}
	for says, set := range map[string]model.Values{
		"gold.star:4":       nil,
		"did not finish":    {"rate": 0, "stall": 0.01},
		"base matters most": {"rate": 0},
	} {
		ans, _, err := Measure(t.Context(), analysistest.OfGold(64, 1, set), "gold", factors, 256)
		if err != nil || ans.Undecided != (says != "base matters most") {
			t.Fatal(ans, err)
		}
		analysistest.WantSaid(t, ans.Findings, says)
	}
}
