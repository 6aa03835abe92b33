package text

import (
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rivo/uniseg"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

var testParams = []model.Param{{Name: "x", Default: 1}, {Name: "name", Default: "orc"}}

func played(t *testing.T, trial func(x int, t *model.Trial), vary ...montecarlo.Axis) *montecarlo.Result {
	t.Helper()
	m := model.Func(testParams, func(v model.Values) func(*model.Trial) {
		return func(t *model.Trial) { trial(v.Int("x"), t) }
	})
	r, err := montecarlo.Run(t.Context(), m, montecarlo.Plan{Vary: vary, Trials: 2000, Seed: 1, MaxSteps: 10}, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func upTo(n int) montecarlo.Axis {
	axis, _ := montecarlo.Range("x", 1, float64(n), 1)
	return axis
}

func names(n int, format string) montecarlo.Axis {
	axis := montecarlo.Axis{Name: "name"}
	for i := range n {
		axis.Values = append(axis.Values, fmt.Sprintf(format, i))
	}
	return axis
}

func summary(r *montecarlo.Result) string {
	var out strings.Builder
	WriteSummary(&out, "test", r, "")
	return out.String()
}

func wantMatch(t *testing.T, out string, patterns ...string) {
	t.Helper()
	for _, pattern := range patterns {
		if !regexp.MustCompile("(?m)" + pattern).MatchString(out) {
			t.Errorf("no match for %q in:\n%s", pattern, out)
		}
	}
}

func TestSummaryFitsTheTerminal(t *testing.T) {
	awkward := func(x int, t *model.Trial) {
		t.Number(strings.Repeat("длинное_имя_", 20), t.Stream.Normal(1e14, 1e13))
		t.Number("攻撃力", t.Stream.Float64()*1e-9)
		t.Label("outcome", []string{"\x1b[2Jhit", "two\nlines", strings.Repeat("長", 90)}[t.Stream.Int(0, 2)])
		t.Ratio("dps", float64(x), t.Stream.Uniform(1, 2))
		if t.Stream.Chance(0.001) {
			t.Number("rare", -12345.678)
		}
	}
	long := strings.Repeat("ß", 150) + "%d"
	for _, grid := range [][]montecarlo.Axis{nil, {upTo(3)}, {upTo(100)}, {names(30, long)}, {names(14, long), upTo(6)}} {
		out := summary(played(t, awkward, grid...))
		if lines := strings.Count(out, "\n"); lines > 130 || strings.Contains(out, "\x1b") || strings.Contains(out, "NaN") {
			t.Errorf("%d lines, an escape code or a NaN in:\n%s", lines, out)
		}
		for line := range strings.Lines(out) {
			if width := uniseg.StringWidth(line); width > Width {
				t.Errorf("%d columns: %s", width, line)
			}
		}
	}
}

func TestSummaryOfOneCell(t *testing.T) {
	out := summary(played(t, func(_ int, t *model.Trial) {
		t.Number("odd", float64(2*t.Stream.Int(0, 1)+1))
		t.Rate("never", false)
	}))
	// Half are 1 and half are 3, so the sd is 1 and the margin 1.96/√2000.
	wantMatch(t, out, `^test: 2,000 trials, seed 1$`, `^odd +(1\.9|2\.0)\d ± 0\.04 +1 +1 +1 +[13] +3 +3 +[▇█] [▇█]$`, `^never +0% \(0% to 0\.19%\)`)
}

func TestLargeGridsAreShortened(t *testing.T) {
	exact := func(x int, t *model.Trial) { t.Number("step", float64((x-1)/16)) }
	wantMatch(t, summary(played(t, exact, upTo(32))), `step by x`, `^ +0 +▁{16}█{16} +1$`, `--format csv`)
	wantMatch(t, summary(played(t, exact, upTo(32), names(20, "n%d"))), `12 of 20 curves`, `^n0 +0 +▁{16}█{16} +1$`, `^n19 +0 +▁{16}█{16} +1$`)

	square := func(x int, t *model.Trial) { t.Number("square", float64(x*x)) }
	unordered := upTo(40)
	unordered.Values[0], unordered.Values[39] = unordered.Values[39], unordered.Values[0]
	wantMatch(t, summary(played(t, square, unordered)), `highest and lowest of 40 cells\n.*\n +0 +40 +1600 `, `^ +39 +1 +1 `)
}

func TestWarnings(t *testing.T) {
	r := played(t, func(x int, t *model.Trial) {
		t.Number("fixed", 7)
		t.Number("by_cell", float64(x))
		t.Rate("coin", t.Stream.Chance(0.5))
		for x == 3 && t.Step() {
		}
	}, upTo(3))
	if got, want := ConstantWarnings(r), []string{"fixed never varies: it is 7 in every trial that reports it"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantMatch(t, strings.Join(UnfinishedWarnings(r), "\n"), `\Acell 2 \(x=3\): 256 of 256 trials unfinished .* at summary_test.go:\d+; the cell was abandoned\z`)
}

func TestDataKeepsEveryDigit(t *testing.T) {
	data := Data{Columns: []string{"a", "b,c"}, Rows: slices.Values([][]any{
		{1.0 / 3, `say "hi", twice`}, {math.NaN(), nil}, {int64(1) << 60, []any{true, "x"}},
	})}
	var csv, js strings.Builder
	if err := data.Write(&csv, CSV); err != nil {
		t.Fatal(err)
	}
	if want := "a,\"b,c\"\n0.3333333333333333,\"say \"\"hi\"\", twice\"\n,\n1152921504606846976,true|x\n"; csv.String() != want {
		t.Errorf("got %q, want %q", csv.String(), want)
	}
	if err := data.Write(&js, JSON); err != nil {
		t.Fatal(err)
	}
	var rows []map[string]any
	if err := json.Unmarshal([]byte(js.String()), &rows); err != nil || len(rows) != 3 || rows[0]["a"] != 1.0/3 || rows[1]["a"] != nil {
		t.Errorf("%v in %s", err, js.String())
	}
}

func TestTimeLeftIgnoresResumedTrials(t *testing.T) {
	p := montecarlo.Progress{Cells: 10, CellsDone: 6, Trials: 600, Total: 1000, Played: 100}
	if got, want := status(p, 30*time.Second), "6 of 10 cells, 2 min 0 s left"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

// ledger earns 10 a day for 60 days, and a die. One trial in four stops after 30. It reports in no alphabetical order.
var ledger = model.Func([]model.Param{{Name: "name", Default: ""}}, func(model.Values) func(*model.Trial) {
	return func(t *model.Trial) {
		quits := t.Stream.Chance(0.25)
		gold := make([]float64, map[bool]int{true: 30, false: 60}[quits])
		for day := range gold {
			gold[day] = float64(10*(day+1) + t.Stream.Int(1, 6))
		}
		t.Rate("quits", quits)
		t.Series("gold", model.Axis{Name: "day", Start: 1, Step: 1}, gold)
		t.Tally("income", map[string]float64{"a": 1, "b": 1, "c": 1, "quests": 6})
		t.Number("age", t.Stream.Float64())
	}
})

func ledgerSummary(t *testing.T, plan montecarlo.Plan, lead string) (lines []string, text string) {
	plan.Trials, plan.Seed = 400, 1
	r, err := montecarlo.Run(t.Context(), ledger, plan, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	WriteSummary(&out, "ledger", r.Ordered(t.Context(), ledger), lead)
	if warnings := ConstantWarnings(r); warnings != nil {
		t.Errorf("a tally's fixed parts are warned of: %q", warnings)
	}
	return strings.Split(out.String(), "\n"), strings.Join(strings.Fields(out.String()), " ")
}

func TestSeriesAndTalliesAreCompactAndInOrder(t *testing.T) {
	for lead, want := range map[string]string{
		"":         `\) .*quits .* gold by day 60 points ▁.*█ gold\[1\] 13\..* gold\[60\] 603\.\d+ ± \S+ (2[789]|3[012])\d .* income 9 .*quests 6 .* 66\.7% .*\.a 1 .* 11\.1% .* age `,
		"age":      `p95 age .* quits .* gold by day`,
		"gold[17]": `p95 gold\[17\] 173\..* gold by day .* quits `,
	} {
		if lines, text := ledgerSummary(t, montecarlo.Plan{}, lead); len(lines) > 22 || !regexp.MustCompile(want).MatchString(text) {
			t.Errorf("with lead %q, want at most 22 lines like %s:\n%s", lead, want, strings.Join(lines, "\n"))
		}
	}
}

func TestAGridGivesACellOneLineOfASeries(t *testing.T) {
	long := func(middle string) string {
		return strings.Repeat("great ", 12) + middle + strings.Repeat(" sword", 12)
	}
	plan := montecarlo.Plan{By: []string{"quits"}, Vary: []montecarlo.Axis{{Name: "name", Values: []any{long("red"), long("ice")}}}}
	lines, text := ledgerSummary(t, plan, "")
	const want = `gold by day: .* day 1 day 60 .* 0 ….* red .* 13\..* 603\..* 1 ….* ice .* income: .* 66\.7% 11\.1% 11\.1% 11\.1% .* age by quits: .* quits=true quits=false`
	if len(lines) > 45 || !regexp.MustCompile(want).MatchString(text) {
		t.Errorf("want at most 45 lines like %s:\n%s", want, strings.Join(lines, "\n"))
	}
}
