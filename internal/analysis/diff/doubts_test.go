package diff

import (
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

func TestDiffAllowsForWhatWasNotSeen(t *testing.T) {
	run := func(set model.Values) Run {
		return Run{Result: analysistest.Sweep(t, analysistest.OfGold(4096, 1, set)), Model: analysistest.Gold}
	}
	contrast := func(before, after Run) []string {
		ans, err := Contrast(t.Context(), before, after)
		if err != nil {
			t.Fatal(err)
		}
		return append(ans.Findings, ans.Warnings...)
	}
	plain, lottery := run(model.Values{"rate": 0}), run(nil)
	analysistest.WantSaid(t, contrast(plain, lottery), "No change shows in 2 figures so far", "the roll at gold.star:4")
	analysistest.WantSaid(t, contrast(lottery, lottery), "Nothing changed")
	analysistest.WantSaid(t, contrast(plain, run(model.Values{"rate": 0, "base": 9, "stall": 0.1}))[:1], "changed clearly", "finished trials alone")
}
