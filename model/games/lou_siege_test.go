package games_test

import (
	"fmt"
	"strings"
	"testing"
)

// louBare leaves lou/siege with no armies, and a city of a town hall and a castle at level 1.
var louBare = set{
	"a.berserker": 0, "a.knight": 0, "a.baron": 0, "a.ram": 0, "a.catapult": 0, "b.ranger": 0, "b.guardian": 0,
	"city.town_hall": 1, "city.castle": 1, "city.woodcutter": 0, "city.quarry": 0, "city.farm": 0, "city.mill": 0,
	"city.warehouse": 0, "city.cottage": 0, "city.barracks": 0, "city.wall": 0, "city.ranger_tower": 0, "city.pitfall": 0,
}

func louSiege(t *testing.T, trials int, s set) results {
	t.Helper()
	return play(t, "lou/siege", trials, louBare.with(s))
}

const louEngines snippet = `
load("@lou/army.star", "muster")
load("@lou/city.star", "build_city")
load("@lou/destruction.star", "batter", "structure_damage")
def damage(attackers, paladins, hour = 12, night = "defences", research = 0, free = 1, cap = 1):
    stacks = muster(attackers, research)
    stacks[0].free = free
    rules = state(night_shields = night, damage_share_cap = cap)
    return [round(d) for d in structure_damage(stacks, muster({"paladin": paladins}), hour, rules)]
def razed(plan, amount):
    city = build_city(plan, 1)
    structures = list(city.buildings)
    return {"levels": batter(city.buildings, amount)} | {s.name: s.level for s in structures}
`

func TestLoUStructureDamage(t *testing.T) {
	for arguments, want := range map[string]string{
		`{"catapult": 2000}, 20000`:                               "[62500, 0]",
		`{"ram": 2000}, 20000`:                                    "[0, 125000]",
		`{"war_galleon": 100}, 20000`:                             "[100000, 200000]",
		`{"catapult": 2000, "knight": 10000}, 20000`:              "[125000, 0]",
		`{"war_galleon": 100}, 20000, research = 0.5`:             "[150000, 300000]",
		`{"war_galleon": 100}, 20000, free = 0.5`:                 "[25000, 50000]",
		`{"war_galleon": 100}, 8000`:                              "[250000, 400000]",
		`{"catapult": 1}, 10`:                                     "[31, 0]",
		`{"war_galleon": 100}, 1`:                                 "[400000, 400000]",
		`{"war_galleon": 100}, 0`:                                 "[400000, 400000]",
		`{"war_galleon": 100}, 0, cap = 2`:                        "[800000, 800000]",
		`{"war_galleon": 100}, 0, hour = 3`:                       "[400000, 240000]",
		`{"war_galleon": 100}, 0, hour = 3, night = "everything"`: "[240000, 240000]",
	} {
		louEngines.equal(t, "damage("+arguments+")", want)
	}
	louEngines.equal(t, `muster({"ram": 1})[0].research`, "0")
	for _, attack := range []string{"assault", "plunder"} {
		r := louBattle(t, 8, set{"attack": attack, "a.catapult": 10, "a.ram": 2, "a.faith": 0.5})
		r.always(t, "building_damage", 2500)
		r.always(t, "defence_damage", 500)
	}
	louBattle(t, 8, set{"a.ram": 2}).always(t, "defence_damage", 500)
	// A draw leaves 1,000 catapults against 10,000 rangers: k is 1.
	louBattle(t, 8, set{"a.catapult": 2000, "b.ranger": 20000}).always(t, "building_damage", 250000*0.25)
}

func TestLoUDestructionMatchesTheExactAnswer(t *testing.T) {
	// The guide's damage on the guide's buildings, with the hit points of each level that can fall.
	hitPoints := [3][]float64{{24000, 15000, 9000, 5000, 2000, 600, 200, 50}, {15000, 9000, 5000, 2000, 600, 200, 50}, {66000}}
	var fall func(lost [3]int, damage, reached float64)
	var levels [3]float64
	fall = func(lost [3]int, damage, reached float64) {
		var standing []int
		for i := range lost {
			if lost[i] < len(hitPoints[i]) {
				standing = append(standing, i)
			}
		}
		for _, i := range standing {
			picked, cost, next := reached/float64(len(standing)), hitPoints[i][lost[i]], lost
			levels[i] += picked * min(1, damage/cost)
			if next[i]++; damage > cost {
				fall(next, damage-cost, picked)
			}
		}
	}
	fall([3]int{}, 62500, 1)

	r := louEngines.sample(t, `razed([("woodcutter", 8), ("quarry", 7), ("mill", 10)], 62500)`, 3000)
	r.near(t, "woodcutter", 8-levels[0])
	r.near(t, "quarry", 7-levels[1])
	r.near(t, "mill", 10-levels[2])
	louSiege(t, 5000, set{
		"a.catapult": 250, "max_hours": 1, "city.woodcutter": 8, "city.count.woodcutter": 1,
		"city.quarry": 7, "city.count.quarry": 1, "city.mill": 10,
	}).near(t, "levels_lost", levels[0]+levels[1]+levels[2])

	louEngines.sample(t, `razed([("mill", 10)], 62500 - 24000 - 15000)`, 3000).near(t, "levels", 0.356)
	louEngines.sample(t, `razed([("farm", 1)], 1)`, 3000).near(t, "levels", 1.0/50)
	louEngines.sample(t, `razed([("town_hall", 10)], 240000)`, 50).always(t, "town_hall", 9)
}

func TestLoUWhatCanBeDestroyed(t *testing.T) {
	city := set{"city.town_hall": 10, "city.castle": 10, "city.mill": 10, "city.wall": 10, "city.pitfall": 3, "max_hours": 1}
	r := louSiege(t, 8, city.with(set{"a.catapult": 100000}))
	r.always(t, "building_levels_lost", 9+9+10)
	r.always(t, "defence_levels_lost", 0)
	r = louSiege(t, 8, city.with(set{"a.ram": 100000}))
	r.always(t, "building_levels_lost", 0)
	r.always(t, "levels_lost", 13)

	// The first wave, at 9 to 1, brings the wall down. The second meets 700 rangers without its 50%.
	logHas(t, "lou/siege", louBare.with(set{"a.ram": 4050, "b.ranger": 1000, "city.wall": 10}), "defence power 10500\n")
}

func TestLoUCityPoints(t *testing.T) {
	// At level 10 the wiki gives a town hall 300, a farm 100, a tower or a trap 80 and a lookout tower 40.
	city := set{
		"city.town_hall": 10, "city.farm": 10, "city.count.farm": 2, "city.ranger_tower": 10, "city.count.ranger_tower": 1,
		"city.pitfall": 10, "city.lookout_tower": 10, "max_hours": 1,
	}
	louSiege(t, 8, city).always(t, "city_points", 300+4+2*100+80+80+40)
	louSiege(t, 8, city.with(set{"city.castle": 10, "city.wall": 10, "a.war_galleon": 100000})).always(t, "city_points", 7)
}

// Barons are as large as berserkers and have a fifth of their attack, so a split by size kills them five times as fast.
func TestLoUDefaultSiegeUsuallyLosesItsBarons(t *testing.T) {
	otherReadings := set{"rules.beaten_losses": "by_class", "rules.traps_raise_losses": true}
	play(t, "lou/siege", 2000, otherReadings).near(t, "captured", 0.18)
	play(t, "lou/siege", 2000, otherReadings.with(set{"rules.class_losses": "equal_share"})).near(t, "captured", 0.99)
	if rate := play(t, "lou/siege", 2000, nil).mean(t, "captured"); rate < 0.15 || rate > 0.25 {
		t.Errorf("by the guide's readings %v of sieges capture the castle, want about a fifth", rate)
	}
}

func TestLoUClaimSteps(t *testing.T) {
	const capture snippet = `load("@lou/capture.star", "claim_step", "moved_claim")`
	thresholds := []int{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100, 110, 120, 135, 150, 175, 200, 250, 300, 400}
	steps := []float64{-10, -9, -8, -7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	for i, percent := range thresholds {
		capture.is(t, fmt.Sprintf("claim_step(%d * 0.7, 70)", percent), steps[i])
		if i > 0 {
			capture.is(t, fmt.Sprintf("claim_step(%d - 0.01, 100)", percent), steps[i-1])
		}
	}
	for expression, want := range map[string]float64{
		"claim_step(1, 0)":              10,
		"moved_claim(50, 400, 100, 1)":  70,
		"moved_claim(50, 100, 100, .5)": 51.5,
		"moved_claim(50, 50, 100, 1)":   45,
		"moved_claim(3, 50, 100, 0)":    0,
		"moved_claim(95, 400, 100, 0)":  100,
	} {
		capture.is(t, expression, want)
	}
	capture.equal(t, "moved_claim(100 - 1.1 - 1e-13, 100, 100, 0.1) == 100", "True")
}

func TestLoUCapture(t *testing.T) {
	r := louSiege(t, 8, set{"a.baron": 1})
	r.always(t, "captured", 1)
	r.always(t, "waves_to_capture", 10)
	louSiege(t, 8, set{"a.baron": 1, "a.baron_research": 1, "a.arrives": 30}).always(t, "waves", 5)
	louSiege(t, 8, set{"a.baron": 1, "a.arrives": 30, "max_hours": 33}).always(t, "claim", 30)
	louSiege(t, 8, nil).always(t, "waves", 0)

	r = louSiege(t, 8, set{"a.knight": 100, "max_hours": 20})
	r.always(t, "claim", 0)
	r.always(t, "waves", 20)
	if r.has("waves_to_capture") {
		t.Error("a siege that failed reports waves_to_capture")
	}

	// At 150% the infantry takes 4,000 damage, a fifteenth of its power. The lone Baron has
	// one part in 1,204 of its size, and an attack of 10.
	wave := set{"a.berserker": 1199, "a.baron": 1, "a.guardian": 4, "b.ranger": 1000, "max_hours": 1}
	louSiege(t, 5000, wave).near(t, "claim", 5*(1-4000.0/1204/10))
	louSiege(t, 5000, wave.with(set{"rules.class_losses": "equal_share"})).near(t, "claim", 5*14.0/15)
	louSiege(t, 100, wave.with(set{"hour": 23})).spans(t, "claim", 0, 3) // 120%
	logHas(t, "lou/siege", louBare.with(set{"a.knight": 100, "hour": 21}), "hour 3, 0 o'clock: wave 4 of a\n  siege: attack power 5400 ")

	// The defenders that are left die, support included.
	r = louSiege(t, 8, set{"a.baron": 100, "a.berserker": 5000, "b.ranger": 500, "support.guardian": 500, "a.baron_research": 1})
	r.always(t, "defender_lost.ranger", 500)
	r.always(t, "defender_lost.guardian", 500)
}

func TestLoUSupport(t *testing.T) {
	siege := set{"a.baron": 1, "support.ranger": 10000}
	r := louSiege(t, 8, siege.with(set{"support.arrives": 9}))
	r.always(t, "captured", 0)
	r.always(t, "claim", 90)
	r.always(t, "support_turned_home", 0)
	r = louSiege(t, 8, siege.with(set{"support.arrives": 10}))
	r.always(t, "captured", 1)
	r.always(t, "support_turned_home", 1)
	r.always(t, "defender_lost.ranger", 0)
	late := set{"a.baron": 1, "support.scout": 1, "support.arrives": 20}
	louSiege(t, 8, late.with(set{"max_hours": 2})).always(t, "support_turned_home", 0)
	louSiege(t, 8, late.with(set{"support.arrives": 0, "a.berserker": 1000})).always(t, "support_turned_home", 0)
	louSiege(t, 8, late.with(set{"max_hours": 6, "rival.baron": 1, "rival.baron_research": 1})).always(t, "support_turned_home", 1)
	if alone := louSiege(t, 8, set{"a.baron": 1}); alone.has("support_turned_home") || alone.has("rival") {
		t.Error("a siege with neither support nor a rival reports on them")
	}
	// The siege ends with a's last unit.
	louSiege(t, 8, set{"a.scout": 1, "b.ranger": 10000, "support.guardian": 10, "support.food": 0, "support.arrives": 1}).always(t, "defender_lost.guardian", 0)
	// Support has no morale.
	logHas(t, "lou/siege", louBare.with(siege).with(set{"a.score": 40000}), "defence power 400000\n")
}

func TestLoURival(t *testing.T) {
	// The rival takes the castle in hour 4, and stays with a Baron of 100 defence against infantry.
	race := set{"a.baron": 1, "a.berserker": 1999, "rival.baron": 1, "rival.baron_research": 1, "hour": 10}
	r := louSiege(t, 8, race.with(set{"support.ranger": 100000, "support.arrives": 5}))
	r.always(t, "rival=captured", 1)
	r.always(t, "support_turned_home", 1)
	r.always(t, "captured", 1)
	const sixth = "wave 6 of a\n  siege: attack power 69972 against defence power "
	logHas(t, "lou/siege", louBare.with(race), sixth+"100\n")
	logHas(t, "lou/siege", louBare.with(race).with(set{"rival.score": 100}), sixth+"200\n")
	logHas(t, "lou/siege", louBare.with(race).with(set{"rules.captor_stays": false}), sixth+"0\n")
	logHas(t, "lou/siege", louBare.with(race).with(set{"a.arrives": 6}), "wave 1 of a\n  siege: attack power 69972 ")

	for fate, s := range map[string]set{
		"penalised":   {"rival.baron": 1, "rival.arrives": 20},
		"turned home": {"rival.baron": 1, "rival.arrives": 20, "rival.attack": "assault"},
		"unaffected":  {"rival.baron": 1, "rival.attack": "assault"},
		"destroyed":   {"rival.scout": 1, "b.ranger": 1000},
	} {
		louSiege(t, 8, s.with(set{"a.baron": 1})).always(t, "rival="+fate, 1)
	}
	for _, attack := range []string{"siege", "assault"} { // a has not won yet
		louSiege(t, 8, set{"a.baron": 1, "max_hours": 2, "rival.baron": 1, "rival.arrives": 20, "rival.attack": attack}).always(t, "rival=unaffected", 1)
	}
	// A rival who has won, died or been beaten to the castle attacks no more.
	for wave, s := range map[string]set{
		"wave 6 of rival":  race,
		"wave 2 of rival":  {"a.berserker": 5000, "rival.scout": 1, "b.ranger": 1000},
		"wave 10 of rival": {"a.baron": 1, "rival.knight": 1},
	} {
		if log := combatLog(t, "lou/siege", louBare.with(s)); strings.Contains(log, wave) {
			t.Errorf("the log has a %s:\n%s", wave, log)
		}
	}
	// Any attack but a siege strikes once, and makes no claim.
	once := set{"a.scout": 1, "a.arrives": 100, "rival.attack": "assault", "rival.berserker": 800, "b.ranger": 1000}
	louSiege(t, 8, once).always(t, "defender_lost.ranger", 500)
	if log := combatLog(t, "lou/siege", louBare.with(once).with(set{"rival.baron": 100})); strings.Contains(log, "claim") {
		t.Errorf("an assault moved the claim:\n%s", log)
	}
}

func TestLoUStarvation(t *testing.T) {
	// They eat 170,000 a day. The besieger has not arrived.
	garrison := set{"b.ranger": 5000, "b.paladin": 10000, "b.war_galleon": 2, "b.food": 0, "a.scout": 1, "a.arrives": 100, "max_hours": 1}
	r := louSiege(t, 50, garrison)
	r.always(t, "defender_lost.ranger", 500)
	r.always(t, "defender_lost.paladin", 1000)
	r.always(t, "defender_lost.war_galleon", 1)
	louSiege(t, 2000, garrison.with(set{"rules.starvation": "by_chance"})).near(t, "defender_lost.war_galleon", 0.2)
	louSiege(t, 2000, garrison.with(set{"b.ranger": 15})).near(t, "defender_lost.ranger", 1.5)

	for _, c := range []struct {
		set  set
		want float64
	}{
		{set{"max_hours": 2}, 500}, // the next hour needs no food
		{set{"max_hours": 3}, 500 + 450},
		{set{"b.food": 7084}, 0},
		{set{"b.food": 7083}, 500},
		{set{"b.food": 7084, "rules.food_hours": 23}, 500},
		{set{"b.food_income": 170000}, 0},
		{set{"b.food_income": 169999}, 500},
		{set{"b.food": 100, "b.food_income": 169999}, 0},
		{set{"b.food": 1e9, "support.ranger": 100, "support.food": 0}, 10},
		// Support stores nothing while it is on its way.
		{set{"b.food": 1e9, "support.ranger": 100, "support.food": 0, "support.food_income": 299, "support.arrives": 1, "max_hours": 2}, 10},
	} {
		louSiege(t, 8, garrison.with(c.set)).always(t, "defender_lost.ranger", c.want)
	}
	louSiege(t, 8, set{"a.knight": 100, "a.food": 0, "max_hours": 1}).always(t, "attacker_lost.knight", 10)
	louSiege(t, 8, set{"a.baron": 1, "rival.knight": 1, "rival.food": 0}).always(t, "rival=destroyed", 1)
}

func TestLoUSiegeOutlivesAClass(t *testing.T) {
	// The lone scout starves in the first hour, and the cavalry then has no size to divide by.
	r := louSiege(t, 8, set{"a.scout": 1, "a.berserker": 1000, "a.food": 0, "max_hours": 2})
	r.always(t, "attacker_lost.scout", 1)
	r.always(t, "waves", 2)
}
