package rules_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/swingset/swingset/model"
)

// Each line fails, and the rewrite that its error shows must then run.
func TestHabitsAreRewritten(t *testing.T) {
	for line, rewrite := range map[string]string{
		`x = “orc”`:            `x = "orc"`,
		`x = p.hp – 1`:         `x = p.hp - 1`,
		`x = p.hp > 1 && True`: `x = p.hp > 1 and True`,
	} {
		wantError(t, failure(t, inTrial(line, "return {}"), "", 1), "r.star:3: ", "write it as\n    "+rewrite)
		if err := failure(t, inTrial(rewrite, "return {}"), "interpreter", 1); err != nil {
			t.Errorf("the rewrite %s fails: %v", rewrite, err)
		}
	}
}

func TestMistakesInALine(t *testing.T) {
	for line, want := range map[string]string{
		`import helpers`:                    "helpers",
		`x = 1 + (p.hp > 1)`:                "int(x)",
		`x = 0; x += chance(0.5)`:           "hits += int(hit)",
		`x = 2.5 * True`:                    "int(x)",
		`d = {1: 1}; [d.pop(k) for k in d]`: "for key in list(d):",
		`l = [1]; [l.pop() for x in l]`:     "for x in list(items):",
		`if p.hp = 1: pass`:                 "compare with ==",
		`if p.hp > 1`:                       "must end with a colon",
		`x = chance(25%)`:                   "0.25",
		`x = max(1, 2`:                      "never closed",
		`x = "orc`:                          "no closing quote",
		`x = [1, 2][p.hp / 10]`:             "divide with //",
		`x = range(p.hp / 2)`:               "divide with //",
		`x = {"hp": 1}.hp`:                  `d["name"]`,
		`x = random.random()`:               "chance(p)",
		`x = sqrt(2)`:                       "write math.sqrt",
		`x = true`:                          "write True",
		`x = radnint(1, 6)`:                 `did you mean "randint"?`,
		`damage = 1; x = damgae`:            `did you mean "damage"?`,
		`x = p.hpp`:                         `did you mean "hp"?`,
		`x = hp`:                            "write p.hp",
		`p.hp = 1`:                          "read-only",
		`s = state(hp = 1); s.hpp = 2`:      `did you mean "hp"?`,
		`x = 1 // (p.hp - 10)`:              "division by zero",
		`x = randint(1, 2.5)`:               "hi must be an int",
		`x = trial(p)`:                      "nested over 1000 deep",
		`x = table("units.csv")`:            "at the top of the file",
		`fail("no such build")`:             "r.star:3: no such build",
		`params["hp"] = 1`:                  "read-only in a trial",
	} {
		t.Run(line, func(t *testing.T) {
			wantError(t, failure(t, inTrial(line, "return {}"), "interpreter", 1), "r.star:3: ", want, "\n    "+line)
		})
	}
}

func TestMistakesInAFile(t *testing.T) {
	const trial = "\ndef trial(p): return {}"
	for _, c := range []struct{ source, place, want string }{
		{"", "r.star: ", "no function trial(p)"},
		{"def trail(p): return {}", "r.star:1: ", "did you mean to call trail that?"},
		{"\ntrial = 3", "r.star:2: ", "must be a function"},
		{"def trial(): return {}", "r.star:1: ", "def trial(p)"},
		{"def trial(p, q): return {}", "r.star:1: ", "missing 1 argument (q)"},
		{"def f(a): pass\ndef trial(p):\n  f()", "r.star:3: ", "missing 1 argument (a)"},
		{"parms = {}" + trial, "r.star:1: ", "did you mean to call parms that?"},
		{"params = [1]" + trial, "r.star:1: ", "must be a dict"},
		{"params = {'deck': [{}]}" + trial, "r.star:1: ", "let the parameter name one"},
		{"params = {'a': {'hp': len}}" + trial, "r.star:1: ", "default of a.hp"},
		{"params = {'a.hp': 1}" + trial, "r.star:1: ", "nested dict"},
		{"params = {'a=b': 1}" + trial, "r.star:1: ", "without ="},
		{"params = {1: 1}" + trial, "r.star:1: ", "must be a string"},
		{"params = {\n'x': param(2, max = 1)}" + trial, "r.star:2: ", "at most 1"},
		{"params = {'x': param(2, min = 3, max = 1)}" + trial, "r.star:1: ", "above its max"},
		{"params = {'x': param('a', min = 3)}" + trial, "r.star:1: ", "not a number"},
		{"params = {'x': param('axe', choices = ['ax', 'bow'])}" + trial, "r.star:1: ", `did you mean "ax"?`},
		{"params = {'x': param(1, choices = [1, 'two'])}" + trial, "r.star:1: ", "a choice does not fit"},
		{"params = {'x': param(1.5, whole = True)}" + trial, "r.star:1: ", "x must be a whole number, not 1.5"},
		{"params = {'x': param(1, choices = [1, 2.5], whole = True)}" + trial, "r.star:1: ", "a choice does not fit"},
		{"params = {'x': param('a', whole = True)}" + trial, "r.star:1: ", "cannot be whole"},
		{"params = {'x': param(1, mn = 0)}" + trial, "r.star:1: ", `did you mean "min"?`},
		{"HP = dice(2, 6)" + trial, "r.star:1: ", "cannot roll"},
		{"def trial(p):\n    x = 1\n\ty = 2", "r.star:3: ", "mixes tabs and spaces"},
		{"def trial(p):\n\tx = 1\n        y = 2", "r.star:3: ", "mixes tabs and spaces"},
		{"def trial(p):\nreturn {}", "r.star:2: ", "must be indented"},
		{"def trial(p):\n  d = {'a': 1}\n  for k in d:\n    d[k] -= 1", "r.star:4: ", "for key in list(d):"},
		{"N = 0\ndef trial(p):\n  N += 1", "r.star:3: ", "nonlocal"},
		{"U = {'orc': 1}\ndef trial(p): return {'x': U['orcs']}", "r.star:2: ", `did you mean "orc"?`},
		{"def trial(p):\n  pass", "r.star:1: ", "must return a dict"},
		{"def trial(p):\n  x = 1\n  return x", "r.star:3: ", "not the int 1"},
	} {
		t.Run(c.want, func(t *testing.T) {
			wantError(t, failure(t, files{"r.star": c.source}, "interpreter", 1), c.place, c.want)
		})
	}
}

func TestErrorShowsHowItsLineWasReached(t *testing.T) {
	err := failure(t, files{
		"r.star":     "load('lib/a.star', 'share')\ndef trial(p):\n    return {'x': share(0)}",
		"lib/a.star": "def share(n):\n    return 1 // n",
	}, "", 1)
	want := "trial 0: lib/a.star:2: floored division by zero\n    return 1 // n\n  from r.star:3, in trial"
	if err == nil || err.Error() != want {
		t.Errorf("got %v\nwant %s", err, want)
	}
}

func TestErrorNamesTheLowestTrial(t *testing.T) {
	rolls := mustPlay(t, mustLoad(t, inTrial("return {'x': randint(0, 50)}")), model.Batch{First: 100, Count: 1000})
	want := int64(100)
	for rolls.Columns[0].Values[want-100] != 0 {
		want++
	}
	for _, engine := range []string{"interpreter", "auto"} {
		m, err := inTrial("return {'x': 1 / randint(0, 50)}").load(engine)
		if err != nil {
			t.Fatal(err)
		}
		_, err = play(t, m, model.Batch{First: 100, Count: 1000})
		if failed, ok := errors.AsType[*model.TrialError](err); !ok || failed.Trial != want {
			t.Errorf("%s: got %v, want an error in trial %d", engine, err, want)
		}
	}
}

// Whatever is typed, loading and playing end in a result or a short message.
func FuzzRules(f *testing.F) {
	for _, line := range []string{"x = p.hp ** 2", `x = f"{a:.1f}"`, "x = 1 < 2 < 3", "x = sum(i for i in [1])", "s = state(a = [1]); s.a[0] *= 2", "x = “a”"} {
		f.Add(inTrial(line, "return {'x': dice(2, 6)}")["r.star"])
	}
	f.Fuzz(func(t *testing.T, source string) {
		err := failure(t, files{"r.star": source}, "interpreter", 1)
		if err != nil && (!strings.Contains(err.Error(), "r.star") || len(err.Error()) > 4000+len(source) || strings.Contains(err.Error(), "internal error")) {
			t.Errorf("poor message: %v", err)
		}
	})
}
