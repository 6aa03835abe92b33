package study

import (
	"reflect"
	"testing"

	"github.com/swingset/swingset/model"
	"github.com/swingset/swingset/montecarlo"
)

var testParams = []model.Param{
	{Name: "hp", Default: int64(500)},
	{Name: "crit", Default: 0.25, Min: new(0.0), Max: new(1.0)},
	{Name: "shield", Default: false},
	{Name: "time", Default: "12:00"},
	{Name: "сила", Default: int64(10)},
	{Name: "a.hp", Default: int64(100)},
	{Name: "a.weapon", Default: "katana", Choices: []any{"katana", "halberd", "меч", "no"}},
}

func planOf(source string, flags Flags) (montecarlo.Plan, error) {
	s, err := parse("s.yaml", []byte(source))
	if err == nil {
		err = s.Override(flags)
	}
	if err != nil {
		return montecarlo.Plan{}, err
	}
	return s.Plan(testParams, nil)
}

const bare = "rules: duel.star\n"

func TestSetTakesTheKindOfTheDefault(t *testing.T) {
	for arg, want := range map[string]model.Values{
		"hp=600": {"hp": int64(600)}, "hp=6e2": {"hp": int64(600)}, "hp=600.0": {"hp": int64(600)}, "hp=2.5": {"hp": 2.5},
		"hp=9007199254740993": {"hp": int64(9007199254740993)},
		"crit=1":              {"crit": 1.0}, "crit=25%": {"crit": 0.25}, "crit=0,25": {"crit": 0.25},
		"shield=Yes": {"shield": true}, "time=10": {"time": "10"}, "time=a=b": {"time": "a=b"},
		"сила=7": {"сила": int64(7)}, "a.weapon = меч": {"a.weapon": "меч"},
	} {
		if plan, err := planOf(bare, Flags{Set: []string{arg}}); err != nil || !reflect.DeepEqual(plan.Set, want) {
			t.Errorf("--set %s gives %#v, %v; want %#v", arg, plan.Set, err, want)
		}
	}
}

func TestBadSet(t *testing.T) {
	for arg, want := range map[string]string{
		"hp": "NAME=VALUE", "=1": "NAME=VALUE", "hp=": "missing", "hp=lots": "not a number", "hp=1,200": "two ways",
		"hp=1:5": "use vary", "hp=1,2,3": "use vary", "crt=1": `did you mean "crit"`, "crit=25": "at most 1",
		"shield=2": "neither true nor false", "a=1": "group", "a.weapon=katna": `did you mean "katana"`,
	} {
		_, err := planOf(bare, Flags{Set: []string{arg}})
		wantError(t, arg, err, "--set "+arg, want)
	}
}

func TestVary(t *testing.T) {
	for arg, want := range map[string][]any{
		"hp=1:3":            {int64(1), int64(2), int64(3)},
		"hp=0:10:4":         {int64(0), int64(4), int64(8)},
		"hp=3:1:-1":         {int64(3), int64(2), int64(1)},
		"hp=1:2:0.5":        {int64(1), 1.5, int64(2)},
		"hp=100,200":        {int64(100), int64(200)},
		"hp=5, 7":           {int64(5), int64(7)},
		"crit=0:0.3:0.1":    {0.0, 0.1, 0.2, 0.3},
		"crit=0:0,3:0,1":    {0.0, 0.1, 0.2, 0.3},
		"crit=5%:15%:5%":    {0.05, 0.1, 0.15},
		"crit=0,1":          {0.0, 1.0},
		"shield=true,false": {true, false},
		"time=10:12":        {"10:12"},
	} {
		plan, err := planOf(bare, Flags{Vary: []string{arg}})
		if err != nil || !reflect.DeepEqual(plan.Vary[0].Values, want) {
			t.Errorf("--vary %s gives %#v, %v; want %#v", arg, plan.Vary, err, want)
		}
	}
}

func TestBadVary(t *testing.T) {
	for arg, want := range map[string]string{
		"hp=": "missing", "hp=1,,2": "missing", "hp=1,1": "twice", "hp=1:5:0": "cannot be 0", "hp=5:1": "never",
		"hp=1:2:3:4": "LO:HI", "hp=1..5": "LO:HI", "hp=1-5": "LO:HI", "hp=0:1e10": "larger step", "crit=0:2": "at most 1",
		"crit=0,25": "with a point", "crit=0,1,0,2": "with a point", "hp=0,5, 1,5": "one number or two",
		"hp=500,1,000": "one number or two", "crit=0,1;0,2": "with a point",
	} {
		_, err := planOf(bare, Flags{Vary: []string{arg}})
		wantError(t, arg, err, "--vary "+arg, want)
	}
	_, err := planOf(bare, Flags{Vary: []string{"hp=1:1e5", "a.hp=1:1e5"}})
	wantError(t, "10^10 cells", err, "--vary a.hp", "10,000,000,000 cells", "limit")
	_, err = planOf(bare, Flags{Set: []string{"hp=1"}, Vary: []string{"hp=1:3"}})
	wantError(t, "set and varied", err, "already given by --set hp=1")
}

func TestFlagsReplaceEntriesInPlace(t *testing.T) {
	const source = bare + `
set: {crit: 0.5, shield: yes}
vary: {hp: [1, 2], a.hp: [3, 4], сила: [5, 6]}
precision: {win: 0.01, rounds: 2}
trials: 10
seed: 3`
	got, err := planOf(source, Flags{
		Set: []string{"a.hp=9"}, Vary: []string{"crit=0,1", "hp=7,8"},
		Precision: []string{"win=2%", "outcome=draw=0.1"}, Trials: "1e3", Seed: "0", MaxSteps: "50",
	})
	want := montecarlo.Plan{
		Set: model.Values{"shield": true, "a.hp": int64(9)},
		Vary: []montecarlo.Axis{
			{Name: "hp", Values: []any{int64(7), int64(8)}},
			{Name: "сила", Values: []any{int64(5), int64(6)}},
			{Name: "crit", Values: []any{0.0, 1.0}},
		},
		Precision: map[string]float64{"win": 0.02, "rounds": 2, "outcome=draw": 0.1},
		Trials:    1000, Seed: 0, MaxSteps: 50,
	}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v\nwant %+v", got, err, want)
	}
}

func TestANameAloneVariesOverAllItsChoices(t *testing.T) {
	want := []montecarlo.Axis{{Name: "a.weapon", Values: []any{"katana", "halberd", "меч", "no"}}, {Name: "shield", Values: []any{false, true}}}
	for source, flags := range map[string]Flags{
		bare:                                     {Vary: []string{"a.weapon", "shield"}},
		bare + "vary: [a.weapon, shield]":        {},
		bare + "vary:\n a:\n  weapon:\n shield:": {},
		bare + "vary:\n- a.weapon\n- shield: [no, yes]": {},
	} {
		if plan, err := planOf(source, flags); err != nil || !reflect.DeepEqual(plan.Vary, want) {
			t.Errorf("%q gives %v, %v", source, plan.Vary, err)
		}
	}
	for name, want := range map[string]string{"hp": "hp=LO:HI[:STEP]", "crit": "crit=0:1[:STEP]", "time": "list no choices", "sheld": `did you mean "shield"`} {
		_, err := planOf(bare, Flags{Vary: []string{name}})
		wantError(t, name, err, "--vary "+name, want)
	}
}
