package rules_test

import (
	"math"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

var tableEngines = []string{"interpreter", "lanes"}

const chart = "Attacker,Defender,Factor\nfire,grass,2\nfire,water,0.5\nwater,grass,0.5\nwater,,4\n"

func TestTablesWithTwoKeysOrNone(t *testing.T) {
	f := files{"chart.csv": chart, "ids.csv": "hp,id\n5,007\n5,7\n", "r.star": `
PAIRS = table("chart.csv", key = ["attacker", "Defender"])
ROWS = table("chart.csv", key = None)
IDS = table("ids.csv", key = "id")
def trial(p):
    pair = (choice(["fire", "water"]), choice(["grass", "water"]))
    return {
        "fixed": PAIRS["water", None].factor + len(ROWS) + IDS["007"].hp,
        "rolled": PAIRS[pair].factor if pair in PAIRS else 1,
        "listed": choice(ROWS).factor,
    }`}
	for _, engine := range tableEngines {
		m, err := f.load(engine)
		if err != nil {
			t.Fatal(err)
		}
		const trials = 4000
		out := mustPlay(t, m, model.Batch{Count: trials})
		for name, want := range map[string]float64{"fixed": 13, "rolled": (2 + 0.5 + 0.5 + 1) / 4, "listed": (2 + 0.5 + 0.5 + 4) / 4} {
			mean := 0.0
			for _, x := range column(t, out, name).Values {
				mean += x / trials
			}
			if math.Abs(mean-want) > 0.1 { // over 4 standard errors
				t.Errorf("%s: %s is %v, want %v", engine, name, mean, want)
			}
		}
	}
}

func TestMistakesInKeys(t *testing.T) {
	for arguments, want := range map[string]string{
		``:                             `"fire" is a duplicate: it already names row 2; rename it, or call table with key = ["attacker", "defender"] to look rows up by a tuple, or with key = None`,
		`key = "atacker"`:              `did you mean "attacker"?`,
		`key = ["defender", "factor"]`: "",
		`key = ["factor"]`:             `row 4, column C (factor): "0.5" is a duplicate`,
		`key = "defender"`:             "is a duplicate",
		`key = ["factor", "Factor"]`:   "twice",
		`key = []`:                     "key = None",
		`key = 1`:                      "a list of names or None",
		`key = ["attacker", 2]`:        "2 is not a string",
	} {
		err := failure(t, files{"chart.csv": chart, "r.star": `T = table("chart.csv", ` + arguments + ")" + emptyTrial}, "", 1)
		if want != "" {
			wantError(t, err, "r.star:1: ", want)
		} else if err != nil {
			t.Error(err)
		}
	}
}

// withBrokenCell returns rules whose trial gives x, with row the imp's row or any row.
func withBrokenCell(row, x string) files {
	return files{
		"u.csv": "name,hp,ratio\norc,30,15\nimp,30,#DIV/0!\n",
		"r.star": "U = table('u.csv')\ndef f(name, hp, ratio): return 1 if ratio else 0\ndef trial(p):\n" +
			"    row = U[" + row + "]\n    s = state(**row)\n    return {'x': " + x + "}\n",
	}
}

func TestACellIsAnErrorOnlyWhenRead(t *testing.T) {
	for _, engine := range tableEngines {
		for _, row := range []string{`"imp"`, `choice(list(U))`} {
			for _, x := range []string{
				`row.hp`, `s.hp`, `row.get("hp")`, `10 * len(row.keys())`, `2 * U["orc"].ratio`, `2 * s.ratio if row.name == "orc" else 30`,
				`30 if "ratio" in row and hasattr(row, "ratio") and hasattr(s, "ratio") else 0`,
			} {
				m, err := withBrokenCell(row, x).load(engine)
				if err != nil {
					t.Fatal(err)
				}
				for _, got := range column(t, mustPlay(t, m, model.Batch{Count: 70}), "x").Values {
					wantEqual(t, got, 30)
				}
			}
			for _, x := range []string{
				`row.ratio`, `row["ratio"] or 0`, `row.get("ratio", 0)`, `row.ratio == None`, `getattr(row, "ratio", 0)`, `len(row.values())`, `len(row.items())`,
				`s.ratio or 0`, `s.ratio == None`, `getattr(s, "ratio", 0)`, `f(**row)`, `len(dict(row))`, `len(dict(**row))`, `{}.update(row)`,
			} {
				t.Run(engine+" "+row+" "+x, func(t *testing.T) {
					wantError(t, failure(t, withBrokenCell(row, x), engine, 70), "r.star:6: ", "u.csv, row 3, column C (ratio): the spreadsheet saved the error #DIV/0!")
				})
			}
		}
	}
}

func warningsOf(t *testing.T, f files) string {
	t.Helper()
	var warnings []string
	_, err := rules.Load(f.fs(), "r.star", rules.Options{Warn: func(message string) { warnings = append(warnings, message) }})
	if err != nil {
		t.Fatal(err)
	}
	return strings.Join(warnings, "\n")
}

func TestYAndNAreWarnedOfWhereTheyMayBeTakenForBools(t *testing.T) {
	const warning = `r.star:3: in yn.csv the column flies is text, so its "N" counts as true; compare it, as in .flies != "N", or write yes and no in the sheet`
	for x, want := range map[string]string{
		`1 if u.flies else 0`: warning, `not u["flies"]`: warning, `u.flies == True`: warning, `bool(u.get("flies"))`: warning,
		`u.flies == "N"`: "", `u.flies.lower() in ("y", "j")`: "", `{"Y": 1, "N": 0}[u.flies]`: "", `u.unit`: "",
	} {
		f := files{"yn.csv": "Unit,Flies\norc,N\nwyvern,Y\n", "r.star": "u = table('yn.csv')['orc']\ndef trial(p):\n    return {'x': " + x + "}"}
		wantEqual(t, warningsOf(t, f), want)
	}
}

func TestWarningsOfSheetsAndEncodingsAreGivenOnce(t *testing.T) {
	f := files{"u.csv": "name,hp\norc,1\n\n* draft\n", "r.star": "# \xe9p\xe9e\nA = table('u.csv')\nB = table('u.csv', key = None)" + emptyTrial}
	wantEqual(t, warningsOf(t, f), `r.star is not UTF-8, so its code page was guessed: as Windows-1252 it has "épée"; to be sure of its letters, save it as UTF-8`+
		"\n"+`u.csv: skipped row 4 ("* draft"), taken for a note or a heading`)
}
