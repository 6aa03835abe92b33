package rare

import (
	"math"
	"testing"
)

func TestMillionsOfForksAreThinnedEvenly(t *testing.T) {
	const rolls, odds = 2_000_000, 1e-9
	var c candidate
	for roll := range rolls {
		c.add(notedFork{Fork: Fork{Odds: odds, Band: Band{Roll: roll}}})
	}
	if len(c.forks) > rolls/20 || math.Abs(c.total/(rolls*odds)-1) > 1e-6 {
		t.Errorf("%d forks are kept, with odds of %v in all", len(c.forks), c.total)
	}
	// Four even steps lie at the odd eighths of the trial.
	for i, fork := range c.spread(4) {
		if want := (2*i + 1) * rolls / 8; math.Abs(float64(fork.Band.Roll-want)) > rolls/1000 {
			t.Errorf("sample %d is roll %d, want about %d", i, fork.Band.Roll, want)
		}
	}
}
