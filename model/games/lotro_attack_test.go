package games_test

import (
	"math"
	"testing"
)

const (
	lotroAttack = "lotro/attack"
	exactTrials = 200000
)

// attacks has dealt(p, …), the damage of an attack that cannot miss.
const attacks = lotro + `
load("@lotro/avoidance.star", "absorbed", "after_finesse", "miss_chance", "resist_chance", "usable")
load("@lotro/critical.star", "critical_chances", "multiplier")
load("@lotro/strike.star", "drained", "heal", "mitigation", "stacked", "strike")
def sure(p, **panel):
    return who(p, accuracy_bonus = 1, **panel)
def dealt(p, a = {}, b = {}, s = {}, **circumstances):
    return strike(sure(p, **a), who(p, **b), skill(**s), p.rules, **circumstances).damage
`

func TestLOTROMissChance(t *testing.T) {
	attacks.holds(t, facts{
		`[miss_chance(who(p), who(p, level = l), p.rules) for l in range(74, 82)]`: list{.1, .1, .13, .13, .2, .2, .5, .5},
		`miss_chance(who(p, sword = True), who(p), p.rules)`:                       0.09,
		`miss_chance(who(p, agility = 400), who(p), p.rules)`:                      0.08,
		`miss_chance(who(p, accuracy_bonus = 0.03), who(p), p.rules)`:              0.07,
		`miss_chance(who(p, finesse = 9000), who(p), p.rules)`:                     0.1,
		`miss_chance(who(p), who(p), p.rules, 0.2)`:                                0.3,
		`miss_chance(sure(p), who(p), p.rules)`:                                    0,
	})
}

func TestLOTROAvoidance(t *testing.T) {
	const flat = `who(p, block_bonus = 0.15, parry_bonus = 0.05, evade_bonus = 0.1).full`
	const archer = `who(p, block = 2000, ranged_block = 1000, ranged_block_bonus = 0.02, evade = 500, ranged_evade = 4000, ranged_evade_bonus = 0.03)`
	attacks.holds(t, facts{
		`after_finesse(0.15, 0.05, 0.10, 0.12)`: list{0.09, 0.03, 0.06},
		`after_finesse(0.15, 0.05, 0.10, 0.5)`:  list{0, 0, 0},
		`after_finesse(0, 0, 0, 0)`:             list{0, 0, 0},
		`usable(` + flat + `, "melee", False)`:  list{0.15, 0.05, 0.1},
		`usable(` + flat + `, "ranged", False)`: list{0.15, 0, 0.1},
		`usable(` + flat + `, "melee", True)`:   list{0, 0, 0.05},

		`usable(` + archer + `.full, "ranged", False)`:    list{rated("avoidance", 3000) + 0.02, 0, rated("avoidance", 4500) + 0.03},
		`usable(` + archer + `.partial, "ranged", False)`: list{rated("partial", 3000) + 0.02, 0, rated("partial", 4500) + 0.03},
		`usable(` + archer + `.full, "melee", False)`:     list{rated("avoidance", 2000), 0, rated("avoidance", 500)},

		`[absorbed(chance, who(p)) for chance in [0, 0.1, 0.15, 0.25]]`:              list{0.2, 0.3, 0.35, 0.35},
		`absorbed(0.25, who(p, absorb_bonus = 0.04))`:                                0.39,
		`resist_chance(who(p, finesse_bonus = 0.1), who(p, resistance_bonus = 0.3))`: 0.2,
		`resist_chance(who(p, finesse_bonus = 0.4), who(p, resistance_bonus = 0.3))`: 0,

		`dealt(p, b = dict(block_bonus = 1))`:                                                               0,
		`dealt(p, b = dict(block_bonus = 1), behind = True)`:                                                100,
		`dealt(p, b = dict(block_bonus = 1, partial_bonus = 1), s = dict(attack = "tactical"))`:             100,
		`dealt(p, b = dict(resistance_bonus = 1), s = dict(attack = "tactical"))`:                           0,
		`dealt(p, b = dict(resistance_bonus = 1), s = dict(attack = "tactical", traits = "unresistable"))`:  100,
		`dealt(p, b = dict(resistance_bonus = 1), s = dict(effect = "stun", seconds = 1))`:                  100,
		`dealt(p, dict(finesse_bonus = 1, critical_bonus = 1), dict(block_bonus = 0.5, partial_bonus = 1))`: 150 * 0.8,
	})
}

func TestLOTROCriticalHits(t *testing.T) {
	fate := math.Sqrt(444) / 93
	const grades = ` for g in ["hit", "critical", "devastate"]]`
	attacks.holds(t, facts{
		`critical_chances(who(p, critical = 8000), 2000)`:                                            list{rated("critical", 6000), rated("devastate", 6000)},
		`critical_chances(who(p, critical = 1000, critical_bonus = 0.02), 2000)`:                     list{0.02, 0},
		`critical_chances(who(p, critical = 1e6, critical_bonus = 0.02, devastate_bonus = 0.01), 0)`: list{0.27, 0.11},

		`[multiplier(who(p, fate = 400), skill(), g, p.rules)` + grades:                                                                        list{1, 1.5, 2},
		`[multiplier(who(p), SKILLS["auto_attack"], g, p.rules)` + grades:                                                                      list{1, 1.25, 1.75},
		`[multiplier(who(p, fate = 400), skill(attack = "tactical"), g, p.rules)` + grades:                                                     list{1, 1.5 + fate, 2 + fate},
		`[multiplier(who(p), skill(multiplier = 2, devastate_multiplier = 0.25), g, p.rules)` + grades:                                         list{1, 2, 2.75},
		`[multiplier(who(p, critical_multiplier_bonus = 0.1, devastate_multiplier_bonus = 0.2), skill(), g, p.rules)` + grades:                 list{1, 1.6, 2.3},
		`[multiplier(who(p, fate = 400), skill(attack = "tactical"), g, rules(p, tactical_multiplier = 2, devastate_multiplier = 1))` + grades: list{1, 2 + fate, 3 + fate},

		`dealt(p, dict(critical_bonus = 1), s = dict(low = 1))`:                      150,
		`dealt(p, dict(critical_bonus = 1, devastate_bonus = 1), s = dict(low = 1))`: 200,
	})
}

func TestLOTRODamage(t *testing.T) {
	const armoured = `who(p, "hunter", armour = 2812.5)` // 20% against common damage
	attacks.holds(t, facts{
		`dealt(p, dict(physical_mastery = 28125))`:                                                  200,
		`dealt(p, dict(physical_mastery = 28125), s = dict(attack = "tactical"))`:                   100,
		`dealt(p, dict(tactical_mastery = 5625), s = dict(attack = "tactical"))`:                    120,
		`dealt(p, damage_factor = stacked([0.1, 0.2, -0.2, -0.5]))`:                                 100 * 1.3 * 0.8 * 0.5,
		`dealt(p, b = dict(melee_defence = 5250, mitigation_bonus = 0.4))`:                          100 * 0.85 * 0.6,
		`dealt(p, b = dict(melee_defence = 5250), s = dict(attack = "ranged"))`:                     100,
		`dealt(p, b = dict(melee_defence = 5250, mitigation_bonus = 0.4), vulnerability = 0.25)`:    100 * 1.1 * 0.6,
		`mitigation(who(p), who(p, melee_defence = 5250, mitigation_bonus = 0.4), skill(), 0.3, 0)`: 1 - 0.7*0.85*0.6,

		`mitigation(who(p), ` + armoured + `, skill(damage_type = "beleriand"), 0, 0)`:                   rated("medium_armour", 562.5),
		`mitigation(who(p, "monster_player"), ` + armoured + `, skill(damage_type = "beleriand"), 0, 0)`: 0.2,
		`mitigation(who(p), who(p, "mob", armour = 2812.5), skill(damage_type = "beleriand"), 0, 0)`:     0.2,
	})
}

func TestLOTROHealing(t *testing.T) {
	attacks.holds(t, facts{
		`heal(who(p, tactical_mastery = 12750), who(p, incoming_healing = 5250), skill(), p.rules)`: list{"hit", 100 * 1.3 * 1.15},
		`drained(who(p, incoming_healing = 5250), skill(amount = 0.5), 200)`:                        100,
	})

	// Heals meet no critical defence.
	crits := play(t, lotroAttack, exactTrials, set{"a.skill": "raise_spirit", "a.critical": 5250, "b.critical_defence": 9000})
	crits.near(t, "outcome=critical", 0.15)

	// A critical heal multiplies the value rolled, 260 to 340, and not the top.
	r := play(t, lotroAttack, exactTrials, set{
		"a.skill": "raise_spirit", "a.tactical_mastery": 12750, "a.critical": 0, "a.critical_bonus": 1, "b.critical_defence": 9000,
	})
	r.always(t, "outcome=critical", 1)
	r.near(t, "healing", 300*1.3*(1.5+math.Sqrt(444)/93))
}

// attackTable is the chance of each outcome, and the mean damage before mastery and mitigation.
// The skill deals 240 to 320. Block, parry and evade are given as they apply, before finesse.
func attackTable(miss, finesse, rating float64, full, partial [3]float64) (map[string]float64, float64) {
	critical, devastate := rated("critical", rating), rated("devastate", rating)
	mean := (1-critical-devastate)*280 + critical*320*1.5 + devastate*320*2
	shares, through := map[string]float64{"miss": miss}, 0.0

	kinds, sum, open := []string{"block", "parry", "evade"}, full[0]+full[1]+full[2], 1-miss
	for i, kind := range kinds {
		full[i] = max(0, full[i]-finesse*full[i]/sum)
		shares[kind] = (1 - miss) * full[i]
		open -= shares[kind]
	}
	clean := open
	for i, kind := range kinds {
		shares["partial_"+kind] = open * partial[i]
		clean -= open * partial[i]
		through += open * partial[i] * (1 - min(0.35, 0.2+full[i]))
	}
	shares["devastate"], shares["critical"], shares["hit"] = clean*devastate, clean*critical, clean*(1-critical-devastate)
	return shares, (through + clean) * mean
}

func TestLOTROAttackMatchesTheExactTable(t *testing.T) {
	const raised = 77.0 / 75 // makes up for the target's level
	base := set{
		"b.level": 77, "b.block": 9000 * raised, "b.parry": 3000 * raised, "b.evade": 20000 * raised, "b.armour": 4000 * raised,
		"a.critical": 9000, "b.critical_defence": 1000,
	}
	on := func(curve string) [3]float64 {
		return [3]float64{rated(curve, 9000), rated(curve, 3000), rated(curve, 20000)}
	}
	scale := (1 + rated("mastery", 18000)) * (1 - rated("medium_armour", 4000))

	for position, applies := range map[string][3]float64{"front": {1, 1, 1}, "side": {1, 1, 1}, "behind": {0, 0, 0.5}} {
		t.Run(position, func(t *testing.T) {
			full, partial := on("avoidance"), on("partial")
			for i, share := range applies {
				full[i], partial[i] = full[i]*share, partial[i]*share
			}
			shares, damage := attackTable(0.13-0.02, rated("finesse", 2000), 8000, full, partial)
			r := play(t, lotroAttack, exactTrials, base.with(set{"position": position}))
			for outcome, share := range shares {
				r.near(t, "outcome="+outcome, share)
			}
			r.near(t, "damage", damage*scale)
		})
	}
}

func TestLOTROResistance(t *testing.T) {
	resist := rated("resistance", 5000) - rated("finesse", 2000)
	tactical := play(t, lotroAttack, exactTrials, set{"a.skill": "test_of_will"})
	tactical.near(t, "outcome=miss", 0.08)
	tactical.near(t, "outcome=resist", 0.92*resist)
	tactical.near(t, "effect", 0.92*(1-resist))
	tactical.always(t, "outcome=evade", 0)

	// A carried effect is lost to a full avoidance, but not to a partial.
	avoided := 3*rated("avoidance", 2500) - rated("finesse", 2000)
	carried := play(t, lotroAttack, exactTrials, set{"a.skill": "shield_bash", "b.partial_bonus": 0.2})
	carried.near(t, "effect", 0.92*(1-avoided)*(1-resist))
	carried.always(t, "outcome=resist", 0)
}

func TestLOTROAttackParameters(t *testing.T) {
	// Every blow is a critical 480 before mastery.
	plain := set{
		"a.accuracy_bonus": 1, "a.critical": 0, "a.critical_bonus": 1, "a.physical_mastery": 0,
		"b.block": 0, "b.parry": 0, "b.evade": 0, "b.armour": 0,
	}
	for _, c := range []figureCase{
		{"plain", nil, 480},
		{"buffs and debuffs", set{"a.damage_buff": 0.5, "a.damage_debuffs": 2}, 480 * 1.5 * 0.8 * 0.8},
		{"vulnerability", set{"b.vulnerability": 0.1}, 480 * 1.1},
		{"miss debuff", set{"a.miss_debuff": 1, "a.accuracy_bonus": 0}, 0},
		{"stats convert", set{"a.extra.might": 562.5}, 480 * 1.2},
		{"upgrade", set{"a.upgrade": "physical_mastery", "a.upgrade_points": 5625}, 480 * 1.2},
	} {
		t.Run(c.name, func(t *testing.T) { play(t, lotroAttack, 2, plain.with(c.with)).always(t, "damage", c.want) })
	}
}
