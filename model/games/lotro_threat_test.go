package games_test

import (
	"fmt"
	"strings"
	"testing"
)

const lotroFellowship = "lotro/fellowship"

// raid stages fellows at x = -2 against a boss at 0, who does nothing unless given steps.
const raid = arena + `
load("@lotro/threat.star", "DAMAGE", "HEALING", "threat")
def made(p, s = {}, user = {}, boss = {}, size = 100, weight = DAMAGE, grade = "hit", **ruling):
    plain = dict(threat_unit = 400, threat_critical = 0, threat_devastate = 0)
    return threat(who(p, **user), who(p, "mob", **boss), skill(**s), size, weight, grade, rules(p, **(plain | ruling)))
def hit(time, damage, name = "hit"):
    return at(time, name, low = damage, high = damage)
def raid(p, until, fellows, boss = [], boss_is = {}, places = {}, away = {}, instance = True, mind = {}, **ruling):
    group = [actor(p, name, places.get(name, -2), steps) for name, steps in fellows.items()]
    m = mob(actor(p, "boss", 0, boss, profession = "mob", **boss_is), group, **mind)
    for f in group:
        f.foe, f.friends = m.body, group
    fight = new_fight(group, rules(p, **ruling), 1, [m], instance)
    play_out(fight)
    for f in group:
        f.away_until = away.get(f.name, f.away_until)
    fight.time_limit = until
    play_out(fight)
    return state(boss = m.body, target = m.body.foe.name, manoeuvres = fight.manoeuvres, morale = [f.morale for f in group],
                 threats = [e.threat if e.listed else "off" for e in m.hate.entries.values()])
`

func TestLOTROThreatFormula(t *testing.T) {
	raid.holds(t, facts{
		`made(p)`:                   100,
		`made(p, weight = HEALING)`: 50,
		`[made(p, dict(threat = g), size = 0) for g in ["slight", "moderate", "high", "great"]]`:     list{400, 800, 1200, 2000},
		`made(p, dict(threat = "slight", legacy = 4, threat_bonus = 0.1), dict(threat_bonus = 0.4))`: (100 + 400 + 100) * 1.5,
		`made(p, dict(threat = "slight", legacy = 4), boss = dict(resistance_bonus = 1))`:            200,
		`made(p, dict(threat = "slight"), dict(critical = 1e6), grade = "critical")`:                 500,
		`made(p, dict(threat = "slight"), dict(critical_bonus = 1))`:                                 100 + 400*1.5,
		`made(p, dict(threat = "slight"), dict(devastate_bonus = 1))`:                                100 + 400*2,
		`made(p, grade = "critical", critical_threat = 0.5)`:                                         150,
		`made(p, critical_threat = 0.5)`:                                                             100,
	})
	const rolled = `{"threat": made(p, dict(threat = "slight"), dict(critical = 1e6), threat_critical = 0.2, threat_devastate = 0.1)}`
	raid.sample(t, rolled, 400).near(t, "threat", 100+400*(0.7+0.2*1.5+0.1*2))
}

func TestLOTROThreatList(t *testing.T) {
	const far = `places = dict(b = -30)`
	const resisting = far + `, boss_is = dict(resistance_bonus = 1)`
	debuff := func(traits string) string {
		return `dict(a = [], b = [at(0, attack = "tactical", effect = "miss", seconds = 9, traits = "` + traits + `")])`
	}
	const heals = `b = [at(2, aim = "ally", low = 100, high = 100)]`
	raid.holds(t, facts{
		`raid(p, 1, dict(a = [], b = []), ` + far + `).threats`:                    list{0, "off"},
		`raid(p, 1, dict(a = [], b = [hit(0, 100)]), ` + far + `).threats`:         list{0, 100},
		`raid(p, 1, ` + debuff("") + `, ` + far + `).threats`:                      list{0, "off"},
		`raid(p, 1, ` + debuff("provokes") + `, ` + far + `).threats`:              list{0, 0},
		`raid(p, 1, ` + debuff("provokes") + `, ` + resisting + `).threats`:        list{0, "off"},
		`raid(p, 1, ` + debuff("provokes_always") + `, ` + resisting + `).threats`: list{0, 0},

		// b heals a, whom the boss has hit: the boss's target still, or no longer.
		`raid(p, 3, dict(a = [], ` + heals + `), [hit(1, 500)], ` + far + `).threats`:                  list{0, 50},
		`raid(p, 3, dict(a = [], ` + heals + `, c = [hit(1, 9)]), [hit(1, 500)], ` + far + `).threats`: list{0, "off", 9},

		`[raid(p, t, dict(a = [hit(0, 100)], b = [hit(1, 101)])).target for t in [1, 2]]`:                               list{"a", "b"},
		`raid(p, 2, dict(a = [hit(0, 100)], b = [hit(1, 101)]), first_blow_threat = 50).threats`:                        list{150, 101},
		`raid(p, 2, dict(a = [hit(0, 100)], b = []), [hit(1, 10000)]).threats`:                                          list{"off", 0},
		`raid(p, 2, dict(a = [hit(0, 100), at(1, aim = "self", effect = "drop_threat", seconds = 3)], b = [])).threats`: list{"off", 0},
	})
}

func TestLOTROMobsForget(t *testing.T) {
	const sniper = `dict(a = [], b = [hit(0, 100)]), [skill()], places = dict(b = -30)`
	const pair = `dict(a = [hit(0, 200)], b = [hit(0, 100)])`
	raid.holds(t, facts{
		`[raid(p, t, ` + sniper + `, instance = False).target for t in [10.5, 11]]`: list{"b", "a"},
		`raid(p, 12, ` + sniper + `).threats`:                                       list{0, 100},
		`raid(p, 3, ` + pair + `, away = dict(a = 9)).threats`:                      list{200, 100},
		`raid(p, 3, ` + pair + `, away = dict(a = 9)).target`:                       "b",
		`raid(p, 3, ` + pair + `, away = dict(a = 9, b = 9)).threats`:               list{"off", "off"},
		`raid(p, 3, ` + pair + `, away = dict(a = 9, b = 9)).boss.morale`:           10000,
	})
}

func TestLOTROForcedAttackAndTransfer(t *testing.T) {
	const draws = `a = [at(2, aim = "self", effect = "transfer", amount = 60, range = 10)]`
	const others = `, b = [hit(0, 100)], c = [hit(0, 40)], d = [hit(0, 100)])`
	raid.holds(t, facts{
		`[raid(p, t, dict(a = [at(1, effect = "force", seconds = 3)], b = [hit(0, 100)])).target for t in [1, 2, 4, 4.1]]`: list{"b", "a", "a", "b"},

		`raid(p, 3, dict(` + draws + others + `, places = dict(d = -15)).threats`:           list{100, 40, 0, 100},
		`raid(p, 3, dict(` + draws + others + `, places = dict(a = -11)).threats`:           list{0, 100, 40, 100},
		`raid(p, 3, dict(` + draws + others + `, places = dict(a = -5), sight = 4).threats`: list{"off", 100, 40, 100},

		// Two fellows' copies of a debuff add.
		`raid(p, 2, {n: [at(0, effect = "vulnerability", amount = 0.1, seconds = 9), hit(1, 100)] for n in ["a", "b"]}).boss.damage_taken`: 240,
	})
}

func TestLOTROControlOfMobs(t *testing.T) {
	const trips = `a = [at(0, effect = "conjunction_stun", seconds = 5)]`
	const scares = `at(1, effect = "fear", seconds = 9)`
	raid.holds(t, facts{
		`raid(p, 1, dict(` + trips + `, b = [])).boss.damage_taken`:                                   1000,
		`raid(p, 1, dict(` + trips + `, b = [])).manoeuvres`:                                          1,
		`raid(p, 1, dict(` + trips + `)).manoeuvres`:                                                  0,
		`raid(p, 1, dict(` + trips + `, b = []), mind = dict(open_to_manoeuvres = False)).manoeuvres`: 0,
		`raid(p, 1, dict(` + trips + `), mind = dict(controllable = False)).boss.control.hold`:        "none",
		`duel(p, 1, [at(0, effect = "conjunction_stun", seconds = 5)]).dealt`:                         0,
		`raid(p, 1, dict(a = [at(0, effect = "daze", seconds = 8)])).boss.control.held.until`:         8,

		`raid(p, 3.1, dict(a = [` + scares + `])).boss.x`:                                               2 * 3.5,
		`raid(p, 3.1, dict(a = [` + scares + `, at(2, "again", effect = "fear", seconds = 9)])).boss.x`: 3.5,
	})
}

func TestLOTROFellowship(t *testing.T) {
	short := set{"time_limit": 15, "tank.extra.accuracy_bonus": 1}
	held := play(t, lotroFellowship, 2, short.with(set{"dealers.damage_scale": 0}))
	held.always(t, "aggro_lost", 0)
	held.always(t, "tank_share", 14.5) // of 14.5 s: the boss wakes on the first beat
	held.always(t, "draw", 1)
	held.always(t, "seconds", 15)
	play(t, lotroFellowship, 2, short.with(set{"tank.extra.threat_bonus": -10})).always(t, "aggro_lost", 1)

	won := play(t, lotroFellowship, 2, set{"boss.extra.morale": -47000})
	won.always(t, "win", 1)
	won.always(t, "draw", 0)
	won.always(t, "deaths", 0)
	won.always(t, "dps", 3000) // over the seconds

	alone := set{"healer.build": "none", "dealers.first": "none", "dealers.second": "none", "tank.extra.morale": -7000}
	lost := play(t, lotroFellowship, 2, alone)
	lost.always(t, "win", 0)
	lost.always(t, "draw", 0)
	lost.always(t, "deaths", 1)

	if log := combatLog(t, lotroFellowship, set{"time_limit": 6, "dealers.wait": 6}); strings.Contains(log, "dealer") {
		t.Errorf("the dealers do not wait:\n%s", log)
	}
	// With less than a point of morale, the boss still stands.
	sliver := play(t, lotroFellowship, 2, set{"boss.extra.morale": -49999.5, "time_limit": 1})
	sliver.always(t, "win", 0)
	sliver.always(t, "draw", 1)

	logHas(t, lotroFellowship, short.with(set{"retreat_below": 1}), "tank leaves the fight")
	logHas(t, lotroFellowship, short.with(set{"boss.minion": "goblin"}), "first dealer's fire_arrow on minion")
}

func TestLOTROThreatOnAMiss(t *testing.T) {
	// The skill's own modifier and legacy count though the blow misses, but only for one who is on the list.
	const misses = `[at(0, "blind", aim = "self", effect = "miss", amount = 1, seconds = 9), at(1, low = 100, high = 100, threat = "high", legacy = 2)]`
	const plain = `threat_critical = 0, threat_devastate = 0`
	raid.holds(t, facts{
		`raid(p, 2, dict(a = ` + misses + `, b = ` + misses + `), places = dict(b = -30), ` + plain + `).threats`: list{3*100 + 2*25, "off"},
	})
}

func TestLOTROHealersHelpTheMostHurt(t *testing.T) {
	// The boss leaves a 70% of its morale at 1 s. From 10 m away, b may heal for 100.
	healed := func(below, reach float64) string {
		const heals = `when("ally_below", %v, skill("heal", aim = "ally", cooldown = 99, range = %v))`
		return fmt.Sprintf(`raid(p, 2, dict(a = [], b = [`+heals+`]), [hit(1, 3000)], places = dict(b = -12)).morale`, below, reach)
	}
	raid.holds(t, facts{
		healed(0.71, 10):  list{7100, 10000},
		healed(0.7, 10):   list{7000, 10000},
		healed(0.71, 9.9): list{7000, 10000},
	})
}

func TestLOTROAMobsListKeepsFellowsInCombat(t *testing.T) {
	// The boss takes 5,000 from a at once. A beat out of combat restores 50, from 8 s after a has left.
	const wounded = `dict(a = [], b = [hit(1, 100)]), [hit(0, 5000)]`
	raid.holds(t, facts{
		`raid(p, 20, ` + wounded + `).morale`:                        list{5000, 10000},
		`raid(p, 20, ` + wounded + `).boss.morale`:                   9900,
		`raid(p, 10.1, ` + wounded + `, away = dict(a = 99)).morale`: list{5000 + 4*50, 10000},
	})
}

func TestLOTROAMobKeepsATargetInItsReach(t *testing.T) {
	// The boss's skill reaches 3 m. In the open world it forgets b at 10 s, unless b is that near.
	fight := func(x float64) string {
		return fmt.Sprintf(`raid(p, 12, dict(a = [], b = [hit(0, 100)]), [skill(low = 0, high = 0)], places = dict(b = %v), instance = False).target`, x)
	}
	raid.holds(t, facts{fight(-3): "b", fight(-3.5): "a"})
}

func TestLOTROAMobSeesAsFarAsItsSight(t *testing.T) {
	raid.holds(t, facts{`raid(p, 1, dict(a = [], b = []), places = dict(a = -20, b = -20.5)).threats`: list{0, "off"}})
}

func TestLOTROOneFellowStandingIsADraw(t *testing.T) {
	alone := set{"healer.build": "none", "dealers.first": "none", "dealers.second": "none", "time_limit": 2}
	play(t, lotroFellowship, 2, alone).always(t, "draw", 1)
}
