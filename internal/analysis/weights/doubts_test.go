package weights

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

func TestAWeightAllowsForWhatWasNotSeen(t *testing.T) {
	for _, c := range []struct {
		set       model.Values
		metric    string
		stat      Stat
		undecided bool
		says      string
	}{
		{nil, "gold", Stat{"prize", 1e5}, true, "gold.star:4"},
		{model.Values{"rate": 0}, "gold", Stat{"base", 5}, false, "A point of base raises gold by 1"},
		{model.Values{"rate": 0, "stall": 0.01}, "gold", Stat{"base", 5}, true, "did not finish"},
		{model.Values{"rate": 0, "stall": 0.01}, "win", Stat{"base", 10}, false, "finished trials alone"},
	} {
		ans, _, err := Weigh(t.Context(), analysistest.OfGold(4096, 1, c.set), c.metric, []Stat{c.stat})
		if err != nil || ans.Undecided != c.undecided {
			t.Fatal(ans, err)
		}
		analysistest.WantSaid(t, ans.Findings, c.says)
	}
}
