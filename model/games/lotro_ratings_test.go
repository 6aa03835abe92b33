package games_test

import (
	"fmt"
	"math"
	"testing"
)

// lotro has who(p, …), a character with only the given panel entries, and
// skill(…), a melee blow of 100 with some columns changed.
const lotro snippet = `
load("@lotro/assumptions.star", "DUEL_RULES", "FELLOWSHIP_RULES")
load("@lotro/character.star", "character")
load("@lotro/curves.star", "CURVES", "percent", "read_curves")
load("@lotro/panel.star", "CLASSES", "from_stats", "total")
load("@lotro/skills.star", "SKILLS", "read_skill")
params = {"rules": DUEL_RULES | FELLOWSHIP_RULES}
BLOW = {column: None for column in dir(table("@lotro/skills.csv")["sting"])} | dict(
    attack = "melee", aim = "foe", pace = "normal", animation = 1, range = 3, low = 100, high = 100)
def rules(p, **changed):
    return state(**(dict(p.rules.items()) | changed))
def who(p, profession = "champion", level = 75, sword = False, ruling = {}, **panel):
    return character(CLASSES[profession], level, total(panel), sword, rules(p, **ruling))
def skill(name = "blow", **columns):
    return read_skill(name, state(**(BLOW | columns)))
`

// A segment is a height and a constant, as the game's tables give them.
type segment struct{ dp, k float64 }

var lotroCurves = map[string][]segment{
	"critical":         {{.15, 1190.0 / 3}, {.05, 794.8}, {.05, 1075.2}},
	"devastate":        {{.10, 1330}},
	"partial":          {{.10, 1330}},
	"finesse":          {{.30, 1190.0 / 3}, {.20, 2380.0 / 3}},
	"resistance":       {{.30, 1190.0 / 3}, {.20, 2380.0 / 3}},
	"mastery":          {{.20, 300}, {.20, 300}, {.20, 300}, {.20, 300}, {1, 300}},
	"outgoing_healing": {{.30, 1190.0 / 3}, {.20, 2380.0 / 3}, {.20, 1190}},
	"incoming_healing": {{.15, 1190.0 / 3}, {.10, 2380.0 / 3}},
	"avoidance":        {{.15, 396.7}, {.02, 991.5}, {.03, 1984}, {.05, 3968}},
	"light_armour":     {{.20, 150}, {.20, 350}},
	"medium_armour":    {{.20, 150}, {.30, 350}},
	"heavy_armour":     {{.10, 5697.0 / 38}, {.60, 5697.0 / 38}},
	"defence":          {{.15, 1190.0 / 3}},
}

// rated is a rating's worth at level 75. It spends the rating on one segment after another.
func rated(curve string, rating float64) float64 {
	left, height := rating/75, 0.0
	for _, s := range lotroCurves[curve] {
		spent := min(left, s.k*s.dp/(1-s.dp))
		if spent > 0 {
			height += 1 / (1 + s.k/spent)
		}
		left -= spent
	}
	return height
}

func TestLOTROCurvesAreContinuousAndCapped(t *testing.T) {
	caps := map[string]float64{
		"critical": .25, "devastate": .1, "partial": .1, "finesse": .5, "resistance": .5, "outgoing_healing": .7,
		"incoming_healing": .25, "avoidance": .25, "light_armour": .4, "medium_armour": .5, "heavy_armour": .7, "defence": .15,
	}
	f := facts{"len(CURVES)": len(lotroCurves), `percent(CURVES["mastery"], 1e6, 75) > 1.75`: true}
	for curve, segments := range lotroCurves {
		at := func(rating float64) string { return fmt.Sprintf("percent(CURVES[%q], %v, 75)", curve, rating) }
		f[at(0)], f[at(-500)] = 0, 0
		joint, height := 0.0, 0.0
		for _, s := range segments {
			f[at(joint+300)] = rated(curve, joint+300)
			if s.dp < 1 {
				joint, height = joint+75*s.k*s.dp/(1-s.dp), height+s.dp
				f[at(joint-1e-6)], f[at(joint+1e-6)] = height, height
			}
		}
		if most, capped := caps[curve]; capped {
			f[at(joint+1)], f[at(1e9)] = most, most
		}
	}
	lotro.holds(t, f)
}

func TestLOTROWorkedFigures(t *testing.T) {
	lotro.holds(t, facts{
		`percent(CURVES["critical"], 5250, 75)`:                               0.15,
		`percent(CURVES["critical"], 3500, 50)`:                               0.15,
		`round(1e5 * percent(CURVES["critical"], 3000, 75))`:                  9160,
		`round(1e5 * percent(CURVES["critical"], 8000, 75))`:                  19410,
		`[percent(CURVES["critical"], r, 75) < 0.25 for r in [12631, 12632]]`: list{true, false},
		`percent(CURVES["mastery"], 28125, 75)`:                               1,
		`round(1e4 * percent(CURVES["mastery"], 40000, 75))`:                  12375,
		`round(1e5 * percent(CURVES["devastate"], 6000, 75))`:                 5674,
		`who(p, melee_defence = 5250).defence.values()`:                       list{0.15, 0, 0},
		`who(p, fate = 400).power_per_minute`:                                 600,
		`who(p, fate = 400).morale_per_minute`:                                600,
		`round(1e4 * who(p, fate = 400).fate_multiplier)`:                     2266,
	})
}

func TestLOTROFlatBonusesPassTheCaps(t *testing.T) {
	lotro.holds(t, facts{
		`who(p, finesse = 1e6, finesse_bonus = 0.05).finesse`:                            0.55,
		`who(p, resistance = 1e6, resistance_bonus = 0.05).resistance`:                   0.55,
		`who(p, tactical_mastery = 1e6, healing_bonus = 0.05).outgoing_healing`:          0.75,
		`who(p, incoming_healing = 1e6, incoming_healing_bonus = 0.05).incoming_healing`: 0.30,
		`who(p, block = 1e6, block_bonus = 0.05).full.block`:                             0.30,
		`who(p, parry = 1e6, parry_bonus = 0.05).full.parry`:                             0.30,
		`who(p, evade = 1e6, evade_bonus = 0.05).full.evade`:                             0.30,
		`who(p, evade = 1e6, partial_bonus = 0.05).partial.evade`:                        0.15,
		`who(p, ranged_defence = 1e6, defence_bonus = 0.05).defence.values()`:            list{0.05, 0.2, 0.05},
		`who(p, armour = 1e6, mitigation_bonus = 0.05).mitigation["common"]`:             0.75,

		`who(p, finesse = 1e6, ruling = dict(finesse_cap = 0.4)).finesse`:                      0.4,
		`who(p, resistance = 1e6, ruling = dict(resistance_cap = 0.6)).resistance`:             0.6,
		`who(p, tactical_defence = 1e6, ruling = dict(defence_cap = 0.2)).defence["tactical"]`: 0.2,
		`who(p, armour = 1e6, ruling = dict(heavy_armour_cap = 0.6)).mitigation["common"]`:     0.6,
		`who(p, physical_mastery = 28125, tactical_mastery = 5625).mastery.values()`:           list{1, 1, 0.2},
		`who(p, physical_mastery = 28125, tactical_mastery = 12750).outgoing_healing`:          0.3,
		`who(p, fate = 400, ruling = dict(fate_multiplier = 2)).fate_multiplier`:               2 * math.Sqrt(444) / 93,
	})
}

func TestLOTROClasses(t *testing.T) {
	f := facts{}
	for name, c := range map[string]struct {
		base               list
		armourCap          float64
		physical, tactical int // from 1 Might, 100 Agility and 10,000 Will
		morale, parry      int // from a point of Vitality, and of Might
	}{
		"burglar":     {list{83, 92, 57, 80, 59, 2120}, .5, 1000, 50000, 3, 2},
		"captain":     {list{83, 57, 59, 80, 92, 2210}, .7, 10, 0, 3, 2},
		"champion":    {list{92, 83, 59, 58, 81, 2647}, .7, 10, 50000, 3, 4},
		"guardian":    {list{83, 59, 92, 80, 57, 2674}, .7, 10, 50000, 5, 2},
		"hunter":      {list{57, 112, 59, 83, 60, 2120}, .5, 1000, 0, 3, 2},
		"lore_master": {list{57, 80, 59, 83, 92, 1510}, .4, 100000, 100000, 3, 2},
		"minstrel":    {list{80, 57, 59, 92, 83, 1510}, .4, 100000, 100000, 3, 2},
		"rune_keeper": {list{58, 81, 60, 84, 93, 1510}, .4, 100000, 100000, 3, 2},
		"warden":      {list{83, 92, 59, 57, 80, 2674}, .5, 1000, 500, 5, 2},
	} {
		class := fmt.Sprintf("CLASSES[%q]", name)
		f[`[`+class+`[s] for s in ["might", "agility", "vitality", "will", "fate", "morale"]]`] = c.base
		f[fmt.Sprintf(`who(p, %q, armour = 1e6).mitigation["common"]`, name)] = c.armourCap
		f[`[from_stats(`+class+`, dict(might = 1, agility = 100, will = 10000))[m + "_mastery"] for m in ["physical", "tactical"]]`] = list{c.physical, c.tactical}
		f[`[from_stats(`+class+`, dict(might = 1, vitality = 1))[e] for e in ["morale", "parry"]]`] = list{c.morale, c.parry}
	}
	const entries = `["power", "critical", "resistance", "block", "parry", "evade", "physical_mitigation", "tactical_mitigation"]`
	for stat, want := range map[string]list{
		"might":    {0, 0, 0, 4, 2, 0, 2, 0},
		"agility":  {0, 1.75, 0, 0, 4, 4, 0, 0},
		"vitality": {0, 0, 2, 0, 0, 0, 2, 4},
		"will":     {3, 0, 2, 0, 0, 0, 0, 2},
		"fate":     {0, 1.75, 0, 0, 0, 0, 0, 0},
	} {
		f[fmt.Sprintf(`[from_stats(CLASSES["hunter"], {%q: 1})[e] for e in %s]`, stat, entries)] = want
	}
	lotro.holds(t, f)
}

func TestLOTROBuildsAddClassGearAndWeapon(t *testing.T) {
	const builds = lotro + `
load("@lotro/builds.star", "BUILDS", "dress")
def guardian(p, armed = True, **extra):
    return dress(BUILDS["guardian"], 75, extra, armed, p.rules)
`
	builds.holds(t, facts{
		`guardian(p).morale`:                  2674 + 400 + 5*(92+750),
		`guardian(p, vitality = 10).morale`:   2674 + 400 + 5*(92+760),
		`guardian(p).mastery["melee"]`:        rated("mastery", 2000+1500+10*(83+700+60)),
		`guardian(p, False).mastery["melee"]`: rated("mastery", 2000+10*(83+700)),
		`guardian(p).accuracy`:                (59+300)*0.00005 + 0.01,
		`guardian(p, False).accuracy`:         (59 + 300) * 0.00005,
	})
}

func TestLOTROMitigationRatings(t *testing.T) {
	const gear = `armour = 5000, physical_mitigation = 700, tactical_mitigation = 1500`
	medium := func(rating float64) float64 { return rated("medium_armour", rating) }
	lotro.holds(t, facts{
		`who(p, "hunter", ` + gear + `).mitigation.keys()`:                                              list{"common", "ancient", "tactical", "light"},
		`who(p, "hunter", ` + gear + `).mitigation.values()`:                                            list{medium(5700), medium(1700), medium(2500), medium(1000)},
		`who(p, "monster_player", ` + gear + `).mitigation["light"]`:                                    medium(2500),
		`who(p, "hunter", ruling = dict(ancient_armour_share = 1), ` + gear + `).mitigation["ancient"]`: medium(5700),

		`[skill(damage_type = d).family for d in ["shadow", "fire", "frost", "lightning", "acid"]]`: list{"tactical", "tactical", "tactical", "tactical", "tactical"},
		`[skill(damage_type = d).family for d in ["beleriand", "westernesse", "ancient_dwarf"]]`:    list{"ancient", "ancient", "ancient"},
	})
}

func TestLOTRORefusesBadTables(t *testing.T) {
	const tables = lotro + `
load("@lotro/builds.star", "read_builds")
load("@lotro/priorities.star", "PRIORITIES", "read_priorities")
def curve(*segments):
    return read_curves({"mine %d" % (i + 1): state(curve = "mine", start = s[0], end = s[1], k = s[2]) for i, s in enumerate(segments)})
def steps(skill = "sting", when = None):
    return read_priorities({"mine 1": state(skill = skill, when = when, value = None, only_in = None)}, SKILLS)
def build(**columns):
    row = dict(profession = "hunter", priorities = "hunter", weapon = "none", stance = "stand", distance = 2) | columns
    return read_builds({"mine": state(**row)}, {"none": None}, PRIORITIES)
`
	tables.is(t, `percent(curve((0, 0.5, 10), (0.5, 0.6, 90))["mine"], 15, 1)`, 0.5+5.0/95)
	for expression, want := range map[string]string{
		`curve((0, 0.1, 100), (0.15, 0.2, 100))`: `segment "mine 2" starts at 0.15, but the mine curve has reached 0.1`,
		`curve((0, None, 100), (0.1, 0.2, 100))`: `segment "mine 2" follows one that never ends`,
		`curve((0, 1, 100))`:                     `segment "mine 1" must climb`,
		`curve((0, 0.1, 0))`:                     `segment "mine 1" needs a k above 0`,
		`steps("stign")`:                         `step "mine 1" has the unknown skill "stign"`,
		`steps(when = "raining")`:                `unknown condition "raining"`,
		`steps(when = "morale_below")`:           `step "mine 1" needs a value for morale_below`,
		`skill(effect = "sleep")`:                `skill "blow" has the unknown effect "sleep"`,
		`skill(traits = "weapon shiny")`:         `unknown trait "shiny"`,
		`skill(effect = "stun")`:                 `skill "blow" needs seconds for its stun`,
		`curve((0, 0.1, "1190/3"))`:              `segment "mine 1" has "1190/3" under k`,
		`skill(low = 200)`:                       `low above its high`,
		`skill(cooldown = -1)`:                   `negative cooldown`,
		`skill(animation = 0)`:                   `takes no time`,
		`build(profession = "wizard")`:           `build "mine" has the unknown profession "wizard"`,
		`build(finese = 100)`:                    `build "mine" has the unknown column "finese"`,
		`build(finesse = "lots")`:                `build "mine" has "lots" under finesse`,
	} {
		tables.fails(t, expression, want)
	}
	refuses(t, lotroAttack, set{"a.skill": "fireball"}, "fireball")
	refuses(t, lotroDuel, set{"a.extra.morale": -100000}, "a starts with no morale")
}
