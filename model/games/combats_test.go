package games_test

import (
	"fmt"
	"math"
	"testing"
)

// combatsPlain makes every blow a plain hit for 100: no stats, block or absolute chances.
var combatsPlain = set{
	"a.strength": 0, "a.agility": 0, "a.intuition": 0, "a.weapon_min": 100, "a.weapon_max": 100,
	"b.agility": 0, "b.intuition": 0, "b.guard": "none", "rules.defence_per_endurance": 0,
	"rules.absolute.dodge": 0, "rules.absolute.parry": 0, "rules.absolute.shield_block": 0,
}

// combatsCrit makes every blow a crit, and combatsSpell makes it a fire spell of 100.
var (
	combatsCrit  = set{"a.crit": 250, "rules.curve_cap": 1}
	combatsSpell = set{"a.spell": "fire", "a.spell_damage": 100}
)

func combatsStrike(t *testing.T, trials int, s set) results {
	t.Helper()
	return play(t, "combats/strike", trials, combatsPlain.with(s))
}

type combatsCase struct {
	set  set
	want float64
}

// combatsDamage checks the damage of the attacks that land.
func combatsDamage(t *testing.T, base set, cases []combatsCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(fmt.Sprint(c.set), func(t *testing.T) {
			r := combatsStrike(t, 8, base.with(c.set))
			if r.mean(t, "outcome=missed") > 0 {
				r.spans(t, "damage", 0, c.want)
			} else {
				r.always(t, "damage", c.want)
			}
		})
	}
}

func TestCombatsDamage(t *testing.T) {
	stats := set{"a.strength": 100, "a.agility": 10, "a.intuition": 1, "b.anticrit": 6}
	combatsDamage(t, stats, []combatsCase{
		{set{"a.damage_type": "piercing"}, 100 + 50 + 4},
		{set{"a.damage_type": "chopping"}, 100 + 50 + 2 + 0.3},
		{set{"a.damage_type": "crushing"}, 100 + 80},
		{set{"a.damage_type": "cutting"}, 100 + 50 + 0.4},
	})
	combatsDamage(t, set{"a.weapon_min": 50, "a.weapon_max": 50}, []combatsCase{
		{set{"a.power": 0.2}, 60},
		{set{"a.power": 0.2, "a.weakened": true}, 25},
		{combatsCrit, 100},
		{combatsCrit.with(set{"a.crit_power": 50}), 125},
		// ((50 + 10) × 1.5 × 2 − 30) × 50%
		{combatsCrit.with(set{"a.strength": 20, "a.power": 0.5, "b.armour.jewellery": 30, "b.defence.general": 250}), 75},
		{combatsSpell.with(set{"a.power": 0.2}), 120},
		{combatsSpell.with(set{"a.power": 0.2, "a.intellect": 40, "rules.damage_per_intellect": 0.5}), 144},
	})
	combatsStrike(t, 500, set{"a.weapon_min": 90}).spans(t, "damage", 90, 100)
}

func TestCombatsArmour(t *testing.T) {
	r := combatsStrike(t, 2000, set{"b.armour.jewellery": 5, "b.armour_die.jewellery": 10})
	r.spans(t, "damage", 100-15, 100-6)
	r.near(t, "damage", 100-10.5)
	combatsStrike(t, 500, set{"a.aim": "legs", "b.armour_die.legs": 4, "b.armour_die.jewellery": 6}).spans(t, "damage", 90, 99)

	for _, zone := range []string{"head", "chest", "belly", "waist", "legs"} {
		combatsStrike(t, 1000, set{"b.armour." + zone: 10}).near(t, "damage", 100-10.0/5)
	}

	combatsDamage(t, set{"a.aim": "head", "b.shield_block": 0}, []combatsCase{
		{set{"b.armour.head": 10}, 90},
		{set{"b.armour.chest": 10}, 100},
		{set{"b.armour.head": 10, "b.armour.jewellery": 5, "b.armour.shield": 20}, 85},
		{set{"b.armour.head": 10, "b.armour.jewellery": 5, "b.armour.shield": 20, "b.shield": true}, 65},
		{set{"b.armour.head": 150}, 0},
		{combatsSpell.with(set{"b.armour.jewellery": 50}), 100},
	})
}

func TestCombatsDefence(t *testing.T) {
	left := func(points float64) float64 { return 100 * math.Pow(0.5, points/250) }
	combatsDamage(t, set{"a.aim": "head"}, []combatsCase{
		{set{"b.defence.general": 250}, 50},
		{set{"b.defence.general": 500}, 25},
		{set{"b.defence.general": 750}, 12.5},
		{set{"b.defence.general": 100, "b.defence.effects": 50, "b.defence.chopping": 60, "b.defence.head": 40}, 50},
		{set{"b.defence.piercing": 250, "b.defence.legs": 250, "b.magic_defence.general": 250}, 100},
		{set{"b.endurance": 100, "rules.defence_per_endurance": 1.5, "b.defence.general": 100}, 50},
		{set{"b.defence.general": 500, "a.level": 7}, 25},
		{set{"b.defence.general": 600, "a.level": 9}, 25},
		{set{"b.defence.general": 999}, left(999)},
		{set{"b.defence.general": 1001}, 6.25},
		{set{"b.defence.general": 2000, "a.level": 9}, left(1000 / 1.2)}, // the cap comes first
		{set{"b.defence.general": 2000, "b.level": 7}, left(900)},
		{set{"b.defence.general": 2000, "b.level": 0}, left(200)},
		{set{"b.defence.general": 2000, "b.level": 3, "rules.cap_share.level_3": 0.25}, 50},
	})
	const defence snippet = `load("@combats/defence.star", "absorbed_share")`
	defence.within(t, "absorbed_share(500, 10)", 0.6181, 0.00005)

	combatsDamage(t, combatsSpell, []combatsCase{
		{set{"b.magic_defence.general": 100, "b.magic_defence.effects": 50, "b.magic_defence.fire": 100}, 50},
		{set{"b.magic_defence.water": 250, "b.defence.general": 250}, 100},
		{set{"b.endurance": 100, "rules.defence_per_endurance": 2.5}, 50},
		{set{"b.magic_defence.general": 300, "a.level": 9}, 50},
		{set{"b.magic_defence.general": 799}, left(799)},
		{set{"b.magic_defence.general": 801}, left(800)},
		{set{"b.magic_defence.general": 801, "b.level": 3}, left(400)},
	})
	for _, school := range []string{"dark", "light", "grey"} {
		combatsDamage(t, combatsSpell, []combatsCase{{set{"a.spell": school, "b.magic_defence.general": 250}, 50}})
		refuses(t, "combats/strike", set{"b.magic_defence." + school: 1}, school)
	}
}

func TestCombatsRefusals(t *testing.T) {
	for _, name := range []string{"combats/strike", "combats/duel"} {
		refuses(t, name, set{"a.weapon_min": 21}, "a.weapon_min is 21")
		refuses(t, name, set{"a.weapon_max": 20.5}, "a.weapon_max must be a whole number")
		refuses(t, name, set{"b.level": 7.5}, "b.level must be a whole number")
		refuses(t, name, set{"b.armour_die.head": 2.5}, "b.armour_die.head must be a whole number")
		refuses(t, name, set{"b.endurance": 0}, "b.endurance")
		refuses(t, name, set{"a.aim": "foot"}, "a.aim")
	}
	refuses(t, "combats/duel", set{"a.doom_every": 1.5}, "a.doom_every")
	refuses(t, "combats/duel", set{"max_rounds": 1.5}, "max_rounds")
}
