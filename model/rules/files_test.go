package rules_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

const emptyTrial = "\ndef trial(p): return {}\n"

func TestLoadAndTable(t *testing.T) {
	f := files{
		"r.star": `
load("lib/units.star", "UNITS")
load("@game/damage.star", hit = "damage")
def trial(p):
    print(UNITS["orc"].hit_points, UNITS["elf"], list(UNITS), hit(1))
    return {"x": hit(dice(1, 100))}`,
		"lib/units.star": `UNITS = table("..\\data/units.csv")`,
		"data/units.csv": "Unit, Hit Points ,Flies,Crit\norc,12,no,5%\nelf,8.5,yes,\n",
		"unused.star":    "",
	}
	wantPrinted(t, f, nil, `12 record(unit = "elf", hit_points = 8.5, flies = True, crit = None) ["orc", "elf"] 8`)

	m := mustLoad(t, f)
	sources := m.Sources()
	wantEqual(t, slices.Sorted(maps.Keys(sources.Files)),
		[]string{"@game/bonus.csv", "@game/bonus.star", "@game/damage.star", "data/units.csv", "lib/units.star", "r.star"})
	again, err := sources.Load(rules.Options{})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, mustPlay(t, again, model.Batch{Count: 9}).Columns[0].Values, mustPlay(t, m, model.Batch{Count: 9}).Columns[0].Values)

	delete(sources.Files, "@game/bonus.csv")
	_, err = sources.Load(rules.Options{Library: testLibrary})
	wantError(t, err, "@game/bonus.csv")
}

func TestTrialMayComeFromAnotherFile(t *testing.T) {
	m := mustLoad(t, files{"r.star": `load("@game/duel.star", "params", "trial")`})
	wantEqual(t, mustPlay(t, m, model.Batch{Count: 1}).Columns[0].Values, []float64{3})
}

func TestEachTableCallGivesItsOwnDict(t *testing.T) {
	wantPrinted(t, files{
		"r.star": "A = table('t.csv')\nA.pop(1)\nB = table('t.csv')\ndef trial(p):\n  print(list(A), list(B))\n  return {}",
		"t.csv":  "level,hp\n1,10\n2,20\n",
	}, nil, "[2] [1, 2]")
}

func TestMistakesInLoading(t *testing.T) {
	for line, want := range map[string]string{
		`load("libs.star", "X")`:        `r.star:1: there is no file libs.star; did you mean "lib.star"?`,
		`load("@game/damag.star", "X")`: `did you mean "@game/damage.star"?`,
		`load("game/damage.star", "X")`: `did you mean "@game/damage.star"?`,
		`load("lib.star", "bonuss")`:    `did you mean "bonus"?`,
		`load("loop.star", "X")`:        "load each other: r.star, loop.star, r.star",
		`load("broken.star", "X")`:      "broken.star:2: floored division by zero\n    X = 1 // 0\n  from r.star:1",
		`load("typo.star", "X")`:        "typo.star:1: && is written and",
		`load("twice.csv", "X")`:        `table("twice.csv")`,
		`T = table("twice.csv")`:        `r.star:1: twice.csv, row 3, column A (name): "orc" is a duplicate`,
		`T = table("twice.csv", "Elf")`: "only an xlsx workbook",
		`T = table("dir")`:              "not an ordinary file",
	} {
		wantError(t, failure(t, files{
			"r.star": line + emptyTrial, "lib.star": "bonus = 1", "loop.star": `load("r.star", "trial")`,
			"broken.star": "\nX = 1 // 0", "typo.star": "X = 2 && 3", "twice.csv": "name,hp\norc,1\norc,2", "dir/x": "",
		}, "", 1), want)
	}
}

func TestRulesCannotLeaveTheirFolder(t *testing.T) {
	outer := t.TempDir()
	inner := filepath.Join(outer, "rules")
	const both = "name,hp = \"a\",\"b\"\n" // valid as rules and as a table
	if err := os.CopyFS(outer, files{"other.star": both, "rules/own.star": both}.fs()); err != nil {
		t.Fatal(err)
	}
	for link, target := range map[string]string{"out.star": "../other.star", "absolute.star": filepath.Join(outer, "other.star"), "up": "..", "in.star": "own.star"} {
		if err := os.Symlink(target, filepath.Join(inner, link)); err != nil {
			t.Skip("cannot make links:", err)
		}
	}
	for name, want := range map[string]string{
		"own.star": "", "in.star": "", "./sub/../own.star": "",
		"../other.star":                    "outside the folder",
		`..\other.star`:                    "outside the folder",
		"sub/../../other.star":             "outside the folder",
		"@game/../../other.star":           "outside the folder",
		filepath.Join(outer, "other.star"): "not a relative path",
		`C:\other.star`:                    "not a relative path",
		"out.star":                         "a link that leads outside",
		"absolute.star":                    "a link that leads outside",
		"up/other.star":                    "a link that leads outside",
		"./@game/damage.star":              "not the name of a file",
	} {
		for _, statement := range []string{`load(%q, "hp")`, `T = table(%q)`} {
			file := filepath.Join(inner, "r.star")
			if err := os.WriteFile(file, fmt.Appendf(nil, statement+emptyTrial, name), 0o600); err != nil {
				t.Fatal(err)
			}
			if _, err := rules.Open(file, rules.Options{Library: testLibrary}); want != "" {
				wantError(t, err, "r.star:1: ", want)
			} else if err != nil {
				t.Errorf("%s: %v", name, err)
			}
		}
	}
}
