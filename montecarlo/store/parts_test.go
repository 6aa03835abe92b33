package store_test

import (
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
	"github.com/swingset/swingset/montecarlo/store"
)

// campaign reports a series that ends early, and a tally whose gem is rare.
var campaign = model.Func(skirmish.Params(), func(model.Values) func(*model.Trial) {
	return func(t *model.Trial) {
		u := t.Stream.Float64()
		loot := map[string]float64{"coin": 2}
		if u < 0.001 {
			loot["gem"] = 50
		}
		t.Rate("win", u < 0.5)
		t.Series("gold", model.Axis{Name: "day", Start: 1, Step: 1}, []float64{u, 2 * u}[:1+int(2*u)])
		t.Tally("loot", loot)
	}
})

func playCampaign(dir string, trials int64, by ...string) error {
	plan := grid(trials)
	plan.By = by
	return (&attempt{model: campaign, plan: plan, Tracking: store.Tracking{Resume: true, KeepTrials: true}}).run(dir)
}

func TestPartsAndSplitsAreSavedAndResumed(t *testing.T) {
	resumed, unbroken := filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")
	check(t, playCampaign(resumed, 20, "win"))
	if _, err := must(store.Open(resumed)).Result.Metric("loot.gem"); err == nil {
		t.Fatal("the gem came too soon to be new to the second run")
	}
	wantError(t, playCampaign(resumed, 5000), "split by win, not by nothing")
	check(t, playCampaign(resumed, 5000, "win"))
	check(t, playCampaign(unbroken, 5000, "win"))
	sameFiles(t, resumed, unbroken)

	summary, types := readTable(t, resumed, "summary.arrow")
	if !strings.HasSuffix(types, "part_of:utf8 axis:utf8 at:float64 key:utf8 by:utf8 by_value:utf8") {
		t.Errorf("the columns are %s", types)
	}
	row := slices.Index(summary["metric"], "gold[2]|win=false")
	var got []any
	for _, column := range []string{"part_of", "axis", "at", "by", "by_value"} {
		got = append(got, summary[column][row])
	}
	if want := []any{"gold", "day", 2.0, "win", "false"}; !reflect.DeepEqual(got, want) {
		t.Errorf("gold[2]|win=false is spelt out as %v", got)
	}

	trials, _ := readTable(t, resumed, "trials.arrow")
	for i, total := range trials["loot"] {
		gem, hasValue := trials["loot.gem"][i].(float64)
		if !hasValue || total != 2+gem || (trials["gold[2]"][i] == nil) != trials["win"][i] {
			t.Fatalf("trial row %d has loot %v, gem %v and gold %v", i, total, trials["loot.gem"][i], trials["gold[2]"][i])
		}
	}
}

func TestOnlyPartsAndSplitsNeedFormat2(t *testing.T) {
	for want, m := range map[string]model.Model{`"format": 1`: skirmish, `"format": 2`: campaign} {
		r := must(montecarlo.Run(t.Context(), m, grid(100), montecarlo.Options{})).Ordered(t.Context(), m)
		dir := filepath.Join(t.TempDir(), "result")
		check(t, store.Save(dir, r, info))
		if !strings.Contains(snapshot(dir)["manifest.json"], want) {
			t.Errorf("the manifest lacks %s", want)
		}
		if got := must(store.Open(dir)).Result; len(r.Order) < 3 || !reflect.DeepEqual(got.Groups(), r.Groups()) {
			t.Errorf("the order %v came back as %v", r.Order, got.Order)
		}
	}
}
