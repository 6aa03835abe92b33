package balance

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/analysistest"
	"github.com/swingset/swingset/internal/answer"
)

// formula returns a study of rules whose metrics are expressions in x, y and z, which are all 10.
func formula(metrics, rest string) files {
	return files{
		"r.star": "params = {'x': 10, 'y': 10, 'z': param(10.0, max = 12)}\ndef trial(p):\n    x, y, z = p.x, p.y, p.z\n    return " + metrics + "\n",
		"s.yaml": "rules: r.star\ntrials: 20000\n" + rest,
	}
}

func edited(p *Patch) map[string]float64 {
	values := map[string]float64{}
	for _, e := range p.Edits {
		values[e.Parameter] = e.New
	}
	return values
}

func TestKnownSmallestPatches(t *testing.T) {
	type values = map[string]float64
	for _, c := range []struct {
		name, metrics, study string
		want                 values
	}{
		{"passes already", `{"m": x}`, "tune: {x: 50%}\nexpect: [{metric: m, min: 9}]", values{}},
		{"the nearer end of the band", `{"m": x}`, "tune: {x: 50%}\nexpect: [{metric: m, min: 13, max: 15}]", values{"x": 13}},
		{"the smaller change", `{"m": x + 3 * y}`, "tune: {x: 90%, y: 90%}\nexpect: [{metric: m, min: 46}]", values{"y": 12}},
		{"one large edit before two small", `{"m": x * y}`, "tune: {x: 50%, y: 20%}\nexpect: [{metric: m, min: 140}]", values{"x": 14}},
		{"a cost", `{"m": x + 3 * y}`, "tune: {x: 90%, y: {by: 90%, cost: 2}}\nexpect: [{metric: m, min: 46}]", values{"x": 16}},
		{"two cheap edits before a dear one", `{"m": x + y + 5 * z}`, "tune: {x: 30%, y: 30%, z: {by: 20%, cost: 3}}\nexpect: [{metric: m, min: 76}]", values{"x": 13, "y": 13}},
		{"a lock", `{"m": x + 3 * y}`, "tune: {'*': 90%}\nlock: [y]\nexpect: [{metric: m, min: 46}]", values{"x": 16}},
		{"a step", `{"m": x}`, "tune: {x: {from: 0, to: 100, step: 25}}\nexpect: [{metric: m, min: 30}]", values{"x": 50}},
		{"bounds that leave out the value", `{"m": x}`, "tune: {x: {from: 20, to: 30}}\nexpect: [{metric: m, min: 11}]", values{"x": 20}},
		{"a real number", `{"m": z * z}`, "tune: {z: 50%}\nexpect: [{metric: m, max: 72.25}]", values{"z": 8.5}},
		{"a narrow band", `{"m": x * x}`, "tune: {x: {from: 1, to: 100000}}\nexpect: [{metric: m, min: 603729, max: 603729}]", values{"x": 777}},
		{"two equations", `{"sum": x + y, "gap": x - y}`, "tune: {x: 1:60, y: 1:60}\nexpect: [{metric: sum, min: 50, max: 50}, {metric: gap, min: 14, max: 14}]", values{"x": 32, "y": 18}},
		{"a plateau", `{"m": min(x, y)}`, "tune: {x: 50%, y: 50%, z: 10%}\nexpect: [{metric: m, min: 13}]", values{"x": 13, "y": 13}},
		{"a staircase", `{"m": -(-100 // x)}`, "tune: {x: 1:100}\nexpect: [{metric: m, max: 3}]", values{"x": 34}},
		{"a set value", `{"m": x}`, "set: {x: 20}\ntune: {x: 50%}\nexpect: [{metric: m, min: 27}]", values{"x": 27}},
		{"a grid", `{"m": x * y}`, "vary: {y: [5, 8]}\ntune: {x: 50%}\nexpect: [{metric: m, min: 60, max: 100}]", values{"x": 12}},
		{"a rate", `{"hit": randint(1, 20) <= x}`, "tune: {x: 90%}\nexpect: [{metric: hit, min: 72%}]", values{"x": 15}},
		{"a quantile", `{"m": randint(1, 10) + x}`, "tune: {x: 90%}\nexpect: [{metric: m, stat: p75, max: 14}]", values{"x": 6}},
		{"a label", `{"m": "a" if randint(1, 20) <= x else "b"}`, "tune: {x: 90%}\nexpect: [{metric: m=b, max: 27%}]", values{"x": 15}},
	} {
		t.Run(c.name, func(t *testing.T) {
			ans, p := formula(c.metrics, c.study).balance(t)
			if p.Verdict != answer.Pass || !reflect.DeepEqual(edited(p), c.want) {
				t.Errorf("got %v, want %v\n%s", edited(p), c.want, strings.Join(ans.Findings, "\n"))
			}
		})
	}
}

func TestANoisyRealNumberEndsJustInsideItsBand(t *testing.T) {
	_, p := formula(`{"hit": chance(z / 20)}`, "tune: {z: 50%}\nexpect: [{metric: hit, min: 30%, max: 40%}]").balance(t)
	if z := edited(p)["z"]; p.Verdict != answer.Pass || z > 8 || z < 7.2 || z != math.Round(100*z)/100 {
		t.Errorf("%s with z = %v; 8 is the edge", p.Verdict, z)
	}
}

func TestGoalsOutOfReach(t *testing.T) {
	for _, c := range []struct{ name, metrics, study, want string }{
		{"a bound", `{"m": x + y}`, "tune: {x: 50%}\nexpect: [{metric: m, min: 30}]", "Even alone, m (at least 30) gets no nearer than 25, with x at its upper bound of 15."},
		{"the rules' own bound", `{"m": z}`, "tune: {z: 50%}\nexpect: [{metric: m, min: 13}]", "z at its upper bound of 12"},
		{"a conflict", `{"a": x, "b": 2 * x, "c": y}`, "tune: {x: 50%, y: 50%}\nexpect: [{metric: a, min: 13}, {metric: b, max: 16}, {metric: c, min: 12}]",
			"These checks conflict, though each could be met alone: a (at least 13) and b (at most 16)."},
		{"a conflict at a bound", `{"a": x + y, "b": x}`, "tune: {x: 90%, y: 20%}\nexpect: [{metric: a, min: 26}, {metric: b, max: 10}]", "y at its upper bound of 12"},
		{"the wrong knob", `{"m": y}`, "tune: {x: 50%}\nexpect: [{metric: m, min: 30}]", "None of the tuned numbers was seen to move m"},
		{"between two steps", `{"m": 10 * x}`, "tune: {x: 50%}\nexpect: [{metric: m, min: 123, max: 126}]", "No bound is in the way"},
	} {
		t.Run(c.name, func(t *testing.T) {
			ans, _ := formula(c.metrics, c.study).balance(t)
			if !ans.Failed() {
				t.Error("it does not fail")
			}
			analysistest.WantSaid(t, ans.Findings, "out of reach", c.want)
		})
	}
}

func TestScoresThatCannotAllBeHigh(t *testing.T) {
	study := strings.Replace(clashStudy, "min: 45%, max: 55%", "min: 60%", 1)
	ans, _ := files{"r.star": clashRules, "units.csv": brokenRoster(1, 3, 1).csv(), "s.yaml": study}.balance(t)
	analysistest.WantSaid(t, ans.Findings, "out of reach", "These checks conflict")
}

func TestABandTooNarrowForItsTrialsIsUndecided(t *testing.T) {
	ans, _ := formula(`{"hit": chance(x / 20)}`, "tune: {x: 50%}\nexpect: [{metric: hit, min: 59.9%, max: 60.1%}]").balance(t)
	if !ans.Undecided || ans.Failed() || edited(ans.Detail.(*Patch))["x"] != 12 {
		t.Errorf("got %q", ans.Findings)
	}
}

func TestValuesAtWhichTrialsDoNotFinishAreAvoided(t *testing.T) {
	f := formula(`{"m": wait(x) + y}`, "max_steps: 50\ntune: {x: 1:40, y: 1:40}\nexpect: [{metric: m, min: 45}]")
	f["r.star"] += "def wait(x):\n    while x > 20:\n        pass\n    return 3 * x - 20\n"
	if _, p := f.balance(t); p.Verdict != answer.Pass || len(p.Edits) != 1 || edited(p)["x"] > 20 {
		t.Errorf("%s with %v", p.Verdict, edited(p))
	}
}

func TestAGuessFromNamesThatIsWrongDoesNoHarm(t *testing.T) {
	// The captain's hp is named after one build, and counts for both.
	_, p := files{
		"r.star": "U = table('u.csv')\nparams = {'unit': 'captain'}\ndef trial(p): return {'m': U[p.unit].hp + (U['captain'].hp if p.unit == 'page' else 0)}",
		"u.csv":  "unit,hp\ncaptain,10\npage,10\n",
		"s.yaml": "rules: r.star\nbuilds: u.csv\ntrials: 1000\ntune: {u.*.hp: 50%}\nexpect: [{metric: m, min: 14, where: {build: captain}}, {metric: m, min: 24, where: {build: page}}]",
	}.balance(t)
	if want := map[string]float64{"u.captain.hp": 14}; p.Verdict != answer.Pass || !reflect.DeepEqual(edited(p), want) {
		t.Errorf("%s with %v", p.Verdict, edited(p))
	}
}

func TestTheSheetOfBuildsCanBeTuned(t *testing.T) {
	ans, p := files{
		"r.star": "params = {side: {'hp': param(10, whole = True, max = 99)} for side in ('a', 'b')}\ndef trial(p): return {'win': chance(p.a.hp / (p.a.hp + p.b.hp))}",
		"b.csv":  "name;hp\r\nelf;40\r\norc;80\r\nimp;40\r\n",
		"s.yaml": "rules: r.star\nbuilds: b.csv\ntune: {b.*.hp: 50%}\nexpect: [{metric: score, min: 45%, max: 55%}]",
	}.balance(t)
	hp := edited(p)["b.orc.hp"] // its score is hp / (hp + 40), which is 55% at 48.9
	if p.Verdict != answer.Pass || len(p.Edits) != 1 || hp > 48 || hp < 44 || string(ans.Files["patched/b.csv"]) != fmt.Sprintf("name;hp\r\nelf;40\r\norc;%v\r\nimp;40\r\n", hp) {
		t.Errorf("%s with %v: %q", p.Verdict, edited(p), ans.Files)
	}
	analysistest.WantSaid(t, ans.Findings, fmt.Sprintf("orc hp 80 → %v: score 6", hp))
}

func TestAPatchNoteCreditsAnEditWithItsOwnEffect(t *testing.T) {
	ans, _ := files{
		"r.star": "params = {'x': param(10, whole = True), 'y': param(10, whole = True)}\ndef trial(p): return {'m': p.x + p.y}",
		"s.yaml": "rules: r.star\ntrials: 1000\ntune: {x: 50%, y: 30%}\nexpect: [{metric: m, min: 28}]",
	}.balance(t)
	analysistest.WantSaid(t, ans.Findings, "x 10 → 15: on top of the other edits, m 23 → 28.", "y 10 → 13: on top of the other edits, m 25 → 28.")
}

func TestMistakesInTune(t *testing.T) {
	f := files{
		"r.star": "U = table('u.csv')\nparams = {'n': param(4, whole = True), 'pick': param(1, choices = [1, 5]), 'word': 'a'}\ndef trial(p): return {'m': U['orc'].hp}",
		"u.csv":  "unit,hp,armour,note\norc,10,0,x\nelf,1,,y\n",
	}
	for tune, want := range map[string]string{
		"{u.orc.hp: {by: 50}}":                   "write 50%",
		"{u.orc.hp: {by: 5%, from: 1, to: 2}}":   "write {by: 50%} or",
		"{u.orc.hp: {from: 1}}":                  "write {by: 50%} or",
		"{u.orc.hp: {from: 9, to: 2}}":           "must rise",
		"{u.orc.hp: {by: 5%, cost: 0}}":          "above 0",
		"{u.orc.hp: {bi: 5%}}":                   `did you mean "by"`,
		"{u.ork.hp: 50%}":                        `did you mean "u.orc.hp"`,
		"{u.*.hpp: 50%}":                         `did you mean "u.*.hp"`,
		"{u.orc.note: 50%}":                      "holds no number",
		"{u.orc.armour: 50%}":                    "a share of 0 is 0",
		"{u.elf.hp: 50%}":                        "no other value",
		"{word: 50%}":                            "holds no number",
		"{pick: 50%}":                            "only the values listed",
		"{n: {by: 50%, step: 0.5}}":              "must be a whole number",
		"{u.*.note: 50%}":                        "no number is left",
		"{u.orc.hp: 50%}\nlock: [u.*]":           "no number is left",
		"{u.orc.hp: 50%}\nlock: [u.ork.*]":       `did you mean "u.orc.*"`,
		"{u.orc.hp: 50%}\nset: {u.orc.hp: 3}":    "the study sets it",
		"{u.orc.hp: 50%}\nvary: {u.orc.hp: 3:4}": "the study varies it",
		"[u.orc.hp]":                             "list the numbers",
	} {
		f["s.yaml"] = "rules: r.star\ntrials: 256\nexpect: [{metric: m, min: 12}]\ntune: " + tune
		_, err := f.try(t)
		analysistest.WantError(t, err, want)
	}
	f["s.yaml"] = "rules: r.star\ntrials: 256\nexpect: [{metric: mm, min: 12}]\ntune: {u.*: 50%}"
	_, err := f.try(t)
	analysistest.WantError(t, err, `unknown metric "mm"`)

	f["s.yaml"] = strings.Replace(f["s.yaml"], "mm", "m", 1)
	ans, _ := f.balance(t)
	analysistest.WantSaid(t, ans.Warnings, "a share of 0 is 0 (give it a from and a to): u.orc.armour", "no other value: u.elf.hp")
}
