package optimize

import (
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/model"
)

// A separate race of all 3,356 legal sets found this one, with about 549 dps, 2.6 ± 0.9 above the next.
// The ordinary test fixes the first three slots.
func TestTheWarriorsKnownBestGear(t *testing.T) {
	slots := []string{"head", "shoulder", "chest", "hands", "legs", "feet", "ring1", "ring2"}
	want := []any{"valor_helm", "valor_sh", "valor_ch", "valor_h", "titanic", "chromatic"}
	set, trials := model.Values{}, int64(defaultTrials)
	if !*analysistest.Full {
		for i, slot := range slots[:4] {
			set[slot] = want[i]
		}
		slots, want, trials = slots[4:], want[4:], 1024
	}
	sim := analysistest.OpenRules(t, "bench/gear.star", trials, set)
	_, o := mustOptimize(t, sim, problem("dps", slots...))
	best := o.Ranked[0]
	rings := best.Values[len(want):]
	if !slices.Equal(best.Values[:len(want)], want) || !slices.Contains(rings, "don_julio") || !slices.Contains(rings, "accuria") {
		t.Errorf("the best is %v", best.Values)
	}
	if best.Mean.Low > 549.5 || best.Mean.High < 548.5 || !o.Effort.Enumerated || o.Effort.SetAside > 0 {
		t.Errorf("it has %v dps, after %+v", best.Mean, o.Effort)
	}
	if ties := o.ties(); len(ties) != 1 || ties[0].Gap.Value != 0 {
		t.Errorf("only the rings the other way round should tie, but %+v do", ties)
	}
	if next := o.Ranked[2].Gap; next.Low > -1.7 || next.High < -3.5 {
		t.Errorf("the next is behind by %v", next)
	}
	if *analysistest.Full && o.Effort.Tried-o.Effort.Illegal != 2*3356 {
		t.Errorf("%+v does not leave each legal set twice", o.Effort)
	}
}
