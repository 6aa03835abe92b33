package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
	"github.com/swingset/swingset/montecarlo"
)

// attacks saves a d20 plus a bonus of 0 to 2 against some armour. A hit deals 2d6.
func attacks(t *testing.T, armour int, exact bool) string {
	const source = `
params = {"bonus": 0, "armour": 11}
def trial(p):
    hit = randint(1, 20) + p.bonus >= p.armour
    blows = [dice(1, 6), dice(1, 6)] if hit else []
    parts = tally()
    for blow in blows:
        parts["high" if blow > 3 else "low"] += blow
    return {"damage": sum(blows), "hit": hit, "blows": blows, "parts": parts, "luck": choice(["good", "bad"])}
`
	file := filepath.Join(t.TempDir(), "attack.star")
	if err := os.WriteFile(file, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	m, err := rules.Open(file, rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	bonus, _ := montecarlo.Range("bonus", 0, 2, 1)
	return saved(t, m, montecarlo.Plan{
		Set: model.Values{"armour": armour}, Vary: []montecarlo.Axis{bonus}, By: []string{"hit"}, Trials: 20_000, Seed: 1, Exact: exact,
	})
}

func TestDiffOfExactResults(t *testing.T) {
	before, after := attacks(t, 11, true), attacks(t, 12, true)
	wantOutput(t, report(t, "diff", before, before), 0, "Nothing changed")
	wantOutput(t, report(t, "diff", before, after), 0, "damage fell in all 3 cells, by the same amount: from 3.5 to 3.15 (-0.35) with bonus=0.")
	wantOutput(t, report(t, "diff", before, attacks(t, 11, false)), 0, "No clear change")
	wantOutput(t, report(t, "diff", attacks(t, 11, false), after), 0, "damage fell in all 3 cells, most", "±")
}

func TestAnExactPageSaysNothingOfSampling(t *testing.T) {
	dir := attacks(t, 11, true)
	wantOutput(t, report(t, dir), 0, "report.html")
	page, err := os.ReadFile(filepath.Join(dir, "report.html"))
	if err != nil {
		t.Fatal(err)
	}
	shown := regexp.MustCompile(`(?s)<script.*?</script>|<style.*?</style>|<[^>]*>`).ReplaceAllString(string(page), "\n")
	if found := regexp.MustCompile(`.*(trial|interval|noise|clearly|±|NaN).*`).FindAllString(shown, -1); found != nil || !strings.Contains(shown, "exact") {
		t.Errorf("the page is not marked as exact, or says %q", found)
	}
}

func TestAnExactExportHasProbabilitiesAndNoCounts(t *testing.T) {
	dir := attacks(t, 11, true)
	wantOutput(t, report(t, "export", dir, "--to", "xlsx"), 0, "result.xlsx")
	wantOutput(t, report(t, "export", dir, "--to", "csv"), 0, "histograms.csv")
	// Half of the attacks miss, and one in 12 deals 7.
	for file, want := range map[string]string{"summary.csv": "\n0,0,damage,,3.5,3.4999999999", "histograms.csv": "\n0,damage,7,7,,0.08333333333"} {
		if data, _ := os.ReadFile(filepath.Join(dir, "export", file)); !strings.Contains(string(data), want) {
			t.Errorf("%s lacks %q:\n%s", file, want, data)
		}
	}
}
