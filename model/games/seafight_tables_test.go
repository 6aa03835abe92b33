package games_test

import (
	"fmt"
	"testing"
)

// The guide says which bonus each piece gives. The amounts are assumed.
func TestSeafightEveryPiece(t *testing.T) {
	pieces := map[string]string{
		"hull_plating_1":        "damage_prevention=0.02 hit_points=2000.0",
		"hull_plating_2":        "damage_prevention=0.04 hit_points=4000.0",
		"reinforced_frame":      "hit_points=10000.0",
		"kerosene_lamp":         "critical_damage=0.05 damage=0.04",
		"battle_wheel":          "critical_prevention=0.05 dodge=0.03",
		"ruby":                  "damage=0.03",
		"amber":                 "damage_player=0.03",
		"moonstone":             "damage_npc=0.05",
		"jelly_opal":            "damage_building=0.1",
		"apatite":               "elite_bonus=3.0",
		"aventurine":            "aventurine=0.03",
		"emerald":               "burn_reduction=0.1",
		"illusion_amplifier":    "effect_chance=0.03",
		"shadow_magic":          "effect_evasion=0.03",
		"voodoo_amplifier":      "occult=0.25",
		"unbridled_powers":      "piercing=0.2",
		"voodoo_underworld":     "piercing=0.1",
		"lifesteal_ritual":      "lifesteal=0.3",
		"soul_theft":            "lifesteal=0.2",
		"alchemists_laboratory": "burn_percent=0.2",
		"cleaners":              "burn_reduction=0.3",
		"dragon_totem":          "lifesteal=0.1",
		"dalton_frigate":        "zone_prevention=0.1",
		"meteor_hammer":         "zone_damage=0.1",
		"tritons_trident":       "breach_range=5.0",
		"lost_fleet_relic":      "black_powder=0.03",
		"cartographers_amulet":  "elite_prevention=0.05",
		"lieutenants_spyglass":  "hit_npc=0.03",
		"commonwealth_frigate":  "dodge_npc=0.03",
	}
	const mounted = sea + `
def alone(name):
    return " ".join(["%s=%s" % item for item in sorted(combine([(PIECES[name], 1)]).items()) if item[1]])`
	want := facts{
		"len(PIECES)": len(pieces),
		`[name for name in PIECES if PIECES[name].kind == "extension"]`: list{
			"hull_plating_1", "hull_plating_2", "reinforced_frame", "kerosene_lamp", "battle_wheel",
		},
	}
	for name, bonuses := range pieces {
		want[fmt.Sprintf("alone(%q) == %q", name, bonuses)] = true
	}
	mounted.holds(t, want)
}

func TestSeafightEveryBuild(t *testing.T) {
	const builds = sea + `
def bonuses(build, *names):
    ship = fit("a", state(kind = "player", build = build))
    return [getattr(ship, name) for name in names]`
	builds.holds(t, facts{
		// Its extensions are 2 platings of level 2 and 8 lamps.
		`bonuses("raider", "hit_points", "damage_prevention", "damage", "critical_damage", "damage_player", "elite_bonus", "zone_damage", "black_powder")`: list{
			8000, 0.008, 0.032 + 0.03, 0.04, 0.03, 3, 0.1, 0.03,
		},
		// 4 platings of level 1, 4 lamps and 2 wheels.
		`bonuses("voodoo_priest", "hit_points", "damage", "dodge", "effect_chance", "occult", "piercing", "lifesteal")`: list{
			8000, 0.016, 0.006, 0.03, 0.25, 0.2, 0.3 + 0.1,
		},
		// 6 platings of level 2 and 4 frames.
		`bonuses("fortress", "hit_points", "damage_prevention", "aventurine", "burn_reduction", "effect_evasion", "zone_prevention", "elite_prevention")`: list{
			64000, 0.024, 0.03, 0.1, 0.03, 0.1, 0.05,
		},
	})
}

func TestSeafightEveryCannon(t *testing.T) {
	checkVolleys(t, "damage", set{"a.critical_chance": 1}, []figureCase{
		{"heavy", set{"a.cannon": "heavy"}, 200 * 0.9 * (75 + 35*1.2) * 1.4},
		{"precise", set{"a.cannon": "precise", "b.dodge": 0.1}, 200 * 0.98 * (75 + 21*1.3) * 1.3},
		{"voodoo 4", set{"a.cannon": "voodoo_4"}, plainVolley * 1.3},
		{"voodoo 5", set{"a.cannon": "voodoo_5"}, ballsThatHit * (75 + 27*1.2) * 1.3},
		{"regenerating", set{"a.cannon": "regenerating"}, ballsThatHit * (75 + 5*1.2) * 1.3},
	})
}

// On a Fenghuang map, at a target that is weak to water.
func TestSeafightEveryBall(t *testing.T) {
	for _, c := range []struct {
		ball   string
		damage float64 // of one ball, with the elite bonus of 30
		effect string
	}{
		{"hollow", 0.9 * 20, "none"},
		{"explosive", 0.9 * 105, "none"},
		{"armour_piercing", 0.9 * 90, "none"},
		{"flare", 0.9 * 90, "none"},
		{"burning", 0.9 * 85, "none"},
		{"fire_element", 105, "none"},
		{"water_element", 3*75 + 30, "none"},
		{"burning_element", 85, "none"},
		{"voodoo", 0.9 * 105, "none"},
		{"super_voodoo", 0.9 * 155, "none"},
		{"lifesteal", 0.9 * 90, "none"},
		{"voodoo_blast", 0.9 * 105, "blast"},
		{"heartbreaker", 0.9 * 105, "charm"},
		{"ice", 0.9 * 90, "freeze"},
		{"burning_ice", 0.9 * 105, "freeze"},
		{"skull", 0.9 * 105, "brand"},
	} {
		s := set{"a.ball": c.ball, "a.critical_chance": 0, "a.effect_chance": 1, "rules.map": "fenghuang", "b.weak_to": "water"}
		play(t, seafightVolley, 2, s).always(t, "damage", ballsThatHit*c.damage)
		logHas(t, seafightVolley, s, "effect "+c.effect)
	}
	sea.holds(t, facts{
		`[name for name, ball in BALLS.items() if ball.strikes != "either"]`: list{"voodoo", "super_voodoo", "lifesteal"},
		`[name for name, ball in BALLS.items() if not ball.elite]`:           list{"hollow", "torpedo", "regenerating_1", "regenerating_2"},
		`[BALLS[name].strikes for name in ["voodoo", "lifesteal"]]`:          list{"voodoo", "voodoo"},
	})
}

// No listed ball has both an element and an occult or piercing part, but a user's may.
func TestSeafightElementsActOnEveryPartOfABall(t *testing.T) {
	const parts = sea + `
load("@seafight/damage.star", "ball_parts")
load("@seafight/shot.star", "shoot")
def parts(p, element):
    ball = read_ball("mine", changed(BALL_ROWS["voodoo"], element = element, piercing = 10))
    target = fit("b", changed(p.b, weak_to = "fire"))
    return ball_parts(fit("a", p.a), target, ball, 0, changed(p.rules, map = "fenghuang"))
def sapped(p):
    ball = read_ball("mine", changed(BALL_ROWS["voodoo"], piercing = 10))
    return shoot(fit("a", changed(p.a, critical_chance = 0)), fit("b", p.b), ball, 200, 1000000, p.rules).voodoo`
	parts.holds(t, facts{
		`parts(p, "fire")`:  list{3*75 + 30, 3 * 50, 3 * 10},
		`parts(p, "water")`: list{75 + 30, 50, 10},
		`parts(p, "none")`:  list{0.9 * 105, 0.9 * 50, 0.9 * 10},
		`sapped(p)`:         ballsThatHit * (105 + 50 + 10),
	})
}
