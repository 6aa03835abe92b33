package optimize

import (
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
)

// kit does a weapon's and a ring's damage, times a roll around 1. Over its purse, it is illegal.
var kit = model.Func([]model.Param{
	{Name: "weapon", Default: "stick", Choices: []any{"stick", "sword", "maul"}},
	{Name: "ring", Default: "none", Choices: []any{"none", "copper", "brass", "gold"}},
	{Name: "purse", Default: int64(99)},
	{Name: "hat", Default: false},
}, func(v model.Values) func(*model.Trial) {
	damage := map[string]float64{"stick": 10, "sword": 20, "maul": 23}[v.Text("weapon")] + map[string]float64{"copper": 1, "brass": 1, "gold": 5}[v.Text("ring")]
	cost := map[string]int{"sword": 3, "maul": 6}[v.Text("weapon")] + map[string]int{"copper": 1, "brass": 1, "gold": 4}[v.Text("ring")]
	return func(t *model.Trial) {
		t.Number("cost", float64(cost))
		if cost <= v.Int("purse") {
			t.Number("damage", damage*t.Stream.Uniform(0.5, 1.5))
		}
	}
})

func swapTo(t *testing.T, o *Optimum, value any) Swap {
	t.Helper()
	i := slices.IndexFunc(o.Swaps, func(s Swap) bool { return s.To == value })
	if i < 0 {
		t.Fatalf("no swap to %v among %+v", value, o.Swaps)
	}
	return o.Swaps[i]
}

// near reports whether the truth is within twice an estimate's margin, which must itself be small.
func near(e answer.Estimate, truth, mostMargin float64) bool {
	return math.Abs(e.Value-truth) <= e.High-e.Low+1e-9 && e.High-e.Low <= 2*mostMargin
}

func TestABudgetIsTheSameWhetherTheRulesOrARequirementKeepIt(t *testing.T) {
	for blocked, rules := range map[string][]string{"illegal": nil, "cost<=7": {"cost<=7"}} {
		sim := analysistest.NewSimulator(kit, 4096, 1)
		if rules == nil {
			sim.Base.Set = model.Values{"purse": 7}
		}
		ans, o := mustOptimize(t, sim, problem("damage", "weapon", "ring").requiring(rules...))
		best := o.Ranked[0]
		if !slices.Equal(best.Values, []any{"sword", "gold"}) || !near(best.Mean, 25, 0.3) || !near(best.Gain, 15, 0.2) || ans.Undecided {
			t.Errorf("the best is %+v", best)
		}
		if s := swapTo(t, o, "none"); !near(s.Change, -5, 0.1) || s.Blocked != "" || s.Tie {
			t.Errorf("taking the ring off gives %+v", s)
		}
		// A maul leaves 1 for a ring, which makes 24.
		if s := swapTo(t, o, "maul"); !near(s.Change, -1, 0.1) || s.Blocked != blocked || s.With.String() != "ring=copper" {
			t.Errorf("a maul gives %+v", s)
		}
		if want := (Effort{Enumerated: true, Combinations: 12, Tried: 12, Illegal: 1 - len(rules), Broken: len(rules)}); o.Effort != want {
			t.Errorf("its effort is %+v", o.Effort)
		}
		analysistest.WantSaid(t, ans.Findings, "The highest damage comes with weapon=sword, ring=gold.", "It tried all 12 combinations.")
	}
}

func TestTiesShareTheFirstRankAndTheDefaultLeadsThem(t *testing.T) {
	ans, o := mustOptimize(t, analysistest.NewSimulator(kit, 1024, 1), problem("damage", "ring", "hat").requiring("ring!=gold"))
	var ranks []int
	for _, r := range o.Ranked {
		ranks = append(ranks, r.Rank)
	}
	if !slices.Equal(ranks, []int{1, 1, 1, 1, 5}) || !slices.Equal(o.Ranked[0].Values, []any{"copper", false}) {
		t.Errorf("the ranking is %+v", o.Ranked)
	}
	analysistest.WantSaid(t, ans.Findings, "3 others tie with it", "ring=brass (just the same mean)", "all 6 of the 8 combinations")
}

func TestMinimizingAndIllegalDefaults(t *testing.T) {
	p := problem("damage", "weapon=sword,maul", "ring")
	p.Minimize = true
	_, o := mustOptimize(t, analysistest.NewSimulator(kit, 1024, 1), p)
	if best := o.Ranked[0]; !slices.Equal(best.Values, []any{"sword", "none"}) || !near(best.Gain, 10, 0.3) {
		t.Errorf("against defaults outside the space, the least is %+v", best)
	}
	sim := analysistest.NewSimulator(kit, 1024, 1)
	sim.Base.Set = model.Values{"weapon": "maul"}
	sim.Params = slices.Clone(sim.Params)
	sim.Params[1].Default = "gold"
	sim.Base.Set["purse"] = 6
	ans, o := mustOptimize(t, sim, problem("damage", "ring"))
	if !math.IsNaN(o.Ranked[0].Gain.Value) {
		t.Errorf("it gains %v over illegal defaults", o.Ranked[0].Gain)
	}
	analysistest.WantSaid(t, ans.Findings, "the defaults are illegal")
}

// The luckiest of 64 equal coins is over two standard errors above the truth on the trials that picked it.
func TestTheWinnerOfEqualsHasNoCurse(t *testing.T) {
	var mean, gain analysistest.Coverage
	for seed := range analysistest.Seeds(30, 1000) {
		_, o := mustOptimize(t, analysistest.NewSimulator(analysistest.Coins, 512, seed), problem("win", "luck=1:64"))
		mean.Add(o.Ranked[0].Mean, 0.5)
		gain.Add(o.Ranked[0].Gain, 0)
	}
	mean.Check(t, "the winner's mean")
	gain.Check(t, "its gain")
}

func TestTheBestIsFirstOrTiesWithIt(t *testing.T) {
	hill := analysistest.Shaped(0, func(x float64) float64 { return 0.6 - 0.01*math.Abs(x-13) }, analysistest.Unshared)
	seeds, held := analysistest.Seeds(20, 1000), uint64(0)
	for seed := range seeds {
		_, o := mustOptimize(t, analysistest.NewSimulator(hill, 4096, seed), problem("y", "x=0:40"))
		if slices.ContainsFunc(o.Ranked, func(r Ranked) bool { return r.Rank == 1 && r.Values[0] == 13.0 }) {
			held++
		}
	}
	t.Logf("the best was among the ties in %d of %d seeds", held, seeds)
	if 20*held < 19*seeds {
		t.Error("that is under 95%")
	}
}

func TestARangeOfFractionsGetsARoundStep(t *testing.T) {
	hill := analysistest.Shaped(0.0, func(x float64) float64 { return 10 - (x-0.37)*(x-0.37) }, analysistest.Scaled)
	ans, o := mustOptimize(t, analysistest.NewSimulator(hill, 1024, 1), problem("y", "x=0:1"))
	if o.Ranked[0].Values[0] != 0.37 {
		t.Errorf("the top is at %v", o.Ranked[0].Values)
	}
	analysistest.WantSaid(t, ans.Findings, "It stepped x by 0.01.")
}

// Under a fixed sum, a × b² × c³ × d⁴ is greatest with the points in the ratio of the powers.
func TestPointsAreSharedOutUnderASum(t *testing.T) {
	stats := model.Func(analysistest.Params("a", 50, "b", 50, "c", 50, "d", 50, "cap", 200), func(v model.Values) func(*model.Trial) {
		power := v.Float("a") * math.Pow(v.Float("b"), 2) * math.Pow(v.Float("c"), 3) * math.Pow(v.Float("d"), 4)
		return func(t *model.Trial) { t.Number("power", power*t.Stream.Uniform(0, 2)) }
	})
	for _, rule := range []string{"a+b+c+d<=cap", "a + b + c = 200 - d"} {
		p := problem("power", "a=0:200", "b=0:200", "c=0:200", "d=0:200").requiring(rule)
		_, o := mustOptimize(t, analysistest.NewSimulator(stats, 4096, 1), p)
		if !slices.Equal(o.Ranked[0].Values, []any{20.0, 40.0, 60.0, 80.0}) || o.Effort.Enumerated {
			t.Errorf("%s: it found %v, after %+v", rule, o.Ranked[0].Values, o.Effort)
		}
	}
}

func TestARollOfTheDiceIsNotTakenForMeetingALimit(t *testing.T) {
	daring := model.Func(analysistest.Params("dare", 0), func(v model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			own := t.Stream.Branch(uint64(v.Int("dare")))
			t.Rate("dies", own.Chance(v.Float("dare")/100))
			t.Number("loot", v.Float("dare")+t.Stream.Uniform(0, 1))
		}
	})
	for seed := range analysistest.Seeds(10, 200) {
		_, o := mustOptimize(t, analysistest.NewSimulator(daring, 8192, seed), problem("loot", "dare=0:30").requiring("dies<=10.2%"))
		if dare := o.Ranked[0].Values[0].(float64); dare > 10 || dare < 8 {
			t.Errorf("seed %d: it dares %v", seed, dare)
		}
	}
	ans, o := mustOptimize(t, analysistest.NewSimulator(daring, 1024, 1), problem("loot", "dare=0:30").requiring("dies<=0"))
	if o.Ranked[0].Values[0] != 0.0 || ans.Undecided {
		t.Errorf("never to die, it says %q", ans.Findings)
	}
	ans, _ = mustOptimize(t, analysistest.NewSimulator(daring, 1024, 1), problem("loot", "dare=10,20").requiring("dies<=10%"))
	if !ans.Undecided || ans.Failed() {
		t.Errorf("right at the limit, it says %q", ans.Findings)
	}
}

func TestRequirementsOutOfReachGiveTheNearestMiss(t *testing.T) {
	ans, o := mustOptimize(t, analysistest.NewSimulator(kit, 1024, 1), problem("damage", "weapon", "ring").requiring("cost>=11"))
	if !ans.Failed() || len(o.Ranked) > 0 {
		t.Errorf("it ranks %+v", o.Ranked)
	}
	analysistest.WantSaid(t, ans.Findings, "Out of reach", "The nearest is weapon=maul, ring=gold.", "cost is 10")
}

func TestASavedAnswerIsDrawnAsANewOneIs(t *testing.T) {
	ans, _ := mustOptimize(t, analysistest.NewSimulator(kit, 256, 1), problem("damage", "weapon", "purse=3,1000000", "hat"))
	data, err := ans.Encode()
	if err != nil {
		t.Fatal(err)
	}
	saved, err := answer.Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	for i, table := range ans.Describe().Tables {
		if got, want := saved.Describe().Tables[i].Text(answer.Full, 99), table.Text(answer.Full, 99); !reflect.DeepEqual(got, want) {
			t.Errorf("it reads back as %v, not %v", got, want)
		}
	}
	if got := strings.Join(saved.Describe().Main().FieldNames(), ","); got != "rank,weapon,purse,hat,metric,mean,ci_low,ci_high,gain,gain_low,gain_high,trials" {
		t.Errorf("its CSV has %s", got)
	}
	odd := &Optimum{Params: []string{"rank", "a, b"}}
	if got := odd.rankingTable().FieldNames()[:4]; !slices.Equal(got, []string{"rank", "param.rank", "a, b", "metric"}) {
		t.Errorf("odd names give the columns %q", got)
	}
}

func TestMistakes(t *testing.T) {
	kitProblem := problem("damage", "weapon", "ring")
	for want, p := range map[string]Problem{
		"name what may change":                  problem("damage"),
		`did you mean "damage"`:                 problem("damge", "weapon"),
		"unless the name is wrong":              problem("xp", "weapon"),
		"with no list of choices":               problem("damage", "purse"),
		`write it as "cost<=30"`:                kitProblem.requiring("cost"),
		`--require cost=<3: write it as`:        kitProblem.requiring("cost=<3"),
		"one comparison":                        kitProblem.requiring("1<cost<3"),
		`did you mean "cost"`:                   kitProblem.requiring("cst<=3"),
		`did you mean "purse"`:                  kitProblem.requiring("cost<=purs"),
		`did you mean "gold"`:                   kitProblem.requiring("ring!=gld"),
		"compare it with = or !=":               kitProblem.requiring("ring<3"),
		"cannot be part of a sum":               kitProblem.requiring("cost+ring<3"),
		"cannot be multiplied":                  kitProblem.requiring("cost*damage<3"),
		"spaces around the minus":               kitProblem.requiring("purse-cost>3"),
		"no combination meets ring=weapon":      kitProblem.requiring("ring=weapon"),
		"damage has no value in any of the 3 c": problem("damage", "purse=-3:-1"),
	} {
		_, _, err := Optimize(t.Context(), analysistest.NewSimulator(kit, 256, 1), p, func(string) {})
		analysistest.WantError(t, err, want)
	}
}
