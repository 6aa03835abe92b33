package study

import (
	"fmt"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

const cleanStudy = `# Какой меч лучше?
rules: duel.star
set:
  crit: 0.25
  a.weapon: меч
vary:
  сила: {from: 10, to: 30, step: 10}
  hp: [10, 20]
  a.hp: [10, 20]
trials: 5000
`

func encoded(t *testing.T, e encoding.Encoding, source string) string {
	t.Helper()
	saved, err := e.NewEncoder().String(source)
	if err != nil {
		t.Fatal(err)
	}
	return saved
}

func TestStudiesAsPeopleSaveThem(t *testing.T) {
	want := montecarlo.Plan{
		Set: model.Values{"crit": 0.25, "a.weapon": "меч"},
		Vary: []montecarlo.Axis{
			{Name: "сила", Values: []any{int64(10), int64(20), int64(30)}},
			{Name: "hp", Values: []any{int64(10), int64(20)}},
			{Name: "a.hp", Values: []any{int64(10), int64(20)}},
		},
		Trials: 5000, Seed: 1,
	}
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(cleanStudy) }
	for name, source := range map[string]string{
		"clean":           cleanStudy,
		"BOM":             "\ufeff" + cleanStudy,
		"CRLF":            with("\n", "\r\n"),
		"UTF-16LE":        encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), with("\n", "\r\n")),
		"UTF-16BE":        encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), cleanStudy),
		"Windows-1251":    encoded(t, charmap.Windows1251, cleanStudy),
		"no-break spaces": with(" ", "\u00a0"),
		"percent":         with("0.25", "25%"),
		"decimal comma":   with("0.25", "0,25"),
		"thousands":       with("5000", "5 000"),
		"leading zero":    with("[10, 20]", "[010, 020]"),
		"quoted":          with("0.25", `"0.25"`, "меч\n", "'меч'\n"),
		"alias":           with("  hp: [", "  hp: &both [", "a.hp: [10, 20]", "a.hp: *both"),
		"group":           with("a.weapon: меч", "a: {weapon: меч}"),
		"flag forms":      with("{from: 10, to: 30, step: 10}", "10:30:10", "[10, 20]", "10,20"),
		"document marks":  "---\n" + cleanStudy + "...\n",
	} {
		if got, err := planOf(source, Flags{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestYAMLGuessesDoNotApply(t *testing.T) {
	plan, err := planOf(bare+"set: {a.weapon: no, time: 010, hp: 010}", Flags{})
	if want := (model.Values{"a.weapon": "no", "time": "010", "hp": int64(10)}); err != nil || !reflect.DeepEqual(plan.Set, want) {
		t.Errorf("got %#v, %v", plan.Set, err)
	}
}

func TestBadStudiesNameTheirLine(t *testing.T) {
	for source, want := range map[string]string{
		"":                                        "s.yaml: the study is empty",
		"trials: 5":                               "s.yaml: the study names no rules",
		"- rules":                                 "s.yaml:1: a study is",
		bare + "trails: 5":                        `s.yaml:2: unknown key "trails"; did you mean "trials"`,
		bare + "trials: 5\ntrials: 6":             "s.yaml:3: trials: already given on line 2",
		bare + "trials:":                          "s.yaml:2: trials: has no value",
		bare + "seed: -1":                         "s.yaml:2: seed: a seed is",
		bare + "set:\n\thp: 5":                    "s.yaml:3: this line is indented with a tab",
		bare + "set:\n  a.weapon: “katana”":       "s.yaml:3: a.weapon: “katana” has curly quotes",
		bare + "set: {crit: 0,25}":                "s.yaml:2: crit: between braces a comma ends the value; write 0.25",
		bare + "set: {crit=0.25}":                 "write crit: 0.25",
		bare + "set: {hp: [1, 2]}":                "belongs under vary",
		bare + "set:\n  crt: 1":                   `s.yaml:3: unknown parameter "crt"; did you mean "crit"`,
		bare + "set: {mana: 1}":                   `unknown parameter "mana"; the parameters are `,
		bare + "expect:\n  win: {min: 0.3}":       "each item needs a metric",
		bare + "expect:\n  - win > 0.3":           "s.yaml:3: expect: each item needs a metric",
		bare + "set: {hp: 1}\nvary: {hp: [1]}":    "s.yaml:3: hp is already given at s.yaml:2",
		bare + "set: {<<: {hp: 1}}":               "s.yaml:2: <<: merge keys",
		bare + "vary: {hp: []}":                   "s.yaml:2: hp: the list is empty",
		bare + "vary: {hp: {from: 1}}":            "needs both from and to",
		bare + "vary: {hp: {from: 1, too: 2}}":    `did you mean "to"`,
		bare + "vary: {time: {from: 1, to: 2}}":   "has no range",
		bare + "vary: {hp: [0,5, 1,5]}":           "s.yaml:2: 0,5 could be one number or two",
		bare + "vary: {hp: [1, 2}\ntrials: 5":     "s.yaml:2: not valid YAML",
		bare + "precision: {win: 0}":              "s.yaml:2: the margin of win must be above 0",
		bare + "---\n" + bare:                     "s.yaml:2: a second study",
		bare + "vary: {hp: 1:1e5, a.hp: 1:1e5}":   "s.yaml:2: this makes a grid of at least 10,000,000,000 cells",
		bare + "set: &self {a: *self}":            "an alias holds itself",
		bare + strings.Repeat("# note\n", 1e6):    "at most 4 MB",
		bare + "set: " + strings.Repeat("[", 1e6): "s.yaml",

		cleanStudy + "# caf\xe9": "s.yaml: line 11 is in another encoding",
		bare + "\x00\x00":        "s.yaml: this is not a text file",
	} {
		_, err := planOf(source, Flags{})
		wantError(t, source, err, want)
	}
}

func TestAliasesCannotMultiply(t *testing.T) {
	source := bare + "set:\n  k0: &k0 [1, 1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 12; i++ {
		source += fmt.Sprintf("  k%d: &k%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*k%d, ", i-1), 10))
	}
	_, err := planOf(source, Flags{})
	wantError(t, source, err, "s.yaml", "aliases", "limit")
}
