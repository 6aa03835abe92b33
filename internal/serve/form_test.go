package serve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/swingset/swingset/experiments"
	"github.com/swingset/swingset/internal/study"
	"github.com/swingset/swingset/model"
)

func TestEachParameterGetsTheControlThatSuitsIt(t *testing.T) {
	const rules = `params = {
    "hp": 120, "debt": -4, "spare": 0, "crit": 0.25, "haste": 2.5,
    "level": param(5, min = 1, max = 60), "rare": param(0.01, min = 0, max = 1), "gold": param(100, min = 1, max = 1000000),
    "depth": param(-3, max = -1), "extra": param(0, min = -200000, max = 200000), "varied": 7,
    "night": True, "weapon": param("axe", choices = ["axe", "bow"]), "name": "Bob", "order": ["a", "b"], "cap": None,
}
def trial(p):
    return {"x": 1}
`
	s := serveFiles(t, "s.yaml", map[string]string{"r.star": rules, "s.yaml": "rules: r.star\nset: {hp: 90}\nvary: {varied: {from: 5, to: 30}}\n"})
	want := map[string]string{
		"hp": "slider 90: 0 to 200 by 1", "debt": "slider -4: -10 to 10 by 1", "spare": "slider 0: 0 to 10 by 1",
		"crit": "slider 0.25: 0 to 0.5 by 0.001", "haste": "slider 2.5: 0 to 5 by 0.01",
		"level": "slider 5: 1 to 60 by 1", "rare": "slider 0.01: 0 to 1 by 0.01", "gold": "slider 100: 1 to 200 by 1",
		"extra": "slider 0: 0 to 2000 by 1", "depth": "slider -3: -10 to -1 by 1", "varied": "slider 7: 5 to 30 by 1",
		"night": "switch true", "weapon": "menu axe[axe bow]", "name": "text Bob", "order": "text [a, b]", "cap": "text None",
	}
	e, _, _ := s.files.now()
	for _, c := range e.form().Controls {
		got := c.Kind + " " + c.Value
		switch c.Kind {
		case "slider":
			got += fmt.Sprintf(": %v to %v by %v", c.Low, c.High, c.Step)
		case "menu":
			got += fmt.Sprint(c.Choices)
		}
		if got != want[c.Name] {
			t.Errorf("%s is a %s, want a %s", c.Name, got, want[c.Name])
		}
	}
	wantText(t, "the first curve", s.settled(state{}).panels["curve"].Heading, "Along varied")
	wantText(t, "the curve of a parameter that is gone", s.settled(state{Along: "renamed"}).panels["curve"].Heading, "Along varied")
	wantText(t, "a curve along a menu", s.settled(state{Along: "weapon"}).panels["curve"].Tiles[0].Picks, "weapon:bow")
}

// Some are for other commands, with grids that no run could play.
func TestEveryShippedStudyHasSlidersWhoseEndsAreLegal(t *testing.T) {
	for _, name := range experiments.Names() {
		e, err := loadEdition(t.Context(), Options{Target: name})
		must(t, err)
		for _, c := range e.form().Controls {
			p, err := model.Find(e.params, c.Name)
			must(t, err)
			texts := append([]string{c.Value}, c.Choices...)
			if c.Kind == "slider" {
				texts = append(texts, fmt.Sprint(c.Low), fmt.Sprint(c.High))
			}
			for _, text := range texts {
				if _, err := study.ParseValue(p, text); err != nil {
					t.Errorf("%s: %v", name, err)
				}
			}
		}
	}
}

func TestALongSheetIsSearchedAndItsFollowersAreShown(t *testing.T) {
	var items strings.Builder
	items.WriteString("item,price,weight\n")
	for i := range 500 {
		fmt.Fprintf(&items, "thing%d,%d,1\n", i, i)
	}
	const rules = "ITEMS = table('items.csv')\nparams = {'purse': 3 * ITEMS['thing499'].price}\ndef trial(p):\n    return {'purse': p.purse}\n"
	s := serveFiles(t, "r.star", map[string]string{"r.star": rules, "items.csv": items.String()})
	if g := s.post("rows", rowsRequest{Stem: "items"}).Grid; len(g.Rows) != shownRows || !strings.Contains(g.Omitted, "500 rows") {
		t.Errorf("the grid has %d rows, and says %q", len(g.Rows), g.Omitted)
	}
	g := s.post("rows", rowsRequest{"items", "items.Thing499.price"}).Grid
	if len(g.Rows) != 1 || len(g.Columns) != 1 || g.Rows[0].Cells[0].Value != "499" {
		t.Errorf("a search for one cell found %+v", g)
	}
	got := s.settled(setting("items.thing499.price=5"))
	if got.Scene.Followers["purse"] != "15" || got.cards["fight"]["purse"] != "15" {
		t.Errorf("a default that is three times the cell is %v, and plays as %v", got.Scene.Followers, got.cards["fight"])
	}
}
