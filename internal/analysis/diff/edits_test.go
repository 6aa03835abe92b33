package diff

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/analysis/matchups"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

// league plays an elf, an imp and an orc against each other. One beats another with its share of their hit points.
func league(t *testing.T, sheet string, set model.Values, orcLuck int64) Run {
	const source = `U = table("u.csv")
params = {side: {"unit": "elf", "luck": 0} for side in ("a", "b")}
def trial(p): return {"win": chance(U[p.a.unit].hp / (U[p.a.unit].hp + U[p.b.unit].hp))}`
	m, err := rules.Load(fstest.MapFS{"r.star": {Data: []byte(source)}, "u.csv": {Data: []byte(sheet)}}, "r.star", rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	sim := analysistest.NewSimulator(m, 4000, 1)
	sim.Base.Set = set
	_, result, err := matchups.Play(t.Context(), sim, []study.Build{
		{Name: "elf", Values: model.Values{"unit": "elf"}},
		{Name: "imp", Values: model.Values{"unit": "imp"}},
		{Name: "orc", Values: model.Values{"unit": "orc", "luck": orcLuck}},
	})
	if err != nil {
		t.Fatal(err)
	}
	return Run{Result: result, Model: m, Files: m.Sources().Files}
}

func TestEditedCellsAndScores(t *testing.T) {
	const original = "unit,hp\nelf,10\nimp,10\norc,30\n"
	before := league(t, original, nil, 0)
	for want, after := range map[string]Run{
		"Edited: u.orc.hp 30 → 10.":                                  league(t, original, model.Values{"u.orc.hp": 10}, 0),
		"Edited: u.orc.hp 30 → 10 and orc.luck 0 → 1.":               league(t, "unit,hp\norc,10\nelf,10\nimp,10\n", nil, 1),
		"Edited: u.orc.hp 30 → 10, u.bat (added) and u.*.n (added).": league(t, "unit,n,hp\nelf,1,10\nimp,1,10\nbat,1,1\norc,1,10\n", nil, 0),
	} {
		ans, err := Contrast(t.Context(), before, after)
		if err != nil {
			t.Fatal(err)
		}
		analysistest.WantSaid(t, ans.Findings, want, "Scores changed: orc 7")
		changes := ans.Detail.(*Diff).Changes
		for build, truth := range map[string]float64{"orc": -0.25, "elf": 0.125, "imp": 0.125} {
			c := changes[slices.IndexFunc(changes, func(c Change) bool { return c.Metric == scoreMetric && c.Where[0].Value == build })]
			if !c.Clear || !analysistest.Holds(c.tested, truth) {
				t.Errorf("%s's score changed by %v, want %v", build, c.tested, truth)
			}
		}
	}
}
