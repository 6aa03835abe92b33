package games_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/swingset/swingset/model/games"
	"github.com/swingset/swingset/model/rules"
)

func TestShorthandDeclaresParameters(t *testing.T) {
	for source, want := range map[string]string{
		`load("@common/figures.star", "number"); X = number(5, 1, 9, "d")`:               "5 d 1 9 assumed false",
		`load("@common/figures.star", "integer"); X = integer(5.0, 1, 9, "d", "stated")`: "5 d 1 9 stated true",

		// The older forms, which users' rules may load.
		`load("@timing/figures.star", "number"); X = number(5, 1, 9, "d", "stated")`:     "5 d 1 9 stated false",
		`load("@uo/fighter.star", "stated"); X = stated(5, "d", 9)`:                      "5 d 0 9 stated false",
		`load("@uo/fighter.star", "assumed"); X = assumed(5, "d", 9, least = 1)`:         "5 d 1 9 assumed false",
		`load("@lou/orders.star", "stated", "whole"); X = stated(whole("x", 5), "d", 9)`: "5 d 0 9 stated false",
		`load("@combats/fighter.star", "recovered"); X = recovered(5, "d", 9, 1)`:        "5 d 1 9 recovered false",
		`load("@combats/fighter.star", "figure"); X = figure("mine")(5, "d", most = 9)`:  "5 d 0 9 mine false",
	} {
		p := snippet(source+"\nparams = {'x': X}").load(t, "{}").Params()[0]
		if got := fmt.Sprintf("%d %s %v %v %s %v", p.Default, p.Doc, *p.Min, *p.Max, p.Origin, p.Whole); got != want {
			t.Errorf("%s declares %s, want %s", source, got, want)
		}
	}
	snippet(`load("@lou/orders.star", "whole")`).fails(t, `whole("x", 1.5)`, "x must be a whole number")
	snippet(`load("@combats/fighter.star", "check_whole")`).fails(t, `check_whole("x", 1.5)`, "x must be a whole number")
}

// A user may keep a released copy of one file, and load the rest of the game with an @.
func TestReleasedCopiesWorkWithTheRest(t *testing.T) {
	for _, c := range []struct{ game, main, copied string }{
		{"lotro", "duel.star", "assumptions.star"},
		{"lotro", "duel.star", "fighter.star"},
		{"lotro", "fellowship.star", "assumptions.star"},
		{"lotro", "fellowship.star", "fighter.star"},
		{"seafight", "duel.star", "side.star"},
	} {
		files := fstest.MapFS{}
		for _, name := range []string{c.main, c.copied} {
			data, err := os.ReadFile(filepath.Join("testdata", "released", c.game, name))
			if err != nil {
				t.Fatal(err)
			}
			loads := strings.NewReplacer(`load("@`, `load("@`, `load("`+c.copied, `load("`+c.copied, `load("`, `load("@`+c.game+"/")
			files[name] = &fstest.MapFile{Data: []byte(loads.Replace(string(data)))}
		}
		m, err := rules.Load(files, c.main, rules.Options{Library: games.FS, Engine: slowEngine})
		if err == nil {
			_, err = run(m, 1, nil)
		}
		if err != nil {
			t.Errorf("%s/%s with its own %s: %v", c.game, c.main, c.copied, err)
		}
	}
}
