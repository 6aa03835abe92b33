package games_test

import (
	"fmt"
	"math"
	"testing"
)

const seafightVolley = "seafight/volley"

// With the defaults, 190 of 200 balls hit, the elite bonus is 30, and the bonuses cancel the preventions.
const (
	ballsThatHit = 190.0
	plainVolley  = 19950.0
)

type figureCase struct {
	name string
	with set
	want float64
}

// checkVolleys plays each case without critical hits.
func checkVolleys(t *testing.T, metric string, base set, cases []figureCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			play(t, seafightVolley, 2, set{"a.critical_chance": 0}.with(base).with(c.with)).always(t, metric, c.want)
		})
	}
}

func TestSeafightWorkedFigures(t *testing.T) {
	fenghuang := set{"rules.map": "fenghuang", "b.weak_to": "fire"}
	checkVolleys(t, "damage", nil, []figureCase{
		{"plain", nil, 19950},
		{"critical", set{"a.critical_chance": 1}, 25935},
		{"no element", fenghuang, 17955},
		{"right element", fenghuang.with(set{"a.ball": "fire_element"}), 48450},
		{"wrong element", fenghuang.with(set{"a.ball": "water_element"}), 19950},
		{"element on another map", set{"a.ball": "fire_element", "b.weak_to": "fire"}, 19950},
	})
}

func TestSeafightEliteBonus(t *testing.T) {
	checkVolleys(t, "damage", nil, []figureCase{
		{"EAB2", set{"a.elite_bonus": 15}, ballsThatHit * (75 + 35*1.2)},
		{"EAB%", set{"a.elite_percent": 0.5}, ballsThatHit * (75 + 25*1.4)},
		{"EAP", set{"b.elite_prevention": 0.3}, ballsThatHit * (75 + 25)},
		{"not below 0", set{"b.elite_prevention": 2}, ballsThatHit * 75},
		{"nothing to raise", set{"a.cannon": "regenerating", "a.elite_bonus": 0}, ballsThatHit * 75},
		{"cartographer's amulet", set{"b.piece": "cartographers_amulet"}, ballsThatHit * (75 + 25*1.15)},
		{"gold ball", set{"a.ball": "hollow"}, ballsThatHit * 20},
		{"counted as gold", set{"a.ball_grade": "gold"}, ballsThatHit * 75},
		{"counted as elite", set{"a.ball": "hollow", "a.ball_grade": "elite"}, ballsThatHit * 50},
		{"submarine", set{"a.kind": "submarine", "b.elite_prevention": 0.5, "a.ball_grade": "elite"}, ballsThatHit * 90},
		{"mean over cannons", set{"a.bastion_cannons": 50}, ballsThatHit * (75 + ((150*20+50*5)/200.0+5)*1.2)},
		// A quarter are heavy: 30 EAB, -5% hit and 10% critical damage each.
		{"cannons dilute", set{"a.second_cannons": 50, "a.critical_chance": 1}, 200 * 0.9375 * (75 + 27.5*1.2) * 1.325},
	})
}

func TestSeafightDamageBonuses(t *testing.T) {
	byTarget := set{"a.damage_player": 0.1, "a.damage_npc": 0.2, "a.damage_building": 0.3}
	cases := []figureCase{
		{"cannons", set{"a.cannons": 100}, plainVolley / 2},
		{"no cannons", set{"a.cannons": 0}, 0},
		{"AD", set{"a.ball_damage": 5}, ballsThatHit * 110},
		{"D", set{"a.damage": 0.25}, plainVolley * 1.1},
		{"DP", set{"b.damage_prevention": 0.25}, plainVolley * 0.8},
		{"armour", set{"b.armour": 0.4}, plainVolley * 0.7},
		{"not below 0", set{"b.armour": 3}, 0},
		{"player", byTarget, plainVolley * 1.1},
		{"NPC", byTarget.with(set{"b.kind": "npc"}), plainVolley * 1.2},
		{"building", byTarget.with(set{"b.kind": "building"}), plainVolley * 1.3},
		{"armour-piercing at a ship", set{"a.ball": "armour_piercing"}, ballsThatHit * 90},
		{"armour-piercing at a building", set{"a.ball": "armour_piercing", "b.kind": "building"}, ballsThatHit * 90 * 1.5},
		{"negative crit", set{"a.critical_chance": 1, "b.critical_prevention": 0.7}, plainVolley * 0.8},
		{"relic without powder", set{"a.piece": "lost_fleet_relic"}, plainVolley},
		{"aventurine without armour", set{"b.piece": "aventurine"}, plainVolley},
	}
	for _, powder := range []string{"black", "dragon", "cobalt"} {
		cases = append(cases, figureCase{powder, set{"a.piece": "lost_fleet_relic", "a.powder": powder, "a.powder_hit": 0}, plainVolley * 1.03})
	}
	for _, item := range []string{"agwe", "super"} {
		cases = append(cases, figureCase{item, set{"b.piece": "aventurine", "b.armour_item": item, "b." + item + "_armour": 0}, plainVolley * 0.97})
	}
	checkVolleys(t, "damage", nil, cases)
}

func TestSeafightItemsHaveEffectsOfTheirOwn(t *testing.T) {
	const powdered = 200 * 0.98 * 105
	checkVolleys(t, "damage", nil, []figureCase{
		{"black powder", set{"a.powder": "black"}, powdered},
		{"critical with black powder", set{"a.powder": "black", "a.critical_chance": 1}, powdered * 1.4},
		{"critical with dragon powder", set{"a.powder": "dragon", "a.critical_chance": 1}, powdered * 1.4},
		{"cobalt powder adds no critical damage", set{"a.powder": "cobalt", "a.critical_chance": 1}, powdered * 1.3},
		{"Agwe's armour", set{"b.armour_item": "agwe"}, plainVolley * 0.95},
		{"super armour", set{"b.armour_item": "super"}, plainVolley * 0.9},
	})
}

func TestSeafightTorpedoesAreForSubmarines(t *testing.T) {
	const torpedoes = ballsThatHit * 90
	r := play(t, seafightVolley, 8, set{"a.kind": "submarine", "a.ball": "skull", "a.effect_chance": 1, "a.critical_chance": 0})
	r.always(t, "damage", torpedoes)
	r.always(t, "effect", 0)
	checkShelling(t, set{"b.kind": "submarine", "b.ball": "skull", "rules.breach_damage": 0, "time_limit": 6}, []figureCase{
		{"in the hold", nil, 2 * torpedoes},
		{"in reserve", set{"b.stock": 200}, 2 * torpedoes},
	})
	play(t, seafightVolley, 8, set{"rules.any_ball": true, "a.kind": "submarine", "a.ball": "skull", "a.effect_chance": 1}).always(t, "effect", 1)
	play(t, seafightDuel, 1, set{"rules.any_ball": true, "a.ball": "torpedo", "a.reserve_ball": "torpedo"})
	refuses(t, seafightVolley, set{"a.ball": "torpedo"}, "a.ball is torpedo, which only a submarine fires")
	refuses(t, seafightDuel, set{"b.ball": "torpedo", "b.kind": "npc"}, "b.ball is torpedo")
	refuses(t, seafightDuel, set{"a.reserve_ball": "torpedo"}, "a.reserve_ball is torpedo")
}

func TestSeafightHitChance(t *testing.T) {
	const allHit = 200 * 105.0
	checkVolleys(t, "damage", nil, []figureCase{
		{"never above 1", set{"a.hit": 1.5}, allHit},
		{"excess offsets dodge", set{"a.hit": 1.5, "b.dodge": 0.6}, allHit * 0.9},
		{"never below 0", set{"b.dodge": 2}, 0},
		{"NPC hit at a player", set{"a.hit_npc": 0.03}, allHit * 0.95},
		{"NPC hit at an NPC", set{"a.hit_npc": 0.03, "b.kind": "npc"}, allHit * 0.98},
		{"NPC dodge of a player", set{"b.dodge_npc": 0.05}, allHit * 0.95},
		{"NPC dodge of an NPC", set{"b.dodge_npc": 0.05, "a.kind": "npc"}, allHit * 0.9},
	})
}

func TestSeafightExactMeans(t *testing.T) {
	r := play(t, seafightVolley, exactTrials, nil)
	r.near(t, "damage", 0.9*19950+0.1*25935)
	r.near(t, "crit", 0.1)
	r.spans(t, "damage", 19950, 25935) // one roll for the whole volley

	rolled := play(t, seafightVolley, exactTrials, set{"rules.roll_each_ball": true, "a.critical_chance": 0})
	rolled.near(t, "damage", plainVolley)
	values, variance := rolled.values(t, "damage"), 0.0
	for _, v := range values {
		variance += (v - plainVolley) * (v - plainVolley) / float64(len(values))
	}
	if want := 105 * 105 * 200 * 0.95 * 0.05; math.Abs(variance/want-1) > 0.02 {
		t.Errorf("variance = %v, want the binomial's %v", variance, want)
	}
}

func TestSeafightVoodooBalls(t *testing.T) {
	const plenty = 1000000
	for _, c := range []struct {
		ball         string
		points       int
		with         set
		hull, voodoo float64 // for each ball
	}{
		{"voodoo", plenty, nil, 0, 125},
		{"voodoo", 0, nil, 75, 0},
		{"voodoo", 190, nil, 0, 1}, // the rest is lost
		{"super_voodoo", plenty, nil, 50, 75},
		{"super_voodoo", 0, nil, 125, 0},
		{"lifesteal", plenty, nil, 0, 120},
		{"lifesteal", 0, nil, 60, 0},
		{"explosive", plenty, nil, 0, 75},
		{"explosive", plenty, set{"rules.voodoo_shields": false}, 75, 0},
		{"voodoo", plenty, set{"rules.voodoo_shields": false}, 0, 125},
		{"voodoo", 0, set{"b.voodoo_share": 0.0038}, 0, 10},
		{"voodoo", plenty, set{"a.piece": "voodoo_amplifier"}, 0, 75 + 50*1.25},
		{"voodoo", 0, set{"a.piece": "voodoo_amplifier"}, 75, 0},
		{"voodoo", plenty, set{"a.cannon": "voodoo_5"}, 0, 75 + 50*1.2},
		{"voodoo", plenty, set{"a.cannon": "voodoo_4"}, 0, 125},
		{"voodoo", plenty, set{"a.piece": "unbridled_powers"}, 0, 125},
		{"voodoo", plenty, set{"a.damage": 0.35}, 0, 125 * 1.2},
		{"voodoo", plenty, set{"b.armour": 0.6}, 0, 125 * 0.5},
		{"super_voodoo", plenty, set{"b.armour": 0.6}, 50 * 0.5, 75 * 0.5},
		{"super_voodoo", plenty, set{"a.piece": "unbridled_powers"}, 50, 75 * 1.2},
		{"super_voodoo", 0, set{"a.piece": "voodoo_underworld"}, 50 + 75*1.1, 0},
		{"super_voodoo", plenty, set{"a.piece": "voodoo_amplifier"}, 50, 75},
		{"super_voodoo", plenty, set{"a.piece": "voodoo_amplifier", "rules.super_voodoo_occult": true}, 50, 75 * 1.25},
		{"super_voodoo", 0, set{"a.piece": "voodoo_amplifier", "rules.super_voodoo_occult": true}, 125, 0},
		{"super_voodoo", plenty, set{"a.ball_grade": "elite"}, 50 + 30, 75},
		{"lifesteal", plenty, set{"a.piece": "lifesteal_ritual"}, 0, 120},
		{"voodoo_blast", plenty, set{"a.effect_chance": 1, "rules.voodoo_shields": false}, 75, 50},
		{"voodoo_blast", 0, set{"a.effect_chance": 1}, 75, 0},
	} {
		t.Run(fmt.Sprint(c.ball, c.points, c.with), func(t *testing.T) {
			s := set{"a.critical_chance": 0, "a.ball_grade": "gold", "a.ball": c.ball, "b.voodoo_points": c.points}
			r := play(t, seafightVolley, 2, s.with(c.with))
			r.always(t, "damage", ballsThatHit*c.hull)
			r.always(t, "voodoo_damage", ballsThatHit*c.voodoo)
		})
	}
}

func TestSeafightLifesteal(t *testing.T) {
	const restored = ballsThatHit * 150 * 0.2
	checkVolleys(t, "restored", set{"a.ball": "lifesteal", "b.voodoo_points": 1000000}, []figureCase{
		{"plain", nil, restored},
		{"share", set{"rules.lifesteal_share": 0.4}, restored * 2},
		{"ritual", set{"a.piece": "lifesteal_ritual"}, restored * 1.3},
		{"a penalty", set{"a.lifesteal": -0.5}, restored / 2},
		{"not below 0", set{"a.lifesteal": -2}, 0},
		{"soul theft", set{"a.piece": "soul_theft"}, restored * 1.2},
		{"dragon totem", set{"a.piece": "dragon_totem"}, restored * 1.1},
		{"no voodoo points", set{"b.voodoo_points": 0}, 0},
	})
}

func TestSeafightEffectChances(t *testing.T) {
	sea.holds(t, facts{
		`[chance_of(p, ball) for ball in ["voodoo_blast", "heartbreaker", "ice", "burning_ice", "skull"]]`: list{0.1, 0.01, 0.1, 0.05, 0.15},
		`chance_of(p, "ice", a = "illusion_amplifier")`:                                                    0.13,
		`chance_of(p, "ice", b = "shadow_magic")`:                                                          0.07,
		`chance_of(p, "explosive", a = "illusion_amplifier")`:                                              0,
	})
	play(t, seafightVolley, exactTrials, set{"a.ball": "skull"}).near(t, "effect", 0.15)
	play(t, seafightVolley, 8, set{"a.ball": "skull", "a.effect_chance": 1, "a.hit": 0}).always(t, "effect", 0)
	play(t, seafightVolley, 8, set{"a.ball": "skull", "a.effect_chance": 1, "a.cannons": 1}).always(t, "effect", 1)
}

func TestSeafightDamageOverTime(t *testing.T) {
	const fourTicks = 4 * ballsThatHit
	both := set{"a.burn_percent": 1, "b.burn_reduction": 1}
	checkVolleys(t, "burn", set{"a.ball": "burning"}, []figureCase{
		{"plain", nil, fourTicks * 6},
		{"all terms", set{"a.burn_bonus": 2, "a.burn_percent": 0.25, "b.burn_reduction": 0.4}, fourTicks * 8 * 1.25 * 0.6},
		{"event", set{"rules.burn_event": true}, fourTicks * 9},
		{"full reduction", both, 0},
		{"not below 0", set{"b.burn_reduction": 1.5}, 0},
		{"additive reading", both.with(set{"rules.burn_formula": "add"}), fourTicks * 6},
		{"additive and reduced", set{"rules.burn_formula": "add", "a.burn_percent": 0.25, "b.burn_reduction": 0.75}, fourTicks * 3},
		{"a penalty", set{"a.burn_percent": -0.5}, fourTicks * 3},
		{"no element", set{"rules.map": "fenghuang"}, fourTicks * 6 * 0.9},
		{"right element", set{"rules.map": "fenghuang", "a.ball": "burning_element", "b.weak_to": "fire"}, fourTicks * 18},
		{"ruinous fire is for flares", set{"a.ruinous_fire": 4}, fourTicks * 6},
		{"ruinous fire 1", set{"a.ball": "flare", "a.ruinous_fire": 1}, fourTicks * 2},
		{"ruinous fire 3", set{"a.ball": "flare", "a.ruinous_fire": 3}, fourTicks * 6},
		{"ruinous fire 4", set{"a.ball": "flare", "a.ruinous_fire": 4}, 5 * ballsThatHit * 6},
	})
	if play(t, seafightVolley, 2, set{"a.ball": "flare", "a.burn_bonus": 5}).has("burn") {
		t.Error("a flare burns without ruinous fire")
	}
}

func TestSeafightRegeneratingBalls(t *testing.T) {
	checkVolleys(t, "healed", set{"a.cannon": "regenerating", "a.ball": "regenerating_1"}, []figureCase{
		{"level 1", nil, 250000 * 200 * 0.0003},
		{"level 2", set{"a.ball": "regenerating_2"}, 250000 * 200 * 0.0005},
		{"a tower", set{"b.kind": "building", "b.missing": 0.1}, 50000 * 200 * 0.0003},
		{"unhurt", set{"b.missing": 0}, 0},
	})
	r := play(t, seafightVolley, 2, set{"a.cannon": "regenerating", "a.ball": "regenerating_1", "a.critical_chance": 1})
	for _, metric := range []string{"damage", "voodoo_damage", "crit", "effect"} {
		r.always(t, metric, 0)
	}
}

func TestSeafightEquipmentCombines(t *testing.T) {
	sea.holds(t, facts{
		`mount("damage_prevention", hull_plating_1 = 5)`:                       0.02,
		`mount("hit_points", hull_plating_1 = 5, hull_plating_2 = 1)`:          14000,
		`mount("damage_prevention", hull_plating_1 = 3, hull_plating_2 = 1)`:   0.025,
		`mount("damage_prevention", hull_plating_2 = 1, reinforced_frame = 3)`: 0.01,
		`mount("damage", kerosene_lamp = 1, battle_wheel = 1, ruby = 1)`:       0.05,
		`mount("damage", ruby = 0)`:                                            0,
	})
	checkVolleys(t, "damage", nil, []figureCase{
		// 8 of 10 extensions are lamps; a ruby, an amber and an apatite add their own.
		{"raider", set{"a.build": "raider"}, ballsThatHit * (75 + 28*1.2) * (1 + 0.032 + 0.03 + 0.03)},
		{"one piece unless more are asked for", set{"a.piece": "apatite"}, ballsThatHit * (75 + 28*1.2)},
		{"diluted fortress", set{"b.build": "fortress", "b.piece": "reinforced_frame", "b.pieces": 14}, ballsThatHit * (75 + 25*1.15) * 0.99},
	})
}

func TestSeafightRefusesNonsense(t *testing.T) {
	refuses(t, seafightVolley, set{"a.ball": "regenerating_1"}, "regenerating_1, which only regenerating cannons fire")
	refuses(t, seafightVolley, set{"a.ball": "regenerating_2", "a.cannon": "regenerating", "a.second_cannons": 1}, "regenerating_2")
	refuses(t, seafightDuel, set{"a.ball": "regenerating_1"}, "regenerating_1")
	refuses(t, seafightVolley, set{"a.bastion_cannons": 150, "a.overlord_cannons": 51}, "come to 201, but a.cannons is 200")
	refuses(t, seafightVolley, set{"a.cannons": 10.5}, "whole number")
	refuses(t, seafightDuel, set{"b.stock": 0.5}, "b.stock must be a whole number")
	sea.fails(t, `read_ball("odd", changed(BALL_ROWS["ice"], effect = "melt"))`, `ball "odd" has the unknown effect "melt"`)
	sea.fails(t, `read_ball("odd", changed(BALL_ROWS["ice"], damage = -1))`, `ball "odd" has a negative damage`)
	sea.fails(t, `read_ball("odd", changed(BALL_ROWS["ice"], damage = "lots"))`, `ball "odd" has "lots" under damage`)
	sea.fails(t, `mount("damage", ruby = -1)`, "cannot mount -1 pieces")
	sea.fails(t, `piece("odd", "", {"damge": 1})`, `unknown bonus "damge"`)
	sea.fails(t, `read_builds({"rubi": state(piece = "rubi", mine = 1)}, PIECES)`, `unknown piece "rubi"`)
}
