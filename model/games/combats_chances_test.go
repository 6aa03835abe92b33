package games_test

import (
	"fmt"
	"testing"
)

const combatsChances snippet = `
load("@combats/chances.star", "crit_chance", "dodge_chance", "miss_chance", "parry_chance", "shield_block_chance")
load("@combats/fighter.star", "DEFENCE", "OFFENCE", "RULES")
params = {"a": OFFENCE, "b": DEFENCE, "rules": RULES}
`

func TestCombatsChances(t *testing.T) {
	shield := set{"b.shield": true}
	noStats := set{"rules.modifier_per_stat": 0}
	ratio := set{"rules.curve": "ratio"}
	for function, cases := range map[string][]combatsCase{
		"crit_chance": {
			{set{"a.crit": 300, "b.anticrit": 100}, 0.8},
			{set{"a.crit": 150, "b.anticrit": 100}, 0.2},
			{set{"a.crit": 100, "b.anticrit": 300}, 0},
			{set{"a.crit": 900, "rules.curve_scale": 3000}, 0.3},
			{set{"a.crit": 900, "rules.curve_cap": 0.6}, 0.6},
			{set{"a.intuition": 30, "b.intuition": 20}, 0.4}, // 180 against 80
			{noStats.with(set{"a.intuition": 100}), 0},
			{noStats.with(set{"a.intuition": 101}), 0.05},
			{ratio.with(set{"a.crit": 300, "b.anticrit": 100}), 1 - 130.0/290},
			{ratio.with(set{"a.crit": 5000}), 0.8},
			{ratio.with(set{"b.anticrit": 100}), 0},
			{set{"a.crit": 50, "a.luck": 100}, 1.0 / 3}, // odds of 1 to 4, doubled
			{set{"a.crit": 50, "a.luck": 100, "b.luck": 100}, 0.2},
			{set{"a.crit": 50, "a.luck": 100, "rules.luck_scale": 50}, 0.5},
		},
		"dodge_chance": {
			{set{"b.dodge": 150, "a.antidodge": 100}, 0.2},
			{set{"b.agility": 30, "a.agility": 20}, 0.4},
			{set{"a.antidodge": 5000, "rules.absolute.dodge": 0.1}, 0.1},
			{set{"b.dodge": 125, "rules.absolute.dodge": 0.5}, 0.75},
			{noStats.with(set{"b.agility": 100}), 0},
			{noStats.with(set{"b.agility": 101}), 0.05},
			{set{"b.dodge": 50, "b.luck": 100}, 1.0 / 3},
		},
		"parry_chance": {
			{set{"b.parry": 150, "a.parry": 100}, 0.2},
			{set{"b.parry": 5000, "a.luck": 500}, 0.5}, // a certain roll stays certain, up to the cap
			{set{"b.parry": 100, "rules.parry_scale": 1000}, 0.1},
			{set{"a.parry": 5000, "rules.absolute.parry": 0.1}, 0.1},
			{set{"b.parry": 5000, "rules.absolute.parry": 0.3}, 0.5},
			{set{"b.parry": 50, "b.luck": 100}, 1.0 / 3},
			{set{"b.parry": 5000, "b.luck": 500}, 0.5},
		},
		"shield_block_chance": {
			{nil, 0},
			{set{"rules.absolute.shield_block": 0.1}, 0.1},
			{shield, 0.15},
			{shield.with(set{"b.shield_block": 1}), 0.4},
			{shield.with(set{"b.shield_block": 0.2, "b.luck": 100}), 1.0 / 3},
		},
		"miss_chance": {
			{nil, 0.06},
			{set{"b.luck": 100}, 12.0 / 106},
		},
	} {
		m := combatsChances.load(t, `{"chance": `+function+`(p.a, p.b, p.rules)}`)
		for _, c := range cases {
			t.Run(fmt.Sprint(function, c.set), func(t *testing.T) {
				mustRun(t, m, 1, combatsPlain.with(c.set)).always(t, "chance", c.want)
			})
		}
	}
}

func TestCombatsBlocks(t *testing.T) {
	for _, c := range []combatsCase{
		{set{"b.guard": "random", "a.aim": "head"}, 0.4},
		{set{"b.guard": "chest"}, 0.4},
		{set{"b.guard": "random", "b.shield": true}, 0.6},
	} {
		combatsStrike(t, 2000, c.set).near(t, "outcome=blocked", c.want)
	}
	// The zones form a ring.
	for zone, want := range map[string][2]float64{"waist": {0, 0}, "legs": {1, 1}, "head": {1, 1}, "chest": {0, 1}, "belly": {0, 0}} {
		s := set{"b.guard": "legs", "a.aim": zone}
		combatsStrike(t, 8, s).always(t, "outcome=blocked", want[0])
		combatsStrike(t, 8, s.with(set{"b.shield": true})).always(t, "outcome=blocked", want[1])
	}
}

func TestCombatsSpellsMakeOneRoll(t *testing.T) {
	r := combatsStrike(t, 5000, combatsGauntlet.with(combatsSpell))
	r.near(t, "outcome=missed", 0.06)
	r.near(t, "outcome=hit", 0.94)
	r.spans(t, "damage", 0, 100)
}
