package montecarlo_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// race rolls a die at each of four steps. A proc of 200 comes with chance x, and a jackpot
// far more rarely. One trial in ten has no tally at all. With zeros set, it reports the
// tally's keys as plain numbers too, which is what they must equal.
func race(zeros bool) model.Model {
	return ofX(func(x float64, t *model.Trial) {
		sums, total := make([]float64, 4), 0.0
		for i := range sums {
			total += float64(t.Stream.Int(1, 6))
			sums[i] = total
		}
		damage := map[string]float64{"blow": sums[0]}
		if t.Stream.Float64() < x {
			damage["proc"] = 200
		}
		if t.Stream.Float64() < x/500 {
			damage["jackpot"] = -0.5
		}
		t.Rate("high", sums[0] > 4)
		t.Series("sum", model.Axis{Name: "step", Start: 1, Step: 1}, sums)
		t.Series("short", model.Axis{Step: 0.1}, sums[:min(int(sums[0]), 4)])
		t.Number("first", sums[0])
		t.Label("side", []string{"even", "odd"}[int(sums[0])%2])
		if t.Stream.Float64() < 0.1 {
			return
		}
		t.Tally("damage", damage)
		for _, key := range []string{"blow", "proc", "jackpot"} {
			if zeros {
				t.Number("plain."+key, damage[key])
			}
		}
	})
}

func splitBy(plan montecarlo.Plan, by ...string) montecarlo.Plan {
	plan.By = by
	return plan
}

func TestPartsAndSplitsCoverKnownAnswers(t *testing.T) {
	// A die's mean is 3.5. Given that the first is 5 or 6 it is 5.5, and otherwise 2.5.
	truths := map[string]float64{
		"sum[1]": 3.5, "sum[4]": 14, "damage.proc": 10, "damage": 13.5 - 0.5*0.05/500,
		"short[0.3]":       5 + 3*3.5, // only after a first die of 4 or more
		"sum[4]|high=true": 5.5 + 10.5, "sum[4]|high=false": 2.5 + 10.5, "first|side=odd": 3,
		"damage.blow|side=even": 4, "side=odd|high=false": 0.5, "high|side=even": 1.0 / 3,
	}
	const runs = 200
	covered, m := map[string]float64{}, race(false)
	for seed := range uint64(runs) {
		plan := montecarlo.Plan{Set: model.Values{"x": 0.05}, Trials: 1000, Seed: seed, By: []string{"high", "side"}}
		cell := run(t, m, plan, montecarlo.Options{Workers: 1}).Cells[0]
		for name, truth := range truths {
			if e := cell.Metric(name).Estimate(); e.Low <= truth && truth <= e.High {
				covered[name]++
			}
		}
	}
	overall := 0.0
	for name := range truths {
		share := covered[name] / runs
		overall += share / float64(len(truths))
		if share < 0.9 { // 3.2 standard errors
			t.Errorf("%s was covered %v of the time", name, share)
		}
	}
	if math.Abs(overall-0.95) > 0.02 {
		t.Errorf("the intervals covered %v of the time in all", overall)
	}
	t.Log(overall, covered)
}

func TestAKeySeenLateOrNeverCountsAsZero(t *testing.T) {
	m := race(true)
	for name, o := range everyWay(m) {
		r := run(t, m, splitBy(overX(12_011, 0.0, 0.05, 1.0), "high"), o)
		if late := r.Cells[1].Metric("damage.jackpot").MinTrial(); late < 1000 {
			t.Fatalf("the first jackpot, in trial %d, is not late", late)
		}
		for index, cell := range r.Cells {
			for _, key := range []string{"blow", "proc", "jackpot", "proc|high=true", "jackpot|high=false"} {
				got, _ := cell.Metric("damage." + key).AppendBinary(nil)
				want, _ := cell.Metric("plain." + key).AppendBinary(nil)
				if len(want) == 0 || !bytes.Equal(got, want) {
					t.Errorf("on %s workers, cell %d: damage.%s differs from the same with its zeros written", name, index, key)
				}
			}
		}
	}
}

func TestWorkersChangeNoDigitOfPartsOrSplits(t *testing.T) {
	m, plan := race(false), splitBy(overX(5011, 0.0, 0.05, 1.0), "side", "damage.proc")
	want := digits(run(t, m, plan, montecarlo.Options{Workers: 1}))
	for name, o := range everyWay(m) {
		if !bytes.Equal(digits(run(t, m, plan, o)), want) {
			t.Errorf("the result differs on %s workers", name)
		}
	}
}

func TestSplitByANumberOrATallysTotal(t *testing.T) {
	m := ofX(func(_ float64, t *model.Trial) {
		loot := map[string]float64{"coin": 1}
		if t.Stream.Float64() < 0.5 {
			loot["gem"] = 10
		}
		t.Tally("loot", loot)
	})
	cell := run(t, m, splitBy(overX(300, 0.5), "loot", "loot.gem"), montecarlo.Options{}).Cells[0]
	for name, want := range map[string]float64{"loot.gem|loot=1": 0, "loot.gem|loot=11": 10, "loot|loot.gem=0": 1, "loot|loot.gem=10": 11} {
		if got := cell.Metric(name).Mean(); got != want {
			t.Errorf("%s is %v, want %v", name, got, want)
		}
	}
}

func TestAPointOfManyValuesKeepsFewBins(t *testing.T) {
	m := ofX(func(_ float64, t *model.Trial) {
		// The second point passes 1,000 values only when pieces are joined.
		t.Series("gold", model.Axis{Step: 1}, []float64{float64(t.Stream.Int(1, 1000)), float64(t.Stream.Int(1, 1001)), float64(t.Stream.Int(1, 60_000))})
	})
	plan := overX(20_000, 0.5)
	r := run(t, m, plan, montecarlo.Options{Workers: 1})
	for name, o := range everyWay(m) {
		if !bytes.Equal(digits(run(t, m, plan, o)), digits(r)) {
			t.Errorf("the result differs on %s workers", name)
		}
	}
	cell := r.Cells[0]
	if !cell.Metric("gold[0]").Exact() || cell.Metric("gold[1]").Exact() {
		t.Error("quantiles should be exact up to 1,000 values, and no further")
	}
	if wide := cell.Metric("gold[2]"); len(wide.Bins()) > 1300 || math.Abs(wide.Quantile(0.5)/30_000-1) > 0.03 {
		t.Errorf("the widest point has %d bins and a median of %v", len(wide.Bins()), wide.Quantile(0.5))
	}
}

func TestRowsAndGroups(t *testing.T) {
	m := race(false)
	r := run(t, m, splitBy(overX(500, 0.05), "high"), montecarlo.Options{}).Ordered(t.Context(), m)
	var rows, groups []string
	for _, metric := range r.Metrics {
		if metric.Split.Value != "false" && metric.Part.Of != "sum" {
			rows = append(rows, metric.Name)
		}
	}
	want := "damage.blow damage.proc damage.blow|high=true damage.proc|high=true first first|high=true high " +
		"short[0] short[0.1] short[0.2] short[0.3] short[0]|high=true short[0.1]|high=true short[0.2]|high=true short[0.3]|high=true " +
		"side=even side=odd side=even|high=true side=odd|high=true"
	if got := strings.Join(rows, " "); got != want {
		t.Errorf("the rows are\n%s\nwant\n%s", got, want)
	}
	for _, g := range r.Groups() {
		groups = append(groups, g.Name)
		for _, split := range g.Splits {
			groups = append(groups, split.Split.Value)
		}
	}
	if got := strings.Join(groups, " "); got != "high sum true false short true false first true false side true false damage true false" {
		t.Errorf("the groups are %s", got)
	}
	cell := r.Cells[0]
	high := montecarlo.Split{By: "high", Value: "true"}
	if got, want := cell.TrialsIn(high), int64(math.Round(500*cell.Metric("high").Mean())); got != want {
		t.Errorf("the split has %d trials, want %d", got, want)
	}
	if only := cell.Only("damage.proc|high=true"); only.Metric("damage.proc|high=true").N() != cell.Metric("damage|high=true").N() {
		t.Error("Only lost a key's zeros")
	}
}

func TestNumbersSortBySize(t *testing.T) {
	m := ofX(func(_ float64, t *model.Trial) {
		t.Tally("face", map[string]float64{"10": 1, "9": 1, "x": 1})
		t.Series("z", model.Axis{Start: -1, Step: 1}, make([]float64, 12))
	})
	var names []string
	for _, metric := range run(t, m, overX(1, 0.5), montecarlo.Options{}).Metrics {
		names = append(names, metric.Name)
	}
	if !slices.Equal(names[:6], []string{"face.9", "face.10", "face.x", "z[-1]", "z[0]", "z[1]"}) || names[len(names)-1] != "z[10]" {
		t.Errorf("the rows are %v", names)
	}
}

func TestASplitThatNoTrialOfACellIsInHasNoValue(t *testing.T) {
	m := ofX(func(x float64, t *model.Trial) {
		t.Rate("win", x > 0)
		t.Label("end", "rout")
		t.Tally("damage", map[string]float64{"blow": 1})
	})
	cell := run(t, m, splitBy(overX(10, 0.0, 1.0), "win"), montecarlo.Options{}).Cells[0]
	for _, name := range []string{"end=rout|win=true", "damage.blow|win=true"} {
		if n := cell.Metric(name).N(); n != 0 {
			t.Errorf("%s has %d values in a cell that never wins", name, n)
		}
	}
}

func TestBadSplitsAreRefusedAlikeOnAnyWorkers(t *testing.T) {
	m := ofX(func(_ float64, t *model.Trial) {
		t.Number("luck", t.Stream.Float64())
		t.Number("many", float64(t.Stream.Int(1, 65)))
		t.Number("some", float64(t.Stream.Int(1, 60)))
		t.Number("more", float64(t.Stream.Int(1, 60)))
		t.Ratio("dps", 1, 2)
		t.Label("end", "rout")
		t.Series("gold", model.Axis{Step: 1}, make([]float64, 100))
	})
	for by, want := range map[string]string{
		"luck": "small whole number", "dps": "it is a ratio", "many": "over 64 values", "some,more": "over 8192 more metrics",
		"end=rout": `as in "end"`, "lukc": `did you mean "luck"`, "gold": `from "gold[0]" to "gold[99]"`,
	} {
		messages := map[string]bool{}
		for _, o := range []montecarlo.Options{{Workers: 1}, {Workers: 3}} {
			if by == "some,more" && o.Workers > 1 {
				continue // it takes much memory, and which metric is one too many depends on the pieces
			}
			_, err := montecarlo.Run(t.Context(), m, splitBy(overX(montecarlo.MaxTrials, 0.5), strings.Split(by, ",")...), o)
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Fatalf("by %s: got %v, want an error with %q", by, err, want)
			}
			messages[err.Error()] = true
		}
		if len(messages) > 1 {
			t.Errorf("by %s: the errors differ: %v", by, messages)
		}
	}
}
