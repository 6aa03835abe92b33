package sheet

import (
	"strings"
	"testing"
)

func TestNamesOfCells(t *testing.T) {
	read := func(file, tab, text string, o Options) *Table {
		table, err := Read("any.csv", []byte(text), o)
		must(t, err)
		table.File, table.Tab = file, tab
		return table
	}
	c := NewCatalogue([]*Table{
		read("data/units.csv", "", "Unit,Hit Points,v1.2\nSt. Orc,10,11\n", Options{}),
		read("book.xlsx", "Orcs", "u,hp\ngrunt,20\n", Options{}),
		read("book.xlsx", "Elves", "u,hp\nscout,30\n", Options{}),
		read("solo.xlsx", "Tab", "u,hp\nimp,40\n", Options{}),
		read("chart.csv", "", "a,b,factor\nfire,grass,50\n", Options{Key: []string{"a", "b"}}),
		read("drops.csv", "", "item,odds\ngem,1\ngem,60\n", Options{NoKey: true}),
		read("list.csv", "", "item,odds\ngem,70\n", Options{NoKey: true}),
		read("@uo/items.csv", "", "u,hp\naxe,80\n", Options{}),
		read("items.csv", "", "u,hp\naxe,90\n", Options{}),
	}, nil)
	for name, want := range map[string]int64{
		"units.St. Orc.hit_points": 10, "units.St. Orc.v1.2": 11, "Orcs.grunt.hp": 20, "Elves.scout.hp": 30, "solo.imp.hp": 40,
		"chart.fire.grass.factor": 50, "drops.3.odds": 60, "list.gem.odds": 70, "@uo/items.axe.hp": 80, "items.axe.hp": 90,
	} {
		if p, hint, found := c.Cell(name); !found || p.Default != want || p.Name != name {
			t.Errorf("%s is %+v%s, want %d", name, p, hint, want)
		}
	}
	for name, want := range map[string]string{
		"solo.Imp.HP":   `did you mean "solo.imp.hp"?`,
		"sollo.imp.hp":  `did you mean "solo.imp.hp"?`,
		"Tab.imp.hp":    `did you mean "solo.imp.hp"?`,
		"imp.hp":        `did you mean "solo.imp.hp"?`,
		"solo.ogre.hp":  `has no row "ogre", only imp`,
		"solo.imp.mana": `has no column "mana", only hp`,
		"solo.imp.u":    "names the rows",
		"solo.imp":      "name a row and a column",
	} {
		if _, hint, found := c.Cell(name); found || !strings.Contains(hint, want) {
			t.Errorf("%s: the hint is %q, want %q", name, hint, want)
		}
	}
}
