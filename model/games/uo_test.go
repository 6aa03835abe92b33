package games_test

import (
	"fmt"
	"testing"
)

// uo has f(p, …), a default fighter with some fields changed, and raw(p, …),
// one whose steps all leave a roll as it is.
const uo snippet = `
load("@uo/armour.star", "layer_defence", "pick_layer")
load("@uo/blow.star", "hit_percent", "swing_time")
load("@uo/damage.star", "weapon_damage")
load("@uo/fighter.star", "FIGHTER", "SHARD")
load("@uo/items.star", "ARMOURS", "GRADES", "MATERIALS", "SHIELDS", "WEAPONS")
load("@uo/shield.star", "shield_absorbs")
params = {"f": FIGHTER, "shard": SHARD}
def f(p, **fields):
    return state(**(dict(p.f.items()) | fields))
def raw(p, **fields):
    return f(p, **(dict(tactics = 500, str = 0, anatomy = 0) | fields))
`

// Each case adds one step to the one before, so it gives the damage after that step.
func TestUODamageAfterEachStep(t *testing.T) {
	type step struct {
		fields string
		want   float64
	}
	for roll, steps := range map[int][]step{
		19: {
			{`weapon = "halberd"`, 19}, {"weapon_durability = 50", 19}, {"tactics = 1000", 28}, {"str = 100", 33},
			{"anatomy = 1000", 39}, {"swordsmanship = 1000", 39}, {`weapon_material = "valorite"`, 54},
		},
		17: {
			{"fencing = 0", 17}, {"weapon_durability = 45, weapon_max_durability = 60", 12}, {"tactics = 853", 16},
			{"str = 87", 18}, {"anatomy = 612", 20}, {"swordsmanship = 777, archery = 777", 17},
			{"weapon_magic = 518", 37}, {`weapon = "bow"`, 24},
		},
	} {
		fields := ""
		for _, s := range steps {
			fields += ", " + s.fields
			uo.is(t, fmt.Sprintf("weapon_damage(%d, raw(p%s))", roll, fields), s.want)
		}
	}
}

func TestUOWeaponDamage(t *testing.T) {
	for _, c := range []struct {
		fields   string
		distance int
		want     float64 // from a roll of 1000
	}{
		{"tactics = 853", 1, 1353},
		{"str = 87", 1, 1174},
		{"anatomy = 612", 1, 1122},
		{"anatomy = 1000", 1, 1200},
		{"swordsmanship = 779", 1, 885}, // 77.9 counts as 77
		{`weapon = "mace", mace_fighting = 0`, 1, 500},
		{`weapon = "kryss", fencing = 500`, 1, 750},
		{`weapon_grade = "force"`, 1, 1015},
		{`weapon_grade = "force", weapon_material = "gold"`, 1, 1005},
		{`weapon_grade = "force", weapon_material = "rose"`, 1, 1015},
		{`weapon_magic = 700, weapon_material = "gold"`, 1, 1005},
		{"weapon_magic = 69", 1, 1002},
		{"weapon_magic = 70", 1, 1005},
		{`weapon = "bow"`, 1, 666},
		{`weapon = "bow"`, 2, 1000},
		{`weapon = "bow", archer_ring = True`, 1, 1000},
		// Skill 840 is magic 560, which adds 22; 839 is 559, which adds 20.
		{`weapon = "dragon_claw", swordsmanship = 840`, 1, 920 + 22},
		{`weapon = "dragon_claw", swordsmanship = 839`, 1, 915 + 20},
		{`weapon = "dragon_claw", swordsmanship = 1`, 1, 500},
		{`weapon = "platinum_broadsword", swordsmanship = 840`, 1, 920 + 22},
		{`weapon = "titan_fist", mace_fighting = 840`, 1, 920 + 22},
		{`weapon = "chrome_lance", fencing = 840, weapon_grade = "ruin"`, 1, 920 + 22},
		{`weapon = "chrome_lance", weapon_material = "gold"`, 1, 1005},
	} {
		uo.is(t, fmt.Sprintf("weapon_damage(1000, raw(p, %s), %d)", c.fields, c.distance), c.want)
	}
	// A fraction kept from tactics or anatomy would make these 18.
	uo.is(t, "weapon_damage(7, raw(p, tactics = 1000, str = 300, swordsmanship = 1200))", 17)
	uo.is(t, "weapon_damage(14, raw(p, anatomy = 1000, swordsmanship = 1200))", 17)
}

func TestUOArmour(t *testing.T) {
	for fields, want := range map[string]float64{ // on the chest
		"armour_durability = 50":                           12,
		"armour_durability = 45":                           10,
		`armour_durability = 45, armour = "dragon"`:        26,
		`armour_durability = 45, armour = "leather"`:       2, // 3.9 is cut to 3 before wear
		`armour = "titan", str = 97`:                       12 + 16,
		`armour = "chrome", str = 96`:                      12 + 15,
		`armour = "platinum", armour_grade = "ruin"`:       12 + 16,
		`armour = "leather", armour_grade = "might"`:       3 + 10,
		`armour_material = "red_leather"`:                  12 + 5,
		`armour_material = "holy", armour_magic = 2000`:    12 + 15,
		`armour_material = "gold", armour_grade = "power"`: 12 + 5,
		"armour_magic = 139":                               12 + 1,
		"armour_magic = 140":                               12 + 2,
		"spell_effects = 1, potion_effects = 2":            12 + 3,
		`armour = "none", armour_material = "holy"`:        0,
		`armour = "none", quest_bonus = 7`:                 7,
	} {
		uo.is(t, `layer_defence(f(p, `+fields+`), "chest", p.shard)`, want)
	}

	layers := uo.sample(t, `{"layer": pick_layer()}`, 20000)
	for layer, percent := range map[string]float64{
		"head": 10, "neck": 5, "back": 10, "chest": 30, "arms": 10, "hands": 10, "legs": 20, "feet": 5,
	} {
		layers.near(t, "layer="+layer, percent/100)
		uo.is(t, `layer_defence(f(p), "`+layer+`", p.shard)`, 40*percent/100)
	}
}

func TestUOShield(t *testing.T) {
	const heater = `shield_absorbs(f(p, shield = "heater", `
	uo.is(t, heater+`shield_material = "valorite", shield_size = 60, shield_durability = 45, parrying = 800))`, 22)
	for fields, want := range map[string]float64{
		"parrying = 1000":       23,
		"parrying = 0":          11,
		`shield_grade = "ruin"`: 23 + 5 + 9,
		"shield_magic = 69":     23 + 9,
		"shield_magic = 140":    23 + 2 + 9,
		`shield_magic = 1400, shield_material = "gold"`: 23 + 5 + 9,
		`shield_material = "hot"`:                       23,
	} {
		uo.is(t, heater+"shield_size = 100, "+fields+"))", want)
	}

	// Each step truncates: a kept fraction would add 1 to each of these.
	uo.is(t, heater+"shield_size = 99, shield_magic = 69))", 31)
	uo.is(t, heater+"shield_size = 60, parrying = 1200))", 14)
	uo.is(t, heater+"shield_size = 100, parrying = 0, shield_durability = 45))", 9)
	uo.is(t, heater+"shield_size = 100, parrying = 9, shield_magic = 70 * (400 - 23 - 9)))", 200)

	for size, want := range map[int]float64{0: 0, 1: 1.0 / 75, 60: 0.8, 74: 74.0 / 75, 75: 1} {
		play(t, "uo/swing", 20000, set{"b.shield_size": size}).near(t, "parried", want)
	}
	for shield, size := range map[string]float64{"buckler": 35, "metal": 60, "heater": 70, "chaos": 72} {
		play(t, "uo/swing", 20000, set{"b.shield": shield}).near(t, "parried", size/75)
	}
	uo.is(t, heater+"))", 23*70/100)
	for _, s := range []set{{"b.weapon": "halberd"}, {"b.weapon": "bow"}, {"b.shield": "none"}} {
		play(t, "uo/swing", 100, s).always(t, "parried", 0)
	}
}

func TestUOPace(t *testing.T) {
	uo.is(t, "swing_time(f(p), p.shard)", 16) // 150000 / (200 × 46)
	uo.is(t, `swing_time(f(p, weapon = "halberd", dex = 25), p.shard)`, 48)
	uo.is(t, `swing_time(f(p, weapon = "titan_fist"), p.shard)`, 25)
	uo.is(t, `swing_time(f(p, weapon = "dagger", dex = 1000), p.shard)`, 5)
	uo.is(t, "hit_percent(f(p), f(p))", 50)
	uo.is(t, "hit_percent(f(p, swordsmanship = 999), f(p))", 49)
	uo.is(t, "hit_percent(f(p), f(p, swordsmanship = 700))", 62)
	uo.is(t, `hit_percent(f(p, swordsmanship = 0), f(p, weapon = "mace", swordsmanship = 0))`, 16)
	uo.is(t, "hit_percent(f(p), f(p, swordsmanship = 0))", 100)
}

func TestUOTables(t *testing.T) {
	const names = `" ".join([name for name, row in %s.items() if %s])`
	for bonus, want := range map[int]string{
		0:  "plain hot rose",
		5:  "agapite flame gold orion verite titan_leather red_leather",
		10: "dwarf shadow daemon_leather",
		15: "valorite holy silver crystal gray_leather",
		20: "infernal magma blue_leather green_leather yellow_leather gold_leather silver_leather crystal_leather black_leather",
		25: "obsidian mythic",
	} {
		uo.equal(t, fmt.Sprintf(names, "MATERIALS", fmt.Sprint("row.bonus == ", bonus)), want)
	}
	uo.equal(t, fmt.Sprintf(names, "WEAPONS", "row.two_handed"), "double_axe bardiche halberd war_hammer bow crossbow heavy_crossbow")
	for skill, want := range map[string]string{
		"fencing": "dagger 10-11 56, kryss 10-12 53, short_spear 10-13 55, war_fork 12-13 43, spear 13-15 45",
		"swordsmanship": "katana 11-13 46, scimitar 13-15 37, broadsword 14-15 33, longsword 15-16 30, " +
			"viking_sword 15-17 28, double_axe 15-17 33, bardiche 17-18 28, halberd 18-19 25",
		"mace_fighting": "quarterstaff 11-14 48, mace 12-14 40, maul 14-16 32, war_mace 16-17 26, war_hammer 17-18 28",
		"archery":       "bow 16-18 25, crossbow 18-20 24, heavy_crossbow 19-20 22",
	} {
		uo.equal(t, `", ".join(["%s %d-%d %d" % (name, w.min, w.max, w.speed) for name, w in WEAPONS.items()
			if not w.artefact and w.skill == "`+skill+`"])`, want)
	}
	uo.equal(t, "[g.bonus for g in GRADES.values()]", "[0, 5, 10, 15, 20, 25]")
	uo.equal(t, "[a.base for a in ARMOURS.values() if not a.artefact]", "[0, 13, 16, 16, 23, 30, 40]")
	uo.equal(t, "[s.base for s in SHIELDS.values()]", "[0, 7, 8, 9, 10, 16, 18, 23, 30, 32]")
}

func TestUORefusals(t *testing.T) {
	for _, name := range []string{"uo/swing", "uo/duel"} {
		refuses(t, name, set{"a.weapon": "katanna"}, "katana")
		refuses(t, name, set{"a.str": -1}, "a.str")
		refuses(t, name, set{"a.weapon_durability": 51}, "a.weapon_durability is 51")
		refuses(t, name, set{"b.armour_durability": 51}, "b.armour_durability is 51")
		refuses(t, name, set{"b.shield_grade": "ruin", "b.shield_magic": 70}, "b.shield_grade and b.shield_magic")
		refuses(t, name, set{"shard.artefact.min": 18}, "shard.artefact.min")
		refuses(t, name, set{"shard.artefact.min": 15.5}, "must be a whole number")
		refuses(t, name, set{"shard.artefact.max": 17.5}, "must be a whole number")
	}
}
