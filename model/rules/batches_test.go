package rules_test

import (
	"testing"

	"github.com/swingset/swingset/model"
)

// The runner sizes batches by Lanes. Without it, long trials would be played a few at a time.
func TestPlayersSayWhetherTheyHaveLanes(t *testing.T) {
	for engine, hasLanes := range map[string]bool{"auto": true, "portable": true, "interpreter": false} {
		m, err := inTrial("n = 0", "while chance(0.9): n += 1", "return {'n': n}").load(engine)
		wantEqual(t, err, nil)
		if lanes := mustPlay(t, m, model.Batch{Count: 10}).Lanes; (lanes > 1) != hasLanes {
			t.Errorf("%s reports %d lanes", engine, lanes)
		}
	}
}

func TestLanesLocateAnUnfinishedTrialOnlyWhenAsked(t *testing.T) {
	m, err := inTrial("while True: pass").load("lanes")
	wantEqual(t, err, nil)
	for skip, want := range map[bool]string{false: "r.star:3", true: ""} {
		out := mustPlay(t, m, model.Batch{Count: 3, MaxSteps: 100, SkipUnfinishedAt: skip})
		wantEqual(t, out.Unfinished, []int{0, 1, 2})
		wantEqual(t, out.UnfinishedAt, want)
	}
}
