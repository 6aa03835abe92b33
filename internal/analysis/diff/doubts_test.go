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
	analysistest.WantSaid(t, contrast(plain, run(model.Values{"rate": 0, "base": 9, "stall": 0.1}))[:1], "win rose from", "finished trials alone")
}

// The stalled tenth of the trials could make up a fall of 2, but not undo a rise of 40.
func TestAChangeThatUnfinishedTrialsCouldUndoIsUndecided(t *testing.T) {
	run := func(base int, stall float64) Run {
		return Run{Result: analysistest.Sweep(t, analysistest.OfGold(4096, 1, model.Values{"rate": 0, "base": base, "stall": stall}))}
	}
	for base, undecided := range map[int]bool{8: true, 50: false} {
		ans, err := Contrast(t.Context(), run(10, 0), run(base, 0.1))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range ans.Detail.(*Diff).Changes {
			if c.Metric == "gold" && (c.Undecided != undecided || c.Clear == undecided || ans.Undecided != undecided) {
				t.Errorf("with a base of %d: %v", base, ans.Findings)
			}
		}
	}
}
