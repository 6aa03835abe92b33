package rules_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

// printed returns what a trial prints.
func printed(t *testing.T, f files, values model.Values) (lines []string) {
	t.Helper()
	replay, err := mustLoad(t, f).Replay(t.Context(), model.Batch{Values: values, Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	for _, event := range replay.Events {
		if event.Roll == "" {
			lines = append(lines, event.Text)
		}
	}
	return lines
}

func wantPrinted(t *testing.T, f files, values model.Values, want ...string) {
	t.Helper()
	if got := printed(t, f, values); !slices.Equal(got, want) {
		t.Errorf("%s\nprinted %q\n   want %q", f["r.star"], got, want)
	}
}

// Where Python has the expression, the expected text is its result.
func TestExpressions(t *testing.T) {
	for expression, want := range map[string]string{
		`round(0.5), round(1.5), round(2.5), round(-2.5), round(7)`:           "0 2 2 -2 7",
		`round(2.675, 2), round(0.125, 2), round(1250.0, -2)`:                 "2.67 0.12 1200.0",
		`sum([True, False, True]), sum([1, 2.5]), sum([]), sum([[1]], [0])`:   "2 3.5 0 [0, 1]",
		`clamp(5, 0, 3), clamp(-1, 0.0, 3), clamp(2, 0.0, 3.0)`:               "3 0.0 2",
		`math.floor(-1.5), math.ceil(1.2), math.trunc(-1.9), math.sqrt(9)`:    "-2 2 -1 3.0",
		`math.pow(10, 15) == 1e15, math.log(8, 2), math.log10(1000)`:          "True 3.0 3.0",
		`chance(0), chance(-1), chance(1), chance(7), randint(4, 4)`:          "False False True True 4",
		`dice(0, 6), dice(3, 1), roll(2, 1), round_random(3.0), normal(2, 0)`: "0 3 [1, 1] 3 2.0",
		`binomial(5, 1), binomial(5, 0), choice("ab".split("b"), [1, 0])`:     "5 0 a",
		`[1] * 2 + 2 * [0], "ab" * 2, "%s-%d" % ("a", 1), 7 % -2, 1 << 70`:    "[1, 1, 0, 0] abab a-1 -1 1180591620717411303424",
		`1 in [1], "a" not in "abc", {1: 2} | {3: 4}, set([1, 2]) - set([1])`: "True False {1: 2, 3: 4} set([2])",
		`[(i, j) for i in range(3) if i for j in range(i)]`:                   "[(1, 0), (2, 0), (2, 1)]",
		`sorted([3, 1, 2], key = lambda x: -x * p.hp), max(*[1, 2]), [1][:]`:  "[3, 2, 1] 2 [1]",
		`state(hp = 1) == state(hp = 1), state(**p), dict(p), "hp" in p`:      `False state(hp = 10) {"hp": 10} True`,
		`"100%% {{:.1f}}" % (), "{{:.1f}}".format()`:                          "100% {{:.1f}} {:.1f}",
	} {
		wantPrinted(t, inTrial("print("+expression+")", "return {}"), nil, want)
	}
}

func TestAugmentedAssignment(t *testing.T) {
	wantPrinted(t, inTrial(
		"a = [1]; b = a; a += [2]; a *= 2",
		"d = {'k': 7}; e = d; d |= {'j': 1}; d['k'] %= 4",
		"s = state(n = 3, calls = 0)",
		"def it():",
		"    s.calls += 1",
		"    return s",
		"it().n *= 5; it().n <<= 1",
		"text = '%d!'; text %= 4",
		"print(a, b, e, s, text)",
		"return {}",
	), nil, `[1, 2, 1, 2] [1, 2] {"k": 3, "j": 1} state(n = 30, calls = 2) 4!`)
}

func TestALoopsElseMayChangeWhatItWentThrough(t *testing.T) {
	wantPrinted(t, inTrial(
		"xs, d, s = [1, 2, 3], {'a': 1}, set([1])",
		"for _ in xs: pass",
		"else: del xs[1:]",
		"for _ in d: pass",
		"else: d['b'] = 2",
		"for _ in s: pass",
		"else: s.add(2)",
		"print(xs, d, s)",
		"return {}",
	), nil, `[1] {"a": 1, "b": 2} set([1, 2])`)
}

func TestParameters(t *testing.T) {
	f := files{"r.star": `
FIGHTER = {"hp": param(10, min = 1, doc = "Health", origin = "assumed"), "weapon": param("axe", choices = {"axe": 1, "bow": 2})}
params = {"rate": 0.5, "a": FIGHTER, "army": {"orc": 2, "city guard": 1}, "night": False}
def trial(p):
    print(p.rate, p.a.hp, p.a.weapon, p.army["orc"], p.army.items(), p.night)
    return {}`}
	one := 1.0
	want := []model.Param{
		{Name: "rate", Default: 0.5},
		{Name: "a.hp", Default: int64(10), Min: &one, Doc: "Health", Origin: "assumed"},
		{Name: "a.weapon", Default: "axe", Choices: []any{"axe", "bow"}},
		{Name: "army.orc", Default: int64(2)},
		{Name: "army.city guard", Default: int64(1)},
		{Name: "night", Default: false},
	}
	wantEqual(t, mustLoad(t, f).Params(), want)
	wantPrinted(t, f, nil, `0.5 10 axe 2 [("orc", 2), ("city guard", 1)] False`)
	wantPrinted(t, f, model.Values{"rate": 1, "a.hp": 7.0, "army.orc": 2.5, "night": true}, `1.0 7 axe 2.5 [("orc", 2.5), ("city guard", 1)] True`)
}

func TestMetrics(t *testing.T) {
	out := mustPlay(t, mustLoad(t, inTrial(
		"hit = chance(0.5)",
		"return {'hit': hit, 'a': {'zero': -0.0, 'damage': 3 if hit else None}, 'dps': ratio(6, 4), 'fate': 'hit' if hit else 'miss', 'never': None}",
	)), model.Batch{Count: 50})
	kinds := map[string]model.Kind{}
	for _, c := range out.Columns {
		kinds[c.Name] = c.Kind
	}
	wantEqual(t, kinds, map[string]model.Kind{"hit": model.Rate, "a.zero": model.Number, "a.damage": model.Number, "dps": model.Ratio, "fate": model.Label})
	for i, hit := range column(t, out, "hit").Values {
		fate, dps := column(t, out, "fate"), column(t, out, "dps")
		got := fmt.Sprint(fate.Labels[int(fate.Values[i])], " ", column(t, out, "a.damage").Values[i], column(t, out, "a.zero").Values[i], dps.Values[i], dps.Denominators[i])
		wantEqual(t, got, map[float64]string{0: "miss NaN 0 6 4", 1: "hit 3 0 6 4"}[hit])
	}
}

func TestBadMetrics(t *testing.T) {
	for returned, want := range map[string]string{
		`{"x": 1 if chance(0.5) else True}`:                    "in an earlier trial",
		`{"x": float("nan")}`:                                  `"x" is nan`,
		`{"x": 1e308 * randint(10, 20)}`:                       `"x" is +inf`,
		`{"x": ratio(1, math.inf)}`:                            "denominator is infinite",
		`{"x": set([1])}`:                                      `"x" is a set`,
		`{"x": [1, "a"]}`:                                      `"x[1]" is the string "a"; a list that is reported holds numbers`,
		`{"x": [[1]]}`:                                         `"x[0]" is a list`,
		`{"x": [0, 1e308 * randint(10, 20)] * randint(1, 40)}`: `"x[1]" is +inf`,
		`{"x": [1 if chance(0.5) else True] * randint(1, 40)}`: "in an earlier trial",
		`{"x": [0] * randint(1999, 2001)}`:                     `series "x" has 2,001 points, and the limit is 2,000`,
		`{k: [0] * 2000 for k in ("a", "b", "c")}`:             "over 4,096 metrics",
		`{"x": [1] if chance(0.5) else series([1], 0)}`:        "in an earlier trial",
		`{"x": series([1, 2], 1e12, 1e-9)}`:                    "reported twice",
		`{"x": series([1], step = 0)}`:                         "step must be a number above 0",
		`{"x": series({})}`:                                    "values must be a list",
		`{"x": timeline(0.01, 300)}`:                           "over 2,000 bins",
		`{"x": tally(a = "b")}`:                                "a tally holds numbers",
		`{"x": tally([((1, 2), 3)])}`:                          "a key of a tally",
		`{"x": tally({1: 1, "1": 1})}`:                         "reported twice",
		`{"x": tally(a = 1e308, b = 1e308)}`:                   `"x" is +inf`,
		`{"x": tally(a = 1) if chance(0.5) else {"a": 1}}`:     "in an earlier trial",
		`{1: 1}`:                           "str(x)",
		`{"x=1": 1}`:                       "without =",
		`{"a.b": 1, "a": {"b": 2}}`:        "reported twice",
		`{"x": str(randint(1, 100000))}`:   "more than 256 values",
		`{"x": "орк"[:1]}`:                 "whole characters",
		`{str(i): i for i in range(1001)}`: "over 1000 metrics",
		`{str(randint(1, 1000000)): 1}`:    "over 1000 metrics",
		`{"x": "long" * 200}`:              "at most 500 bytes",
	} {
		for _, engine := range []string{"interpreter", "auto"} {
			wantError(t, failure(t, inTrial("x = 1", "return "+returned), engine, 1100), "r.star:4: ", want)
		}
	}
}

func TestLoopPassesAreCountedExactly(t *testing.T) {
	for loops, passes := range map[string]int{
		"for i in range(7): continue":                           7,
		"for i in range(7): break":                              1,
		"x = [1]\n    while x: x.pop()\n    for i in [1]: pass": 2,
		"x = [i for i in range(5) if False]":                    5,
		"x = {j: 1 for i in range(2) for j in range(3)}":        8,
		"x = (lambda: [i for i in range(4)])()":                 4,
	} {
		m := mustLoad(t, inTrial("for _ in [1]: pass", loops, "return {'x': 1}"))
		if out := mustPlay(t, m, model.Batch{Count: 2, MaxSteps: passes + 1}); len(out.Unfinished) != 0 {
			t.Errorf("%s: unfinished within its passes", loops)
		}
		if out := mustPlay(t, m, model.Batch{Count: 2, MaxSteps: passes}); len(out.Unfinished) != 2 || len(out.Columns) != 0 {
			t.Errorf("%s: finished with a pass too few", loops)
		}
	}
}

func TestUnfinishedTrialsNameTheEndlessLoop(t *testing.T) {
	m := mustLoad(t, inTrial("stuck = chance(0.5)", "while stuck:", "    for i in range(9): pass", "return {'stuck': stuck}"))
	out := mustPlay(t, m, model.Batch{Count: 40, MaxSteps: 1005})
	wantEqual(t, out.UnfinishedAt, "r.star:4")
	for i, v := range column(t, out, "stuck").Values {
		if math.IsNaN(v) != slices.Contains(out.Unfinished, i) || v == 1 {
			t.Errorf("trial %d reports %v; the unfinished are %v", i, v, out.Unfinished)
		}
	}
}

func TestSourceAsPeopleSaveIt(t *testing.T) {
	const source = "params = {\"сила\": 3}\ndef trial(p):\n    урон = p.сила * 2\n    print(урон, \"a\u00a0b\") # “ok”\n    return {}\n"
	utf16 := "\xff\xfe"
	for _, r := range source {
		utf16 += string([]byte{byte(r), byte(r >> 8)})
	}
	for _, saved := range []string{
		source, "\ufeff" + source, utf16,
		strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r"), strings.ReplaceAll(source, "    ", "\t"),
		strings.ReplaceAll(source, " ", "\u00a0"), strings.ReplaceAll(source, "trial", "tri\u200bal"),
	} {
		wantPrinted(t, files{"r.star": saved}, nil, "6 a\u00a0b")
	}
	wantPrinted(t, files{"r.star": "def trial(p):\r\n  \xf3\xf0\xee\xed = '\xee\xf0\xea'\r\n  print(\xf3\xf0\xee\xed)\r\n  return {}"}, nil, "орк")
}
