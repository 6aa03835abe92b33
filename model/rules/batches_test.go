package rules_test

import (
	"fmt"
	"math"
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

// Compiled code fills the columns of the batch before without blanking them.
func TestOutcomesKeepNothingOfTheLastBatch(t *testing.T) {
	rules := inTrial("n = randint(1, 8)", "while n == 1: pass",
		"return {'even': n if n % 2 == 0 else None, 'name': ['a', 'b', None][n % 3], 'share': ratio(n, 9) if n > 4 else None}")
	describe := func(out *model.Outcomes) map[string]string {
		cells := map[string]string{"unfinished": fmt.Sprint(out.Unfinished)}
		for _, c := range out.Columns {
			for k, x := range c.Values {
				switch key := fmt.Sprint(c.Name, k); {
				case math.IsNaN(x):
				case c.Kind == model.Label:
					cells[key] = c.Labels[int(x)]
				default:
					cells[key] = fmt.Sprint(x)
				}
			}
		}
		return cells
	}
	slow, err := rules.load("interpreter")
	wantEqual(t, err, nil)
	for _, engine := range []string{"lanes", "portable"} {
		m, err := rules.load(engine)
		wantEqual(t, err, nil)
		player, out := m.NewPlayer(), new(model.Outcomes)
		for first := int64(0); first < 100; first += 11 {
			batch := model.Batch{First: first, Count: 11, MaxSteps: 50}
			wantEqual(t, player.Play(t.Context(), batch, out), nil)
			var fresh model.Outcomes
			wantEqual(t, slow.NewPlayer().Play(t.Context(), batch, &fresh), nil)
			wantEqual(t, describe(out), describe(&fresh))
		}
	}
}
