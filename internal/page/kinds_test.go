package page

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis"
	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/analysis/check"
	"github.com/swingset/swingset/internal/analysis/compare"
	"github.com/swingset/swingset/internal/analysis/diff"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/analysis/optimize"
	"github.com/swingset/swingset/internal/analysis/sensitivity"
	"github.com/swingset/swingset/internal/analysis/solve"
	"github.com/swingset/swingset/internal/analysis/weights"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// longNames differ only in the middle, and have no space at which to break.
var longNames = []string{
	strings.Repeat("great_", 6) + "red" + strings.Repeat("_sword", 6),
	strings.Repeat("great_", 6) + "ice" + strings.Repeat("_sword", 6),
	"двуручник",
}

// race has a roll a die and add its bonus each round, until it has 12. Each 6 also burns for 2. It wins in under b's limit of rounds.
var race = model.Func(analysistest.Params("a.bonus", 0, "a.limit", 4, "b.bonus", 0, "b.limit", 4, "title", ""), func(p model.Values) func(*model.Trial) {
	bonus, limit := p.Int("a.bonus"), p.Int("b.limit")
	return func(t *model.Trial) {
		var totals []float64
		damage := map[string]float64{}
		for total := 0; total < 12; {
			die := t.Stream.Int(1, 6)
			total += die + bonus
			totals = append(totals, float64(total))
			damage["blade"] += float64(die + bonus)
			if die == 6 {
				damage["burn"] += 2
			}
		}
		t.Rate("win", len(totals) < limit)
		t.Number("rounds", float64(len(totals)))
		t.Series("total", model.Axis{Name: "round", Start: 1, Step: 1}, totals)
		t.Tally("damage", damage)
		t.Label("pace", map[bool]string{true: "quick", false: "slow"}[len(totals) < 5])
	}
})

func playRace(t testing.TB, plan montecarlo.Plan) *montecarlo.Result {
	plan.Trials, plan.Seed = max(plan.Trials, 256), 1
	return play(t, race, plan).Ordered(t.Context(), race)
}

// balanceRoster mends a sheet of three units, one of which hits too often.
func balanceRoster(t *testing.T) (*answer.Answer, *montecarlo.Result, error) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"units.csv": "name,aim\n" + longNames[0] + ",10\n" + longNames[1] + ",10\n" + longNames[2] + ",20\n",
		"rules.star": `params = {"a": {"aim": 10}, "b": {"aim": 10}}
def trial(p):
    return {"win": randint(1, p.a.aim + p.b.aim) <= p.a.aim}
`,
		"study.yaml": "rules: rules.star\nbuilds: units.csv\ntrials: 4000\ntune: {units.*.aim: 50%}\nexpect: [{metric: score, min: 40%, max: 60%}]\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
			return nil, nil, err
		}
	}
	s, err := study.Open(filepath.Join(dir, "study.yaml"))
	if err != nil {
		return nil, nil, err
	}
	m, err := s.Load(rules.Options{})
	if err != nil {
		return nil, nil, err
	}
	request := analysis.Request{Simulator: analysistest.NewSimulator(m, 0, 0), Study: s, Warn: func(warning string) { t.Error(warning) }}
	request.Params, err = s.ParamsOf(m)
	if err != nil {
		return nil, nil, err
	}
	return analysis.QuestionFor(s).Ask(t.Context(), request)
}

// everyKindOfPage returns a small page of each kind.
func everyKindOfPage(t *testing.T) map[string]document {
	pages := map[string]document{}
	add := func(name string) func(*answer.Answer, *montecarlo.Result, error) {
		return func(a *answer.Answer, r *montecarlo.Result, err error) {
			if err != nil {
				t.Fatal(name, err)
			}
			pages[name] = compose(t, source{dir: longNames[0], title: longNames[0], result: r, answer: a, command: "sweep " + longNames[1]}, Options{})
		}
	}
	titles := montecarlo.Axis{Name: "title", Values: []any{longNames[0], longNames[1]}}
	add("one cell")(nil, playRace(t, montecarlo.Plan{By: []string{"win"}}), nil)
	add("series in a grid")(nil, playRace(t, montecarlo.Plan{Vary: []montecarlo.Axis{titles, axis("a.bonus", 2, 3)}}), nil)
	add("curves")(nil, sweep(t, weapons, axis("str", 16, 23)).result, nil)

	ctx, sim := t.Context(), analysistest.NewSimulator(race, 256, 1)
	var builds, seated []study.Build
	for i, name := range longNames {
		builds = append(builds, study.Build{Name: name, Values: model.Values{"bonus": int64(i), "limit": int64(3 + i%2)}})
		seated = append(seated, study.Build{Name: name, Values: model.Values{"a.bonus": int64(i)}})
	}
	add("compare")(compare.Compare(ctx, sim, seated, "rounds", true))
	add("matchups")(matchups.Play(ctx, sim, builds))
	gate := sim
	gate.Base.Vary = []montecarlo.Axis{titles}
	add("check")(check.Run(ctx, gate, check.Roster{}, []check.Expectation{{Metric: "win", Min: new(0.9)}, {Metric: "rounds", Max: new(9.0)}}))
	add("balance")(balanceRoster(t))
	fastest := optimize.Problem{Metric: "rounds", Minimize: true}
	for _, arg := range []string{"a.bonus=0:2", "title=" + longNames[0] + "," + longNames[1]} {
		variation, err := study.ParseVariation(arg)
		if err != nil {
			t.Fatal(err)
		}
		fastest.Vary = append(fastest.Vary, variation)
	}
	add("optimize")(optimize.Optimize(ctx, sim, fastest, func(warning string) { t.Error(warning) }))

	sim = analysistest.NewSimulator(duel, 64, 1)
	strength, foe := analysis.Span{Name: "str", Low: 10, High: 50, Step: 10}, analysis.Span{Name: "foe", Low: 2, High: 9, Step: 1}
	add("weights")(weights.Weigh(ctx, sim, "damage", []weights.Stat{{Name: "str", Step: 10}, {Name: "foe", Step: 1}}))
	add("solve")(solve.Solve(ctx, sim, foe, solve.Goal{Metric: "win", Relation: ">=", Target: 0.5}))
	add("sensitivity")(sensitivity.Measure(ctx, sim, "win", []sensitivity.Factor{{Span: strength}, {Span: foe}}, 64))

	run := func(bonus int) diff.Run {
		plan := montecarlo.Plan{Set: model.Values{"a.bonus": bonus}, Vary: []montecarlo.Axis{axis("b.limit", 1, 7)}}
		return diff.Run{Name: longNames[bonus], Result: playRace(t, plan)}
	}
	patch, err := diff.Contrast(ctx, run(0), run(1))
	if err != nil {
		t.Fatal(err)
	}
	pages["diff"] = answerDocument(longNames[0], patch, patch.Describe())
	return pages
}
