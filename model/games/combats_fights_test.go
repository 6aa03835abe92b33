package games_test

import "testing"

// combatsGauntlet has every roll: 20% dodge, 30% crit, 40% parry, 60% block and 25% shield block.
var combatsGauntlet = set{
	"b.dodge": 50, "a.crit": 75, "b.parry": 100, "b.guard": "random", "b.shield": true, "b.shield_block": 0.25,
}

func TestCombatsRollsComeInOrder(t *testing.T) {
	r := combatsStrike(t, 20000, combatsGauntlet.with(set{"a.crit_power": 100}))
	const through = 0.6 * 0.4 * 0.75
	for outcome, want := range map[string]float64{
		"dodged":         0.2,
		"parried":        0.8 * 0.7 * 0.4,
		"blocked":        0.8 * 0.7 * 0.6 * 0.6,
		"shield-blocked": 0.8 * 0.7 * 0.6 * 0.4 * 0.25,
		"hit":            0.8 * 0.7 * through,
		"crit":           0.8 * 0.3 * through,
		"pierced":        0.8 * 0.3 * (1 - through),
	} {
		r.near(t, "outcome="+outcome, want)
	}
	r.near(t, "damage", 0.8*(0.7*through*100+0.3*through*300+0.3*(1-through)*150))
}

func TestCombatsCritsPierceAtHalfDamage(t *testing.T) {
	for _, stop := range []set{{"b.parry": 500}, {"b.guard": "random"}, {"b.shield": true, "b.shield_block": 1}} {
		r := combatsStrike(t, 100, combatsCrit.with(stop).with(set{"a.crit_power": 100}))
		r.spans(t, "outcome=pierced", 0, 1)
		r.spans(t, "damage", 150, 300)
	}
}

func TestCombatsDoom(t *testing.T) {
	r := combatsStrike(t, 2000, combatsGauntlet.with(set{
		"a.doom": true, "b.agility": 101,
		"rules.absolute.dodge": 0.5, "rules.absolute.parry": 0.5, "rules.absolute.shield_block": 0.5,
	}))
	for _, outcome := range []string{"dodged", "parried", "shield-blocked"} {
		r.always(t, "outcome="+outcome, 0)
	}
	r.near(t, "outcome=blocked", 0.7*0.6)

	// Everyone dodges everything but Doom, which kills.
	dodgers := set{"rules.absolute.dodge": 1, "b.guard": "none", "a.weapon_min": 1000, "a.weapon_max": 1000, "a.doom_every": 3}
	play(t, "combats/duel", 20, dodgers).always(t, "rounds", 3)
	dodgers = set{"rules.absolute.dodge": 1, "a.guard": "none", "b.weapon_min": 1000, "b.weapon_max": 1000, "b.doom_every": 2}
	play(t, "combats/duel", 20, dodgers).always(t, "rounds", 2)
}

func TestCombatsDuelMatchesTheExactAnswer(t *testing.T) {
	// a has 60 hit points and takes 20 from the 94% of b's spells that land.
	// b has 120, and takes 50 from the 60% of a's blows that it does not block.
	r := play(t, "combats/duel", 8000, combatsPlain.with(set{
		"a.endurance": 10, "a.weapon_min": 50, "a.weapon_max": 50,
		"b.endurance": 20, "b.guard": "random", "b.spell": "dark", "b.spell_damage": 20,
	}))
	var win, draw, rounds, hpLeft float64
	fighting := map[[2]int]float64{{60, 120}: 1}
	for range 100 {
		next := map[[2]int]float64{}
		for hp, reached := range fighting {
			rounds += reached
			for toA, aChance := range map[int]float64{20: 0.94, 0: 0.06} {
				for toB, bChance := range map[int]float64{50: 0.6, 0: 0.4} {
					a, b, chance := hp[0]-toA, hp[1]-toB, reached*aChance*bChance
					switch {
					case a > 0 && b > 0:
						next[[2]int{a, b}] += chance
					case a > 0:
						win += chance
						hpLeft += chance * float64(a)
					case b <= 0:
						draw += chance
					}
				}
			}
		}
		fighting = next
	}
	r.near(t, "win", win)
	r.near(t, "draw", draw)
	r.near(t, "rounds", rounds)
	r.near(t, "hp_left", hpLeft)
}

func TestCombatsDuelEndsAtZeroHitPoints(t *testing.T) {
	// Each has 100 hit points, and Doom lands every blow.
	for _, c := range []struct{ toA, toB, win, draw, rounds, hpLeft float64 }{
		{99, 100, 1, 0, 1, 1},
		{100, 99, 0, 0, 1, 0},
		{100, 100, 0, 1, 1, 0},
		{99, 99, 0, 1, 2, 0},
		{1, 99, 1, 0, 2, 98},
		{99, 1, 0, 0, 2, 0},
	} {
		r := play(t, "combats/duel", 8, combatsPlain.with(set{
			"rules.hp_per_endurance": 10, "a.endurance": 10, "b.endurance": 10, "a.doom_every": 1, "b.doom_every": 1,
			"rules.absolute.dodge": 1, "a.guard": "none", "b.strength": 0,
			"a.weapon_min": c.toB, "a.weapon_max": c.toB, "b.weapon_min": c.toA, "b.weapon_max": c.toA,
		}))
		r.always(t, "win", c.win)
		r.always(t, "draw", c.draw)
		r.always(t, "rounds", c.rounds)
		r.always(t, "hp_left", c.hpLeft)
	}
}

func TestCombatsMirrorDuelIsEven(t *testing.T) {
	r := play(t, "combats/duel", 4000, nil)
	if r.mean(t, "draw") == 0 {
		t.Error("no duel was a draw")
	}
	r.near(t, "win", (1-r.mean(t, "draw"))/2)
}

func TestCombatsDuelWithoutDamageIsADraw(t *testing.T) {
	r := play(t, "combats/duel", 10, set{"a.armour.jewellery": 1000, "b.armour.jewellery": 1000, "max_rounds": 7})
	r.always(t, "draw", 1)
	r.always(t, "win", 0)
	r.always(t, "rounds", 7)
	r.always(t, "hp_left", 30*6)

	// One hit point at the last round is enough.
	wounded := set{"a.weapon_min": 179, "a.weapon_max": 179, "max_rounds": 1}
	play(t, "combats/duel", 8, combatsPlain.with(wounded)).always(t, "win", 0)
}
