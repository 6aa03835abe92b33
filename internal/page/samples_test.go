package page

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"slices"
	"testing"

	"github.com/swingset/swingset/internal/answer"
	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

// markup is a name that would be an element, were it not kept as text.
const markup = `</script></svg><b id="loose">"меч" & ../$x`

// duel kills 100 hit points with blows of a strength that is truncated to tens.
var duel = model.Func([]model.Param{
	{Name: "str", Default: int64(30), Doc: "Strength"},
	{Name: "foe", Default: int64(5), Origin: "assumed"},
	{Name: "luck", Default: 0.0, Origin: "stated"},
	{Name: "weapon", Default: "axe", Doc: markup},
}, func(p model.Values) func(*model.Trial) {
	blow := p.Int("str")/10*3 + len(p.Text("weapon"))%7
	return func(t *model.Trial) {
		damage := blow + t.Stream.Dice(2, 6)
		swings := (100 + damage - 1) / damage
		win := float64(swings) < p.Float("foe")+t.Stream.Uniform(-3, 3)+p.Float("luck")
		t.Number("damage", float64(damage))
		t.Number("best", float64(blow+12))
		t.Number("constant", 7)
		t.Rate("win", win)
		t.Ratio("dps", 100, float64(swings))
		t.Label("outcome", map[bool]string{true: "kill", false: markup}[win])
		if win {
			t.Number("seconds", float64(swings)*t.Stream.Uniform(1, 2))
		}
	}
})

func axis(name string, lo, hi float64) montecarlo.Axis {
	a, _ := montecarlo.Range(name, lo, hi, 1)
	return a
}

var weapons = montecarlo.Axis{Name: "weapon", Values: []any{"axe", "двуручник", markup}}

func play(t testing.TB, m model.Model, plan montecarlo.Plan) *montecarlo.Result {
	t.Helper()
	r, err := montecarlo.Run(t.Context(), m, plan, montecarlo.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func sweep(t testing.TB, vary ...montecarlo.Axis) source {
	t.Helper()
	r := play(t, duel, montecarlo.Plan{Vary: vary, Trials: 512, Seed: 1})
	return source{dir: "my results", title: markup, result: r, command: "sweep run duel.star"}
}

func compose(t testing.TB, s source, o Options) document {
	t.Helper()
	d, err := s.document(o)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func headings(d document) (all []string) {
	for _, s := range d.sections {
		all = append(all, s.Heading)
	}
	return all
}

// opening returns the view that a section opens on.
func opening(t testing.TB, d document, heading string) answer.View {
	t.Helper()
	i := slices.Index(headings(d), heading)
	if i < 0 {
		t.Fatalf("no section %q among %q", heading, headings(d))
	}
	var choice []int
	for _, sel := range d.sections[i].Selectors {
		choice = append(choice, sel.First)
	}
	return d.sections[i].View(choice)
}

func unpack(t testing.TB, packed string) (v drawnView) {
	t.Helper()
	data, _ := base64.StdEncoding.DecodeString(packed)
	zip, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		err = json.NewDecoder(zip).Decode(&v)
	}
	if err != nil {
		t.Fatal(err)
	}
	return v
}
