package rules_test

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/model/rules"
)

var heavy = flag.Bool("heavy", false, "also run the cases that take seconds or a gigabyte to reach a limit")

// shared makes a value of 61 tuples that has 2^60 leaves.
const shared = "t = (1,)\nfor _ in range(60): t = (t, t)\n"

// checkRefused runs statements both at the top level and in a trial.
func checkRefused(t *testing.T, statements, want string) {
	t.Run(statements[:min(len(statements), 70)], func(t *testing.T) {
		wantError(t, failure(t, files{"r.star": statements + emptyTrial}, "", 1), "r.star:", want)
		for _, engine := range []string{"interpreter", "auto"} {
			wantError(t, failure(t, inTrial(append(strings.Split(statements, "\n"), "return {}")...), engine, 1), "r.star:", want)
		}
	})
}

func TestHugeValuesAreRefused(t *testing.T) {
	for _, statements := range []string{
		"x = [0] * 900000000",
		"x = 900000000 * 'a'",
		"x = [0]\nx *= 900000000",
		"s = state(x = [[0]])\ns.x[0] *= 900000000",
		"x = list(range(2000000000))",
		"x = sorted(range(2000000000))",
		"x = set(range(2000000000))",
		"x = enumerate(range(2000000000))",
		"x = zip(range(2000000000), range(2000000000))",
		"x = max(*range(2000000000))",
		"x = sum(range(2000000000))",
		"x = all(range(1, 2000000000))",
		"x = []\nx += range(2000000000)",
		"x = []\nx.extend(range(2000000000))",
		"getattr([], 'extend')(range(2000000000))",
		"x = 'a'\nwhile True: x += x",
		"x = 'a'\nwhile True: x = x + x",
		"x = [1]\nwhile True: x.extend(x)",
		"x = 'a'\nwhile True: x = '%s%s' % (x, x)",
		"x = '%(a)s%(a)s'\nwhile True: x %= {'a': x}",
		"x = 'a'\nwhile True: x = '{0}{0}'.format(x)",
		"x = 'aa'\nwhile True: x = x.replace('a', x)",
		"x = 'aa'\nwhile True: x = x.join(x.elems())",
		"x = 3\nwhile True: x *= x",
		"x = 3\nwhile True: x <<= 500",
		"x = int('9' * 1000000)",
		shared + "x = str(t)",
		shared + "x = {t: 1}",
		"x = []\nfor _ in range(1000): x = [x]\ny = str(x)",
	} {
		checkRefused(t, statements, "limit")
	}
}

func TestSlowRulesAreRefused(t *testing.T) {
	if !*heavy {
		t.Skip("needs -heavy")
	}
	calls := "def f0(): pass\n"
	for i := 1; i < 60; i++ {
		calls += fmt.Sprintf("def f%d(): return [f%d(), f%[2]d()][0]\n", i, i-1)
	}
	for _, statements := range []string{
		calls + "f59()",
		shared + "x = t == t",
		shared + "x = t in [t]",
		"x = []\nwhile True: x.append([0] * 1000000)",
		"x = []\nwhile True: x.append([" + strings.Repeat("{}, ", 1000) + "])",
		"x = list(range(1000000))\nwhile True: y = -1 in x",
		"x = list(range(1000000))\nwhile True: y = sorted(x, reverse = True)",
		"x = list(range(1000000))\nwhile True: y = set(x)",
		"x = (1 << 500) * (1 << 500)\nx = x*x*x*x*x*x*x*x\nwhile True:" + strings.Repeat("\n  y = x * x // (x + 1)", 100),
	} {
		checkRefused(t, statements, "limit")
	}
	wantError(t, failure(t, files{"r.star": shared + emptyTrial}, "", 1), "r.star", "limit")
}

func TestLimitsOnRolls(t *testing.T) {
	for call, want := range map[string]string{
		"dice(1000001, 6)":       "over the limit of 1,000,000",
		"roll(2000000000, 6)":    "over the limit of 1,000,000",
		"dice(1, 0)":             "from 1 to 2^32",
		"randint(0, 1 << 48)":    "under 2^48",
		"randint(2, 1)":          "above hi",
		"binomial(-1, 0.5)":      "at least 0",
		"normal(0, -1)":          "negative",
		"chance(float('nan'))":   "nan",
		"choice([])":             "no items",
		"choice([1, 2], [1])":    "2 items but 1 weights",
		"choice([1], [0])":       "add up to 0",
		"choice([1, 2], [2,-1])": "negative",
	} {
		for _, engine := range []string{"interpreter", "auto"} {
			wantError(t, failure(t, inTrial("return {'x': "+call+"}"), engine, 1), "r.star:3: ", want)
		}
	}
}

func TestLimitsOnSource(t *testing.T) {
	for source, want := range map[string]string{
		"x = " + strings.Repeat("1 + ", 1_500_000) + "1":                         "r.star is over the limit of 2 MiB",
		"x = " + strings.Repeat("1 + ", 100_000) + "1":                           "over 1000 deep",
		"x = " + strings.Repeat("(", 100_000):                                    "over 1000 deep",
		"x = " + strings.Repeat("-", 100_000) + "1":                              "over 1000 deep",
		"x = 'a'" + strings.Repeat("[0]", 100_000):                               "over 1000 deep",
		"if 1: pass\n" + strings.Repeat("elif 1: pass\n", 2000):                  "over 1000 deep",
		"x = [1 " + strings.Repeat("for i in [1] ", 20_000) + "]":                "over 1000 deep",
		"x = " + strings.Repeat("9", 100_000):                                    "limit",
		"while True: pass":                                                       "r.star:1: loading made over 100000 loop passes",
		"params = {str(i): i for i in range(10001)}":                             "over 10000 parameters",
		"params = {}\nparams['a'] = params":                                      "nested over 20 deep",
		"params = {}\nfor _ in range(18): params = dict(a = params, b = params)": "over 10000 parameters",
	} {
		err := failure(t, files{"r.star": source + emptyTrial}, "", 1)
		if wantError(t, err, "r.star", want); err != nil && len(err.Error()) > 2000 {
			t.Errorf("a message of %d bytes", len(err.Error()))
		}
	}
	wantError(t, failure(t, inTrial("m = {}", "m['a'] = m", "return m"), "interpreter", 1), "nested over 20 deep")
}

func TestLimitsOnFiles(t *testing.T) {
	chain := func(count int, padding string) files {
		f := files{"r.star": "load('0.star', 'x')" + emptyTrial}
		for i := range count {
			f[fmt.Sprint(i, ".star")] = fmt.Sprintf("load('%d.star', y = 'x')\nx = 1 #%s", i+1, padding)
		}
		return f
	}
	wantError(t, failure(t, chain(600, ""), "", 1), "499.star", "over 500 files")
	wantError(t, failure(t, chain(5, strings.Repeat("a", 2_000_000)), "", 1), "4.star", "8 MiB in all")
	wantError(t, failure(t, files{"r.star": "T = table('t.csv')", "t.csv": strings.Repeat("a", 33<<20)}, "", 1), "t.csv is over the limit of 32 MiB")
}

func TestMaxStepsCoversLoading(t *testing.T) {
	f := files{"r.star": "X = [i for i in range(50)]" + emptyTrial}
	_, err := rules.Load(f.fs(), "r.star", rules.Options{MaxSteps: 49})
	wantError(t, err, "r.star:1", "--max-steps")
	_, err = rules.Load(f.fs(), "r.star", rules.Options{MaxSteps: 50})
	wantEqual(t, err, nil)
}

func TestEndlessTrialIsUnfinished(t *testing.T) {
	for _, engine := range []string{"interpreter", "auto"} {
		m, err := inTrial("while True: pass").load(engine)
		wantEqual(t, err, nil)
		out := mustPlay(t, m, model.Batch{Count: 2})
		wantEqual(t, out.Unfinished, []int{0, 1})
		wantEqual(t, out.UnfinishedAt, "r.star:3")
	}
}

func TestCancellingStopsATrial(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	err := mustLoad(t, inTrial("while True: pass")).NewPlayer().Play(ctx, model.Batch{Count: 1, MaxSteps: 1 << 60}, new(model.Outcomes))
	if _, blamed := errors.AsType[*model.TrialError](err); blamed || !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("got %v, want the context's error", err)
	}
}
