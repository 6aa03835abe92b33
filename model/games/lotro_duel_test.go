package games_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"
)

const lotroDuel = "lotro/duel"

// arena stages fights between actors who never miss, crit or avoid. An actor's
// steps are skills, or at(time, skill) for one used once, or when(condition, value, skill).
const arena = lotro + `
load("@lotro/fight.star", "advance", "new_fight", "play_event")
load("@lotro/fighter.star", "fighter")
load("@lotro/mobs.star", "mob")
load("@lotro/priorities.star", "read_priorities")
def when(condition, value, s):
    return state(skill = s, when = condition, value = value)
def at(time, name = "once", **columns):
    return when("after", time, skill(name, **(dict(cooldown = 1000, low = 0, high = 0, range = 100) | columns)))
def actor(p, name, x, steps = [], stance = "stand", keeps = 100, weapon = {}, **panel):
    steps = [s if hasattr(s, "when") else when("always", None, s) for s in steps]
    rows = {"list %d" % i: state(skill = s.skill.name, when = s.when, value = s.value, only_in = None) for i, s in enumerate(steps)}
    order = read_priorities(rows, {s.skill.name: s.skill for s in steps}).get("list", [])
    panel = dict(morale = 10000, power = 1000, accuracy_bonus = 0.1) | panel
    build = state(priorities = order, stance = stance, distance = keeps)
    return fighter(name, build, who(p, **(panel | weapon)), who(p, **panel), "duel", x)
def play_out(fight):
    while fight.now < fight.time_limit:
        play_event(fight)
        advance(fight)
def duel(p, until, a = [], b = [], apart = 2, a_is = {}, b_is = {}, diminishing = False, ruling = {}):
    a, b = actor(p, "a", -apart / 2, a, **a_is), actor(p, "b", apart / 2, b, **b_is)
    a.foe, b.foe = b, a
    play_out(new_fight([a, b], rules(p, **ruling), until, diminishing = diminishing))
    return state(a = a, b = b, dealt = b.damage_taken, gap = abs(a.x - b.x))
`

// landsAt says that a's damage to b reaches the total at this time and no sooner. The fight is the arguments of duel.
func (f facts) landsAt(time, total float64, fight string) facts {
	f[fmt.Sprintf("duel(p, %v, %s).dealt < %v", time, fight, total)] = true
	f[fmt.Sprintf("duel(p, %v, %s).dealt", time+0.001, fight)] = total
	return f
}

func TestLOTROSkillPhases(t *testing.T) {
	const first = `at(0, "first", low = 1, high = 1, animation = 1.2, duration = 2.3`
	arena.holds(t, facts{}.
		landsAt(0.7, 100, `[skill(induction = 0.7)]`).
		landsAt(1.9, 100, `[skill(induction = 0.7, animation = 1.2, traits = "lands_late")]`).
		landsAt(2.3, 101, `[`+first+`), skill()]`).
		landsAt(1.2, 200, `[skill(animation = 1.2, duration = 0.3)]`).
		landsAt(1.2, 101, `[`+first+`), skill(pace = "fast")]`).
		landsAt(0.5, 101, `[`+first+`, traits = "lands_late"), at(0.5, low = 100, high = 100, pace = "immediate")]`).
		landsAt(1, 101, `[`+first+`, induction = 1), at(0.5, low = 100, high = 100, pace = "immediate")]`).
		landsAt(4, 200, `[skill(cooldown = 4)]`))
}

func TestLOTROInterruptsAndStuns(t *testing.T) {
	const slow = `[at(0, low = 100, high = 100, attack = "tactical", induction = 1, animation = 1, traits = "lands_late")]`
	f := facts{}
	for effect, dealt := range map[string]list{
		"interrupt": {0, 100}, "stun": {0, 0}, "knockdown": {0, 0}, "silence": {0, 100}, "root": {100, 100},
	} {
		f[fmt.Sprintf(`[duel(p, 3, %s, [at(t, effect = %q, seconds = 0.1)]).dealt for t in [0.5, 1.5]]`, slow, effect)] = dealt
	}
	arena.holds(t, f)

	// One who is interrupted at 0.5 s need not sit out the lost skill's phases.
	arena.holds(t, facts{}.landsAt(1, 100, `[at(0, induction = 5, duration = 5), skill()], [at(0.5, effect = "interrupt")]`))
}

func TestLOTROTheFallenLandNothing(t *testing.T) {
	const begun = `[at(0, induction = 1, low = 100, high = 100)]`
	arena.holds(t, facts{`duel(p, 2, ` + begun + `, [at(0.5, low = 10000, high = 10000)]).dealt`: 0})
}

func TestLOTROTimingModifiers(t *testing.T) {
	changes := func(kind string, first, second float64) string {
		const change = `at(0, %q, effect = %q, amount = %v, seconds = 60, pace = "immediate")`
		return "[" + fmt.Sprintf(change, "first", kind, first) + ", " + fmt.Sprintf(change, "second", kind, second) + "]"
	}
	// Begun at 2 s, the blow lands at 3 s and again at 6 s.
	const blow = `[when("after", 2, skill(induction = 1, animation = 0.2, duration = 2))], `
	arena.holds(t, facts{}.
		landsAt(2+1.5, 100, blow+changes("induction", 0.2, 0.3)).
		landsAt(2+0.5+2+0.5, 200, blow+changes("induction", -0.2, -0.3)).
		landsAt(3+2*1.5+1, 200, blow+changes("attack_duration", 0.2, 0.3)).
		landsAt(5.12, 200, blow+changes("attack_duration", -0.2, -0.3)). // 3 + 2 × 0.8 × 0.7 + 1
		landsAt(3+2*0.5+1, 200, blow+changes("attack_duration", -0.2, -0.3)+`, ruling = dict(attack_duration_stacking = "add")`))
}

func TestLOTROEffectsInAFight(t *testing.T) {
	const blow, cut = `when("after", 1, skill())`, `when("after", 1, skill("cut", traits = "weapon"))`
	const armed = `a_is = dict(weapon = dict(physical_mastery = 28125))`
	arena.holds(t, facts{
		// Blows fall at 1, 2 and 3 seconds.
		`duel(p, 3.1, [at(0, effect = "vulnerability", amount = 0.1, seconds = 2.5), ` + blow + `]).dealt`:                                                            320,
		`duel(p, 3.1, [at(0, effect = "damage", aim = "self", amount = 0.25, seconds = 1.5), ` + blow + `]).dealt`:                                                    325,
		`duel(p, 3.1, [` + blow + `], [at(0, effect = "damage", amount = -0.2, seconds = 9)]).dealt`:                                                                  240,
		`duel(p, 3.1, [` + blow + `], [at(0, effect = "miss", amount = 1, seconds = 2.5)]).dealt`:                                                                     100,
		`duel(p, 3.1, [` + cut + `], ` + armed + `).dealt`:                                                                                                            600,
		`duel(p, 3.1, [` + cut + `], [at(0, effect = "disarm", seconds = 9)]).dealt`:                                                                                  0,
		`duel(p, 3.1, [` + blow + `], [at(0, effect = "disarm", seconds = 9)], ` + armed + `).dealt`:                                                                  300,
		`duel(p, 3.1, [` + blow + `], [at(0, effect = "daze", seconds = 9), skill()]).dealt`:                                                                          0,
		`duel(p, 3.1, [` + blow + `], [at(0, effect = "daze", seconds = 4)], diminishing = True).dealt`:                                                               200,
		`duel(p, 3.1, [when("it_would_cure", None, SKILLS["ettenmoors_potion"]), ` + blow + `], [at(0, effect = "stun", seconds = 9)]).dealt`:                         300,
		`duel(p, 1.1, [at(1, low = 100, high = 100, effect = "drain", amount = 0.5)], [at(0, low = 100, high = 100)], a_is = dict(incoming_healing = 5250)).a.morale`: 9950,

		// A drain of half of 100 is raised by 30% of outgoing healing.
		`duel(p, 1.1, [at(1, low = 100, high = 100, effect = "drain", amount = 0.5)], [at(0, low = 100, high = 100)], a_is = dict(tactical_mastery = 12750)).a.morale`: 9965,

		// The weapon's parry goes with the weapon.
		`[duel(p, 3.1, [at(0, attack = "tactical", effect = e, seconds = 9), ` + blow + `], b_is = dict(weapon = dict(parry_bonus = 1))).dealt for e in ["silence", "disarm"]]`: list{0, 300},

		// Fate 400 restores 10 morale and 10 power a second.
		`duel(p, 9.1, [skill(power = 400)]).dealt`:                                           200,
		`duel(p, 2.1, [at(0, power = 400)], a_is = dict(fate = 400)).a.power`:                620,
		`duel(p, 2.1, [], [at(0, low = 100, high = 100)], a_is = dict(fate = 400)).a.morale`: 9920,
	})
}

func TestLOTROPriorityConditions(t *testing.T) {
	f := facts{}
	for _, c := range []struct {
		condition, value, foe string
		blows                 int
	}{
		{"foe_within", "2", "", 3},
		{"foe_within", "1.9", "", 0},
		{"foe_beyond", "1.9", "", 3},
		{"foe_beyond", "2", "", 0},
		{"power_above", "0.85", "", 2},
		{"morale_below", "0.9", "at(0, low = 500, high = 500)", 0},
		{"morale_below", "0.9", "at(1.5, low = 2000, high = 2000)", 1},
		{"morale_below", "0.9", "at(0, low = 1000, high = 1000)", 0},
		{"hold_ends_within", "9", "", 0},
		{"foe_inducing", "None", "at(0, induction = 1)", 1},
		{"targeted", "None", "", 3},
		{"not_targeted", "None", "", 0},
		{"behind", "None", "", 0},
	} {
		f[fmt.Sprintf(`duel(p, 2.1, [when(%q, %s, skill(power = 100))], [%s]).dealt`, c.condition, c.value, c.foe)] = 100 * c.blows
	}
	f[`duel(p, 12.1, [when("it_would_land", None, skill(effect = "stun", seconds = 2))]).dealt`] = 200
	arena.holds(t, f)

	// A hold ends at 5 s. A stun may follow a daze from 3 s, but not another stun.
	const follows = `when("hold_ends_within", 2, skill(effect = "stun", seconds = 9, cooldown = 99))]`
	arena.holds(t, facts{`duel(p, 9, [at(0, effect = "stun", seconds = 5), ` + follows + `).dealt`: 0}.
		landsAt(3, 100, `[at(0, effect = "daze", seconds = 5), `+follows))
}

func TestLOTROMovement(t *testing.T) {
	const chases = `apart = 50, a_is = dict(keeps = 2)`
	hindered := func(effect string) string {
		return `duel(p, 2.1, [], [at(0, seconds = 9, amount = 0.4, effect = "` + effect + `")], ` + chases + `).gap`
	}
	const hastes = `at(0, "one", %[1]s, amount = 0.25), at(0, "two", %[1]s, amount = 0.1)`
	const haste = `aim = "self", effect = "haste", seconds = 9, pace = "fast", animation = 0.1`
	arena.holds(t, facts{
		`duel(p, 2.1, ` + chases + `).gap`:                         50 - 14,
		`duel(p, 9, ` + chases + `).gap`:                           2,
		`duel(p, 2.1, [skill()], ` + chases + `).dealt`:            0,
		`duel(p, 2.1, [at(0, induction = 9)], ` + chases + `).gap`: 50,
		hindered("root"): 50,
		hindered("stun"): 50,
		hindered("slow"): 50 - 14*0.6,
		hindered("fear"): 50 - 14*0.5, // a player still steers

		`duel(p, 2.1, [` + fmt.Sprintf(hastes, haste) + `], ` + chases + `).gap`:                       50 - 14*1.25,
		`duel(p, 2.1, [` + fmt.Sprintf(hastes, haste+`, traits = "stacks"`) + `], ` + chases + `).gap`: 50 - 14*1.35,
		`duel(p, 2.1, apart = 50, a_is = dict(keeps = 2, speed_bonus = 0.05)).gap`:                     50 - 14*1.05,
		`duel(p, 1.1, a_is = dict(stance = "kite")).gap`:                                               2 + 7,

		// A kiter runs from a foe within half its distance, and shows its back only while it can move.
		`[duel(p, 0.6, apart = gap, a_is = dict(stance = "kite", keeps = 20)).gap for gap in [9, 10]]`:                             list{9 + 3.5, 10},
		`[duel(p, 0.6, [], [at(0, effect = e, seconds = 9)], a_is = dict(stance = "kite")).a.facing for e in ["silence", "root"]]`: list{-1, 1},

		// A flanker gets behind a foe who cannot turn, where blocks fail. A rooted foe still turns.
		`[duel(p, 3.1, [at(0, attack = "tactical", effect = e, seconds = 9), at(3, "blow", low = 100, high = 100)], ` +
			`a_is = dict(stance = "flank", keeps = 2), b_is = dict(block_bonus = 1)).dealt for e in ["stun", "root"]]`: list{100, 0},
	})
}

func TestLOTRORidersDismount(t *testing.T) {
	const riders = arena + `
def mount_after(p, mine, theirs):
    a, b = actor(p, "a", -1, mine), actor(p, "b", 1, theirs)
    a.foe, b.foe, a.legs.mount = b, a, 2
    play_out(new_fight([a, b], p.rules, 1))
    return a.legs.mount
`
	riders.holds(t, facts{"mount_after(p, [], [])": 2, "mount_after(p, [skill()], [])": 0, "mount_after(p, [], [skill()])": 0})
}

func TestLOTROMirrorDuelsAreEven(t *testing.T) {
	for _, build := range []string{"burglar", "lore_master", "warg"} {
		r := play(t, lotroDuel, mirrorTrials, mirror(set{"build": build, "extra.morale": -3000}))
		r.even(t)
	}
}

func TestLOTRODuelEnds(t *testing.T) {
	r := play(t, lotroDuel, 2, set{"a.build": "lore_master", "b.extra.morale": -5300, "a.extra.accuracy_bonus": 1})
	r.always(t, "win", 1)
	r.always(t, "draw", 0)
	logHas(t, lotroDuel, set{"a.extra.morale": -5300, "b.build": "hunter"}, "a is defeated")

	// With less than a point of morale, a burglar of 6,141 still stands.
	r = play(t, lotroDuel, 2, mirror(set{"extra.morale": -6140.5}).with(set{"distance": 100, "time_limit": 1}))
	r.always(t, "draw", 1)
	r.always(t, "win", 0)
	r.always(t, "seconds", 1)

	// Rooted to the spot and out of range, at the longest time limit.
	r = mustRun(t, scenario(t, lotroDuel, fastEngine), 1, set{"rules.run_speed": 0, "distance": 100, "time_limit": 600})
	r.always(t, "draw", 1)
	r.always(t, "win", 0)
	r.always(t, "seconds", 600)
}

func TestLOTROControlledSeconds(t *testing.T) {
	// A daze lands at once and meets a's potion at 0.5 s. A stun of 5 s lands at 2.5 s.
	// As the second hold, it lasts half as long.
	s := set{
		"a.build": "champion", "b.build": "lore_master", "b.extra.accuracy_bonus": 1, "b.extra.finesse": 100000,
		"rules.run_speed": 0, "time_limit": 8,
	}
	play(t, lotroDuel, 2, s).always(t, "controlled_seconds", 0.5+2.5)
	play(t, lotroDuel, 2, s.with(set{"diminishing_returns": false})).always(t, "controlled_seconds", 0.5+5)
}

func TestLOTROSpeedsInADuel(t *testing.T) {
	logHas(t, lotroDuel, set{"a.mounted": true, "a.riding_bonus": true, "time_limit": 1}, "a rides at 182%")

	// A champion sprints for 25%, on top of a stacking 25%.
	sprinter := set{"a.build": "champion", "a.extra.speed_bonus": 0.25, "time_limit": 1}
	logHas(t, lotroDuel, sprinter, "a runs at 150%")
	logHas(t, lotroDuel, sprinter.with(set{"rules.speed_bonuses_add": false}), "a runs at 125%")
}

func TestLOTROWhoseSlowItIs(t *testing.T) {
	const slowed = arena + `
load("@lotro/speed.star", "slow_down", "speed")
def slowed_by(p, profession):
    a = actor(p, "a", -1, [at(0, effect = "slow", amount = 0.25, seconds = 9)], profession = profession)
    b = actor(p, "b", 1)
    a.foe, b.foe = b, a
    slow_down(b.legs, "mob", 0.3, 9, 0)
    play_out(new_fight([a, b], p.rules, 1))
    return speed(b.legs, 1)
`
	slowed.holds(t, facts{`[slowed_by(p, who) for who in ["hunter", "mob", "monster_player"]]`: list{0.7, 0.7, 0.45}})
}

func TestLOTRORegenerationOutOfCombat(t *testing.T) {
	// Of 10,000 morale and 1,000 power, a beat restores 5 each in combat, and 100 and 30 out of it.
	const fated = `a_is = dict(fate = 400), ruling = dict(rest_after = 4, resting_morale = 1.2, resting_power = 3.6)`
	const wound, spend = `at(0, low = 5000, high = 5000)`, `at(0, aim = "self", power = 900)`
	arena.holds(t, facts{
		`[duel(p, t, [], [` + wound + `], ` + fated + `).a.morale for t in [3.6, 4.1, 5.1]]`: list{5035, 5135, 5335},
		`[duel(p, t, [` + spend + `], ` + fated + `).a.power for t in [3.6, 4.1, 5.1]]`:      list{135, 165, 225},
		`duel(p, 60, [], [` + wound + `], ` + fated + `).a.morale`:                           10000,
		`duel(p, 60, [` + spend + `], ` + fated + `).a.power`:                                1000,

		// To attack or be attacked at 2 s puts the rest off until 6 s.
		`duel(p, 6.1, [at(2)], [` + wound + `], ` + fated + `).a.morale`:            5000 + 11*5 + 100,
		`duel(p, 6.1, [], [` + wound + `, at(2, "again")], ` + fated + `).a.morale`: 5000 + 11*5 + 100,
	})
}

func TestLOTRODuelSpeeds(t *testing.T) {
	// a runs 84 m to b, who cannot move. His first blow lands a second after he arrives.
	s := set{"a.build": "guardian", "a.extra.speed_bonus": -0.05, "b.build": "guardian", "b.mob_slow": 1, "distance": 86, "time_limit": 26}
	riding := regexp.MustCompile(`^.* rides at .*\n`)
	for _, c := range []struct {
		with  set
		first string
	}{
		{nil, "13.00"},
		{set{"a.mounted": true, "rules.mount_speed": 2}, "7.00"},
		{set{"a.mounted": true, "rules.mount_speed": 2, "a.riding_bonus": true}, "6.50"},
		{set{"a.mounted": true, "rules.mount_speed": 2, "a.riding_bonus": true, "rules.riding_bonus_adds": false}, "6.00"},
		{set{"a.mob_slow": 0.25}, "17.00"},
		{set{"a.mob_slow": 0.2, "a.broken_legs": true}, "25.00"},
	} {
		log := combatLog(t, lotroDuel, s.with(c.with))
		if !strings.HasPrefix(strings.TrimPrefix(log, riding.FindString(log)), c.first+" s  ") {
			t.Errorf("with %v, want the first blow at %s s:\n%.200s", c.with, c.first, log)
		}
	}
}

// The guardian holds a sword, whose bonus to accuracy goes with it.
func TestLOTRODisarmedDuellistsLoseTheirWeapon(t *testing.T) {
	duellist := snippet(`
load("@lotro/duel.star", "enter", duel_params = "params")
params = duel_params`)
	m := duellist.load(t, `{"lost": enter("a", p.a, 0, p).armed.accuracy - enter("a", p.a, 0, p).unarmed.accuracy}`)
	got := mustRun(t, m, 1, set{"a.build": "guardian", "rules.sword_accuracy": 0.03}).mean(t, "lost")
	if math.Abs(got-0.03) > 1e-12 {
		t.Errorf("disarming costs %v of accuracy, want 0.03", got)
	}
}
