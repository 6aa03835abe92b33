package page

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/swingset/swingset/internal/analysis/headline"
	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/internal/plots"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// drawAll draws a few views of every section, and checks that each is sound.
func drawAll(t *testing.T, d document) {
	t.Helper()
	for i := range d.sections {
		d.sections[i].Limit = 8
	}
	sections, err := d.drawSections(t.Context(), share(d.sections, allowance))
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range sections {
		for _, packed := range s.Packed {
			v := unpack(t, packed)
			if v.Wide.SVG == "" {
				continue
			}
			if err := xml.Unmarshal([]byte(v.Wide.SVG), new(struct{})); err != nil {
				t.Errorf("%s: %v", s.Heading, err)
			}
			if both := v.Wide.SVG + v.Narrow.SVG; strings.Contains(both, "NaN") || strings.Contains(both, "Inf") || strings.Contains(both, "<b ") {
				t.Errorf("%s: a figure holds NaN, Inf or markup", s.Heading)
			}
		}
	}
}

func TestFiguresFitTheGrid(t *testing.T) {
	for want, vary := range map[string][]montecarlo.Axis{
		"Every metric, Distribution, Rates, Outcomes":                      nil,
		"Along str, Outcomes, Distribution, Every metric":                  {axis("str", 0, 40)},
		"Compared by weapon, Outcomes, Spread, Distribution, Every metric": {weapons},
		"Heat map, Along str, Along foe, Outcomes, Distribution, Every metric": {
			axis("foe", 1, 8), axis("str", 20, 35),
		},
		"Curves by weapon, Heat map, Along str, Along foe, Compared by weapon, Outcomes, Spread, Distribution, Every metric": {
			weapons, axis("foe", -5, -3), axis("str", 25, 35),
		},
	} {
		d := compose(t, sweep(t, vary...), Options{})
		got := slices.DeleteFunc(headings(d), func(h string) bool { return h == "Breakpoints" })
		if strings.Join(got, ", ") != want+", Parameters" {
			t.Errorf("got %q, want %s", got, want)
		}
		drawAll(t, d)
	}
}

func TestEachTileIsItsOwnCell(t *testing.T) {
	// Listed out of order, so that the page has to sort them.
	foes := montecarlo.Axis{Name: "foe", Values: []any{9, 3, 6}}
	s := sweep(t, axis("str", 15, 44), weapons, foes)
	cell := 4 // the second weapon, двуручник, which has 18 bytes
	v := opening(t, compose(t, s, Options{Metric: "best", Cell: &cell}), "Heat map")
	for _, row := range v.Figure.Chart.(plots.HeatMap).Tiles {
		for i, tile := range row {
			if tile.Value < float64((15+i)/10*3+12) {
				t.Fatalf("str %d has best %g", 15+i, tile.Value)
			}
		}
	}
	v = opening(t, compose(t, s, Options{Metric: "win", Cell: &cell}), "Along foe")
	for i, p := range v.Figure.Chart.(plots.Curves).Series[0].Points {
		want := []int{4, 5, 3}[i]
		if p.X != float64(3+3*i) || p.Y != s.result.Cells[want].Metric("win").Mean() || v.Table.Rows[p.ID-1].Values[3] != fmt.Sprint(want) {
			t.Errorf("point %d is %+v, in row %q; want cell %d", i, p, v.Table.Rows[p.ID-1].Values, want)
		}
	}
}

func TestStepsAreMarkedAndDrawnUpright(t *testing.T) {
	v := opening(t, compose(t, sweep(t, axis("str", 12, 38)), Options{Metric: "damage"}), "Along str")
	series := v.Figure.Chart.(plots.Curves).Series[0]
	var labels []string
	for _, m := range series.Marks {
		labels = append(labels, m.Label)
	}
	if slices.Sort(labels); !slices.Equal(labels, []string{"step 19→20", "step 29→30"}) {
		t.Errorf("the marks are %q", labels)
	}
	if !series.Points[20-12].Jump || series.Points[0].Spread == nil {
		t.Errorf("want a jump at 20 and a spread: %+v", series.Points)
	}
}

func TestLeadersAreNamedOnlyWhereTheyStandClear(t *testing.T) {
	m := model.Func(duel.Params(), func(p model.Values) func(*model.Trial) {
		mean := map[string]float64{"axe": p.Float("str"), "двуручник": 4}[p.Text("weapon")]
		return func(t *model.Trial) { t.Number("x", t.Stream.Normal(mean, 1)) }
	})
	d := compose(t, source{result: play(t, m, montecarlo.Plan{Trials: 1024, Vary: []montecarlo.Axis{weapons, axis("str", 1, 9)}})}, Options{})
	want := []string{
		"axe overtakes двуручник between str 3 and 5, for the higher x.",
		"двуручник has the highest x at str 1 to 3, by up to 3 (at 1); axe or двуручник leads at str 4, by up to 4 (at 4); " +
			"axe leads at str 5 to 9, by up to 5 (at 9).",
		"weapon=" + markup + " has the lowest x at every str, by up to 4 (at 4).",
	}
	if !slices.Equal(d.Findings[:3], want) {
		t.Errorf("got %q, want %q", d.Findings, want)
	}
}

func TestAPageOpensOnTheRunsHeadline(t *testing.T) {
	s := sweep(t, axis("str", 19, 21))
	s.headline = &headline.Answer{Metric: "damage", Findings: []string{"damage is what the run said."}}
	if d := compose(t, s, Options{}); !slices.Equal(d.Findings, s.headline.Findings) || strings.Contains(fmt.Sprint(d.MoreFindings), "damage") || len(d.MoreFindings) == 0 {
		t.Errorf("got %q, and then %q", d.Findings, d.MoreFindings)
	}
	if d := compose(t, s, Options{Metric: "win"}); !strings.HasPrefix(d.Findings[0], "win") {
		t.Errorf("with another metric, got %q", d.Findings)
	}
}

func TestAStudysCommentChoosesTheLeadingMetric(t *testing.T) {
	s := sweep(t, axis("str", 19, 21))
	s.question = "How fast?\n\nTry `--set foe=1`, and read `dps`.\n"
	for metric, want := range map[string]string{"": "dps against str", "best": "best against str"} {
		d := compose(t, s, Options{Metric: metric})
		if got := opening(t, d, "Along str").Figure.Title; got != want || d.Question != "How fast?" {
			t.Errorf("%q opens on %q, want %q", d.Question, got, want)
		}
	}
}

func single(t *testing.T, trials int64, value func(*model.Trial) float64) *metric {
	m := model.Func(nil, func(model.Values) func(*model.Trial) { return func(t *model.Trial) { t.Number("x", value(t)) } })
	r := play(t, m, montecarlo.Plan{Trials: trials})
	return newMetric(r, r.Metrics[0])
}

func TestAtLeastCurveOfTwoDice(t *testing.T) {
	v := distributionView(single(t, 400_000, func(t *model.Trial) float64 { return float64(t.Stream.Dice(2, 6)) }), 0)
	ways := []float64{36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1}
	points := v.Figure.Chart.(plots.Panels).Panels[1].Chart.(plots.Curves).Series[0].Points
	slices.Reverse(points) // each value has two points, at the start of its step and at the end
	points = slices.CompactFunc(points, func(a, b plots.Point) bool { return a.ID == b.ID })
	slices.Reverse(points)
	if len(points) != len(ways) {
		t.Fatalf("%d points", len(points))
	}
	for i, p := range points {
		if p.X != float64(i+2) || math.Abs(p.Y-ways[i]/36) > 0.003 {
			t.Errorf("at least %g: %g, want %g", p.X, p.Y, ways[i]/36)
		}
	}
}

func TestAnEvenDistributionHasEvenBars(t *testing.T) {
	for name, value := range map[string]func(*model.Trial) float64{
		"whole":     func(t *model.Trial) float64 { return float64(t.Stream.Int(0, 999)) },
		"multiples": func(t *model.Trial) float64 { return float64(3*t.Stream.Int(0, 299) + 1) },
		"quarters":  func(t *model.Trial) float64 { return 0.25 * float64(t.Stream.Int(0, 199)) },
		"tenths":    func(t *model.Trial) float64 { return 0.3 * float64(t.Stream.Int(0, 199)) },
		"fractions": func(t *model.Trial) float64 { return t.Stream.Uniform(-50, 50) },
		"far":       func(t *model.Trial) float64 { return t.Stream.Uniform(1000, 1100) },
		"vast":      func(t *model.Trial) float64 { return float64(t.Stream.Int(0, 1e9)) },
	} {
		const trials = 200_000
		bars := binned(single(t, trials, value).summaries[0])
		total := 0.0
		for i, b := range bars {
			total += b.count
			if inner := i > 0 && i < len(bars)-1; inner && math.Abs(b.count/bars[len(bars)/2].count-1) > 0.12 {
				t.Errorf("%s: the bar %s has %v, and the middle one %v", name, b.name(), b.count, bars[len(bars)/2].count)
			}
		}
		if total != trials || len(bars) < 8 || len(bars) > mostBins+2 {
			t.Errorf("%s: %v trials in %d bars", name, total, len(bars))
		}
	}
}

func TestResultsWithLittleToShow(t *testing.T) {
	for want, trial := range map[string]func(*model.Trial){
		"No trial gave any metric a value": func(*model.Trial) {},
		"x is 7 in every trial":            func(t *model.Trial) { t.Number("x", 7) },
		"win is false in every trial":      func(t *model.Trial) { t.Rate("win", false) },
		"x has no value in any cell":       func(t *model.Trial) { t.Ratio("x", 1, 0) },
		"x ":                               func(t *model.Trial) { t.Number("x", t.Stream.Uniform(-1, 1)*1e300) },
	} {
		m := model.Func(duel.Params(), func(model.Values) func(*model.Trial) { return trial })
		for _, plan := range []montecarlo.Plan{{Trials: 1}, {Trials: 300}, {Trials: 20, Vary: []montecarlo.Axis{weapons, axis("str", 1, 3)}}} {
			d := compose(t, source{result: play(t, m, plan)}, Options{})
			if !strings.HasPrefix(d.Findings[0], want) {
				t.Errorf("got %q, want %q", d.Findings[0], want)
			}
			drawAll(t, d)
		}
	}
}

func TestUnfinishedTrialsAndAssumptionsAreFlagged(t *testing.T) {
	m := model.Func(duel.Params(), func(p model.Values) func(*model.Trial) {
		return func(t *model.Trial) {
			for p.Int("str") == 2 && t.Step() {
			}
			t.Number("x", t.Stream.Float64())
		}
	})
	d := compose(t, source{result: play(t, m, montecarlo.Plan{Trials: 100, MaxSteps: 5, Vary: []montecarlo.Axis{axis("str", 1, 3)}})}, Options{})
	if !strings.Contains(fmt.Sprint(d.Warnings), "Cell 1 (str=2): 100 of 100 trials unfinished") || !strings.HasPrefix(d.Run[2].Value, "100, ") {
		t.Errorf("warnings %q, facts %q", d.Warnings, d.Run)
	}
	if list := opening(t, d, "Parameters").Table; fmt.Sprint(list.Text(answer.Full, 9).Tones) != "[ doubt  ]" || list.Rows[1].Values[0] != "foe" {
		t.Errorf("want foe alone flagged: %+v", list)
	}
	drawAll(t, d)
}

func TestSelectorsAreThinnedToTheAllowance(t *testing.T) {
	long := answer.NewSelector("str", make([]string, 1000), 617)
	large := answer.Section{Selectors: []answer.Selector{long, long, {Name: "metric", Count: 6, Ranked: true}}, Size: 850, Limit: 500}
	s := share([]answer.Section{large}, 100_000)[0]
	if n := len(s.choices()); n > 100 || n < 50 || !slices.ContainsFunc(s.choices(), s.opens) {
		t.Errorf("%d views of 1,000 data each, from %+v", n, s.Selectors)
	}
	if !strings.Contains(s.omissions(), "of the 1,000 choices of str") {
		t.Errorf("the page says %q", s.omissions())
	}
}

func TestFilesHaveSafeNamesAndSpareAUsersOwn(t *testing.T) {
	dir := t.TempDir()
	save := func(names ...string) {
		var d document
		for _, name := range names {
			d.sections = append(d.sections, answer.Fixed("", answer.View{File: name, Figure: plots.Figure{Chart: plots.Message(name)}}))
		}
		if _, err := d.save(t.Context(), dir); err != nil {
			t.Fatal(err)
		}
	}
	save("stale")
	if err := os.WriteFile(filepath.Join(dir, PlotsDir, "mine.svg"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	save("curve ../Урон", "curve урон")
	var got []string
	entries, _ := os.ReadDir(filepath.Join(dir, PlotsDir))
	for _, e := range entries {
		got = append(got, e.Name())
	}
	if want := []string{"curve-урон-2.png", "curve-урон-2.svg", "curve-урон.png", "curve-урон.svg", "mine.svg"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMetricsComeInTheOrderOfTheRulesWithTheLeadFirst(t *testing.T) {
	s := sweep(t, axis("str", 19, 21))
	s.result = s.result.Ordered(t.Context(), duel)
	for lead, want := range map[string]string{"": "damage best constant win dps", "dps": "dps damage best constant win"} {
		d := compose(t, s, Options{Metric: lead})
		metrics := d.sections[0].Selectors[0]
		var got []string
		for i := range 5 {
			got = append(got, metrics.Label(i))
		}
		if strings.Join(got, " ") != want || metrics.Label(metrics.First) != cmp.Or(lead, "win") {
			t.Errorf("with lead %q: %q, opening on %s", lead, got, metrics.Label(metrics.First))
		}
	}
}

func TestOnlyTrialsThatExistAreOffered(t *testing.T) {
	// With foe=-9 every fight is lost, and so has no seconds. With 20, every one is won.
	s := sweep(t, montecarlo.Axis{Name: "foe", Values: []any{-9, 6, 20}})
	const command = "sweep replay 'my results' --cell "
	for metric, want := range map[string][3]string{
		"win":      {"0 --trial min:win", "1 --trial max:win; 1 --trial min:win", "2 --trial max:win"},
		"seconds":  {"0", "1 --trial max:seconds; 1 --trial min:seconds", "2 --trial max:seconds; 2 --trial min:seconds"},
		"constant": {"0 --trial max:constant", "1 --trial max:constant", "2 --trial max:constant"},
	} {
		d := compose(t, s, Options{Metric: metric})
		offered := d.replays.in(opening(t, d, "Along foe"))
		for row := range want {
			offered.Chosen = row
			choice := d.replays.opening(offered)
			var lines []string
			for _, c := range choice.Commands {
				lines = append(lines, strings.TrimPrefix(c.Line, command))
			}
			if got := strings.Join(lines, "; "); got != want[row] || choice.Name != fmt.Sprintf("Cell %d: foe=%d", row, []int{-9, 6, 20}[row]) {
				t.Errorf("%s: %q offers %q, want %q", metric, choice.Name, got, want[row])
			}
		}
	}
	s.noRules = true
	if d := compose(t, s, Options{}); d.replays != nil {
		t.Error("a model written in Go is offered for replay")
	}
}

func TestAGridOfHundredsKeepsEverySlice(t *testing.T) {
	for _, vary := range [][]montecarlo.Axis{{weapons, axis("str", 1, 36)}, {weapons, axis("str", 1, 12), axis("foe", 1, 12)}} {
		r := play(t, duel, montecarlo.Plan{Vary: vary, Trials: 16, Seed: 1})
		for _, s := range share(compose(t, source{result: r}, Options{}).sections, allowance) {
			if omitted := s.omissions(); omitted != "" {
				t.Errorf("%d cells, %s: %s", len(r.Cells), s.Heading, omitted)
			}
		}
	}
}

func TestTheThemeHasEveryColourOfAFigureInLightAndDark(t *testing.T) {
	for _, name := range plots.ThemeVariables() {
		if strings.Count(Theme, "--"+name+":") != 2 {
			t.Errorf("--%s is not set twice", name)
		}
	}
}
