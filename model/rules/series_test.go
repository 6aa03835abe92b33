package rules_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// Each case has `one`, a 1 that the compiler cannot foresee.
func TestListsSeriesTimelinesAndTallies(t *testing.T) {
	for _, c := range []struct{ lines, want string }{
		{`x = [3, None, one, True]`, "x[0]=3 x[2]=1 x[3]=1"},
		{`x = []; [x.append(k) for k in range(3 * one) if k != 1]`, "x[0]=0 x[1]=2"},
		{`x = series([5, 6])`, "x[1]=5 x[2]=6"},
		{`x = series((one, 2, 3, 4), start = 0, step = 0.1, axis = "s")`, "x[0]=1 x[0.1]=2 x[0.2]=3 x[0.3]=4"},
		{`x = series([1, 2], -0.5, p.hp)`, "x[-0.5]=1 x[9.5]=2"},

		{`x = timeline(2, 5); [x.add(t * one, 10 + t) for t in (0, 1.9, 4, -1, 5, 2e9)]`, "x[0]=21.9 x[2]=0 x[4]=14"},
		{`x = timeline(0.1, 0.4); x.add(0.3 * one, True)`, "x[0]=0 x[0.1]=0 x[0.2]=0 x[0.3]=1"},
		{`x = timeline(1, 9); x.add(one, 4); x.end(2.5 * one)`, "x[0]=0 x[1]=4 x[2]=0"},
		{`x = timeline(2, 9); [x.set(t * one, t) for t in (1, 1.5, 6, 9)]`, "x[0]=0 x[2]=1.5 x[4]=1.5 x[6]=6 x[8]=6"},
		{`x = timeline(2, 5); [x.set(t * one, v) for t, v in ((4, 1), (3, 2), (-7, 3), (4, 4))]`, "x[0]=3 x[2]=3 x[4]=4"},

		{`x = tally(b = 1); x["a"] += 2 * one; x[7] -= 0.5; x["b"] *= 3; y = x["unseen"]`, "x=4.5 x.7=-0.5 x.a=2 x.b=3"},
		{`t = tally({"a": one}); x = [t["b"], "b" in t, len(t), t.get("b", 9), t.pop("a"), bool(t)]`, "x[0]=0 x[1]=0 x[2]=1 x[3]=9 x[4]=1 x[5]=0"},
		{`t = tally(a = one); x = [t == tally(a = 1), t == {"a": 1}, dict(t) == {"a": 1}, type(t) == "tally"]`, "x[0]=1 x[1]=0 x[2]=1 x[3]=1"},
		{`x = tally()`, "x=0"},
	} {
		for _, engine := range []string{"interpreter", "lanes"} {
			m, err := inTrial("one = max(1, randint(0, 1000000) // 1000000)", c.lines, `return {"x": x}`).load(engine)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			out := mustPlay(t, m, model.Batch{Count: 70})
			for _, column := range out.Columns {
				if v := column.Values[69]; !math.IsNaN(v) {
					got = append(got, fmt.Sprint(column.Name, "=", v))
				}
			}
			want := strings.Fields(c.want)
			if !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) || engine == "lanes" && out.Lanes == 0 {
				t.Errorf("%s\non %s gives %v in %d lanes, want %v", c.lines, engine, got, out.Lanes, want)
			}
		}
	}
}

func TestMisusedTimelinesAndTallies(t *testing.T) {
	for lines, want := range map[string]string{
		`t = timeline(1, 5); t.add(0, 1); t.set(1, 1)`: "cannot take both",
		`timeline(1, 5).add("soon", 1)`:                "time must be a number",
		`timeline(1, 5).set(1, math.inf)`:              "level is infinite",
		`timeline(1, 0)`:                               "until must be above 0",
		`tally().pop("a")`:                             "missing key",
		`tally(3)`:                                     "starts from a dict",
	} {
		for _, engine := range []string{"interpreter", "auto"} {
			wantError(t, failure(t, inTrial(lines, "return {}"), engine, 1), "r.star:3: ", want)
		}
	}
	shared := files{"r.star": "params = {}\nT = timeline(1, 5)\ndef trial(p):\n    T.add(0, 1)\n    return {}\n"}
	wantError(t, failure(t, shared, "auto", 1), "read-only in a trial")
}

func TestDiceByStepAndAProc(t *testing.T) {
	m, err := inTrial(
		`sums, damage = [0], tally()`,
		`while len(sums) <= 300: sums.append(sums[-1] + dice(1, 6))`,
		`if chance(0.05): damage["proc"] += 200`,
		`return {"sum": sums, "later": None, "damage": damage, "high": sums[1] > 4}`).load("auto")
	if err != nil {
		t.Fatal(err)
	}
	r, err := montecarlo.Run(t.Context(), m, montecarlo.Plan{Trials: 4000, Seed: 1, By: []string{"high"}}, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]float64{"sum[1]": 3.5, "sum[300]": 1050, "damage.proc": 10, "sum[2]|high=true": 9, "sum[2]|high=false": 6} {
		if e := r.Cells[0].Metric(name).Estimate(); !(math.Abs(e.Value-want) < 4*e.StdErr) {
			t.Errorf("%s is %v ± %v, want %v", name, e.Value, e.StdErr, want)
		}
	}
	// A die's variance is 35/12.
	if got, want := r.Cells[0].Metric("sum[300]").SD(), math.Sqrt(300*35.0/12); math.Abs(got/want-1) > 0.04 {
		t.Errorf("the spread after 300 dice is %v, want %v", got, want)
	}
	wantEqual(t, r.Ordered(t.Context(), m).Order, []string{"sum", "damage", "high"})
}

func TestOrderHasAPlaceForRareMetrics(t *testing.T) {
	m := mustLoad(t, inTrial(`if chance(0.01): return {"z": 1, "early": 1}`, `won = chance(0.5)`,
		`return {"z": 1, "won_in": 1 if won else None, "lost_in": None if won else 1, "a": {"y": 1, "b": 2}}`))
	r, err := montecarlo.Run(t.Context(), m, montecarlo.Plan{Trials: 1000}, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, r.Ordered(t.Context(), m).Order, []string{"z", "early", "won_in", "lost_in", "a.y", "a.b"})
}

// BenchmarkSeries compares gold and levels for each of 60 days with only their last values, summaries included.
func BenchmarkSeries(b *testing.B) {
	m, err := rules.Open("testdata/lanes/economy.star", rules.Options{})
	if err != nil {
		b.Fatal(err)
	}
	var took [2]float64
	for b.Loop() {
		for i, byDay := range []bool{false, true} {
			start := b.Elapsed()
			plan := montecarlo.Plan{Set: model.Values{"by_day": byDay}, Trials: 20_000}
			if _, err := montecarlo.Run(b.Context(), m, plan, montecarlo.Options{Workers: 1}); err != nil {
				b.Fatal(err)
			}
			took[i] += (b.Elapsed() - start).Seconds()
		}
	}
	b.ReportMetric(took[1]/took[0], "series/totals")
}
